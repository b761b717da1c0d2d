/* gridray_pack_booklet as a caller meets it. What the pages say is tested in cli/. */
#include "support/check.h"
#include "support/starve.h"

#include <string.h>

static const char *const levels[] = {
    "name: Lamp\npiece: W up=stop right=up down=stop left=light\nplace: 1 ?\n> . .\n. W? .\n",
    "rules: all-used\n> ?\n. *\n", "S.\n#G\n"};

static gridray_pack *pack_of_levels(void) {
    gridray_pack *pack = gridray_pack_new(NULL);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        gridray_board *board = gridray_board_read(NULL, levels[i], strlen(levels[i]), NULL);
        assert_int_equal(gridray_pack_add(NULL, pack, board, i ? "Later" : NULL), GRIDRAY_YES);
        gridray_board_free(board);
    }
    return pack;
}

typedef struct tally {
    size_t parts, bytes;
    size_t stop_at; /* the part to refuse, from 1 */
} tally;

static bool count_part(void *user, const char *text, size_t size) {
    tally *written = user;
    written->bytes += size;
    return ++written->parts != written->stop_at;
}

static gridray_outcome write_booklet(gridray_context *context, const gridray_pack *pack,
                                     tally *written) {
    written->parts = written->bytes = 0;
    return gridray_pack_booklet(context, pack, NULL, 1, count_part, written);
}

static void write_starved(starved_run *run, const void *pack) {
    tally written = {0};
    INSIST(run, answer_outcome(run, write_booklet(run->context, pack, &written)));
    fprintf(run->answers, "%zu bytes\n", written.bytes);
}

static void memory_may_run_out_anywhere(void **state) {
    gridray_pack *pack = pack_of_levels();
    starve(write_starved, pack);
    gridray_pack_free(pack);
}

static void the_writer_or_a_limit_stops_it(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_pack *pack = pack_of_levels();
    tally written = {.stop_at = 2};
    assert_int_equal(write_booklet(context, pack, &written), GRIDRAY_LIMIT);
    assert_int_equal(written.parts, 2);
    written.stop_at = 0;
    gridray_outcome outcome = GRIDRAY_LIMIT;
    uint64_t work = 0;
    while (outcome == GRIDRAY_LIMIT) {
        gridray_context_set_max_work(context, ++work);
        outcome = write_booklet(context, pack, &written);
    }
    assert_int_equal(outcome, GRIDRAY_YES);
    assert_true(work > 1);
    gridray_pack_free(pack);
    gridray_context_free(context);
}

static void an_empty_pack_or_a_vast_board_is_refused(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_pack *pack = gridray_pack_new(context);
    tally written = {0};
    assert_int_equal(write_booklet(context, pack, &written), GRIDRAY_FAILED);
    assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_ARGUMENT);
    gridray_board *vast = gridray_board_new(context, 257, 256, NULL, NULL);
    assert_true(gridray_board_set_cell(context, vast, (gridray_point){0, 0}, "S"));
    assert_true(gridray_board_set_cell(context, vast, (gridray_point){1, 0}, "G"));
    assert_int_equal(gridray_pack_add(context, pack, vast, NULL), GRIDRAY_YES);
    assert_int_equal(write_booklet(context, pack, &written), GRIDRAY_FAILED);
    assert_int_equal(gridray_error_code(context), GRIDRAY_ERROR_TOO_LARGE);
    assert_int_equal(written.parts, 0);
    gridray_board_free(vast);
    gridray_pack_free(pack);
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_may_run_out_anywhere),
        cmocka_unit_test(the_writer_or_a_limit_stops_it),
        cmocka_unit_test(an_empty_pack_or_a_vast_board_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
