#!/bin/sh
# Runs the QEMU command in the arguments, and holds back its input until the firmware listens.
#
# QEMU's USART drops what arrives before it is enabled. The firmware sets up the pins just after
# that, and QEMU, which does not emulate them, logs it.
set -eu

# QEMU must itself take a person's terminal out of line mode.
if [ -t 0 ] && stty -a | grep -q '[^-]icanon'; then
    exec "$@"
fi

pipes=$(mktemp -d)
mkfifo "$pipes/input" "$pipes/output" "$pipes/log"
# QEMU makes its output non-blocking. On a pseudo-terminal, that would apply to the input too.
if [ -t 0 ]; then
    cat <"$pipes/output" &
    exec >"$pipes/output"
fi
# A job in the background has no standard input of its own.
exec 3<&0
{
    grep -q '^GPIOA:' || true
    rm -r "$pipes"
    cat <&3 &
    # The log ends when QEMU does.
    grep -v 'unimplemented' >&2 || true
    kill $! 2>/dev/null
} >"$pipes/input" <"$pipes/log" &
exec "$@" -d unimp -D /dev/fd/4 <"$pipes/input" 4>"$pipes/log" 3<&-
