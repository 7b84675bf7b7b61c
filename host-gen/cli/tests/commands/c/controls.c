/* Two parsers in one program, and the calls that driver.h does not make. */
#include "first.h"
#include "second.h"
#include <assert.h>
#include <string.h>

static first_parser parser;
static first_result result;

static gramlet_status feed(const char *text) {
    gramlet_bytes input = {(const uint8_t *)text, strlen(text)};
    return first_feed(&parser, &input, &result);
}

static bool gives_number(const char *text, int number) {
    return feed(text) == GRAMLET_MESSAGE && result.message.tag == FIRST_MESSAGE_NUMBER &&
           result.message.as.number == number;
}

static void controls(void) {
    assert(first_is_idle(&parser));
    assert(feed("1") == GRAMLET_NOTHING && !first_is_idle(&parser));
    first_reset(&parser);
    assert(gives_number("2\n", 2));

    assert(feed("1") == GRAMLET_NOTHING);
    first_discard(&parser);
    assert(gives_number("2\n3\n", 3));

    assert(first_enter(&parser, FIRST_ENTRY_PING));
    assert(feed("ping\n") == GRAMLET_MESSAGE && result.message.tag == FIRST_MESSAGE_PING);
    assert(feed("1") == GRAMLET_NOTHING && !first_enter(&parser, 2));
    assert(gives_number("0\n", 10));

    gramlet_bytes nothing = {NULL, 0};
    assert(first_feed(&parser, &nothing, &result) == GRAMLET_NOTHING && nothing.data == NULL);
}

static void words(void) {
    assert(feed("99\n") == GRAMLET_ERROR);
    first_error error = result.error;
    first_init(&parser);

    const char *whole = "column 1: expected a number in 0..=20";
    assert(first_error_text(&error, NULL, 0) == strlen(whole));
    for (size_t size = 1; size < 50; size++) {
        char buffer[51];
        memset(buffer, '#', sizeof buffer);
        assert(first_error_text(&error, buffer, size) == strlen(whole));
        size_t kept = size - 1 < strlen(whole) ? size - 1 : strlen(whole);
        assert(strlen(buffer) == kept && memcmp(buffer, whole, kept) == 0 && buffer[size] == '#');
    }

    int16_t number;
    gramlet_text text;
    assert(first_error_code(&error, &number, &text) && number == -7);
    assert(text.length == 8 && memcmp(text.data, "Too much", 8) == 0);
}

static void document(void) {
    second_parser other;
    second_result outcome;
    second_init(&other);
    assert(second_push(&other, '7', &outcome) == GRAMLET_NOTHING);
    assert(second_finish(&other, &outcome) == GRAMLET_MESSAGE && outcome.message == 7);
    assert(second_finish(&other, &outcome) == GRAMLET_NOTHING);
}

int main(void) {
    first_init(&parser);
    controls();
    words();
    document();
    return 0;
}
