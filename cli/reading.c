#include "reading.h"
#include "picture.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool open_operand(session *s, size_t index, input *file) {
    s->reading = file;
    return input_open(file, index < s->arguments.file_count ? s->arguments.files[index] : NULL);
}

gridray_format input_format(session *s, const input *file) {
    if (given(s, OPTION_FORMAT))
        return (gridray_format)(GRIDRAY_FORMAT_BOARD + option(s, OPTION_FORMAT)->choice);
    gridray_format format = gridray_detect_format(s->context, file->data, file->size);
    if (format == GRIDRAY_FORMAT_AUTO)
        report_error(s);
    /* A legend can make cells of commas and brackets. */
    bool table = format == GRIDRAY_FORMAT_CSV || format == GRIDRAY_FORMAT_JSON;
    return table && given(s, OPTION_LEGEND) ? GRIDRAY_FORMAT_BOARD : format;
}

gridray_board *read_board(session *s, const input *file, gridray_format format) {
    if (format == GRIDRAY_FORMAT_AUTO)
        return NULL;
    /* Nothing but digits may also be a board of portals, or of terrain by --legend. */
    bool may_be_ball = format == GRIDRAY_FORMAT_BALL && !given(s, OPTION_FORMAT);
    if (may_be_ball)
        format = GRIDRAY_FORMAT_BOARD;
    if (format > GRIDRAY_FORMAT_SPACED) {
        fprintf(stderr, "%s:1:1: this is no board; `gridray %s` reads its format\n", file->name,
                format == GRIDRAY_FORMAT_BALL ? "solve" : "route");
        return NULL;
    }
    gridray_read_options_set_format(s->read_options, format);
    gridray_board *board = gridray_board_read(s->context, file->data, file->size, s->read_options);
    if (!board)
        report_error(s);
    if (!board && may_be_ball)
        complain("if this is the ball format, plain `gridray solve` reads it");
    return board;
}

typedef struct image_source {
    const session *s;
    const input *yaml;
    char *path;
    input file;
} image_source;

/* Beside the YAML file; for standard input, in the working directory. */
static char *image_path(const input *yaml, const char *name) {
    const char *base = yaml->path && strchr(yaml->path, '/') ? yaml->path : "./";
    int folder = name[0] == '/' ? 0 : (int)(strrchr(base, '/') - base) + 1;
    size_t size = (size_t)folder + strlen(name) + 1;
    char *path = must_allocate(size, 1);
    snprintf(path, size, "%.*s%s", folder, base, name);
    return path;
}

static const char *load_image(void *user, const char *name, const void **data, size_t *size) {
    image_source *image = user;
    image->path = image_path(image->yaml, name);
    /* A pipe or a device might never end. */
    struct stat status;
    if (stat(image->path, &status) == 0 && !S_ISREG(status.st_mode))
        return "it is no regular file";
    if (!picture_spares(image->s, image->path))
        return "the picture would replace it";
    if (!input_try_open(&image->file, image->path))
        return errno == ENOENT && !image->yaml->path
                   ? "it is not in the working directory; give the YAML file by name"
                   : input_failure(errno);
    *data = image->file.data;
    *size = image->file.size;
    return NULL;
}

static gridray_map *read_map(session *s, const input *file, gridray_format format) {
    gridray_read_options *options = s->read_options;
    image_source image = {.s = s, .yaml = file};
    gridray_read_options_set_format(options, format);
    if (given(s, OPTION_CELLS))
        gridray_read_options_set_cells(
            options, (gridray_cells)(GRIDRAY_CELLS_WALLS + option(s, OPTION_CELLS)->choice));
    gridray_read_options_set_unknown(options, (gridray_unknown)option(s, OPTION_UNKNOWN)->choice);
    gridray_read_options_set_loader(options, load_image, &image);
    gridray_map *map = gridray_map_read(s->context, file->data, file->size, options);
    gridray_read_options_set_loader(options, NULL, NULL);
    input_close(&image.file);
    free(image.path);
    return map;
}

bool reads_as_board(const input *file) {
    gridray_board *board = gridray_board_read(NULL, file->data, file->size, NULL);
    bool valid = board != NULL;
    gridray_board_free(board);
    return valid;
}

/* Integers between blanks may be a table or a board of portals, and a mistyped table looks like a
 * mistyped board. The options tell which was meant. */
static gridray_format map_format(session *s, const input *file) {
    gridray_format format = input_format(s, file);
    bool cells = given(s, OPTION_CELLS);
    if (given(s, OPTION_FORMAT) || given(s, OPTION_LEGEND))
        return format;
    if (format == GRIDRAY_FORMAT_BALL)
        return !cells && reads_as_board(file) ? GRIDRAY_FORMAT_BOARD : GRIDRAY_FORMAT_CSV;
    bool table = format == GRIDRAY_FORMAT_BOARD && cells && !reads_as_board(file);
    return table ? GRIDRAY_FORMAT_CSV : format;
}

static bool options_suit(const session *s, const input *file, gridray_format format) {
    if (given(s, OPTION_CELLS) && format != GRIDRAY_FORMAT_CSV && format != GRIDRAY_FORMAT_JSON)
        complain("--cells is for a table of numbers; if %s is one, add --format csv", file->name);
    else if (given(s, OPTION_UNKNOWN) && format != GRIDRAY_FORMAT_ROS)
        complain("--unknown is for a ROS map's YAML file, and %s is none", file->name);
    else if (given(s, OPTION_LEGEND) && format > GRIDRAY_FORMAT_BALL)
        complain("--legend is for a text board, and %s is none", file->name);
    else
        return true;
    return false;
}

bool load_grid(session *s, const input *file, gridray_board **board, gridray_map **map) {
    gridray_format format = map_format(s, file);
    if (format == GRIDRAY_FORMAT_AUTO || !options_suit(s, file, format))
        return false;
    if (format <= GRIDRAY_FORMAT_BALL) {
        *board = read_board(s, file, format);
        return *board != NULL;
    }
    *map = read_map(s, file, format);
    if (!*map)
        report_error(s);
    return *map != NULL;
}
