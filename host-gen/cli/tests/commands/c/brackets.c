#include "brackets.h"
#define NAME(name) brackets_##name
#include "driver.h"

static void print_message(const brackets_result *result) {
    assert(result->message == 0);
    printf("null");
}
