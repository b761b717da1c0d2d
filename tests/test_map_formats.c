/* Images, ROS maps and tables through the library: cells, errors, frames and memory. */
#include "support/check.h"
#include "support/rng.h"
#include "support/starve.h"

#include <gridray/gridray.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTES(literal) ((bytes){literal, sizeof(literal) - 1})
#define SETTINGS "resolution: 0.5\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"
#define ROS "image: m.pgm\norigin: [1, 2, 0]\n" SETTINGS

typedef struct bytes {
    const char *data;
    size_t size;
} bytes;

static bytes text(const char *characters) {
    return (bytes){characters, strlen(characters)};
}

/* The shades lie on both sides of the thresholds in SETTINGS, and of raw mode's 100. */
static const char ros_image[] = "P2 8 1 255  0 99 100 102 103 203 204 255";

/* A black pixel and a white one. */
static const char small_png[] =
    "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00"
    "\x01\x08\x00\x00\x00\x00\xd1\x49\x20\x56\x00\x00\x00\x0b\x49\x44\x41\x54\x78\x9c\x63\x60\xf8"
    "\x0f\x00\x01\x02\x01\x00\x42\xbe\xbc\x68\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";

static const char *load_image(void *user, const char *name, const void **data, size_t *size) {
    bytes image = strcmp(name, "bad.pgm") == 0 ? text("P2 2 1 9\n3 x") : text(ros_image);
    *data = image.data;
    *size = image.size;
    return strcmp(name, "absent.pgm") == 0 ? "it is gone" : NULL;
}

static gridray_map *read_map(gridray_context *context, bytes file, gridray_cells cells,
                             gridray_unknown unknown) {
    gridray_read_options *options = gridray_read_options_new(NULL);
    gridray_read_options_set_cells(options, cells);
    gridray_read_options_set_unknown(options, unknown);
    gridray_read_options_set_loader(options, load_image, NULL);
    gridray_map *map = gridray_map_read(context, file.data, file.size, options);
    gridray_read_options_free(options);
    return map;
}

/* `expected` has the costs of each row, `#` for a blocked cell, and `/` between rows. */
static void expect_map(bytes file, gridray_cells cells, gridray_unknown unknown,
                       const char *expected) {
    gridray_context *context = gridray_context_new();
    gridray_map *map = read_map(context, file, cells, unknown);
    if (!map)
        fail_on_input(file.data, "refused: %s", gridray_error_message(context));
    char found[256] = "";
    for (gridray_point at = {0, 0}; at.y < gridray_map_height(map); at.y++) {
        for (at.x = 0; at.x < gridray_map_width(map); at.x++) {
            double cost = gridray_map_cost(map, at);
            size_t used = strlen(found);
            const char *before = at.x ? " " : "/";
            if (isinf(cost))
                snprintf(found + used, sizeof found - used, "%s#", before);
            else
                snprintf(found + used, sizeof found - used, "%s%g", before, cost);
        }
    }
    if (strcmp(found + 1, expected) != 0)
        fail_on_input(file.data, "read as '%s', not '%s'", found + 1, expected);
    gridray_map_free(map);
    gridray_context_free(context);
}

static void expect_each(const char *const *files, int count, gridray_cells cells,
                        const char *expected) {
    for (int i = 0; i < count; i++)
        expect_map(text(files[i]), cells, GRIDRAY_UNKNOWN_BLOCKED, expected);
}

static void cost_tables_as_people_save_them(void **state) {
    static const char *const files[] = {
        "1,2.5,0\ninf,3,4\n",
        "1,2.5,\r\n,3,4",
        "\357\273\2771;2,5;0\rINF;3;4\r",
        "1;2.5;0\n;3;4\n",
        "sep=|\n1|2.5|0\n0|3|4\n",
        "sep=;\nFloor plan;;\n;;\n1;2,5;0\n0;3;4\n",
        "\"1\",\"2,5\",\"\"\n\"0\",\"3\",\"4\"\n",
        "1\t2.5\t\n\t3\t4\n",
        "1\t2,5\t0\n0\t3\t4\n",
        "# costs by NumPy\n1.0e+00 2.5e+00 0.0e+00\ninf 3.0e+00 4.0e+00\n",
        "Level 2\n\n```csv\n  1, 2.5, 0  \n\n  0, 3, 4\n```\n",
        "west,middle,east\n1,2.5,0\n0,3,4\n",
        "[[1, 2.5, 0], [null, 3, 4]]",
        "[[1, 2.5, 0,], [null, 3, 4] ,\n]",
        "Floor plan\r\n```json\r\n[\r\n\xc2\xa0[true, 25e-1, false],\r\n [0,\r\n 3, 4]\r\n]\r\n```",
    };
    expect_each(files, COUNT_OF(files), GRIDRAY_CELLS_COSTS, "1 2.5 #/# 3 4");
}

static void a_row_of_empty_costs_is_a_wall(void **state) {
    static const char *const files[] = {"1,2\n,\n3,0\n", "1\t2\n\t\n\n3\t0\n"};
    expect_each(files, COUNT_OF(files), GRIDRAY_CELLS_COSTS, "1 2/# #/3 #");
}

static void wall_tables_gain_no_floor_from_padding(void **state) {
    static const char *const files[] = {
        "0,1,0\n0,0,-7\n",
        "0 1 0\n0 0 1\n",
        "0\t1\t0\t\n0\t0\t1\t\n",
        ",1,\n,,inf\n",
        "0,1,0,\n0,0,1,\n,,,",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\n",
        "[[0,1,null],[false,0.0,true]]",
    };
    expect_each(files, COUNT_OF(files), GRIDRAY_CELLS_WALLS, "1 # 1/1 1 #");
}

static void netpbm_blocks_what_is_darker_than_half(void **state) {
    const bytes files[] = {
        BYTES("P1\n# c\n3 2\n010\n1 0 0"),
        BYTES("P2 3 2 4 # c\n2 1 4\r\n0 3 2\n"),
        BYTES("Floor plan\nP2\n3 2\n65535\n32768 32767 65535 0 65535 40000\n"),
        BYTES("P3 3 2 9  0 9 0  9 0 0  9 9 9  0 0 9  9 9 0  5 5 5"),
        BYTES("P4 3 2\n\x5f\x9f"),
        BYTES("P5 3 2 255\n\x80\x7f\xff\n\xff\xff"),
        BYTES("P5\r\n3 2\r\n255\r\n\x80\x7f\xff#\xff\xff"),
        BYTES("P5 3 2 20#c\n\n\t\x14\0\r\n"),
        BYTES("P5 3 2 65535 \x80\0\x7f\xff\xff\0\0\xff\xff\xff\xff\xff"),
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        expect_map(files[i], GRIDRAY_CELLS_UNSET, GRIDRAY_UNKNOWN_BLOCKED, "1 # 1/# 1 1");
}

static void ros_modes_and_thresholds(void **state) {
    static const struct {
        const char *file, *blocked, *free;
    } cases[] = {
        {ROS, "# # # # # # 1 1", "# # # # 1 1 1 1"},
        {ROS "mode: Scale", "# # # # 4.96 1.04 1 1", "# # # # 4.96 1.04 1 1"},
        {ROS "mode: raw", "1 4.96 # # # # # #", "1 4.96 # 1 1 1 1 1"},
        {"a: &a [1, 2, .nan]\nimage: m.pgm\norigin: *a\n" SETTINGS, "# # # # # # 1 1",
         "# # # # 1 1 1 1"},
        {"Our lab\n```yaml\nIMAGE: m.pgm\nname: {a: [b]}\nresolution:\xc2\xa0"
         "1\norigin:\n- 0\n- 0\n"
         "- 0\nnegate: true\noccupied_thresh: .6\nfree_thresh: 0.39\n```",
         "1 1 # # # # # #", "1 1 1 1 1 # # #"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        bytes file = text(cases[i].file);
        expect_map(file, GRIDRAY_CELLS_UNSET, GRIDRAY_UNKNOWN_BLOCKED, cases[i].blocked);
        expect_map(file, GRIDRAY_CELLS_UNSET, GRIDRAY_UNKNOWN_FREE, cases[i].free);
    }
}

static void errors_have_a_place_and_a_cause(void **state) {
    static const struct {
        const char *file;
        uint32_t line, column;
        const char *cause;
    } cases[] = {
        {"1,2\n3\n", 2, 1, "ragged"},
        {"1,2\n3,x\n", 2, 3, "not 'x'"},
        {"1,wall\n3,4\n", 1, 3, "not 'wall'"},
        {"wall,1\n3,4\n", 1, 1, "not 'wall'"},
        {"wall,wall\n3,4\n", 1, 1, "not 'wall'"},
        {"1,-2\n", 1, 3, "-2"},
        {"1;1.200\n", 1, 3, "ambiguous"},
        {"0,1,2\n1,1,1\n", 1, 1, "--labels"},
        {"0110\n001\n", 2, 1, "ragged"},
        {"[[1,2],\n [3]]", 2, 2, "ragged"},
        {"[[1,2],\n [3, -4]]", 2, 6, "-4"},
        {"[[1,2],\n [3,?]]", 2, 5, "not '?'"},
        {"[[1,2 3]]", 1, 7, "','"},
        {"[[[[[[[[1]]]]]]]]", 1, 3, "expected a number"},
        {"[[,]]", 1, 3, "expected a number"},
        {"[[1,2]", 1, 7, "cut short"},
        {"[[1]] 2", 1, 7, "nothing after"},
        {"[[]]", 1, 1, "no cells"},
        {"{\"rows\": [[1]]}", 1, 1, "array of rows"},
        {"P2 2 1 9\n3 10", 2, 3, "0 to 9"},
        {"P2 2 1 9\n3 4 5", 2, 5, "more pixels"},
        {"P2 2 1 70000\n3 4", 1, 8, "65535"},
        {"P1 2 2\n0 1 0", 2, 6, "pixel 1,1"},
        {"P5 65536 65536 255\n", 1, 4, "too large"},
        {"P5 16000 16000 255\nabc", 1, 4, "cut short"},
        {"P5 1 1 9\nz", 0, 0, "largest value"},
        {"\xff\xd8\xff\xe0", 0, 0, "JPEG"},
        {"image: m.pgm\n" SETTINGS, 1, 1, "origin is missing"},
        {"image: m.pgm\norigin: [1, 2]\n" SETTINGS, 2, 9, "three numbers"},
        {"image: m.pgm\nresolution: 0,05\norigin: [0,0,0]\nnegate: 0\noccupied_thresh: "
         "1\nfree_thresh: 0",
         2, 13, "not '0,05'"},
        {"image: m.pgm\na: b: c\n", 2, 5, "bad YAML"},
        {"image: m\norigin: [0,0,0]\nresolution: 1\nnegate: 0\noccupied_thresh: 65\nfree_thresh: "
         "20",
         5, 18, "from 0 to 1"},
        {ROS "mode: fuzzy", 7, 7, "trinary"},
        {ROS "negate: 1", 7, 1, "line 4"},
        {"image: absent.pgm\norigin: [0,0,0]\n" SETTINGS, 1, 8, "'absent.pgm': it is gone"},
        {"image: bad.pgm\norigin: [0,0,0]\n" SETTINGS, 1, 8, "bad.pgm:2:3: "},
    };
    gridray_context *context = gridray_context_new();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        gridray_map *map =
            read_map(context, text(cases[i].file), GRIDRAY_CELLS_COSTS, GRIDRAY_UNKNOWN_BLOCKED);
        uint32_t line = gridray_error_line(context);
        uint32_t column = gridray_error_column(context);
        const char *message = gridray_error_message(context);
        if (map || line != cases[i].line || column != cases[i].column ||
            !strstr(message, cases[i].cause))
            fail_on_input(cases[i].file, "%u:%u: %s", line, column, map ? "accepted" : message);
    }
    gridray_context_free(context);
}

static void the_defaults_guess_nothing(void **state) {
    static const char *const cases[][2] = {
        {"0,1\n", "--cells"}, {"0 1\n0 0\n", "--cells"}, {"[[0]]", "--cells"}, {ROS, "loader"}};
    gridray_context *context = gridray_context_new();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(gridray_map_read(context, cases[i][0], strlen(cases[i][0]), NULL));
        assert_non_null(strstr(gridray_error_message(context), cases[i][1]));
    }
    gridray_context_free(context);
}

static void boards_are_not_taken_for_maps(void **state) {
    static const char *const boards[] = {
        "P1\n22\n33\n1S\n", "P1 2 2\n1..SG.\n",       "1.2\n2.1\n",  ";1;2\n;3;4\nSG\n",
        "; image: x\nSG\n", "terrain: 0=2\n0.0\n0.0", "; 2024\nS.Q", "\"S.\\n\",\n\".G\"",
    };
    for (int i = 0; i < COUNT_OF(boards); i++)
        if (gridray_detect_format(NULL, boards[i], strlen(boards[i])) != GRIDRAY_FORMAT_BOARD)
            fail_on_input(boards[i], "not detected as a board");
}

static void a_turned_frame(void **state) {
    gridray_map *map = read_map(NULL, text("image: m\norigin: [1, 2, 1.5707963267949]\n" SETTINGS),
                                GRIDRAY_CELLS_UNSET, GRIDRAY_UNKNOWN_BLOCKED);
    assert_true(gridray_map_resolution(map) == 0.5);
    double x = 0;
    double y = 0;
    assert_true(gridray_map_cell_to_world(NULL, map, (gridray_point){3, 0}, &x, &y));
    assert_true(fabs(x - 0.75) < 1e-9 && fabs(y - 3.75) < 1e-9);
    gridray_point cell = {0, 0};
    assert_true(gridray_map_world_to_cell(NULL, map, 0.6, 5.9, &cell));
    assert_true(cell.x == 7 && cell.y == 0);
    assert_false(gridray_map_world_to_cell(NULL, map, 1.1, 3, &cell));
    assert_false(gridray_map_world_to_cell(NULL, map, NAN, 3, &cell));
    assert_false(gridray_map_cell_to_world(NULL, map, (gridray_point){8, 0}, &x, &y));
    gridray_map_free(map);

    map = gridray_map_new(NULL, 2, 2, NULL);
    assert_true(gridray_map_resolution(map) == 0);
    assert_false(gridray_map_world_to_cell(NULL, map, 0, 0, &cell));
    gridray_map_free(map);
}

static void read_starved(starved_run *run, const void *input) {
    static const char queries[] = "\"version 1\\n0 m 2 1 0 0 1 0 1\"";
    const bytes *file = input;
    gridray_context *context = run->context;
    gridray_read_options *options = NULL;
    gridray_format format = GRIDRAY_FORMAT_AUTO;
    gridray_map *map = NULL;
    gridray_scenario *scenario = NULL;
    INSIST(run, options = gridray_read_options_new(context));
    INSIST(run, gridray_read_options_set_legend(context, options, "o=#"));
    gridray_read_options_set_cells(options, GRIDRAY_CELLS_COSTS);
    gridray_read_options_set_loader(options, load_image, NULL);
    INSIST(run, format = gridray_detect_format(context, file->data, file->size));
    INSIST(run, map = gridray_map_read(context, file->data, file->size, options));
    INSIST(run, scenario = gridray_scenario_read(context, queries, strlen(queries), map));
    fprintf(run->answers, "format %d, %zu queries", (int)format,
            gridray_scenario_queries(scenario));
    for (gridray_point at = {0, 0}; at.y < gridray_map_height(map); at.y++)
        for (at.x = 0; at.x < gridray_map_width(map); at.x++)
            fprintf(run->answers, " %g", gridray_map_cost(map, at));
    gridray_scenario_free(scenario);
    gridray_map_free(map);
    gridray_read_options_free(options);
}

static void each_allocation_may_fail(void **state) {
    const bytes files[] = {BYTES("1,2\n3,4"),
                           BYTES("1 2\n0 4"),
                           BYTES("[[1,2]]"),
                           BYTES(ROS),
                           BYTES(small_png),
                           BYTES("P4 2 1 \x80"),
                           BYTES("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2"),
                           BYTES("+-+\nS█E"),
                           BYTES("\xff\xfeS\0o\0G\0"),
                           BYTES("[\"S.\", \"oG\"]"),
                           BYTES("'type octile\\nheight 1\\nwidth 2\\nmap\\n.@'")};
    for (int i = 0; i < COUNT_OF(files); i++)
        starve(read_starved, &files[i]);
}

/* The copy ends where the data does, so a sanitizer sees any read past it. */
static void a_file_cut_anywhere_gives_a_map_or_an_error(void **state) {
    const bytes files[] = {BYTES("sep=;\n\"1\";2,5\r\n3;4"),
                           BYTES("1\t2\n\t\n3\t4"),
                           BYTES("[[1,2],[null,4]]"),
                           BYTES("a = array([[1. 2.]], dtype=f)"),
                           BYTES(",0,1\n0,1,2\n1,3,4"),
                           BYTES("ncols 2\nnrows 1\nxllcenter 0\nyllcorner 0\ndx 1\ndy 1\n1 2"),
                           BYTES("P5 1 2 999#c\r\n\1\1\1\1"),
                           BYTES(ROS),
                           BYTES(small_png)};
    for (int i = 0; i < COUNT_OF(files); i++) {
        for (size_t size = 1; size <= files[i].size; size++) {
            char *copy = malloc(size);
            assert_non_null(copy);
            memcpy(copy, files[i].data, size);
            gridray_context *context = gridray_context_new();
            gridray_map *map =
                read_map(context, (bytes){copy, size}, GRIDRAY_CELLS_COSTS, GRIDRAY_UNKNOWN_FREE);
            assert_true(map || (size < files[i].size &&
                                gridray_error_code(context) == GRIDRAY_ERROR_INPUT));
            gridray_map_free(map);
            gridray_context_free(context);
            free(copy);
        }
    }
}

/* The short way for few digits must round as strtod does. */
static void decimals_are_read_exactly(void **state) {
    test_rng rng = {1};
    for (int i = 0; i < 4000; i++) {
        char number[64];
        int length = snprintf(number, sizeof number, "%d.", rng_between(&rng, 1, 99999));
        for (int left = rng_below(&rng, 16); left > 0; left--)
            number[length++] = (char)('0' + rng_below(&rng, 10));
        snprintf(number + length, sizeof number - (size_t)length, "e%d", rng_between(&rng, -20, 6));
        char table[80];
        snprintf(table, sizeof table, "[[%s]]", number);
        gridray_map *map = read_map(NULL, text(table), GRIDRAY_CELLS_COSTS, GRIDRAY_UNKNOWN_FREE);
        if (gridray_map_cost(map, (gridray_point){0, 0}) != strtod(number, NULL))
            fail_on_input(number, "read as another number");
        gridray_map_free(map);
    }
}

static void one_call_gives_whatever_a_file_holds(void **state) {
    static const struct {
        const char *file;
        gridray_format format;
    } cases[] = {{"S.G", GRIDRAY_FORMAT_BOARD},
                 {"1 2 2 1", GRIDRAY_FORMAT_BOARD},
                 {"P1 2 1 0 1", GRIDRAY_FORMAT_IMAGE},
                 {"1 1 2 0 0 0 0 1 2 0", GRIDRAY_FORMAT_BALL}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        gridray_board *board;
        gridray_map *map;
        gridray_ball *ball;
        gridray_format format =
            gridray_read(NULL, cases[i].file, strlen(cases[i].file), NULL, &board, &map, &ball);
        assert_int_equal(format, cases[i].format);
        assert_int_equal(board != NULL, format == GRIDRAY_FORMAT_BOARD);
        assert_int_equal(map != NULL, format == GRIDRAY_FORMAT_IMAGE);
        assert_int_equal(ball != NULL, format == GRIDRAY_FORMAT_BALL);
        gridray_board_free(board);
        gridray_map_free(map);
        gridray_ball_free(ball);
    }
}

/* A build without GRIDRAY_FORMATS says so, and then there is little here to test. */
static bool has_formats(void) {
    gridray_context *context = gridray_context_new();
    gridray_map_free(gridray_map_read(context, small_png, sizeof small_png - 1, NULL));
    bool supported = gridray_error_code(context) != GRIDRAY_ERROR_UNSUPPORTED;
    gridray_context_free(context);
    return supported;
}

int main(void) {
    const struct CMUnitTest always[] = {
        cmocka_unit_test(cost_tables_as_people_save_them),
        cmocka_unit_test(wall_tables_gain_no_floor_from_padding),
        cmocka_unit_test(decimals_are_read_exactly),
        cmocka_unit_test(one_call_gives_whatever_a_file_holds),
        cmocka_unit_test(a_row_of_empty_costs_is_a_wall),
        cmocka_unit_test(netpbm_blocks_what_is_darker_than_half),
        cmocka_unit_test(boards_are_not_taken_for_maps),
    };
    const struct CMUnitTest with_formats[] = {
        cmocka_unit_test(ros_modes_and_thresholds),
        cmocka_unit_test(errors_have_a_place_and_a_cause),
        cmocka_unit_test(the_defaults_guess_nothing),
        cmocka_unit_test(a_turned_frame),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_file_cut_anywhere_gives_a_map_or_an_error),
    };
    int failures = cmocka_run_group_tests(always, NULL, NULL);
    return failures + (has_formats() ? cmocka_run_group_tests(with_formats, NULL, NULL) : 0);
}
