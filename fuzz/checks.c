#include "checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

/* A message may quote the input, but never its control characters or half a character. */
static void check_message(const char *message) {
    REQUIRE(message[0]);
    for (const uint8_t *c = (const uint8_t *)message; *c;) {
        REQUIRE(*c >= ' ' && (*c < 0x7f || (*c >= 0xc2 && *c <= 0xf4)));
        int following = (*c >= 0xc2) + (*c >= 0xe0) + (*c >= 0xf0);
        for (c++; following; following--, c++)
            REQUIRE((*c & 0xc0) == 0x80);
    }
}

static void check_note(void *user, uint32_t line, const char *message) {
    (void)user;
    REQUIRE(line > 0);
    check_message(message);
}

/* A few bytes can describe a valid grid of millions of cells. */
static void *allocate_small(void *user, void *block, size_t size) {
    enum { LARGEST_BLOCK = 4 << 20 };
    (void)user;
    if (size)
        return size <= LARGEST_BLOCK ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

gridray_context *fuzz_context(void) {
    gridray_context *context = gridray_context_with_allocator(allocate_small, NULL);
    REQUIRE(context);
    gridray_context_set_max_work(context, 5000);
    gridray_context_on_note(context, check_note, NULL);
    return context;
}

void check_refusal(const gridray_context *context) {
    gridray_error code = gridray_error_code(context);
    REQUIRE(code != GRIDRAY_ERROR_NONE && code != GRIDRAY_ERROR_INTERNAL);
    REQUIRE(!gridray_error_line(context) == !gridray_error_column(context));
    check_message(gridray_error_message(context));
}

gridray_outcome checked(const gridray_context *context, gridray_outcome outcome) {
    if (outcome == GRIDRAY_FAILED)
        check_refusal(context);
    return outcome;
}

void check_map(gridray_context *context, const gridray_map *map) {
    gridray_point from = {0, 0};
    gridray_point to = {gridray_map_width(map) - 1, gridray_map_height(map) - 1};
    REQUIRE(to.x >= 0 && to.y >= 0);
    if ((to.x + 1) * (to.y + 1) > SMALL_GRID)
        return;
    gridray_router *router = gridray_router_new(context, map);
    gridray_field *field = gridray_field_new(context, map);
    if (checked(context, gridray_route(context, router, from, to)) <= GRIDRAY_NO &&
        checked(context, gridray_field_compute(context, field, &to, 1)) <= GRIDRAY_NO) {
        double cost = gridray_router_cost(router);
        double other = gridray_field_cost(field, from);
        REQUIRE(isinf(cost) ? isinf(other) : fabs(cost - other) <= 1e-6 * cost);
    }
    gridray_field_free(field);
    gridray_router_free(router);
}

static const char *load_small_image(void *user, const char *name, const void **data, size_t *size) {
    static const char image[] = "P2 3 2 255 254 0 100 205 254 254";
    (void)user;
    *data = image;
    /* Some names stand for a damaged file, and some for a missing one. */
    *size = name[0] == 'd' ? sizeof image / 2 : sizeof image - 1;
    return name[0] == 'n' ? "no such file" : NULL;
}

void check_map_text(const uint8_t *data, size_t size, gridray_format format, gridray_cells cells) {
    gridray_context *context = fuzz_context();
    gridray_read_options *options = gridray_read_options_new(context);
    gridray_read_options_set_format(options, format);
    gridray_read_options_set_cells(options, cells);
    /* The size picks the rarer options, so that a seed stays a plain file. */
    if (size % 3 == 0)
        gridray_read_options_set_labels(options, (gridray_labels)(size % 5));
    if (size % 7 == 0)
        gridray_read_options_set_floor(options, -1);
    if (size % 4 == 0 && format == GRIDRAY_FORMAT_MOVINGAI)
        gridray_read_options_set_legend(context, options, "E=., G=@");
    gridray_read_options_set_loader(options, load_small_image, NULL);
    gridray_map *map = gridray_map_read(context, data, size, options);
    if (map)
        check_map(context, map);
    else
        check_refusal(context);
    gridray_map_free(map);
    gridray_read_options_free(options);
    gridray_context_free(context);
}
