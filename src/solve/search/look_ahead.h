/* How far the beams of a part-played level are from all that they still have to reach. */
#ifndef GR_SOLVE_LOOK_AHEAD_H
#define GR_SOLVE_LOOK_AHEAD_H

#include "solve/level.h"

/* A site's flags: four for beams on their way to it, four for those that have arrived, and this. */
enum { GR_ARRIVED_SHIFT = 4, GR_UNDECIDED = 1 << 8 };

/* Where the search stands. */
typedef struct gr_outlook {
    const gr_piece *setting;
    const uint16_t *flags;
    const uint32_t *beams; /* those that are on their way */
    size_t beam_count;
    uint32_t dark, untouched; /* of the pieces that must be lit or touched */
    int64_t to_light;         /* of any that are on the board */
} gr_outlook;

typedef struct gr_look_ahead {
    const gr_level *level;
    uint8_t *seen; /* by site */
    uint32_t *queue;
} gr_look_ahead;

/* Release it whether or not this succeeds. */
bool gr_look_ahead_init(gridray_context *context, gr_look_ahead *look, const gr_level *level);
void gr_look_ahead_release(gr_look_ahead *look);

#define GR_OUT_OF_REACH UINT64_MAX

/* At least the pieces that it takes to reach the farthest of them, or GR_OUT_OF_REACH. It stops
 * counting above `enough`. `work` is raised by its cost. */
uint64_t gr_pieces_to_reach(gr_look_ahead *look, const gr_outlook *outlook, uint64_t enough,
                            uint64_t *work);

/* Under no-leaks: at least the pieces that it takes to turn aside the beams that are bound to leak.
 */
uint64_t gr_pieces_to_stop_leaks(const gr_level *level, const gr_outlook *outlook, uint64_t *work);

#endif
