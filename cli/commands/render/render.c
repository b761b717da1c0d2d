#include "commands/list.h"
#include "options.h"
#include "picture.h"
#include "reading.h"
#include "world.h"

#include <unistd.h>

static bool render_ball(session *s, const gridray_ball *ball) {
    size_t index = 0;
    if (!choose_case(s, ball, &index))
        return false;
    gridray_board *board = gridray_ball_board(s->context, ball, index);
    if (!board)
        report_error(s);
    bool drawn = board && draw_board(s, board);
    gridray_board_free(board);
    return drawn;
}

static bool changes_world(const session *s) {
    for (const option_spec *spec = world_options; spec->name; spec++)
        if (given(s, spec->id))
            return true;
    return false;
}

static bool render_world(session *s, const gridray_board *board, gridray_map **map) {
    if (!make_world(s, board, map) ||
        !picture_fits(s, gridray_map_width(*map), gridray_map_height(*map)))
        return false;
    gridray_picture *picture = board ? gridray_picture_of_board(s->context, board)
                                     : gridray_picture_of_map(s->context, *map);
    s->hides_beams = true;
    return deliver_picture(s, picture,
                           picture && gridray_picture_set_map(s->context, picture, *map));
}

static bool render_file(session *s, const input *file) {
    gridray_board *board = NULL;
    gridray_map *map = NULL;
    gridray_ball *ball = NULL;
    bool drawn = read_input(s, file, &board, &map, &ball) && (ball || !refuse_case(s));
    if (drawn && ball && changes_world(s)) {
        complain(
            "--layout, --wrap, --link and --forbid are for a map, and this is the ball format");
        drawn = false;
    }
    if (drawn && ball)
        drawn = render_ball(s, ball);
    else if (drawn && board && !changes_world(s))
        drawn = picture_fits_board(s, board) && draw_board(s, board);
    else if (drawn)
        drawn = render_world(s, board, &map);
    gridray_ball_free(ball);
    gridray_map_free(map);
    gridray_board_free(board);
    return drawn;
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
