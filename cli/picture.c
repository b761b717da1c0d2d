#include "picture.h"
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool wants_picture(const session *s) {
    return given(s, OPTION_OUTPUT) || given(s, OPTION_SHOW);
}

bool picture_is_the_answer(const session *s) {
    return given(s, OPTION_OUTPUT) && strcmp(option(s, OPTION_OUTPUT)->text, "-") == 0;
}

static bool writes_file(const session *s) {
    return given(s, OPTION_OUTPUT) && !picture_is_the_answer(s);
}

static bool writes_png(const session *s) {
    return writes_file(s) && has_extension(option(s, OPTION_OUTPUT)->text, ".png");
}

bool picture_spares(const session *s, const char *path) {
    const char *target = option(s, OPTION_OUTPUT)->text;
    struct stat in, out;
    if (!writes_file(s) || stat(target, &out) != 0 || !S_ISREG(out.st_mode))
        return true;
    int failed = !path || strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(path, &in);
    if (failed || in.st_dev != out.st_dev || in.st_ino != out.st_ino)
        return true;
    complain("%s is the input; give the picture another name", target);
    return false;
}

static bool folder_exists(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return true;
    size_t length = (size_t)(slash + 1 - path);
    char *folder = memcpy(must_allocate(length + 1, 1), path, length);
    bool exists = access(folder, X_OK) == 0;
    if (!exists)
        complain("cannot write %s: %s", path, strerror(errno));
    free(folder);
    return exists;
}

static bool target_suits(const session *s) {
    const char *path = option(s, OPTION_OUTPUT)->text;
    if (!has_extension(path, ".svg") && !writes_png(s)) {
        complain("-o takes a name that ends in .svg or .png, or - for standard output, not '%s'",
                 path);
        return false;
    }
    return folder_exists(path) &&
           picture_spares(s, s->arguments.file_count ? s->arguments.files[0] : NULL);
}

bool refuse_beside_svg(const session *s, option_id printing) {
    bool both = picture_is_the_answer(s) && given(s, printing);
    if (both)
        complain("-o - takes up standard output, so it cannot be used with --%s",
                 option_name(&s->arguments, printing));
    return both;
}

bool refuse_picture(const session *s, option_id nothing_to_draw) {
    return refuse_together(&s->arguments, OPTION_OUTPUT, nothing_to_draw) ||
           refuse_together(&s->arguments, OPTION_SHOW, nothing_to_draw);
}

bool picture_options_agree(const session *s) {
    const arguments *parsed = &s->arguments;
    if (refuse_together(parsed, OPTION_SHOW, OPTION_JSON) || refuse_beside_svg(s, OPTION_JSON) ||
        refuse_beside_svg(s, OPTION_SHOW))
        return false;
    if (given(s, OPTION_OUTPUT) && parsed->file_count > 1) {
        complain("-o draws one board, so '%s' is one too many", parsed->files[1]);
        return false;
    }
    return !writes_file(s) || target_suits(s);
}

bool picture_fits(const session *s, int32_t width, int32_t height) {
    if (!given(s, OPTION_OUTPUT) || writes_png(s) ||
        (int64_t)width * height <= GRIDRAY_SVG_MAX_CELLS)
        return true;
    complain("%dx%d is too large for SVG, which takes up to %d cells; use -o NAME.png", width,
             height, GRIDRAY_SVG_MAX_CELLS);
    return false;
}

bool picture_fits_board(const session *s, const gridray_board *board) {
    return picture_fits(s, gridray_board_width(board), gridray_board_height(board));
}

bool refuse_case(const session *s) {
    if (given(s, OPTION_CASE))
        complain("--case is for the ball format, and %s is not in it", s->reading->name);
    return given(s, OPTION_CASE);
}

bool choose_case(const session *s, const gridray_ball *ball, size_t *index) {
    size_t cases = gridray_ball_cases(ball);
    uint64_t wanted = given(s, OPTION_CASE) ? option(s, OPTION_CASE)->count : 1;
    if (wanted > cases) {
        complain("there is no case %llu to draw; %s has %zu", (unsigned long long)wanted,
                 s->reading->name, cases);
        return false;
    }
    *index = (size_t)wanted - 1;
    int32_t width = 0;
    int32_t height = 0;
    gridray_ball_size(ball, *index, &width, &height);
    if (!picture_fits(s, width, height))
        return false;
    if (cases > 1 && !given(s, OPTION_CASE))
        fprintf(stderr, "%s: note: the picture is of case 1 of %zu; see --case\n", s->reading->name,
                cases);
    return true;
}

static uint32_t picture_flags(const session *s) {
    return s->hides_beams ? 0 : GRIDRAY_RENDER_BEAMS;
}

static bool write_picture(session *s, const gridray_picture *picture) {
    size_t size = 0;
    void *data = writes_png(s) ? gridray_picture_png(s->context, picture, picture_flags(s), &size)
                               : gridray_picture_svg(s->context, picture, picture_flags(s));
    if (!data) {
        report_error(s);
        return false;
    }
    if (!writes_png(s))
        size = strlen(data);
    bool written = true;
    if (picture_is_the_answer(s))
        fputs(data, stdout);
    else
        written = write_whole_file(option(s, OPTION_OUTPUT)->text, data, size);
    gridray_free(data);
    return written;
}

/* A pipe has no width, and what goes into it must not depend on the surroundings. */
static int32_t text_columns(void) {
    enum { IN_A_PIPE = 512, UNKNOWN = 80 };
    struct winsize window;
    if (!isatty(STDOUT_FILENO))
        return IN_A_PIPE;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col
                                                                           : UNKNOWN;
}

static bool takes_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool show_picture(session *s, const gridray_picture *picture) {
    uint32_t flags = picture_flags(s) | (takes_colour() ? GRIDRAY_RENDER_COLOUR : 0);
    char *text = gridray_picture_text(s->context, picture, flags, text_columns());
    if (!text) {
        report_error(s);
        return false;
    }
    fputs(text, stdout);
    gridray_free(text);
    return true;
}

bool show_board(session *s, const gridray_board *board) {
    gridray_picture *picture = gridray_picture_of_board(s->context, board);
    if (!picture)
        report_error(s);
    bool shown = picture && show_picture(s, picture);
    gridray_picture_free(picture);
    return shown;
}

bool deliver_picture(session *s, gridray_picture *picture, bool ready) {
    if (!picture || !ready)
        report_error(s);
    bool delivered = picture && ready && (!given(s, OPTION_SHOW) || show_picture(s, picture)) &&
                     (!given(s, OPTION_OUTPUT) || write_picture(s, picture));
    gridray_picture_free(picture);
    return delivered;
}

bool draw_board(session *s, const gridray_board *board) {
    return deliver_picture(s, gridray_picture_of_board(s->context, board), true);
}
