#include "wide.h"
#define NAME(name) wide_##name
#include "driver.h"

static void print_message(const wide_result *result) {
    const wide_command *it = &result->message;
    assert(WIDE_COMMAND_V299 == 299);
    if (it->tag == WIDE_COMMAND_LAST) {
        printf("{\"Last\":{\"value\":%d}}", it->as.last.value);
    } else {
        printf("\"V%d\"", it->tag);
    }
}
