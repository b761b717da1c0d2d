/* Reading and writing the board format. */
#include "reference/level_text.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_cell(ref_cell one, ref_cell other) {
    return one.kind == other.kind && one.facing == other.facing && one.turnable == other.turnable &&
           one.marked == other.marked;
}

static bool has_cells_of(const gridray_board *board, const ref_level *level) {
    if (gridray_board_width(board) != level->width || gridray_board_height(board) != level->height)
        return false;
    ref_level held = level_of_board(board, level);
    bool same = true;
    for (int i = 0; i < level->width * level->height; i++)
        same = same && is_same_cell(held.cells[i], level->cells[i]);
    ref_level_free(&held);
    return same;
}

/* Frees the board. `expected` is tidy text. */
static void check_cells(gridray_board *board, const char *input, const char *expected) {
    ref_level level = ref_level_parse(expected);
    if (!board || !has_cells_of(board, &level))
        fail_on_input(input, "expected\n%s\ngot\n%s", expected,
                      board ? gridray_board_write(NULL, board) : "an error");
    ref_level_free(&level);
    gridray_board_free(board);
}

typedef struct reading {
    const char *input, *expected;
} reading;

static void check_readings(const reading *readings, int count) {
    for (int i = 0; i < count; i++)
        check_cells(must_read_board(readings[i].input), readings[i].input, readings[i].expected);
}

static gridray_board *read_with(const char *text, gridray_format format, const char *legend) {
    gridray_read_options *options = gridray_read_options_new(NULL);
    gridray_read_options_set_format(options, format);
    if (legend)
        assert_true(gridray_read_options_set_legend(NULL, options, legend));
    gridray_board *board = gridray_board_read(NULL, text, strlen(text), options);
    gridray_read_options_free(options);
    return board;
}

static void compact_and_spaced_are_told_apart(void **state) {
    static const reading readings[] = {
        {">.*\n.@.\n", "> . *\n. @ ."},
        {"> . *\n. @ .\n", "> . *\n. @ ."},
        {">   T^!  /?\n.\t@\t\tA?\n", "> T^! /?\n. @ A?"},
        {"E> E^? *!", "> E^? *!"},
        {">/?*!", "> / ? * !"},
        {">. *\n.@..\n", "> . . *\n. @ . ."},
        {">. *\n.@\n", "> . . *\n. @ . ."},
        {"◤◥\n◣◢\n", "A^ A>\nA< Av"},
        {"v\n.\n*\n", "v\n.\n*"},
        {"*", "*"},
    };
    check_readings(readings, COUNT_OF(readings));
}

static void the_format_can_be_forced(void **state) {
    check_cells(read_with("> *", GRIDRAY_FORMAT_COMPACT, NULL), "> *", "> . *");
    check_cells(read_with("> . *\n. @", GRIDRAY_FORMAT_COMPACT, NULL), "> . *\n. @",
                ">...*\n..@..");
    assert_null(read_with(">.*\n...", GRIDRAY_FORMAT_SPACED, NULL));
}

static void pasted_text_is_tidied(void **state) {
    static const char *const inputs[] = {
        "S.\r\n@G\r\n",
        "S.\r@G\r",
        "\xef\xbb\xbfS.\n@G",
        "\n\nS.\n\n@G\n\n",
        "    S.\n    @G\n",
        "S.  \n@G\t\n",
        "```\nS.\n@G\n```\n",
        "```text\nS.\n@G\n```\n",
        "\"S.\\n@G\"",
        "S.\\n@G",
        "; a comment\nS.\n; another\n@G\n",
        "My first level\nS.\n@G\n",
    };
    for (int i = 0; i < COUNT_OF(inputs); i++)
        check_cells(must_read_board(inputs[i]), inputs[i], "S.\n@G");
}

static void utf16_is_read_in_both_byte_orders(void **state) {
    static const unsigned char little[] = {0xff, 0xfe, '>', 0, 0xe5, 0x25, '\n', 0};
    static const unsigned char big[] = {0xfe, 0xff, 0, '>', 0x25, 0xe5, 0, '\n'};
    gridray_context *context = gridray_context_new();
    gridray_detect_format(context, little, sizeof little);
    bool has_iconv = gridray_error_code(context) != GRIDRAY_ERROR_UNSUPPORTED;
    gridray_context_free(context);
    /* Windows has none, and a static program may lack its converters. */
    if (!has_iconv)
        return;
    check_cells(gridray_board_read(NULL, little, sizeof little, NULL), "UTF-16LE", "> A>");
    check_cells(gridray_board_read(NULL, big, sizeof big, NULL), "UTF-16BE", "> A>");
}

static void count_note(void *user, uint32_t line, const char *message) {
    assert_int_equal(line, 1);
    assert_non_null(strstr(message, "title"));
    ++*(int *)user;
}

static void a_skipped_title_gets_a_note(void **state) {
    const char text[] = "My first level\n>.*\n";
    int notes = 0;
    gridray_context *context = gridray_context_new();
    gridray_context_on_note(context, count_note, &notes);
    check_cells(gridray_board_read(context, text, strlen(text), NULL), text, ">.*");
    assert_int_equal(notes, 1);
    gridray_context_free(context);
}

/* A renamed cell is still written as it was typed, so only a beam shows what it has become. */
static void check_beam(gridray_board *board, int lit, int cells) {
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    assert_int_not_equal(gridray_trace(NULL, tracer, board), GRIDRAY_FAILED);
    assert_int_equal(gridray_tracer_lit(tracer), lit);
    assert_int_equal(gridray_tracer_cells(tracer), cells);
    gridray_tracer_free(tracer);
    gridray_board_free(board);
}

static void small_letters_stand_for_capitals(void **state) {
    check_beam(must_read_board(">sgx*"), 0, 3);
    check_beam(must_read_board("terrain: x=2\n>sgx*"), 1, 4);
}

static void a_legend_renames_characters(void **state) {
    check_beam(must_read_board("legend: x=*, o=@\n>xo*"), 1, 2);
    check_beam(must_read_board("legend: x=*, o=@\n> x o *"), 1, 2);
    check_beam(must_read_board("legend: t=T<!\n>.t."), 1, 2);
    check_beam(must_read_board("legend: #=*, *=#\n>##*#"), 2, 3);
    check_beam(read_with(">xo*", GRIDRAY_FORMAT_AUTO, "x=*, o=@"), 1, 2);
    check_beam(gridray_board_new(NULL, 2, 1, ">o", "legend: o=*\n"), 1, 1);
}

static void headers_are_written_back(void **state) {
    static const char *const headers[] = {"name: First light\n", "place: 3 ?, 1 T?!\n",
                                          "targets: 2\n", "rules: all-used no-leaks\n",
                                          "terrain: ~=3, r=0.1\n"};
    text_builder builder;
    FILE *out = text_open(&builder);
    for (int i = 0; i < COUNT_OF(headers); i++)
        fputs(headers[i], out);
    fputs(">~r*\n", out);
    char *text = text_close(&builder);

    gridray_board *board = must_read_board(text);
    char *written = gridray_board_write(NULL, board);
    for (int i = 0; i < COUNT_OF(headers); i++)
        if (!strstr(written, headers[i]))
            fail_on_input(text, "no %sin\n%s", headers[i], written);
    assert_non_null(strstr(written, ">~r*\n"));
    gridray_free(written);
    gridray_board_free(board);
    free(text);
}

static void check_round_trip(const ref_level *level, int seed) {
    char *text = ref_level_write(level, seed % 2);
    gridray_board *board = must_read_board(text);
    if (!has_cells_of(board, level))
        fail_on_seed((uint64_t)seed, text, "read wrongly");
    char *written = gridray_board_write(NULL, board);
    gridray_board *reread = must_read_board(written);
    if (!has_cells_of(reread, level))
        fail_on_seed((uint64_t)seed, text, "does not read back from\n%s", written);
    char *rewritten = gridray_board_write(NULL, reread);
    assert_string_equal(rewritten, written);
    gridray_free(rewritten);
    gridray_free(written);
    gridray_board_free(reread);
    gridray_board_free(board);
    free(text);
}

static void random_boards_survive_a_round_trip(void **state) {
    for (int seed = 0; seed < 4000; seed++) {
        test_rng rng = {(uint64_t)seed};
        grid_size size = seed % 20 < 2 ? random_word_edge_size(&rng) : random_size_up_to(&rng, 6);
        ref_level level = random_level(&rng, size);
        for (ref_cell *cell = level.cells; cell < level.cells + size.width * size.height; cell++)
            /* The format has no way to write a splitter without its facing. */
            if (cell->turnable && cell->kind != REF_SPLITTER && rng_percent(&rng, 50))
                cell->facing = REF_NO_FACING;
        check_round_trip(&level, seed);
        ref_level_free(&level);
    }
}

static void cells_that_could_merge_survive_a_round_trip(void **state) {
    static const char *const boards[] = {"* !", "/ ?", "> ?\n* !", "| ?"};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        ref_level level = ref_level_parse(boards[i]);
        check_round_trip(&level, 0);
        ref_level_free(&level);
    }
}

static void a_board_is_made_from_an_array(void **state) {
    check_cells(gridray_board_new(NULL, 3, 2, ">.\\..*", NULL), "an array", ">.\\\n..*");
    check_cells(gridray_board_new(NULL, 2, 2, NULL, NULL), "no array", "..\n..");
    assert_null(gridray_board_new(NULL, 2, 1, ">o", NULL));
    assert_null(gridray_board_new(NULL, 0, 1, NULL, NULL));
}

static void a_drawn_maze_is_written_with_its_legend(void **state) {
    gridray_board *board = must_read_board("+-█\nS E\n");
    char *text = gridray_board_write(NULL, board);
    assert_string_equal(
        text, "legend: +=#\nlegend: -=#\nlegend: |=#\nlegend: █=#\nlegend: E=G\n+-█\nS.E\n");
    gridray_free(text);
    gridray_board_free(board);
}

static void a_path_is_drawn_on_floor_only(void **state) {
    gridray_board *board = must_read_board("terrain: ~=3\nS~1#1*G\nP_*#..X\n");
    static const gridray_point path[] = {{0, 0}, {1, 0}, {2, 0}, {4, 0}, {5, 0}, {6, 0}};
    char *text = gridray_board_write_path(NULL, board, path, COUNT_OF(path));
    assert_string_equal(text, "SP1#1PG\n._*#..X\n");
    gridray_free(text);
    gridray_board_free(board);
}

static void the_start_and_the_goals_are_found(void **state) {
    gridray_board *board = must_read_board("..G\nGS.\n");
    gridray_point start;
    assert_true(gridray_board_start(NULL, board, &start));
    assert_true(start.x == 1 && start.y == 1);

    static const gridray_point expected[] = {{2, 0}, {0, 1}};
    size_t count = 0;
    gridray_point *goals = gridray_board_goals(NULL, board, &count);
    assert_int_equal(count, 2);
    assert_memory_equal(goals, expected, sizeof expected);
    gridray_free(goals);
    gridray_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compact_and_spaced_are_told_apart),
        cmocka_unit_test(the_format_can_be_forced),
        cmocka_unit_test(pasted_text_is_tidied),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(a_skipped_title_gets_a_note),
        cmocka_unit_test(small_letters_stand_for_capitals),
        cmocka_unit_test(a_legend_renames_characters),
        cmocka_unit_test(headers_are_written_back),
        cmocka_unit_test(random_boards_survive_a_round_trip),
        cmocka_unit_test(cells_that_could_merge_survive_a_round_trip),
        cmocka_unit_test(a_board_is_made_from_an_array),
        cmocka_unit_test(a_drawn_maze_is_written_with_its_legend),
        cmocka_unit_test(a_path_is_drawn_on_floor_only),
        cmocka_unit_test(the_start_and_the_goals_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
