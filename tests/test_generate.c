/* Generated levels, checked by the references. */
#include "reference/follow.h"
#include "reference/level_text.h"
#include "reference/solve.h"
#include "support/check.h"
#include "support/packs.h"
#include "support/review.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const gridray_level_kind beam_kinds[] = {GRIDRAY_KIND_TURN, GRIDRAY_KIND_PLACE,
                                                GRIDRAY_KIND_BALL};

static void check_pack(pack_wish wish, size_t count) {
    gridray_pack *pack = must_generate(wish, 1, count, 1);
    for (size_t i = 0; i < count; i++) {
        ref_level level = ref_level_parse(gridray_pack_level(pack, i));
        assert_int_equal(level.width, wish.width);
        assert_int_equal(level.height, wish.height);
        assert_int_equal(count_of_kind(&level, REF_PORTAL), 2 * wish.portals);
        assert_int_equal(count_of_kind(&level, REF_SPLITTER), wish.splitters);
        assert_int_equal(count_of_kind(&level, REF_WALL), wish.walls);
        assert_int_equal(count_of_kind(&level, REF_MINE), wish.mines);
        assert_int_equal(count_of_kind(&level, REF_EMITTER) + count_of_kind(&level, REF_RED_HOLE),
                         1 + wish.more_emitters);
        ref_level_free(&level);
        review_level(pack, i);
    }
    gridray_pack_free(pack);
}

static void brute_force_counts_one_solution(void **state) {
    for (int i = 0; i < 4 * COUNT_OF(beam_kinds); i++) {
        pack_wish wish = {beam_kinds[i / 4], 4 + i % 2, 4, .seed = (uint64_t)i,
                          .difficulty = 1 + i / 2 % 2};
        gridray_pack *pack = must_generate(wish, 1, 8, 1);
        for (size_t j = 0; j < gridray_pack_size(pack); j++) {
            ref_level level = ref_level_parse(gridray_pack_level(pack, j));
            if (ref_solve(&level).count != 1 || ref_follow(&level, LONG_MAX).solutions != 1)
                fail_on_input(gridray_pack_level(pack, j), "it has not just one solution");
            ref_level_free(&level);
        }
        gridray_pack_free(pack);
    }
}

/* It stands in for brute force on the larger levels, so it must be able to count past one. */
static void the_plain_search_counts_as_brute_force_does(void **state) {
    static const char *const texts[] = {
        "> ? . ?\n. ? ? ?\n. . * .\n", "place: 3 ?\n>...\n....\n..*.\n",
        "place: 1 ?\n>..\n@@@\n..*\n", "rules: all-used\nR> A? H<\n. A? .\n",
        "place: 2 ?\n> . | .\n. ? * .\n. . . ^\n"};
    long most = 0;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        ref_level level = ref_level_parse(texts[i]);
        long count = ref_solve(&level).count;
        assert_int_equal(ref_follow(&level, LONG_MAX).solutions, count);
        most = count > most ? count : most;
        ref_level_free(&level);
    }
    assert_true(most > 2);
}

static void levels_of_every_difficulty_pass_review(void **state) {
    for (int i = 0; i < COUNT_OF(beam_kinds); i++) {
        /* The plain search is slow to place pieces on a large board. */
        int less = beam_kinds[i] == GRIDRAY_KIND_PLACE ? 2 : 0;
        check_pack((pack_wish){beam_kinds[i], 9 - less, 9 - less, .seed = 1}, 20);
        check_pack((pack_wish){beam_kinds[i], 11 - less, 6, .seed = UINT64_MAX}, 10);
    }
}

static void extra_pieces_are_there_and_each_matters(void **state) {
    for (int extras = 1; extras < 32; extras++) {
        bool places = extras & 16;
        check_pack((pack_wish){places ? GRIDRAY_KIND_PLACE : GRIDRAY_KIND_TURN, 8 - places,
                               8 - places, .difficulty = places ? 1 + extras % 3 : 0,
                               .seed = (uint64_t)extras, .portals = extras & 1 ? 2 : 0,
                               .splitters = extras >> 1 & 1, .walls = extras & 4,
                               .mines = extras % 3, .more_emitters = extras >> 3 & 1},
                   places ? 2 : 5);
    }
}

/* Each is what the review would pass, but for one fault. */
static void the_review_finds_each_fault(void **state) {
    static const struct {
        const char *level, *solution, *fault;
    } cases[] = {
        {"> /? .\n. /? *\n", "> \\ .\n. \\ *\n", NULL},
        {"> /? .\n. \\? *\n", "> \\ .\n. \\ *\n", "too few moves"},
        {"> /? *\n. /? .\n", "> \\ *\n. \\ .\n", "the solution loses"},
        {"> /? .\n. /? .\n", "> \\ .\n. \\ .\n", "it has not just one solution"},
        {"> /? .\n< /? *\n", "> \\ .\n< \\ *\n", "an emitter is idle"},
        {"> 1 1 /? .\n. . . /? *\n", "> 1 1 \\ .\n. . . \\ *\n", "a pair of portals is idle"},
        {"> - /? .\n. . /? *\n", "> - \\ .\n. . \\ *\n", "a splitter is idle"},
        {"> /? . .\n. /? * *\n", "> \\ . .\n. \\ * *\n", "a target is padding"},
        {"> /? . . . .\n. /? * . . .\n", "> \\ . . . .\n. \\ * . . .\n", "the board is too large"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *fault = fault_of_level(cases[i].level, cases[i].solution, 1);
        assert_string_equal(fault ? fault : "", cases[i].fault ? cases[i].fault : "");
    }
}

static void a_maze_has_a_goal_that_can_be_reached(void **state) {
    for (int width = 7; width < 30; width += 3) {
        gridray_pack *pack = must_generate(
            (pack_wish){GRIDRAY_KIND_MAZE, width, 8 + width % 5, .seed = 3}, 1, 10, 1);
        for (size_t i = 0; i < gridray_pack_size(pack); i++) {
            ref_level maze = ref_level_parse(gridray_pack_level(pack, i));
            assert_int_equal(maze.width, width);
            assert_int_equal(count_of_kind(&maze, REF_WAYPOINT), 2);
            assert_int_equal(ref_flood(&maze).solutions, 1);
            assert_non_null(strchr(gridray_pack_solution(pack, i), 'P'));
            ref_level_free(&maze);
        }
        gridray_pack_free(pack);
    }
}

static uint64_t difficulty_of(const char *text) {
    gridray_board *board = gridray_board_read(NULL, text, strlen(text), NULL);
    uint64_t difficulty = 0;
    assert_int_equal(gridray_grade(NULL, board, &difficulty, 1), GRIDRAY_YES);
    gridray_board_free(board);
    return difficulty;
}

static void a_pack_rises_from_one_to_five(void **state) {
    for (int kind = GRIDRAY_KIND_TURN; kind <= GRIDRAY_KIND_MAZE; kind++) {
        for (size_t count = 2; count < 12; count += 3) {
            gridray_pack *pack = must_generate(
                (pack_wish){(gridray_level_kind)kind, 9, 9, .seed = count}, 1, count, 1);
            uint64_t before = difficulty_of(gridray_pack_level(pack, 0));
            assert_int_equal(before, 1);
            for (size_t i = 1; i < count; i++) {
                uint64_t difficulty = difficulty_of(gridray_pack_level(pack, i));
                assert_in_range(difficulty, before, count < 5 ? 5 : before + 1);
                assert_in_range(gridray_pack_measure(pack, i, GRIDRAY_MEASURE_SCORE),
                                gridray_pack_measure(pack, i - 1, GRIDRAY_MEASURE_SCORE),
                                100 * difficulty + 99);
                before = difficulty;
            }
            assert_int_equal(before, 5);
            gridray_pack_free(pack);
        }
    }
}

/* The start of turnable pieces is left out: it does not make another puzzle. */
static ref_cell transposed(ref_cell cell) {
    if (cell.turnable)
        cell.facing = 0;
    else if (ref_facings(cell.kind) == 4)
        cell.facing = REF_LEFT - cell.facing;
    return cell;
}

static ref_cell upside_down(ref_cell cell) {
    if (cell.turnable)
        cell.facing = 0;
    else if (cell.kind == REF_MIRROR)
        cell.facing = !cell.facing;
    else if (ref_facings(cell.kind) == 4 && ref_step_y(cell.facing))
        cell.facing = ref_opposite(cell.facing);
    return cell;
}

/* Doing these two in turn goes through all eight images of a square level. */
static void reflect_level(ref_level *level, bool transposes) {
    ref_level before = ref_level_copy(level);
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
            *ref_level_at(level, x, y) =
                transposes ? transposed(*ref_level_at(&before, y, x))
                           : upside_down(*ref_level_at(&before, x, level->height - 1 - y));
    ref_level_free(&before);
}

static char *least_image(const char *text) {
    ref_level level = ref_level_parse(text);
    char *least = NULL;
    for (int image = 0; image < 8; image++) {
        reflect_level(&level, image % 2);
        char *written = ref_level_write(&level, false);
        bool less = !least || strcmp(written, least) < 0;
        free(less ? least : written);
        least = less ? written : least;
    }
    ref_level_free(&level);
    return least;
}

/* The boards are so small that chance alone would repeat levels. */
static void no_two_levels_are_images_of_each_other(void **state) {
    enum { COUNT = 20 };
    for (int kind = GRIDRAY_KIND_TURN; kind <= GRIDRAY_KIND_MAZE; kind++) {
        int side = kind == GRIDRAY_KIND_MAZE ? 5 : 3;
        gridray_pack *pack = must_generate(
            (pack_wish){(gridray_level_kind)kind, side, side, .difficulty = 1}, 1, COUNT, 1);
        char *images[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            images[i] = least_image(gridray_pack_level(pack, i));
            for (size_t j = 0; j < i; j++)
                assert_string_not_equal(images[i], images[j]);
        }
        for (size_t i = 0; i < COUNT; i++)
            free(images[i]);
        gridray_pack_free(pack);
    }
}

static void a_search_that_hit_its_limit_gives_no_level(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_pack *pack = gridray_pack_new(NULL);
    for (int i = 0; i < COUNT_OF(beam_kinds); i++) {
        pack_wish wish = {beam_kinds[i], 7, 7, .difficulty = 3};
        gridray_pack *unlimited = must_generate(wish, 1, 1, 1);
        gridray_recipe *recipe = recipe_for(wish);
        gridray_outcome outcome = GRIDRAY_LIMIT;
        for (uint64_t work = 1; outcome == GRIDRAY_LIMIT; work += work / 4 + 1) {
            gridray_context_set_max_work(context, work);
            outcome = gridray_generate(context, pack, recipe, 1, 1, 1);
            assert_int_equal(gridray_pack_size(pack), outcome == GRIDRAY_YES);
            assert_true(work > 100 || outcome == GRIDRAY_LIMIT);
        }
        assert_string_equal(gridray_pack_level(pack, 0), gridray_pack_level(unlimited, 0));
        gridray_recipe_free(recipe);
        gridray_pack_free(unlimited);
    }
    gridray_pack_free(pack);
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brute_force_counts_one_solution),
        cmocka_unit_test(the_plain_search_counts_as_brute_force_does),
        cmocka_unit_test(levels_of_every_difficulty_pass_review),
        cmocka_unit_test(extra_pieces_are_there_and_each_matters),
        cmocka_unit_test(the_review_finds_each_fault),
        cmocka_unit_test(a_maze_has_a_goal_that_can_be_reached),
        cmocka_unit_test(a_pack_rises_from_one_to_five),
        cmocka_unit_test(no_two_levels_are_images_of_each_other),
        cmocka_unit_test(a_search_that_hit_its_limit_gives_no_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
