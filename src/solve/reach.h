/* Where beams can go in a solution, if every site could do all that it may at once. */
#ifndef GR_SOLVE_REACH_H
#define GR_SOLVE_REACH_H

#include "solve/job.h"

/* Sets of directions for one site. An arrival is safe if some option of the site sends it on only
 * to safe arrivals, with no mine and no forbidden leak; a solution has no others. The first three
 * tell what such options do. */
typedef struct gr_prospect {
    uint8_t out[GR_DIRECTIONS];
    uint8_t lights, emits;
    uint8_t safe;
    uint8_t reached; /* the safe arrivals that an emitter can lead to */
} gr_prospect;

/* Gives one for each site, or NULL if it broke off. Free it with gridray_free. */
gr_prospect *gr_find_reach(gr_job *job);

/* True if a beam can pass between a site and its neighbour, either way. */
static inline bool gr_link_is_used(const gr_prospect *reach, uint32_t site, unsigned way,
                                   uint32_t next) {
    return (reach[next].reached >> way & 1) || (reach[site].reached >> gr_opposite(way) & 1);
}

#endif
