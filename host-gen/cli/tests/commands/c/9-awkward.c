#include "9-awkward.h"
#define NAME(name) grammar_9_awkward_##name
#include "driver.h"
#include <errno.h>

static void print_message(const grammar_9_awkward_result *result) {
    assert(result->message.tag == GRAMMAR_9_AWKWARD_MESSAGE_RESULT);
    const grammar_9_awkward_result_ *it = &result->message.as.result;
    printf("{\"Result\":");
    switch (it->tag) {
    case GRAMMAR_9_AWKWARD_RESULT_DEFAULT:
        printf("{\"Default\":{\"int\":%d,\"int_\":%d,\"class\":%d,\"errno\":%d,\"uint8_t\":%d,"
               "\"_bool\":%d,\"gramlet_text\":",
               it->as.default_.int_2, it->as.default_.int_, it->as.default_.class_,
               it->as.default_.errno_, it->as.default_.uint8_t_, it->as.default_.bool_);
        print_text(it->as.default_.gramlet_text_);
        printf("}}");
        break;
    case GRAMMAR_9_AWKWARD_RESULT_TAG:
        printf("{\"Tag\":{\"mode\":\"%s\"}}", it->as.tag.mode == GRAMMAR_9_AWKWARD_TAG_MODE_AB3 ? "Ab3" : "other");
        break;
    case GRAMMAR_9_AWKWARD_RESULT_LED:
        printf("{\"LED\":{\"value\":%d}}", it->as.led.value);
        break;
    case GRAMMAR_9_AWKWARD_RESULT_LED_:
        printf("{\"Led\":{\"value\":%d}}", it->as.led_.value);
        break;
    }
    printf("}");
}
