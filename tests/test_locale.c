/* The host's locale changes nothing, even if each of its threads has another. */
#include "support/check.h"

#include <gridray/gridray.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__

#include <locale.h>
#include <pthread.h>

/* Few machines have the locale compiled, but most have its source. */
static bool use_decimal_comma(void) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        /* NOLINTNEXTLINE(cert-env33-c): the command is fixed */
        if (system("mkdir -p locales && localedef -i de_DE -f ISO-8859-1 locales/comma") != 0)
            return false;
        setenv("LOCPATH", "locales", 1);
        setlocale(LC_NUMERIC, "comma");
    }
    return strcmp(localeconv()->decimal_point, ",") == 0;
}

static gridray_map *read_costs(const char *text, bool is_table) {
    gridray_read_options *options = gridray_read_options_new(NULL);
    gridray_read_options_set_cells(options, is_table ? GRIDRAY_CELLS_COSTS : GRIDRAY_CELLS_UNSET);
    gridray_map *map = gridray_map_read(NULL, text, strlen(text), options);
    gridray_read_options_free(options);
    return map;
}

static const char raster[] = "ncols 1\nnrows 1\nxllcorner 0.25\nyllcorner 0\ncellsize 0.5\n2.5";

static void *count_misreads(void *misreads) {
    static const char *const files[] = {"terrain: ~=2.5\n~", "[[2.5, 1.25]]", "2.5,1.25",
                                        "[[2.500000000000000000e+00]]", raster};
    for (int i = 0; i < 3000; i++) {
        int which = i % COUNT_OF(files);
        gridray_map *map = read_costs(files[which], which > 0);
        *(int *)misreads += gridray_map_cost(map, (gridray_point){0, 0}) != 2.5;
        gridray_map_free(map);
    }
    return NULL;
}

static void two_threads_read_in_different_locales(void **state) {
    int misreads[2] = {0, 0};
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    pthread_t german;
    assert_int_equal(pthread_create(&german, NULL, count_misreads, &misreads[0]), 0);
    uselocale(plain);
    count_misreads(&misreads[1]);
    uselocale(LC_GLOBAL_LOCALE);
    pthread_join(german, NULL);
    freelocale(plain);
    assert_int_equal(misreads[0] + misreads[1], 0);
}

static void messages_have_decimal_points(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_map *map = read_costs(raster, true);
    gridray_point cell;
    assert_false(gridray_map_world_to_cell(context, map, 1.5, -2.5e-7, &cell));
    assert_non_null(strstr(gridray_error_message(context), "1.5,-2.5e-07 is off the map"));
    assert_non_null(strstr(gridray_error_message(context), "x 0.25 to 0.75"));
    gridray_map_free(map);
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_read_in_different_locales),
        cmocka_unit_test(messages_have_decimal_points),
    };
    if (use_decimal_comma())
        return cmocka_run_group_tests(tests, NULL, NULL);
    puts("skipped: there is no locale de_DE");
    return 0;
}

#else

int main(void) {
    puts("skipped: this needs the GNU C library");
    return 0;
}

#endif
