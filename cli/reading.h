/* From an input file to a board or a map. Whatever fails here says why. */
#ifndef CLI_READING_H
#define CLI_READING_H

#include "reading_options.h"
#include "session.h"

/* Opens file `index` of the command line, or standard input, as the one being read. */
bool open_operand(session *s, size_t index, input *file);

/* From --format, or else from the content; GRIDRAY_FORMAT_AUTO after reporting an error. */
gridray_format input_format(session *s, const input *file);

/* Reads a board, or reports why not. `format` is that of the input. */
gridray_board *read_board(session *s, const input *file, gridray_format format);

bool reads_as_board(const input *file);

/* Sets `*board` for a text board, and `*map` for any other format. */
bool load_grid(session *s, const input *file, gridray_board **board, gridray_map **map);

#endif
