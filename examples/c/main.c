/* Answers the commands of console.gram on the serial port, until Ctrl-D. */
#include "board.h"
#include "console.h"

#include <string.h>

enum { CONTROL_D = 0x04 };

static void print_text(gramlet_text text) {
    for (size_t index = 0; index < text.length; index++) {
        serial_write((uint8_t)text.data[index]);
    }
}

static void print(const char *string) {
    print_text((gramlet_text){string, strlen(string)});
}

static void print_number(uint32_t number) {
    if (number >= 10) {
        print_number(number / 10);
    }
    serial_write((uint8_t)('0' + number % 10));
}

static void obey(const console_command *command) {
    switch (command->tag) {
    case CONSOLE_COMMAND_LED:
        print("ok: LED ");
        print_number(command->as.led.index);
        print(command->as.led.state == CONSOLE_LED_STATE_ON    ? " on"
              : command->as.led.state == CONSOLE_LED_STATE_OFF ? " off"
                                                               : " toggled");
        break;
    case CONSOLE_COMMAND_ADC_READ:
        print("ok: samples ");
        print_number(command->as.adc_read.samples.is_present ? command->as.adc_read.samples.value : 1);
        break;
    case CONSOLE_COMMAND_I2C_WRITE:
        print("ok: wrote");
        for (uint16_t index = 0; index < command->as.i2c_write.data.length; index++) {
            print(" ");
            print_number(command->as.i2c_write.data.items[index]);
        }
        break;
    case CONSOLE_COMMAND_WIFI_JOIN:
        print("ok: joining ");
        print_text(command->as.wifi_join.ssid);
        break;
    default:
        print("ok");
    }
}

/* Says whether there was a result. */
static bool answer(gramlet_status status, const console_result *result) {
    if (status == GRAMLET_NOTHING) {
        return false;
    }
    if (status == GRAMLET_MESSAGE) {
        obey(&result->message);
    } else {
        char words[200];
        console_error_text(&result->error, words, sizeof words);
        print("error: ");
        print(words);
    }
    print("\r\n");
    return true;
}

int main(void) {
    static console_parser parser;
    console_result result;
    console_init(&parser);
    for (uint8_t byte; (byte = serial_read()) != CONTROL_D;) {
        answer(console_push(&parser, byte, &result), &result);
    }
    while (answer(console_finish(&parser, &result), &result)) {}
    return 0;
}
