/* A level as the solver sees it: the cells that matter, each linked to the next in every
 * direction. Its size follows the pieces, not the board. */
#ifndef GR_SOLVE_LEVEL_H
#define GR_SOLVE_LEVEL_H

#include <gridray/solve.h>

#include "base/budget.h"
#include "base/sort.h"
#include "solve/mesh.h"

/* A piece, or an empty cell where one may be placed. Portals are no sites: links run through. */
typedef struct gr_site {
    gridray_point at;
    uint32_t next[GR_DIRECTIONS]; /* GR_NO_INDEX if a beam would leave the board */
    gr_piece piece;
} gr_site;

enum { GR_MAX_KINDS = GR_BUILTIN_KINDS + GR_MAX_OWN_KINDS };

typedef struct gr_level {
    const gr_palette *palette;
    gr_rules rules;
    int32_t width, height;
    GR_LIST(gr_site) sites;
    gr_keyed_list order[2]; /* the sites along columns and along rows, by gr_is_horizontal: see
                               gr_level_sort */
    gr_indices listed;      /* the sites in the order of the input; empty if that is their own */
    bool has_portals;
    gr_optics optics[GR_MAX_KINDS][GR_DIRECTIONS];
    uint8_t facings[GR_MAX_KINDS];
    size_t kinds;
} gr_level;

/* The piece on each site. */
typedef GR_LIST(gr_piece) gr_setting;

/* The sites are in reading order. With a `mesh`, only empty cells on it are among them. */
bool gr_level_from_board(gr_budget *budget, gr_level *level, const gridray_board *board,
                         const gr_mesh *mesh);
bool gr_level_from_ball(gr_budget *budget, gr_level *level, const gridray_ball *ball, size_t index);

/* To build one by hand: begin, push the sites, and link them. */
void gr_level_begin(gr_level *level, const gr_palette *palette, const gr_rules *rules,
                    int32_t width, int32_t height);
bool gr_level_link(gr_budget *budget, gr_level *level);
void gr_level_release(gr_level *level);

/* Fills `order`, unless linking has. */
bool gr_level_sort(gr_budget *budget, gr_level *level);

/* The site that the input gave at this place. Moves are reported in that order. */
static inline size_t gr_listed_site(const gr_level *level, size_t rank) {
    return level->listed.count ? level->listed.items[rank] : rank;
}

static inline const gr_optics *gr_optics_of(const gr_level *level, gr_piece piece) {
    return &level->optics[piece.kind][piece.facing];
}

/* The clicks that turn `start` to `facing`. */
static inline unsigned gr_clicks(const gr_level *level, gr_piece start, unsigned facing) {
    unsigned facings = level->facings[start.kind];
    return start.unset ? 0 : (facing + facings - start.facing) % facings;
}

static inline bool gr_is_vacancy(gr_piece piece) {
    return piece.kind == GR_EMPTY;
}

/* A further value of `rules.targets`, which no board has: the marked ones, and any others. */
#define GR_MARKED_TARGETS (-2)

/* True if the rules ask for an exact number of lit targets. */
static inline bool gr_counts_targets(const gr_level *level) {
    return level->rules.targets >= 0;
}

static inline bool gr_must_be_lit(const gr_level *level, gr_piece piece) {
    return gr_optics_of(level, piece)->lights &&
           (piece.marked || level->rules.targets == GR_EVERY_TARGET);
}

static inline bool gr_must_be_touched(const gr_level *level, gr_piece piece) {
    return level->rules.all_used && gr_palette_kind(level->palette, piece.kind)->must_touch;
}

/* True if no beam gets through, however the piece faces. */
static inline bool gr_absorbs(const gr_level *level, gr_piece piece) {
    const uint8_t *out = gr_optics_of(level, piece)->out;
    return !(out[0] | out[1] | out[2] | out[3]);
}

/* The pieces that neither split a beam nor send it back, and act alike in both directions. */
static inline bool gr_is_plain(gr_piece piece) {
    return piece.kind == GR_MIRROR || piece.kind == GR_WALL || piece.kind == GR_TARGET ||
           piece.kind == GR_MINE || (piece.kind == GR_EMITTER && !piece.turnable);
}

/* Working memory to trace a setting. */
typedef struct gr_walk {
    gr_bytes arrivals; /* for each site, the directions in which beams arrive */
    gr_indices beams;  /* site * 4 + direction, in the order of arrival */
} gr_walk;

void gr_walk_release(gr_walk *walk);

/* Traces `setting`: GRIDRAY_YES if it wins, the stock aside. */
gridray_outcome gr_level_walk(gridray_context *context, const gr_level *level,
                              const gr_piece *setting, gr_walk *walk);

#endif
