/* A lower bound on the pieces that are still to be placed.
 *
 * A track is the way that a beam would take, in either direction, through the pieces as they now
 * stand. It is open if it ends in an emitter's muzzle or in a junction: a piece that may yet turn,
 * or that splits or merges beams. Light gets onto any other track only at a piece that is still to
 * be placed, from the track that crosses there and was lit before. So each piece brings light to
 * one closed track at most, however often it is met.
 *
 * A dark target that lies on no open track needs one of its two tracks lit. Taking tracks for
 * vertices and such targets for edges, the pieces needed are at least a vertex cover, and so at
 * least any matching. */
#ifndef GR_SOLVE_COVER_H
#define GR_SOLVE_COVER_H

#include "solve/job.h"

/* Sets of targets are words. With more targets, the bound looks at the first ones. */
enum { GR_COVER_TARGETS = 64 };

/* The targets that a part of a track runs through, by the axis on which it does. */
typedef struct gr_track_part {
    uint64_t targets[2];
    bool is_open;
    uint8_t returns_by; /* the side by which it comes back to its start, or GR_DIRECTIONS */
} gr_track_part;

/* The tracks under one setting. */
typedef struct gr_tracks {
    uint64_t open[2];                /* by axis: the targets whose track is open */
    uint8_t of[GR_COVER_TARGETS][2]; /* by target and axis: its track, if that is closed */
    uint32_t cut_at;                 /* the site and arrival for which `sides` were walked */
    gr_track_part sides[GR_DIRECTIONS];
    uint64_t on[2 * GR_COVER_TARGETS]; /* by track: its targets */
} gr_tracks;

typedef struct gr_cover {
    const gr_level *level;
    size_t targets;
    uint32_t sites[GR_COVER_TARGETS];
    uint8_t *ranks;    /* by site: 1 + its place among the targets, or 0 */
    uint64_t required; /* the targets that must be lit */
    uint64_t slack;    /* how many targets may stay dark */
    uint8_t leads[GR_MAX_KINDS][GR_DIRECTIONS][GR_DIRECTIONS]; /* by kind, facing and arrival */
    uint64_t work;                                             /* done, and not yet paid for */
} gr_cover;

/* Release it whether or not this succeeds. */
bool gr_cover_init(gr_job *job, gr_cover *cover);
void gr_cover_release(gr_cover *cover);

static inline uint64_t gr_cover_bit(const gr_cover *cover, uint32_t site) {
    return cover->ranks[site] ? UINT64_C(1) << (cover->ranks[site] - 1) : 0;
}

void gr_find_tracks(gr_cover *cover, const gr_piece *setting, gr_tracks *tracks);

/* The same, from the tracks `before` a piece was placed on `site`, for a beam that arrives there.
 */
void gr_cut_tracks(gr_cover *cover, const gr_piece *setting, uint32_t site, unsigned arrival,
                   gr_tracks *before, gr_tracks *after);

/* The bound, when the targets in `lit` are lit. */
unsigned gr_pieces_needed(gr_cover *cover, const gr_tracks *tracks, uint64_t lit);

/* Required targets, no two on one track and none on an open one: each needs a piece of its own. */
uint64_t gr_targets_apart(gr_cover *cover, const gr_tracks *tracks);

#endif
