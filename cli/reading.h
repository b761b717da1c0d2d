/* From an input file to a board or a map. Whatever fails here says why. */
#ifndef CLI_READING_H
#define CLI_READING_H

#include "reading_options.h"
#include "session.h"

/* Opens file `index` of the command line, or standard input, as the one being read. */
bool open_operand(session *s, size_t index, input *file);

/* Sets the one result that the file holds; `map` and `ball` may be NULL, if they are of no use.
 * Free the results after a failure too. */
bool read_input(session *s, const input *file, gridray_board **board, gridray_map **map,
                gridray_ball **ball);
gridray_board *read_board(session *s, const input *file);

/* One of `version 2`, with the patch file that it names. */
gridray_scenario *read_changing_scenario(session *s, const input *file);

#endif
