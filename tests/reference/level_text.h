/* Reference levels to and from the board format. It reads tidy text only, and aborts on the rest.
 */
#ifndef REFERENCE_LEVEL_TEXT_H
#define REFERENCE_LEVEL_TEXT_H

#include "reference/level.h"

typedef struct ref_word {
    char text[8];
} ref_word;

ref_word ref_cell_word(ref_cell cell);
ref_cell ref_cell_parse(const char *word);

/* Knows the headers `targets`, `rules` and `place`, and skips `name`. A row with a blank in it is
 * spaced. */
ref_level ref_level_parse(const char *text);

/* Compact if that is wanted and can hold the level, else spaced. The caller frees the text. */
char *ref_level_write(const ref_level *level, bool prefer_compact);

#endif
