#include "reading.h"
#include "picture.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool open_operand(session *s, size_t index, input *file) {
    s->reading = file;
    return input_open(file, index < s->arguments.file_count ? s->arguments.files[index] : NULL);
}

/* A file that another one names: a ROS map's image, or a scenario's patches. */
typedef struct named_file {
    const session *s;
    const input *owner;
    char *path;
    input file;
} named_file;

/* Beside the file that names it; for standard input, in the working directory. */
static char *path_beside(const input *owner, const char *name) {
    const char *base = owner->path && strchr(owner->path, '/') ? owner->path : "./";
    int folder = name[0] == '/' ? 0 : (int)(strrchr(base, '/') - base) + 1;
    size_t size = (size_t)folder + strlen(name) + 1;
    char *path = must_allocate(size, 1);
    snprintf(path, size, "%.*s%s", folder, base, name);
    return path;
}

/* A map saver writes the path that the image had on its own computer. */
static void find_named_file(named_file *named, const char *name) {
    const char *last = name;
    for (const char *c = name; *c; c++)
        last = *c == '/' || *c == '\\' ? c + 1 : last;
    named->path = path_beside(named->owner, name);
    char *beside = path_beside(named->owner, last);
    if (*last && access(named->path, F_OK) != 0 && access(beside, F_OK) == 0) {
        fprintf(
            stderr,
            "%s: note: its image or patch file is not at the path given; read the one beside it\n",
            named->owner->name);
        free(named->path);
        named->path = beside;
    } else {
        free(beside);
    }
}

static const char *load_named_file(void *user, const char *name, const void **data, size_t *size) {
    named_file *named = user;
    find_named_file(named, name);
    /* A pipe or a device might never end. */
    struct stat status;
    if (stat(named->path, &status) == 0 && !S_ISREG(status.st_mode))
        return "it is no regular file";
    if (!picture_spares(named->s, named->path))
        return "the picture would replace it";
    if (!input_try_open(&named->file, named->path))
        return errno == ENOENT && !named->owner->path
                   ? "it is not in the working directory; give the YAML or scenario file by name"
                   : input_failure(errno);
    *data = named->file.data;
    *size = named->file.size;
    return NULL;
}

static void pass_on_options(const session *s, gridray_read_options *options) {
    if (given(s, OPTION_FORMAT))
        gridray_read_options_set_format(
            options, (gridray_format)(GRIDRAY_FORMAT_BOARD + option(s, OPTION_FORMAT)->choice));
    if (given(s, OPTION_CELLS))
        gridray_read_options_set_cells(
            options, (gridray_cells)(GRIDRAY_CELLS_WALLS + option(s, OPTION_CELLS)->choice));
    if (given(s, OPTION_LABELS))
        gridray_read_options_set_labels(
            options, (gridray_labels)(GRIDRAY_LABELS_NONE + option(s, OPTION_LABELS)->choice));
    if (given(s, OPTION_FLOOR))
        gridray_read_options_set_floor(options, option(s, OPTION_FLOOR)->number);
    gridray_read_options_set_unknown(options, (gridray_unknown)option(s, OPTION_UNKNOWN)->choice);
}

static bool options_suit(const session *s, const input *file, gridray_format format) {
    bool walls = given(s, OPTION_CELLS) && option(s, OPTION_CELLS)->choice == 0;
    if (given(s, OPTION_CELLS) && format < GRIDRAY_FORMAT_CSV)
        complain("--cells is for a table of numbers; if %s is one, add --format csv", file->name);
    else if (given(s, OPTION_FLOOR) && !walls)
        complain("--floor is for --cells walls");
    else if (given(s, OPTION_LABELS) && format != GRIDRAY_FORMAT_CSV)
        complain("--labels is for a CSV table, and %s is none", file->name);
    else if (given(s, OPTION_UNKNOWN) && format != GRIDRAY_FORMAT_ROS)
        complain("--unknown is for a ROS map's YAML file, and %s is none", file->name);
    else if (given(s, OPTION_LEGEND) && format > GRIDRAY_FORMAT_MOVINGAI)
        complain("--legend is for a text board or a Moving AI map, and %s is none", file->name);
    else
        return true;
    return false;
}

bool read_input(session *s, const input *file, gridray_board **board, gridray_map **map,
                gridray_ball **ball) {
    named_file named = {.s = s, .owner = file};
    pass_on_options(s, s->read_options);
    gridray_read_options_set_loader(s->read_options, load_named_file, &named);
    gridray_format format =
        gridray_read(s->context, file->data, file->size, s->read_options, board, map, ball);
    gridray_read_options_set_loader(s->read_options, NULL, NULL);
    input_close(&named.file);
    free(named.path);
    bool is_read = *board || (map && *map) || (ball && *ball);
    if (format == GRIDRAY_FORMAT_BALL ? !ball : format > GRIDRAY_FORMAT_BALL && !map) {
        fprintf(stderr, "%s:1:1: this is no board; `gridray %s` reads its format\n", file->name,
                format == GRIDRAY_FORMAT_BALL ? "solve" : "route");
        return false;
    }
    if (format != GRIDRAY_FORMAT_AUTO && !options_suit(s, file, format))
        return false;
    if (!is_read)
        report_error(s);
    return is_read;
}

gridray_board *read_board(session *s, const input *file) {
    gridray_board *board = NULL;
    /* No option of a command that reads only boards can fail to suit one. */
    read_input(s, file, &board, NULL, NULL);
    return board;
}

gridray_scenario *read_changing_scenario(session *s, const input *file) {
    named_file named = {.s = s, .owner = file};
    gridray_read_options_set_loader(s->read_options, load_named_file, &named);
    gridray_scenario *scenario =
        gridray_scenario_read_changing(s->context, file->data, file->size, s->read_options);
    gridray_read_options_set_loader(s->read_options, NULL, NULL);
    input_close(&named.file);
    free(named.path);
    if (!scenario)
        report_error(s);
    return scenario;
}
