/* One beam among turnable mirrors, seen as a set of lit stretches with no direction.
 *
 * A stretch runs from a side of a turnable mirror to a side of the next, or to the outside: a wall
 * or the edge. A mirror is balanced if as many of its stretches are lit along its row as along its
 * column, and the outside if just one of its own is. With all balanced, the set is a beam and some
 * loops. */
#ifndef GR_SOLVE_STRETCHES_H
#define GR_SOLVE_STRETCHES_H

#include "base/random.h"
#include "solve/job.h"

/* A node is a site or, after the last of those, the outside. A port is an end of a stretch:
 * site * 4 + side at a mirror, and any later number at the outside. */

enum { GR_STRETCH_LIT = 1, GR_STRETCH_LOCKED = 2, GR_STRETCH_HAS_TARGET = 4 };

/* A step of the search for a path. */
typedef struct gr_path_step {
    uint32_t port; /* by which it enters its node */
    uint32_t previous;
} gr_path_step;

typedef struct gr_stretches {
    const gr_level *level;
    gr_random random;
    uint64_t work; /* done, and not yet paid for */
    gr_indices mirrors, targets;
    uint32_t outside;
    uint32_t source;        /* the port that the emitter shines on; GR_NO_INDEX if there is none */
    gr_indices partner;     /* by port: its stretch's other one. The source is its own */
    gr_bytes flags;         /* by port, and the same for partners */
    int8_t *excess;         /* by node: 0 if it is balanced */
    uint32_t (*through)[2]; /* by a target's site and axis: a port of its stretch, or GR_NO_INDEX */
    gr_path_step *steps;
    uint32_t (*step_at)[2]; /* by node, and by whether the step raised its excess; 0 for none */
} gr_stretches;

/* Finds the stretches; `set` starts with its level set. Release it in any case. */
bool gr_stretches_init(gr_budget *budget, gr_stretches *set);
void gr_stretches_release(gr_stretches *set);

static inline uint32_t gr_node_of(const gr_stretches *set, uint32_t port) {
    return GR_MIN(port / GR_DIRECTIONS, set->outside);
}

static inline bool gr_stretch_is_lit(const gr_stretches *set, uint32_t port) {
    return port != GR_NO_INDEX && (set->flags.items[port] & GR_STRETCH_LIT);
}

/* Whether toggling a port's stretch raises the excess of its node by one, or lowers it. */
static inline bool gr_toggle_raises(const gr_stretches *set, uint32_t port) {
    bool counts_up =
        gr_node_of(set, port) == set->outside || gr_is_horizontal(port % GR_DIRECTIONS);
    return counts_up != gr_stretch_is_lit(set, port);
}

void gr_toggle_stretch(gr_stretches *set, uint32_t port);

/* True if the stretch is all that lights some target. */
bool gr_stretch_is_needed(const gr_stretches *set, uint32_t port);

#endif
