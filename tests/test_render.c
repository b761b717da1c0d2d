/* Pictures through the library: geometry, looks that must differ, refusals and memory. */
#include "support/check.h"
#include "support/heap.h"
#include "support/levels.h"

#include <stdio.h>
#include <string.h>

static const char busy_board[] = "name: A <title>\nplace: 2 ?, 1 T?!\ntargets: 1\nterrain: ~=2.5\n"
                                 "piece: W up=left+right right=light down=stop left=absorb\n"
                                 "> 1 ~ 1 W^\nS * A? @ G\n";

static bool writes_png(void) {
    gridray_context *context = gridray_context_new();
    size_t size = 0;
    assert_null(gridray_picture_png(context, NULL, 0, &size));
    bool supported = gridray_error_code(context) != GRIDRAY_ERROR_UNSUPPORTED;
    gridray_context_free(context);
    return supported;
}

static char *svg_of(const char *text, uint32_t flags) {
    gridray_board *board = must_read_board(text);
    char *svg = gridray_render_svg(NULL, board, NULL, 0, flags);
    gridray_board_free(board);
    assert_non_null(svg);
    return svg;
}

static void an_untitled_picture_is_exactly_the_grid(void **state) {
    char *svg = svg_of(busy_board, GRIDRAY_RENDER_UNTITLED);
    assert_non_null(strstr(svg, "viewBox=\"0 0 500 200\""));
    assert_null(strstr(svg, "title"));
    assert_null(strstr(svg, "transform"));
    assert_non_null(strstr(svg, "d=\"M300 100H400V200H300z\""));
    gridray_free(svg);
}

static char *colourless_svg_of(const char *cell) {
    char text[64];
    snprintf(text, sizeof text, "%s . 1 1\n", cell);
    char *svg = svg_of(text, GRIDRAY_RENDER_UNTITLED);
    for (char *colour = svg; (colour = strstr(colour, "=\"#")) != NULL; colour += 3)
        memset(colour + 3, '0', strcspn(colour + 3, "\""));
    return svg;
}

static void pieces_differ_by_shape_alone(void **state) {
    static const char *const cells[] = {
        ".",  "_",   "@",  "^",   ">",  "v",  "<",   "*",  "*!", "!",  "/",  "\\",
        "|",  "-",   "B/", "B\\", "C|", "C-", "A^",  "A>", "Av", "A<", "R^", "R>",
        "H^", "H>",  "T^", "T>",  "Tv", "T<", "T^!", "S",  "G",  "P",  "?",  "/?",
        "A?", "A^?", "E?", "E^?", "R?", "H?", "T?",  "B?", "C?", "|?"};
    char *pictures[COUNT_OF(cells)];
    for (int i = 0; i < COUNT_OF(cells); i++) {
        pictures[i] = colourless_svg_of(cells[i]);
        for (int earlier = 0; earlier < i; earlier++)
            if (strcmp(pictures[i], pictures[earlier]) == 0)
                fail_on_input(cells[i], "it looks like %s", cells[earlier]);
    }
    for (int i = 0; i < COUNT_OF(cells); i++)
        gridray_free(pictures[i]);
}

static void assert_error(const gridray_context *context, gridray_error code, const char *cause) {
    assert_int_equal(gridray_error_code(context), code);
    assert_non_null(strstr(gridray_error_message(context), cause));
}

static void bad_arguments_are_named(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_map *map = gridray_map_new(context, 257, 256, NULL);
    gridray_field *field = gridray_field_new(context, map);
    gridray_picture *picture = gridray_picture_of_map(context, map);
    gridray_point off = {257, 0};
    assert_false(gridray_picture_set_path(context, picture, &off, 1));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "path");
    assert_false(gridray_picture_set_ends(context, picture, NULL, &off));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "goal");
    assert_false(gridray_picture_set_entry(context, picture, (gridray_point){0, 0}, GRIDRAY_UP));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "need a board");
    assert_null(gridray_picture_svg(context, picture, 0));
    assert_error(context, GRIDRAY_ERROR_TOO_LARGE, "257x256");
    assert_null(gridray_picture_text(context, picture, 0, 0));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "columns");
    assert_null(gridray_picture_text(context, picture, 1024, 80));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "flag");
    assert_true(gridray_picture_set_field(context, picture, field));
    assert_null(gridray_picture_text(context, picture, 0, 80));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "field");
    assert_null(gridray_render_svg(context, NULL, NULL, 0, 0));
    assert_error(context, GRIDRAY_ERROR_ARGUMENT, "board is NULL");
    gridray_picture_free(picture);
    gridray_field_free(field);
    gridray_map_free(map);
    gridray_context_free(context);
}

static void *draw_svg(gridray_context *context, const gridray_picture *picture) {
    return gridray_picture_svg(context, picture, GRIDRAY_RENDER_BEAMS);
}

static void *draw_text(gridray_context *context, const gridray_picture *picture) {
    return gridray_picture_text(context, picture, GRIDRAY_RENDER_BEAMS | GRIDRAY_RENDER_COLOUR, 80);
}

static void *draw_png(gridray_context *context, const gridray_picture *picture) {
    size_t size = 0;
    return gridray_picture_png(context, picture, GRIDRAY_RENDER_BEAMS, &size);
}

typedef void *(*drawer)(gridray_context *context, const gridray_picture *picture);

static void fail_each_allocation(drawer draw, const gridray_picture *picture) {
    for (int call = 1;; call++) {
        rationed_heap heap = {0};
        gridray_context *context = gridray_context_with_allocator(rationed_allocate, &heap);
        heap.failing_call = heap.calls + call;
        void *result = draw(context, picture);
        bool starved = heap.calls >= heap.failing_call;
        assert_int_equal(result == NULL, starved);
        if (starved)
            assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_MEMORY);
        gridray_free(result);
        gridray_context_free(context);
        assert_int_equal(heap.live_blocks, 0);
        if (!starved)
            return;
    }
}

static void fail_allocations_on_boards(drawer draw) {
    gridray_board *boards[] = {must_read_board(busy_board),
                               gridray_board_new(NULL, 200, 2, NULL, NULL)};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        gridray_picture *picture = gridray_picture_of_board(NULL, boards[i]);
        assert_true(gridray_picture_set_path(NULL, picture, (gridray_point[]){{0, 1}, {2, 0}}, 2));
        fail_each_allocation(draw, picture);
        gridray_picture_free(picture);
        gridray_board_free(boards[i]);
    }
}

static void svg_and_text_survive_want_of_memory(void **state) {
    fail_allocations_on_boards(draw_svg);
    fail_allocations_on_boards(draw_text);
}

static void png_survives_want_of_memory(void **state) {
    if (!writes_png())
        skip();
    fail_allocations_on_boards(draw_png);
}

static void a_png_of_a_large_map_reads_back_as_that_map(void **state) {
    enum { WIDTH = 900, HEIGHT = 30 };
    if (!writes_png())
        skip();
    static uint8_t walls[WIDTH * HEIGHT];
    test_rng rng = {1};
    for (int i = 0; i < COUNT_OF(walls); i++)
        walls[i] = rng_percent(&rng, 30);
    gridray_map *map = gridray_map_new(NULL, WIDTH, HEIGHT, walls);
    gridray_picture *picture = gridray_picture_of_map(NULL, map);
    size_t size = 0;
    void *png = gridray_picture_png(NULL, picture, 0, &size);
    gridray_map *copy = gridray_map_read(NULL, png, size, NULL);
    assert_int_equal(gridray_map_width(copy), WIDTH);
    assert_int_equal(gridray_map_height(copy), HEIGHT);
    for (int i = 0; i < COUNT_OF(walls); i++)
        assert_int_equal(gridray_map_cost(copy, (gridray_point){i % WIDTH, i / WIDTH}) > 1,
                         walls[i]);
    gridray_map_free(copy);
    gridray_free(png);
    gridray_picture_free(picture);
    gridray_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untitled_picture_is_exactly_the_grid),
        cmocka_unit_test(pieces_differ_by_shape_alone),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(svg_and_text_survive_want_of_memory),
        cmocka_unit_test(png_survives_want_of_memory),
        cmocka_unit_test(a_png_of_a_large_map_reads_back_as_that_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
