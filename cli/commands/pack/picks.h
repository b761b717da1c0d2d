/* The levels that `pack` was given. All are read before any file is written, since the new pack
 * may replace them. */
#ifndef CLI_PICKS_H
#define CLI_PICKS_H

#include "json_out.h"
#include "pack/job.h"

typedef struct pick {
    const char *file; /* as messages call it */
    size_t operand;
    size_t ball_case; /* from 1; 0 for a board */
    gridray_board *board;
    /* If it lies in the folder of a pack: that pack's data, and its own part of them. */
    json_t *home;
    const json_t *entry;
} pick;

typedef struct picks {
    pick *items;
    level_text *originals; /* one for each */
    size_t count;
} picks;

/* Names every file that is at fault. Free the picks whatever it returns. */
bool read_picks(session *s, picks *all);
void free_picks(picks *all);

#endif
