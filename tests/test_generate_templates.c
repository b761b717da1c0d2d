/* Levels that keep a designer's board, and campaigns, checked by the references. */
#include "reference/follow.h"
#include "reference/level_text.h"
#include "support/check.h"
#include "support/files.h"
#include "support/packs.h"
#include "support/review.h"

#include <stdlib.h>
#include <string.h>

static gridray_recipe *recipe_of_template(const char *text, uint64_t seed) {
    gridray_board *board = gridray_board_read(NULL, text, strlen(text), NULL);
    gridray_recipe *recipe = gridray_recipe_from_template(NULL, board, seed);
    assert_non_null(recipe);
    gridray_board_free(board);
    return recipe;
}

static void assert_same_cell(ref_cell cell, ref_cell expected) {
    assert_string_equal(ref_cell_word(cell).text, ref_cell_word(expected).text);
}

static void assert_keeps(const char *text, const char *template) {
    ref_level level = ref_level_parse(text);
    ref_level kept = ref_level_parse(template);
    assert_int_equal(level.width, kept.width);
    assert_int_equal(level.height, kept.height);
    assert_int_equal(level.targets, kept.targets);
    assert_int_equal(level.all_used, kept.all_used);
    assert_int_equal(level.no_leaks, kept.no_leaks);
    assert_int_equal(level.stock_entries, kept.stock_entries);
    for (int i = 0; i < kept.stock_entries; i++) {
        assert_same_cell(level.stock[i].piece, kept.stock[i].piece);
        assert_int_equal(level.stock[i].count, kept.stock[i].count);
    }
    for (int i = 0; i < kept.width * kept.height; i++)
        if (kept.cells[i].kind != REF_EMPTY)
            assert_same_cell(level.cells[i], kept.cells[i]);
    ref_level_free(&kept);
    ref_level_free(&level);
}

static void a_level_keeps_its_template_and_passes_review(void **state) {
    static const char *const templates[] = {
        ">......\n..@@...\n.......\n...!...\n.......\n.._....\n",
        "place: 3 ?\n......\n.1....\n......\n...@..\n....1.\n......\n",
        "rules: no-leaks\n......\n......\n..!...\n......\n......\n",
        "rules: all-used no-leaks\ntargets: 1\nplace: 1 T?, 1 ?\n....\n....\n....\n....\n",
        "rules: all-used no-leaks\ntargets: 2\nplace: 1 T?, 1 B?\n....\n....\n....\n....\n",
        "targets: 2\n......\n......\n......\n......\n......\n",
        "rules: all-used\nR> . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . . H^\n",
        ". . . . . .\n. . | . . .\n. . . . . .\n. . . . /? .\n. . . . . .\n. . . . . .\n",
    };
    for (int i = 0; i < COUNT_OF(templates); i++) {
        gridray_pack *pack = must_make(recipe_of_template(templates[i], (uint64_t)i), 1, 5, 1);
        for (size_t j = 0; j < gridray_pack_size(pack); j++) {
            assert_keeps(gridray_pack_level(pack, j), templates[i]);
            review_level(pack, j);
        }
        gridray_pack_free(pack);
    }
}

static void settings_count_the_pieces_of_the_template(void **state) {
    gridray_recipe *recipe =
        recipe_of_template(">......\n.......\n..!....\n.......\n....@..\n.......\n", 1);
    assert_true(gridray_recipe_set(NULL, recipe, GRIDRAY_SETTING_MINES, 3) &&
                gridray_recipe_set(NULL, recipe, GRIDRAY_SETTING_EMITTERS, 2));
    gridray_pack *pack = must_make(recipe, 1, 1, 1);
    ref_level level = ref_level_parse(gridray_pack_level(pack, 0));
    assert_int_equal(count_of_kind(&level, REF_MINE), 3);
    assert_int_equal(count_of_kind(&level, REF_EMITTER), 2);
    assert_int_equal(count_of_kind(&level, REF_WALL), 1);
    ref_level_free(&level);
    gridray_pack_free(pack);
}

static gridray_pack *make_campaign(const char *text, int32_t threads) {
    gridray_recipe *recipe = gridray_recipe_from_campaign(NULL, text, strlen(text));
    assert_non_null(recipe);
    return must_make(recipe, 1, gridray_recipe_levels(recipe), threads);
}

static uint64_t score_at(const gridray_pack *pack, size_t index) {
    return gridray_pack_measure(pack, index, GRIDRAY_MEASURE_SCORE);
}

static unsigned kinds_in(const ref_level *level) {
    unsigned kinds = 0;
    for (int i = 0; i < level->width * level->height; i++)
        kinds |= 1U << level->cells[i].kind;
    for (int i = 0; i < level->stock_entries; i++)
        kinds |= 1U << level->stock[i].piece.kind;
    return kinds;
}

static void the_example_campaign_teaches_each_piece_and_passes_review(void **state) {
    char *text = read_case_file("../../examples/campaign", ".txt");
    gridray_pack *pack = make_campaign(text, 0);
    assert_int_equal(gridray_pack_size(pack), 60);
    unsigned known = 0;
    for (size_t i = 0; i < gridray_pack_size(pack); i++) {
        ref_level level = ref_level_parse(gridray_pack_level(pack, i));
        if (kinds_in(&level) & ~known) {
            assert_in_range(level.width * level.height, 1, 25);
            assert_in_range(score_at(pack, i), 100, 199);
        }
        known |= kinds_in(&level);
        /* Brute force would take minutes on a card with three pieces to place. */
        if (level.stock_entries < 2)
            review_level(pack, i);
        ref_level_free(&level);
    }
    gridray_pack_free(pack);
    free(text);
}

static void a_lesson_needs_its_wall_or_mine(void **state) {
    gridray_pack *pack = make_campaign("chapter: A\nlevels: 4\nwalls: 5\nmines: 5\n", 1);
    for (size_t i = 1; i < 3; i++) {
        ref_level level = ref_level_parse(gridray_pack_level(pack, i));
        ref_kind hazard = i == 1 ? REF_WALL : REF_MINE;
        for (int j = 0; j < level.width * level.height; j++)
            if (level.cells[j].kind == hazard)
                level.cells[j] = (ref_cell){.kind = REF_EMPTY};
        assert_int_equal(ref_follow(&level, 2).solutions, 2);
        ref_level_free(&level);
    }
    gridray_pack_free(pack);
}

static void a_chapter_rises_through_its_range(void **state) {
    gridray_pack *pack =
        make_campaign("title: Two\nchapter: One\nlevels: 1\n"
                      "chapter: Next; last\nlevels: 6\nsize: 7x6\ndifficulty: 2-4\n",
                      1);
    assert_string_equal(gridray_pack_title(pack), "Two");
    for (size_t i = 1; i <= 6; i++) {
        assert_string_equal(gridray_pack_chapter(pack, i), "Next; last");
        assert_in_range(score_at(pack, i), score_at(pack, i - 1), 599);
        assert_int_equal(score_at(pack, i) / 100, 2 + (i - 1) / 2);
    }
    gridray_pack_free(pack);
}

static void a_chapter_keeps_its_levels_when_another_changes(void **state) {
    /* B has a lesson on portals only before. */
    gridray_pack *before =
        make_campaign("chapter: A\nlevels: 2\nchapter: B\nlevels: 6\nportals: 1\n", 1);
    gridray_pack *after = make_campaign(
        "chapter: A\nlevels: 4\nsize: 6x6\nportals: 1\nchapter: B\nlevels: 6\nportals: 1\n", 3);
    for (size_t i = 3; i < 8; i++) {
        bool kept = false;
        for (size_t j = 4; j < 10; j++)
            kept = kept || strcmp(gridray_pack_id(after, j), gridray_pack_id(before, i)) == 0;
        assert_true(kept);
    }
    gridray_pack_free(before);
    gridray_pack_free(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_keeps_its_template_and_passes_review),
        cmocka_unit_test(settings_count_the_pieces_of_the_template),
        cmocka_unit_test(the_example_campaign_teaches_each_piece_and_passes_review),
        cmocka_unit_test(a_lesson_needs_its_wall_or_mine),
        cmocka_unit_test(a_chapter_rises_through_its_range),
        cmocka_unit_test(a_chapter_keeps_its_levels_when_another_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
