/* The render command. */
#include "render.h"
#include "route_job.h"

#include <unistd.h>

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

static bool render_ball(session *s, const input *file) {
    gridray_ball *ball = gridray_ball_read(s->context, file->data, file->size);
    size_t index = 0;
    if (ball && !choose_case(s, ball, &index)) {
        gridray_ball_free(ball);
        return false;
    }
    gridray_board *board = ball ? gridray_ball_board(s->context, ball, index) : NULL;
    if (!board)
        report_error(s);
    bool drawn = board && draw_board(s, board);
    gridray_board_free(board);
    gridray_ball_free(ball);
    return drawn;
}

static bool render_grid(session *s, const input *file) {
    route_job job = {.s = s};
    bool drawn = false;
    if (refuse_case(s) || !load_grid(&job, file))
        return false;
    if (job.board)
        drawn = picture_fits_board(s, job.board) && draw_board(s, job.board);
    else if (picture_fits(s, gridray_map_width(job.map), gridray_map_height(job.map)))
        drawn = deliver_picture(s, gridray_picture_of_map(s->context, job.map), true);
    gridray_map_free(job.map);
    gridray_board_free(job.board);
    return drawn;
}

static bool render_file(session *s, const input *file) {
    gridray_format format = input_format(s, file);
    if (format == GRIDRAY_FORMAT_AUTO)
        return false;
    /* Integers between blanks may also be a table, or a board of portals. */
    bool is_ball = format == GRIDRAY_FORMAT_BALL &&
                   (given(s, OPTION_FORMAT) ||
                    !(given(s, OPTION_CELLS) || given(s, OPTION_LEGEND) || reads_as_board(file)));
    return is_ball ? render_ball(s, file) : render_grid(s, file);
}

gridray_outcome run_render(session *s) {
    if (!wants_picture(s))
        s->arguments.options[isatty(STDOUT_FILENO) ? OPTION_SHOW : OPTION_OUTPUT] =
            (option_value){.given = true, .text = "-"};
    input file;
    bool drawn = open_operand(s, 0, &file) && render_file(s, &file);
    input_close(&file);
    s->reading = NULL;
    return drawn ? GRIDRAY_YES : GRIDRAY_FAILED;
}
