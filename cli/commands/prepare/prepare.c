/* The steps of `prepare`, from its options to the saved file. */
#include "commands/list.h"
#include "commands/route/movement.h"
#include "json_out.h"
#include "options.h"
#include "output.h"
#include "reading.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool prints_tables(const session *s) {
    return strcmp(option(s, OPTION_SAVE_AS)->text, "-") == 0;
}

static bool is_the_map(const input *map_file, const char *path) {
    struct stat map;
    struct stat other;
    return (map_file->path ? stat(map_file->path, &map) : fstat(STDIN_FILENO, &map)) == 0 &&
           stat(path, &other) == 0 && S_ISREG(map.st_mode) && map.st_dev == other.st_dev &&
           map.st_ino == other.st_ino;
}

/* Building may take a while, so what can be refused is refused first. */
static bool has_place_for_tables(const session *s, const input *map_file) {
    const char *path = option(s, OPTION_SAVE_AS)->text;
    if (prints_tables(s) && given(s, OPTION_JSON))
        complain("-o - and --json would both print; give -o a file");
    else if (prints_tables(s) && isatty(STDOUT_FILENO))
        complain("tables are not text; give -o a file, or redirect the output");
    else if (!prints_tables(s) && is_the_map(map_file, path))
        complain("%s is the map itself; give -o another file", path);
    else
        return true;
    return false;
}

static gridray_outcome save_tables(const session *s, const void *bytes, size_t size,
                                   double seconds) {
    const char *path = option(s, OPTION_SAVE_AS)->text;
    if (prints_tables(s))
        fwrite(bytes, 1, size, stdout);
    else if (!write_whole_file(path, bytes, size))
        return GRIDRAY_FAILED;
    else if (given(s, OPTION_JSON))
        json_print(json_pack("{s:s,s:I,s:f}", "status", "saved", "bytes", (json_int_t)size,
                             "prepare_seconds", seconds));
    return GRIDRAY_YES;
}

static gridray_outcome prepare_map(session *s, gridray_map *map) {
    uint64_t threads = option(s, OPTION_THREADS)->count;
    void *bytes = NULL;
    size_t size = 0;
    catch_interrupts();
    double began = seconds_now();
    gridray_outcome outcome = set_movement(s, map);
    if (outcome == GRIDRAY_YES)
        outcome =
            gridray_tables_build(s->context, gridray_map_traveller(map),
                                 given(s, OPTION_FOR_ANY_ANGLE) ? GRIDRAY_TABLES_ANY_ANGLE : 0,
                                 threads < INT32_MAX ? (int32_t)threads : INT32_MAX, &bytes, &size);
    if (conclude(s, outcome) == GRIDRAY_YES)
        outcome = save_tables(s, bytes, size, seconds_now() - began);
    else if (outcome == GRIDRAY_LIMIT && given(s, OPTION_JSON))
        json_print(json_pack("{s:s}", "status", "limit"));
    gridray_free(bytes);
    return outcome;
}

gridray_outcome run_prepare(session *s) {
    if (!given(s, OPTION_SAVE_AS)) {
        complain("prepare needs -o FILE, to save the tables in");
        return GRIDRAY_FAILED;
    }
    if (refuse_together(&s->arguments, OPTION_CELLS, OPTION_LEGEND))
        return GRIDRAY_FAILED;
    input file;
    gridray_board *board = NULL;
    gridray_map *map = NULL;
    bool ready = open_operand(s, 0, &file) && has_place_for_tables(s, &file) &&
                 read_world(s, &file, &board, &map) && movement_suits(s, map);
    gridray_outcome outcome = ready ? prepare_map(s, map) : GRIDRAY_FAILED;
    gridray_map_free(map);
    gridray_board_free(board);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}
