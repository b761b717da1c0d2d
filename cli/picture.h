/* Pictures, for the commands that take -o and --show. Whatever fails here says why. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "picture_options.h"
#include "session.h"

/* These refuse what can be known to fail, so that no search is run in vain. */
bool picture_options_agree(const session *s);
bool picture_fits(const session *s, int32_t width, int32_t height);
bool picture_fits_board(const session *s, const gridray_board *board);
/* False if -o would replace this input. NULL and "-" stand for standard input. */
bool picture_spares(const session *s, const char *path);

/* These are true, and say why, if the option was given together with a picture, or with `-o -`. */
bool refuse_picture(const session *s, option_id nothing_to_draw);
bool refuse_beside_svg(const session *s, option_id printing);

bool wants_picture(const session *s);

/* Under `-o -`, standard output has room for nothing else. */
bool picture_is_the_answer(const session *s);

/* Writes and shows the picture as the options ask, and frees it. If it is NULL or not `ready`,
 * the context has the reason. */
bool deliver_picture(session *s, gridray_picture *picture, bool ready);
bool draw_board(session *s, const gridray_board *board);

/* As --show does, and leaves -o alone. */
bool show_board(session *s, const gridray_board *board);

/* Which case of the ball format to draw, from 0. */
bool choose_case(const session *s, const gridray_ball *ball, size_t *index);

/* Refuses --case, for input that is not in the ball format. */
bool refuse_case(const session *s);

#endif
