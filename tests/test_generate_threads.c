/* What a level of a pack depends on: its seed and number, but neither threads nor its neighbours.
 */
#include "support/check.h"
#include "support/packs.h"

#include <string.h>

static void assert_part_of(const gridray_pack *whole, size_t from, gridray_pack *part) {
    for (size_t i = 0; i < gridray_pack_size(part); i++) {
        assert_string_equal(gridray_pack_id(part, i), gridray_pack_id(whole, from + i));
        assert_string_equal(gridray_pack_level(part, i), gridray_pack_level(whole, from + i));
        assert_string_equal(gridray_pack_solution(part, i), gridray_pack_solution(whole, from + i));
    }
    gridray_pack_free(part);
}

static void threads_do_not_change_a_pack(void **state) {
    static const int32_t thread_counts[] = {2, 7, 0};
    for (int kind = GRIDRAY_KIND_TURN; kind <= GRIDRAY_KIND_MAZE; kind++) {
        /* The second is small enough to have duplicates replaced. */
        const pack_wish wishes[] = {
            {(gridray_level_kind)kind, 8, 7, .seed = 5},
            {(gridray_level_kind)kind, kind == GRIDRAY_KIND_MAZE ? 5 : 3, 3, .difficulty = 1}};
        for (int i = 0; i < COUNT_OF(wishes); i++) {
            gridray_pack *alone = must_generate(wishes[i], 1, 10, 1);
            for (int j = 0; j < COUNT_OF(thread_counts); j++)
                assert_part_of(alone, 0, must_generate(wishes[i], 1, 10, thread_counts[j]));
            gridray_pack_free(alone);
        }
    }
}

/* Each part is in its own order of score. */
static uint32_t places_in(const gridray_pack *whole, gridray_pack *part) {
    uint32_t places = 0;
    for (size_t i = 0; i < gridray_pack_size(part); i++)
        for (size_t j = 0; j < gridray_pack_size(whole); j++)
            if (strcmp(gridray_pack_level(part, i), gridray_pack_level(whole, j)) == 0)
                places |= 1U << j;
    gridray_pack_free(part);
    return places;
}

static void a_run_can_be_split(void **state) {
    for (int kind = GRIDRAY_KIND_TURN; kind <= GRIDRAY_KIND_MAZE; kind++) {
        pack_wish wish = {(gridray_level_kind)kind, 9, 9, .seed = 11, .difficulty = 2};
        gridray_pack *whole = must_generate(wish, 1, 9, 2);
        assert_int_equal(places_in(whole, must_generate(wish, 1, 4, 2)) ^
                             places_in(whole, must_generate(wish, 5, 5, 2)),
                         (1U << 9) - 1);
        gridray_pack_free(whole);
    }
}

static void an_id_gives_its_level_again(void **state) {
    static const pack_wish wishes[] = {
        {GRIDRAY_KIND_TURN, 9, 8, .seed = UINT64_MAX, .portals = 1, .splitters = 1, .walls = 3},
        {GRIDRAY_KIND_PLACE, 7, 7, .more_emitters = 1},
        {GRIDRAY_KIND_BALL, 3, 3, .difficulty = 1},
        {GRIDRAY_KIND_MAZE, 15, 9, .seed = 2}};
    for (int i = 0; i < COUNT_OF(wishes); i++) {
        gridray_pack *whole = must_generate(wishes[i], 1, 10, 2);
        for (size_t j = 0; j < gridray_pack_size(whole); j++) {
            gridray_recipe *recipe = gridray_recipe_from_id(NULL, gridray_pack_id(whole, j));
            assert_part_of(whole, j, must_make(recipe, 1, 1, 1));
        }
        gridray_pack_free(whole);
    }
}

static void the_error_is_the_same_on_any_thread_count(void **state) {
    gridray_recipe *recipe = recipe_for((pack_wish){GRIDRAY_KIND_TURN, 2, 2, .seed = 1});
    gridray_pack *pack = gridray_pack_new(NULL);
    gridray_context *alone = gridray_context_new();
    gridray_context *together = gridray_context_new();
    assert_int_equal(gridray_generate(alone, pack, recipe, 1, 5, 1), GRIDRAY_FAILED);
    assert_int_equal(gridray_generate(together, pack, recipe, 1, 5, 4), GRIDRAY_FAILED);
    assert_string_equal(gridray_error_message(together), gridray_error_message(alone));
    assert_int_equal(gridray_pack_size(pack), 0);
    gridray_context_free(alone);
    gridray_context_free(together);
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
}

static bool stop_after_two(void *user, uint64_t levels_made) {
    (void)user;
    return levels_made < 2;
}

static void a_cancelled_pack_is_empty(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_context_on_progress(context, stop_after_two, NULL);
    gridray_recipe *recipe = recipe_for((pack_wish){GRIDRAY_KIND_PLACE, 9, 9, .difficulty = 4});
    gridray_pack *pack = gridray_pack_new(NULL);
    assert_int_equal(gridray_generate(context, pack, recipe, 1, 100000, 3), GRIDRAY_LIMIT);
    assert_int_equal(gridray_pack_size(pack), 0);
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_do_not_change_a_pack),
        cmocka_unit_test(a_run_can_be_split),
        cmocka_unit_test(an_id_gives_its_level_again),
        cmocka_unit_test(the_error_is_the_same_on_any_thread_count),
        cmocka_unit_test(a_cancelled_pack_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
