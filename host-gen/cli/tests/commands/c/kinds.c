#include "kinds.h"
#define NAME(name) kinds_##name
#include "driver.h"

static void print_point(kinds_point point) {
    printf("{\"x\":%d,\"y\":%" PRId64 "}", point.x, point.y);
}

static void print_row(const kinds_row *row) {
    printf("{\"name\":");
    print_text(row->name);
    printf(",\"cells\":[");
    for (int index = 0; index < row->cells.length; index++) {
        printf("%s", index ? "," : "");
        printf(row->cells.items[index].is_present ? "%d" : "null", row->cells.items[index].value);
    }
    printf("]}");
}

static void print_shape(kinds_shape shape) {
    if (shape.tag == KINDS_SHAPE_DOT) {
        printf("\"Dot\"");
    } else {
        printf("{\"Line\":{\"to\":");
        print_point(shape.as.line.to);
        printf("}}");
    }
}

static void print_message(const kinds_result *result) {
    const kinds_command *it = &result->message;
    switch (it->tag) {
    case KINDS_COMMAND_UNSIGNED:
        printf("{\"Unsigned\":{\"a\":%d,\"b\":%" PRIu64 ",\"c\":%d,\"d\":%" PRIu32 "}}",
               it->as.unsigned_.a, it->as.unsigned_.b, it->as.unsigned_.c, it->as.unsigned_.d);
        break;
    case KINDS_COMMAND_SIGNED:
        printf("{\"Signed\":{\"a\":%d,\"b\":%" PRId64 ",\"c\":%d,\"d\":%" PRId32 "}}",
               it->as.signed_.a, it->as.signed_.b, it->as.signed_.c, it->as.signed_.d);
        break;
    case KINDS_COMMAND_REAL:
        printf("{\"Real\":{\"small\":%.5e,\"large\":%.14e,\"scaled\":%" PRId32 "}}",
               (double)it->as.real.small, it->as.real.large, it->as.real.scaled);
        break;
    case KINDS_COMMAND_SAY:
        printf("{\"Say\":{\"loud\":%s,\"words\":", it->as.say.loud ? "true" : "false");
        print_text(it->as.say.words);
        printf("}}");
        break;
    case KINDS_COMMAND_RAW:
        printf("{\"Raw\":{\"data\":");
        print_bytes(it->as.raw.data);
        printf("}}");
        break;
    case KINDS_COMMAND_LIMIT:
        printf("{\"Limit\":{\"high\":");
        printf(it->as.limit.high.is_present ? "%" PRIu64 : "null", it->as.limit.high.value);
        printf(",\"name\":");
        if (it->as.limit.name.is_present) {
            print_text(it->as.limit.name.value);
        } else {
            assert(it->as.limit.name.value.length == 0);
            printf("null");
        }
        printf("}}");
        break;
    case KINDS_COMMAND_PORT:
        printf("{\"Port\":{\"baud\":%" PRIu32 ",\"parity\":\"%s\"}}", it->as.port.baud,
               it->as.port.parity == KINDS_PORT_PARITY_NONE   ? "None"
               : it->as.port.parity == KINDS_PORT_PARITY_EVEN ? "Even"
               : it->as.port.parity == KINDS_PORT_PARITY_ODD  ? "Odd"
                                                              : "unknown");
        break;
    case KINDS_COMMAND_TABLE:
        printf("{\"Table\":{\"rows\":[");
        for (int index = 0; index < it->as.table.rows.length; index++) {
            printf("%s", index ? "," : "");
            print_row(&it->as.table.rows.items[index]);
        }
        printf("]}}");
        break;
    case KINDS_COMMAND_MOVE:
        printf("{\"Move\":");
        print_point(it->as.move);
        printf("}");
        break;
    case KINDS_COMMAND_DRAW:
        printf("{\"Draw\":{\"shapes\":[");
        for (int index = 0; index < it->as.draw.shapes.length; index++) {
            printf("%s", index ? "," : "");
            print_shape(it->as.draw.shapes.items[index]);
        }
        printf("]}}");
        break;
    case KINDS_COMMAND_CHECKED:
        printf("{\"Checked\":{\"value\":%d}}", it->as.checked.value);
        break;
    case KINDS_COMMAND_STOP:
        printf("\"Stop\"");
        break;
    }
}
