"""Prints the least seconds that Lark's Earley parser takes to build the forest of a file.

Usage: lark_forest.py GRAMMAR INPUT, where GRAMMAR is a path without its extension.
"""

import gc
import sys
import time
from pathlib import Path

from lark import Lark

TURN_SECONDS = 0.2


def main(grammar: str, input_path: str) -> None:
    rules, text = Path(f"{grammar}.lark").read_text(), Path(input_path).read_text()
    parser = Lark(rules, start="top", parser="earley", lexer="basic", ambiguity="forest")
    # The collector would scan the growing forest again and again.
    gc.disable()
    turns: list[float] = []
    while sum(turns) < TURN_SECONDS:
        start = time.thread_time()
        parser.parse(text)
        turns.append(time.thread_time() - start)
    print(min(turns))


if __name__ == "__main__":
    main(*sys.argv[1:])
