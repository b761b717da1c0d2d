/* The state of the beam-following search, shared with its look-ahead. */
#ifndef GR_SOLVE_SEARCH_H
#define GR_SOLVE_SEARCH_H

#include "solve/search/cover.h"

/* Everything that going back to a choice restores by copying. */
typedef struct gr_tally {
    uint32_t beams, followed; /* how many have been sent, and have arrived */
    uint32_t sources_decided;
    uint32_t lit;
    uint32_t dark, untouched; /* of the pieces that must be lit or touched */
    uint32_t emitters_placed;
    gr_price price;
    uint64_t uncovered; /* targets on no line that a beam can take so far */
} gr_tally;

typedef struct gr_choice {
    gr_tally before;
    uint32_t site;
    uint32_t next_option;
    uint32_t *taken_from; /* the count in the stock that the current option has lowered */
} gr_choice;

/* A site's flags: four for beams on their way to it, four for those that have arrived, and this. */
enum { GR_ARRIVED_SHIFT = 4, GR_UNDECIDED = 1 << 8 };

typedef struct gr_search {
    gr_job *job;
    const gr_level *level;
    const gr_site *sites;
    gr_piece *setting;
    uint16_t *flags;
    uint32_t *beams;    /* site * 4 + direction, in the order sent: the queue, and the way back */
    gr_indices sources; /* the sites that emit or might, which are decided before any beam moves */
    GR_LIST(gr_choice) choices;
    gr_tally tally;
    gr_supply supplies[GR_MAX_STOCK];
    gr_cover cover;
    /* When seeking the cheapest: the limits of this round, and whether either has cut it short. */
    uint64_t most_pieces, most_clicks;
    bool wanted_pieces, wanted_clicks;
    /* The look-ahead's memory, and the work that it may still spend. */
    uint8_t *possible;
    uint32_t *possible_beams;
    int64_t credit;
} gr_search;

/* False if some piece that must be lit or touched is out of every beam's reach, however the
 * undecided pieces face. `work` is raised by its cost. Only for when the stock is used up. */
bool gr_can_still_win(gr_search *search, uint64_t *work);

#endif
