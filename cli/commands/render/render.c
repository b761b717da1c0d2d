#include "commands/list.h"
#include "options.h"
#include "picture.h"
#include "reading.h"

#include <unistd.h>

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
    gridray_board *board = NULL;
    gridray_map *map = NULL;
    bool drawn = false;
    if (refuse_case(s) || !load_grid(s, file, &board, &map))
        return false;
    if (board)
        drawn = picture_fits_board(s, board) && draw_board(s, board);
    else if (picture_fits(s, gridray_map_width(map), gridray_map_height(map)))
        drawn = deliver_picture(s, gridray_picture_of_map(s->context, map), true);
    gridray_map_free(map);
    gridray_board_free(board);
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
    s->hides_beams = given(s, OPTION_NO_BEAMS);
    input file;
    bool drawn = open_operand(s, 0, &file) && render_file(s, &file);
    input_close(&file);
    s->reading = NULL;
    return drawn ? GRIDRAY_YES : GRIDRAY_FAILED;
}
