/* Prints what `gramlet run --json` does. The file that includes this defines NAME and print_message. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_message(const NAME(result) *result);

static inline void print_text(gramlet_text text) {
    putchar('"');
    for (size_t index = 0; index < text.length; index++) {
        unsigned char byte = (unsigned char)text.data[index];
        printf(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    putchar('"');
}

static inline void print_bytes(gramlet_bytes bytes) {
    putchar('[');
    for (size_t index = 0; index < bytes.length; index++) {
        printf("%s%d", index ? "," : "", bytes.data[index]);
    }
    putchar(']');
}

static void print_error(const NAME(error) *error) {
    const char *kind = error->kind == GRAMLET_ERROR_SYNTAX     ? "syntax"
                       : error->kind == GRAMLET_ERROR_RANGE    ? "range"
                       : error->kind == GRAMLET_ERROR_LENGTH   ? "length"
                       : error->kind == GRAMLET_ERROR_CHECKSUM ? "checksum"
                       : error->kind == GRAMLET_ERROR_DEPTH    ? "depth"
                                                               : "unknown";
    printf("{\"kind\":\"%s\",\"offset\":%" PRIu64 ",\"line\":%" PRIu32 ",\"column\":%" PRIu32, kind,
           error->offset, error->line, error->column);
    gramlet_text text;
    int16_t code;
    if (NAME(error_code)(error, &code, &text)) {
        printf(",\"code\":%d", code);
    }
    printf(",\"expected\":[");
    for (size_t index = 0; NAME(error_expected)(error, index, &text); index++) {
        printf("%s", index ? "," : "");
        print_text(text);
    }
    printf("]}");
}

static bool print(gramlet_status status, const NAME(result) *result) {
    if (status == GRAMLET_NOTHING) {
        return false;
    }
    if (status == GRAMLET_MESSAGE) {
        printf("{\"ok\":");
        print_message(result);
    } else {
        printf("{\"error\":");
        print_error(&result->error);
    }
    puts("}");
    return true;
}

/* The argument is the length of a chunk, or 0 to push each byte. */
int main(int count, char **arguments) {
    static uint8_t buffer[4096];
    assert(count == 2);
    size_t chunk = (size_t)atoi(arguments[1]);
    /* The guard shows a library whose types are larger than the header's. */
    struct { NAME(parser) parser; uint32_t first_guard; NAME(result) result; uint32_t last_guard; } all;
    all.first_guard = all.last_guard = 0xA5A5A5A5;
    NAME(init)(&all.parser);
    for (size_t length; (length = fread(buffer, 1, chunk ? chunk : 1, stdin)) > 0;) {
        if (chunk == 0) {
            print(NAME(push)(&all.parser, buffer[0], &all.result), &all.result);
            continue;
        }
        gramlet_bytes input = {buffer, length};
        while (print(NAME(feed)(&all.parser, &input, &all.result), &all.result)) {}
        assert(input.data == buffer + length && input.length == 0);
    }
    while (print(NAME(finish)(&all.parser, &all.result), &all.result)) {}
    assert(all.first_guard == 0xA5A5A5A5 && all.last_guard == 0xA5A5A5A5);
    return 0;
}
