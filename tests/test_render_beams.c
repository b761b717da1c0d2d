/* The beams of a picture, read back from it, against the cell-by-cell reference. */
#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CELL = GRIDRAY_SVG_CELL };

typedef struct trial {
    uint64_t seed;
    ref_level level;
    ref_trace trace;
    char *text;
    gridray_board *board;
    gridray_picture *picture;
} trial;

typedef struct outline {
    gridray_point points[8];
    int count;
} outline;

static const char *path_data(const char *svg, const char *class_attribute) {
    const char *element = strstr(svg, class_attribute);
    return element ? strstr(element, " d=\"") + 4 : "";
}

static int take_number(const char **data) {
    char *end = NULL;
    long number = strtol(*data, &end, 10);
    *data = end;
    return (int)number;
}

/* Reads the next run of straight lines from an SVG path; false at the path's end. */
static bool take_outline(const char **data, outline *shape) {
    gridray_point at = {0, 0};
    *shape = (outline){0};
    while (**data && strchr(shape->count ? "hvl" : "M", **data)) {
        char command = *(*data)++;
        at.x += command == 'v' ? 0 : take_number(data);
        at.y += command == 'h' ? 0 : take_number(data);
        assert_in_range(shape->count, 0, COUNT_OF(shape->points) - 1);
        shape->points[shape->count++] = at;
    }
    *data += **data == 'z';
    return shape->count > 0;
}

static int direction_between(gridray_point from, gridray_point to) {
    if (from.x == to.x)
        return to.y < from.y ? REF_UP : REF_DOWN;
    assert_int_equal(from.y, to.y);
    return to.x < from.x ? REF_LEFT : REF_RIGHT;
}

static gridray_point stepped(gridray_point at, int direction) {
    return (gridray_point){at.x + ref_step_x(direction), at.y + ref_step_y(direction)};
}

static int index_under(const trial *t, gridray_point at) {
    assert_true(at.x >= 0 && at.y >= 0 && ref_level_has(&t->level, at.x / CELL, at.y / CELL));
    return at.y / CELL * t->level.width + at.x / CELL;
}

static bool has_arrow_on(const char *svg, gridray_point from, gridray_point to) {
    outline arrow;
    for (const char *data = path_data(svg, "\"gr-arrow\""); take_outline(&data, &arrow);) {
        gridray_point tip = arrow.points[0];
        gridray_point notch = arrow.points[2];
        if (direction_between(notch, tip) == direction_between(from, to) &&
            (notch.x - from.x) * (notch.x - to.x) <= 0 &&
            (notch.y - from.y) * (notch.y - to.y) <= 0)
            return true;
    }
    return false;
}

/* A line enters a cell where it goes on from one of the grid's lines. */
static void mark_drawn_beams(const trial *t, const char *svg, ref_mark *drawn) {
    outline line;
    for (const char *data = path_data(svg, "\"gr-beam\""); take_outline(&data, &line);) {
        gridray_point end = line.points[1];
        int direction = direction_between(line.points[0], end);
        if (!has_arrow_on(svg, line.points[0], end))
            fail_on_seed(t->seed, t->text, "no arrow on the beam to %d,%d", end.x, end.y);
        for (gridray_point at = line.points[0]; at.x != end.x || at.y != end.y;
             at = stepped(at, direction))
            if (at.x % CELL == 0 || at.y % CELL == 0)
                drawn[index_under(t, stepped(at, direction))].entered_going[direction] = true;
    }
}

static void mark_drawn_rays(const trial *t, const char *svg, ref_mark *drawn) {
    outline star;
    for (const char *data = path_data(svg, "\"gr-rays\""); take_outline(&data, &star);) {
        assert_int_equal(star.count, 8);
        gridray_point middle = {(star.points[0].x + star.points[4].x) / 2,
                                (star.points[0].y + star.points[4].y) / 2};
        drawn[index_under(t, middle)].lit = true;
    }
}

static bool is_lit_target(const trial *t, int index) {
    return ref_is_target(t->level.cells[index].kind) && t->trace.marks[index].lit;
}

static void check_svg(const trial *t) {
    char *svg =
        gridray_picture_svg(NULL, t->picture, GRIDRAY_RENDER_BEAMS | GRIDRAY_RENDER_UNTITLED);
    assert_non_null(svg);
    int cells = t->level.width * t->level.height;
    ref_mark *drawn = must_allocate(cells, sizeof *drawn);
    mark_drawn_beams(t, svg, drawn);
    mark_drawn_rays(t, svg, drawn);
    for (int i = 0; i < cells; i++)
        if (drawn[i].lit != is_lit_target(t, i) ||
            memcmp(drawn[i].entered_going, t->trace.marks[i].entered_going, 4 * sizeof(bool)) != 0)
            fail_on_seed(t->seed, t->text, "the SVG is wrong in cell %d", i);
    free(drawn);
    gridray_free(svg);
}

static const char *after_characters(const char *text, int count) {
    for (; count > 0 && *text != '\n'; count--)
        for (text++; (*text & 0xc0) == 0x80;)
            text++;
    return text;
}

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool shows_floor(const char *label, const bool going[4]) {
    static const char *const arrows[] = {"↑", "→", "↓", "←"};
    static const char *const lines[2][2] = {{"·", "─"}, {"│", "┼"}};
    for (int direction = 0; direction < 4; direction++)
        if (begins_with(label, arrows[direction]))
            return going[direction] && going[0] + going[1] + going[2] + going[3] == 1;
    return begins_with(
        label, lines[going[REF_UP] || going[REF_DOWN]][going[REF_LEFT] || going[REF_RIGHT]]);
}

static bool shows_cell(const trial *t, const char *label, const char *end, int index) {
    const char *star = strstr(label, "★");
    if ((star && star < end) != is_lit_target(t, index))
        return false;
    return t->level.cells[index].kind != REF_EMPTY ||
           shows_floor(label, t->trace.marks[index].entered_going);
}

static bool shows_level(const trial *t, const char *row, int columns_a_cell) {
    for (int y = 0; y < t->level.height; y++, row = strchr(row, '\n') + 1) {
        for (int x = 0; x < t->level.width; x++) {
            const char *end = after_characters(row, columns_a_cell);
            if (end == row || !shows_cell(t, row, end, y * t->level.width + x))
                return false;
            row = end;
        }
    }
    return !*row;
}

static void check_text(const trial *t) {
    enum { WIDEST_CELL = 6 };
    char *text =
        gridray_picture_text(NULL, t->picture, GRIDRAY_RENDER_BEAMS | GRIDRAY_RENDER_UNTITLED, 999);
    assert_non_null(text);
    int columns = 2;
    while (columns <= WIDEST_CELL && !shows_level(t, text, columns))
        columns++;
    if (columns > WIDEST_CELL)
        fail_on_seed(t->seed, t->text, "this is not the level:\n%s", text);
    gridray_free(text);
}

static void check_random_levels(void (*check)(const trial *)) {
    int lit = 0;
    for (uint64_t seed = 1; seed <= 2000; seed++) {
        test_rng rng = {seed};
        trial t = {.seed = seed};
        t.level = random_level(&rng, seed % 200 ? random_size_up_to(&rng, 10) : (grid_size){66, 5});
        ref_beam entry = {.x = rng_below(&rng, t.level.width)};
        entry.y = rng_below(&rng, t.level.height);
        entry.direction = rng_below(&rng, 4);
        bool enters = seed % 3 == 0;
        t.trace = ref_trace_level(&t.level, enters ? &entry : NULL);
        t.text = ref_level_write(&t.level, false);
        t.board = must_read_board(t.text);
        t.picture = gridray_picture_of_board(NULL, t.board);
        assert_true(!enters ||
                    gridray_picture_set_entry(NULL, t.picture, (gridray_point){entry.x, entry.y},
                                              (gridray_direction)entry.direction));
        check(&t);
        lit += t.trace.lit;
        gridray_picture_free(t.picture);
        gridray_board_free(t.board);
        free(t.text);
        ref_trace_free(&t.trace);
        ref_level_free(&t.level);
    }
    assert_true(lit > 200);
}

static void svg_has_the_beams_of_the_reference(void **state) {
    check_random_levels(check_svg);
}

static void text_has_the_beams_of_the_reference(void **state) {
    check_random_levels(check_text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(svg_has_the_beams_of_the_reference),
                                       cmocka_unit_test(text_has_the_beams_of_the_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
