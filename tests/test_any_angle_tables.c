/* The tables for paths at any angle: built, saved, and forged. */
#include "route/anyangle/labels.h"
#include "route/tables/prepared.h"
#include "support/plane_trial.h"

static void prepare(plane_trial *t) {
    assert_int_equal(gridray_any_angle_prepare(t->context, t->traveller, 1), GRIDRAY_YES);
}

static void tables_give_the_same_and_give_way_to_edits(void **state) {
    for (uint64_t seed = 10001; seed <= 10600; seed++) {
        plane_trial t;
        begin_plane_trial(&t, seed);
        for (int round = 0; round < 6; round++) {
            if (round % 3 == 0)
                prepare(&t);
            if (round % 3 == 2)
                edit_plane(&t);
            check_random_lines(&t);
        }
        end_plane_trial(&t);
    }
}

static void *saved_tables(const plane_trial *t, int32_t threads, size_t *size) {
    void *bytes;
    assert_int_equal(gridray_tables_build(t->context, t->traveller, GRIDRAY_TABLES_ANY_ANGLE,
                                          threads, &bytes, size),
                     GRIDRAY_YES);
    return bytes;
}

static void saved_tables_are_the_same_on_any_threads_and_load(void **state) {
    for (uint64_t seed = 20001; seed <= 20040; seed++) {
        plane_trial t;
        begin_plane_trial(&t, seed);
        size_t sizes[2];
        void *files[] = {saved_tables(&t, 1, &sizes[0]), saved_tables(&t, 3, &sizes[1])};
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(files[0], files[1], sizes[0]);
        assert_true(gridray_traveller_load_tables(t.context, t.traveller, files[0], sizes[0]));
        assert_non_null(gr_usable_any_angle(t.traveller));
        check_random_lines(&t);
        gridray_free(files[0]);
        gridray_free(files[1]);
        end_plane_trial(&t);
    }
}

/* Returns whether the labels were read, once a byte of them had been changed. */
static bool forge_labels(plane_trial *t) {
    gr_buffer out = {.context = t->context};
    gr_corner_labels_write(&out, t->traveller->prepared->any_angle);
    uint8_t *bytes = (uint8_t *)out.text.items;
    bytes[rng_below(&t->rng, (int)out.text.count)] ^= (uint8_t)(1 << rng_below(&t->rng, 8));
    gr_byte_reader in = {t->context, bytes, out.text.count, "damaged", false};
    gr_corner_labels *forged = gr_corner_labels_read(&in, t->traveller);
    gridray_free(bytes);
    if (forged) {
        gr_corner_labels_free(t->traveller->prepared->any_angle);
        t->traveller->prepared->any_angle = forged;
    }
    return forged != NULL;
}

static void forged_tables_give_no_illegal_path(void **state) {
    int accepted = 0;
    for (uint64_t seed = 30001; seed <= 30100; seed++) {
        plane_trial t;
        begin_plane_trial(&t, seed);
        copy_open_cells(&t);
        prepare(&t);
        for (int i = 0; i < 40; i++)
            accepted += forge_labels(&t);
        for (int i = 0; i < 100; i++) {
            gridray_point from = plane_random_cell(&t);
            gridray_point to = plane_random_cell(&t);
            ref_spot end = spot_of_cell(to, 0);
            if (gridray_any_angle_route(t.context, t.finder, from, to, 0) == GRIDRAY_YES)
                assert_null(fault_of_line(&t, spot_of_cell(from, 0), &end, 1));
        }
        end_plane_trial(&t);
    }
    assert_in_range(accepted, 100, 3900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_give_the_same_and_give_way_to_edits),
        cmocka_unit_test(saved_tables_are_the_same_on_any_threads_and_load),
        cmocka_unit_test(forged_tables_give_no_illegal_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
