#include "json_out.h"
#include "complain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fifteen digits print 3.8 as it is, and hide the rounding that depends on the order of a sum. */
enum { DUMP_FLAGS = JSON_COMPACT | JSON_REAL_PRECISION(15) };

static void *allocate_for_json(size_t size) {
    return must_allocate(1, size);
}

void json_start(void) {
    json_set_alloc_funcs(allocate_for_json, free);
}

json_t *json_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_file_name(const char *name) {
    json_t *text = json_string(name);
    if (text)
        return text;
    char *plain = must_allocate(strlen(name) + 1, 1);
    for (size_t i = 0; name[i]; i++)
        plain[i] = (char)((unsigned char)name[i] < 0x80 ? name[i] : '?');
    text = json_string(plain);
    free(plain);
    return text;
}

void json_print(json_t *object) {
    json_dumpf(object, stdout, DUMP_FLAGS);
    putchar('\n');
    json_decref(object);
}

void json_print_begin(json_t *object) {
    putchar('{');
    json_dumpf(object, stdout, DUMP_FLAGS | JSON_EMBED);
    json_decref(object);
}

void json_print_end(void) {
    puts("}");
}

void json_print_with_points(json_t *object, const char *key, const gridray_point *points,
                            size_t count) {
    json_print_begin(object);
    printf(",\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        printf("%s[%d,%d]", i ? "," : "", points[i].x, points[i].y);
    putchar(']');
    json_print_end();
}
