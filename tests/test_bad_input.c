/* Bad input gets an error with its place and cause, and never a crash or an answer. */
#include "support/check.h"
#include "support/files.h"
#include "support/rng.h"

#include <gridray/gridray.h>

#include <stdlib.h>
#include <string.h>

typedef struct bad_input {
    const char *text;
    uint32_t line, column;
    const char *cause; /* a part of the message */
} bad_input;

/* Returns whether the text was accepted. */
typedef bool (*reader)(gridray_context *, const char *);

static bool read_board(gridray_context *context, const char *text) {
    gridray_board *board = gridray_board_read(context, text, strlen(text), NULL);
    bool accepted = board;
    gridray_board_free(board);
    return accepted;
}

static bool read_start(gridray_context *context, const char *text) {
    gridray_board *board = gridray_board_read(context, text, strlen(text), NULL);
    gridray_point start;
    bool accepted = board && gridray_board_start(context, board, &start);
    gridray_board_free(board);
    return accepted;
}

static bool read_ball(gridray_context *context, const char *text) {
    gridray_ball *ball = gridray_ball_read(context, text, strlen(text));
    bool accepted = ball;
    gridray_ball_free(ball);
    return accepted;
}

static bool read_map(gridray_context *context, const char *text) {
    gridray_map *map = gridray_map_read(context, text, strlen(text), NULL);
    bool accepted = map;
    gridray_map_free(map);
    return accepted;
}

static void check_refusals(reader read, const bad_input *inputs, int count) {
    gridray_context *context = gridray_context_new();
    for (const bad_input *input = inputs; input < inputs + count; input++) {
        if (read(context, input->text))
            fail_on_input(input->text, "accepted");
        if (gridray_error_code(context) != GRIDRAY_ERROR_INPUT ||
            gridray_error_line(context) != input->line ||
            gridray_error_column(context) != input->column ||
            !strstr(gridray_error_message(context), input->cause))
            fail_on_input(input->text, "expected %u:%u and \"%s\", got error %d at %u:%u: %s",
                          input->line, input->column, input->cause,
                          (int)gridray_error_code(context), gridray_error_line(context),
                          gridray_error_column(context), gridray_error_message(context));
    }
    gridray_context_free(context);
}

/* The place is that of the first cell that is missing, or one too many. */
static void ragged_rows(void **state) {
    static const bad_input inputs[] = {
        {">..\n..\n..*\n", 2, 3, "row"},
        {">..\n...\n...*\n", 3, 4, "row"},
        {"> . .\n. .\n", 2, 4, "row"},
        {"> .\n. . *\n", 2, 5, "row"},
        {"name: Ragged\n\n; a comment\n>..\n..\n", 5, 3, "row"},
    };
    check_refusals(read_board, inputs, COUNT_OF(inputs));
}

static void unknown_cells(void **state) {
    static const bad_input inputs[] = {
        {">..\n.q.\n", 2, 2, "q"},       {">.%\n...\n", 1, 3, "%"},     {">..\n.0.\n", 2, 2, "0"},
        {">..\r\n..q\r\n", 2, 3, "q"},   {"  >..\n  .q.\n", 2, 4, "q"}, {">..\n◤◥q\n", 2, 3, "q"},
        {"> T^ .\n. Z> .\n", 2, 3, "Z"},
    };
    check_refusals(read_board, inputs, COUNT_OF(inputs));
}

static void portals_without_exactly_one_twin(void **state) {
    static const bad_input inputs[] = {
        {">..\n.4*\n", 2, 2, "portal"},
        {"> 1 1 2 *\n", 1, 7, "portal"},
        {">1.\n1.1\n", 2, 3, "portal"},
        {"name: Lonely\n>.9\n", 2, 3, "portal"},
    };
    check_refusals(read_board, inputs, COUNT_OF(inputs));
}

static void bad_headers(void **state) {
    static const bad_input inputs[] = {
        {"name: Odd\ncolour: red\n>*\n", 2, 1, "colour"},
        {"targets: many\n>*\n", 1, 10, "number"},
        {"rules: all-used no-luck\n>*\n", 1, 17, "no-luck"},
        {"place: 2 Q?\n>*\n", 1, 10, "Q?"},
        {"terrain: ~=0\nS~G\n", 1, 12, "cost"},
    };
    check_refusals(read_board, inputs, COUNT_OF(inputs));
}

static void no_start_or_two(void **state) {
    static const bad_input inputs[] = {
        {"...\n..G\n", 1, 1, "start"},
        {"S..\n.SG\n", 2, 2, "start"},
        {"; a comment\nS . .\n. G S\n", 3, 5, "start"},
    };
    check_refusals(read_start, inputs, COUNT_OF(inputs));
}

static void empty_files(void **state) {
    static const bad_input inputs[] = {{"", 1, 1, "empty"}, {"\n  \n", 1, 1, "empty"}};
    check_refusals(read_board, inputs, COUNT_OF(inputs));
    check_refusals(read_ball, inputs, COUNT_OF(inputs));
    check_refusals(read_map, inputs, COUNT_OF(inputs));
}

/* The place is just past the last number. */
static void ball_cases_that_are_cut_short(void **state) {
    static const bad_input inputs[] = {
        {"1\n3 3\n2 0", 3, 4, "cut short"},
        {"1\n3 3\n2 0 0\n0 2 3\n2\n2 2 1\n", 6, 6, "cut short"},
        {"2\n3 3\n2 0 0\n0 2 3\n1\n2 2 1\n", 6, 6, "cut short"},
    };
    check_refusals(read_ball, inputs, COUNT_OF(inputs));
}

static void ball_cases_with_a_number_out_of_range(void **state) {
    static const bad_input inputs[] = {
        {"1\n3 4\n3 0 0\n0 2 3\n0\n", 3, 1, "row"},
        {"1\n3 4\n2 0 0\n0 4 3\n0\n", 4, 3, "column"},
        {"1\n3 4\n2 0 0\n0 2 3\n1\n-1 2 1\n", 6, 1, "row"},
        {"1\n3 4\n2 0 4\n0 2 3\n0\n", 3, 5, "side"},
        {"1\n3 4\n2 0 0\n0 2 3\n1\n2 2 5\n", 6, 5, "shape"},
        {"1\n3 4\n2 0 0\n0 2 3\n1\n2 two 1\n", 6, 3, "column"},
    };
    check_refusals(read_ball, inputs, COUNT_OF(inputs));
}

static void ball_cases_with_two_things_in_one_cell(void **state) {
    static const bad_input inputs[] = {
        {"1\n3 3\n2 0 0\n2 0 3\n0\n", 4, 1, "cell"},
        {"1\n3 3\n2 0 0\n0 2 3\n1\n0 2 1\n", 6, 1, "cell"},
        {"1\n3 3\n2 0 0\n0 2 3\n3\n1 1 1\n2 2 1\n1 1 2\n", 8, 1, "cell"},
    };
    check_refusals(read_ball, inputs, COUNT_OF(inputs));
}

static void bad_moving_ai_maps(void **state) {
    static const bad_input inputs[] = {
        {"type octile\nheight 2\nwidth 3\nmap\n...\n..\n", 6, 3, "row"},
        {"type octile\nheight 2\nwidth 3\nmap\n...\n.q.\n", 6, 2, "q"},
    };
    check_refusals(read_map, inputs, COUNT_OF(inputs));
}

static void sizes_past_the_limits(void **state) {
    gridray_context *context = gridray_context_new();
    assert_null(gridray_board_new(context, GRIDRAY_MAX_SIDE + 1, 1, NULL, NULL));
    assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_TOO_LARGE);
    assert_null(gridray_map_new(context, 65536, 65536, NULL));
    assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_TOO_LARGE);
    assert_false(read_map(context, "type octile\nheight 20000\nwidth 20000\nmap\n"));
    assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_TOO_LARGE);
    assert_false(read_ball(context, "1\n1 1000001\n0 0 0\n0 1 2\n0\n"));
    assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_TOO_LARGE);
    gridray_context_free(context);
}

static void damage(test_rng *rng, char *text) {
    static const char replacements[] = " \t\r\n\n0129-:,=;?!\\\"`.SAq\xe2\xff";
    for (int left = rng_between(rng, 1, 3); left > 0 && *text; left--) {
        char *at = text + rng_below(rng, (int)strlen(text));
        int choice = rng_below(rng, 10);
        if (choice < 3)
            memmove(at, at + 1, strlen(at));
        else if (choice < 4)
            *at = '\0';
        else
            *at = replacements[rng_below(rng, (int)strlen(replacements))];
    }
}

static void check_damaged_copies(reader read, const char *original) {
    gridray_context *context = gridray_context_new();
    int refused = 0;
    for (int seed = 0; seed < 5000; seed++) {
        test_rng rng = {(uint64_t)seed};
        char *text = strdup(original);
        damage(&rng, text);
        if (!read(context, text)) {
            refused++;
            if (gridray_error_line(context) == 0 || gridray_error_column(context) == 0)
                fail_on_seed((uint64_t)seed, text, "no place for: %s",
                             gridray_error_message(context));
        }
        free(text);
    }
    assert_in_range(refused, 500, 4999);
    gridray_context_free(context);
}

static void damaged_text_is_read_or_refused_with_a_place(void **state) {
    check_damaged_copies(read_board, "name: All\nplace: 3 ?, 1 T?!\ntargets: 1\nrules: no-leaks\n"
                                     "terrain: ~=3\nlegend: o=@\n> ◤ T^! 1\n1 o ~ /?\n");
    check_damaged_copies(read_board, ">.\\1\n1◤*.\n");
    check_damaged_copies(read_map, "type octile\nheight 2\nwidth 4\nmap\n.@T.\n....\n");
    char *sample = read_case_file("ball/sample", ".in");
    check_damaged_copies(read_ball, sample);
    free(sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ragged_rows),
        cmocka_unit_test(unknown_cells),
        cmocka_unit_test(portals_without_exactly_one_twin),
        cmocka_unit_test(bad_headers),
        cmocka_unit_test(no_start_or_two),
        cmocka_unit_test(empty_files),
        cmocka_unit_test(ball_cases_that_are_cut_short),
        cmocka_unit_test(ball_cases_with_a_number_out_of_range),
        cmocka_unit_test(ball_cases_with_two_things_in_one_cell),
        cmocka_unit_test(bad_moving_ai_maps),
        cmocka_unit_test(sizes_past_the_limits),
        cmocka_unit_test(damaged_text_is_read_or_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
