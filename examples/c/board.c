/* Start-up and a polled UART for the nRF51822, in place of a vendor's SDK. */
#include "board.h"

#include <string.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART(offset) REGISTER(0x40002000 + (offset))
#define PINS_SET REGISTER(0x50000508)
#define PIN_CONFIGURATION(pin) REGISTER(0x50000700 + 4 * (pin))
#define RESET_CONTROL REGISTER(0xE000ED0C)

enum {
    START_RECEIVING = 0x000,
    START_SENDING = 0x008,
    HAS_RECEIVED = 0x108,
    HAS_SENT = 0x11C,
    ENABLE = 0x500,
    SELECT_TRANSMIT_PIN = 0x50C,
    SELECT_RECEIVE_PIN = 0x514,
    RECEIVED_BYTE = 0x518,
    BYTE_TO_SEND = 0x51C,
    BAUD_RATE = 0x524,
};
enum { TRANSMIT_PIN = 24, RECEIVE_PIN = 25, PIN_INPUT = 0, PIN_OUTPUT = 3 };
enum { ENABLED = 4, BAUD_115200 = 0x01D7E000, REQUEST_RESET = 0x05FA0004 };

extern char data_start[], data_end[], data_source[], bss_start[], bss_end[];
int main(void);

static void restart(void) {
    RESET_CONTROL = REQUEST_RESET;
    for (;;) {}
}

void start(void) {
    memcpy(data_start, data_source, (size_t)(data_end - data_start));
    memset(bss_start, 0, (size_t)(bss_end - bss_start));

    PINS_SET = 1u << TRANSMIT_PIN;
    PIN_CONFIGURATION(TRANSMIT_PIN) = PIN_OUTPUT;
    PIN_CONFIGURATION(RECEIVE_PIN) = PIN_INPUT;
    UART(SELECT_TRANSMIT_PIN) = TRANSMIT_PIN;
    UART(SELECT_RECEIVE_PIN) = RECEIVE_PIN;
    UART(BAUD_RATE) = BAUD_115200;
    UART(ENABLE) = ENABLED;
    UART(START_SENDING) = 1;
    UART(START_RECEIVING) = 1;

    main();
    restart();
}

/* Reset, the non-maskable interrupt and a hard fault. The linker script puts the stack's top first. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {start, restart, restart};

uint8_t serial_read(void) {
    while (!UART(HAS_RECEIVED)) {}
    /* Reading the byte raises the event for the next one, so clear it first. */
    UART(HAS_RECEIVED) = 0;
    return (uint8_t)UART(RECEIVED_BYTE);
}

void serial_write(uint8_t byte) {
    UART(BYTE_TO_SEND) = byte;
    while (!UART(HAS_SENT)) {}
    UART(HAS_SENT) = 0;
}
