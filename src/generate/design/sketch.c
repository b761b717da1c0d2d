/* A sketch's memory, and what can be told from its solution alone. */
#include "generate/design/sketch.h"

#include <string.h>

bool gr_sketch_open(gr_sketch *s, const gridray_recipe *recipe) {
    gridray_context *context = s->budget->context;
    if (!gr_write_brief(context, recipe, &s->brief))
        return false;
    const gridray_board *frame = s->brief.frame;
    s->width = frame->width;
    s->height = frame->height;
    s->cells = (uint32_t)(s->width * s->height);
    gr_level_begin(&s->level, &frame->palette, &frame->rules, s->width, s->height);
    /* No list can grow past this, so nothing fails while a solution is planted. */
    size_t beams = GR_DIRECTIONS * ((size_t)s->cells + 1);
    return (s->solution = gr_alloc(context, s->cells, sizeof *s->solution)) &&
           (s->roles = gr_alloc(context, s->cells, 1)) &&
           (s->arrivals = gr_alloc(context, s->cells, 1)) &&
           (s->solver = gridray_solver_new(context)) &&
           (s->board = gr_board_copy(context, frame)) && GR_RESERVE(context, s->beams, 3 * beams) &&
           GR_RESERVE(context, s->last_legs, 3 * beams) &&
           GR_RESERVE(context, s->planted, s->cells) && GR_RESERVE(context, s->ends, s->cells) &&
           GR_RESERVE(context, s->waypoints, s->cells) && GR_RESERVE(context, s->spots, s->cells);
}

void gr_sketch_release(gr_sketch *s) {
    gridray_board_free(s->brief.frame);
    gridray_board_free(s->board);
    gridray_solver_free(s->solver);
    gridray_free(s->solution);
    gridray_free(s->roles);
    gridray_free(s->arrivals);
    gridray_free(s->planted.items);
    gridray_free(s->waypoints.items);
    gridray_free(s->ends.items);
    gridray_free(s->beams.items);
    gridray_free(s->last_legs.items);
    gridray_free(s->spots.items);
    gr_level_release(&s->level);
}

void gr_sketch_clear(gr_sketch *s) {
    const gridray_board *frame = s->brief.frame;
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        s->solution[cell] = frame->palette.cells[frame->codes[cell]].piece;
        s->roles[cell] = gr_is_vacancy(s->solution[cell]) ? GR_ROLE_FREE : GR_ROLE_GIVEN;
    }
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        const gr_portal *portal = &frame->portals[digit];
        for (unsigned end = 0; end < 2; end++)
            s->twins[digit][end] =
                portal->count ? (uint32_t)(portal->ends[end].y * s->width + portal->ends[end].x)
                              : GR_NO_INDEX;
    }
    memset(s->arrivals, 0, s->cells);
    s->planted.count = s->waypoints.count = s->ends.count = s->beams.count = s->last_legs.count = 0;
}

/* Returns how many of the beams leave the board. */
static uint32_t send_from_cell(gr_sketch *s, uint32_t cell, unsigned directions) {
    uint32_t leaks = 0;
    for (; directions; directions &= directions - 1) {
        unsigned direction = gr_lowest_bit(directions);
        uint32_t next = gr_next_cell(s, cell, direction);
        leaks += next == GR_NO_INDEX;
        if (next != GR_NO_INDEX && !(s->arrivals[next] >> direction & 1)) {
            s->arrivals[next] |= (uint8_t)(1U << direction);
            s->beams.items[s->beams.count++] = next * GR_DIRECTIONS + direction;
        }
    }
    return leaks;
}

gr_tally gr_sketch_trace(gr_sketch *s) {
    uint32_t leaks = 0;
    memset(s->arrivals, 0, s->cells);
    s->beams.count = 0;
    for (uint32_t cell = 0; cell < s->cells; cell++)
        if (s->roles[cell] != GR_ROLE_FREE)
            leaks += send_from_cell(s, cell, gr_optics_at(s, cell)->emits);
    for (size_t i = 0; i < s->beams.count; i++) {
        uint32_t cell = s->beams.items[i] / GR_DIRECTIONS;
        leaks +=
            send_from_cell(s, cell, gr_optics_at(s, cell)->out[s->beams.items[i] % GR_DIRECTIONS]);
    }
    gr_tally tally = {0, 0};
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        gr_piece piece = s->solution[cell];
        if (s->roles[cell] == GR_ROLE_FREE)
            continue;
        bool lit = gr_optics_at(s, cell)->lights & s->arrivals[cell];
        tally.lit += lit;
        leaks += (gr_optics_at(s, cell)->leaks & s->arrivals[cell]) != 0;
        tally.breaches += !lit && gr_must_be_lit(&s->level, piece);
        tally.breaches +=
            s->arrivals[cell] ? piece.kind == GR_MINE : gr_must_be_touched(&s->level, piece);
    }
    tally.breaches += s->level.rules.no_leaks ? leaks : 0;
    s->budget->work += s->beams.count + s->cells / 4;
    return tally;
}

/* ---- Pieces that matter ---- */

static bool wins_with(gr_sketch *s, uint32_t cell, uint32_t twin, gr_piece instead) {
    gr_piece piece = s->solution[cell];
    s->solution[cell] = s->solution[twin] = instead;
    gr_tally tally = gr_sketch_trace(s);
    s->solution[cell] = s->solution[twin] = piece;
    return !tally.breaches &&
           (!gr_counts_targets(&s->level) || tally.lit == s->level.rules.targets);
}

/* Unlike a target or a wall, which a solution can always do without. */
static bool bends_beams(const gr_optics *optics) {
    for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++)
        if (optics->out[direction] & ~(1U << direction))
            return true;
    return false;
}

static bool piece_matters(gr_sketch *s, uint32_t cell) {
    static const gr_piece nothing = {.kind = GR_EMPTY};
    gr_piece piece = s->solution[cell];
    const gr_kind *kind = gr_palette_kind(s->level.palette, piece.kind);
    if (piece.portal)
        return !wins_with(s, s->twins[piece.portal][0], s->twins[piece.portal][1], nothing);
    if (kind->optics.emits)
        return !wins_with(s, cell, cell, (gr_piece){.kind = GR_WALL});
    if (gr_kind_splits(kind))
        return !wins_with(s, cell, cell, nothing) &&
               !wins_with(s, cell, cell, (gr_piece){.kind = GR_MIRROR, .facing = 0}) &&
               !wins_with(s, cell, cell, (gr_piece){.kind = GR_MIRROR, .facing = 1});
    /* A piece that the player moves matters as a choice, and a template's are its author's. */
    bool is_own_bend = piece.kind >= GR_BUILTIN_KINDS && !s->lenient && bends_beams(&kind->optics);
    bool is_scenery = s->roles[cell] == GR_ROLE_PLANTED && !piece.turnable &&
                      (piece.kind == s->brief.filler.piece.kind || is_own_bend);
    return !is_scenery || !wins_with(s, cell, cell, nothing);
}

bool gr_every_piece_matters(gr_sketch *s) {
    bool matter = true;
    for (uint32_t cell = 0; matter && cell < s->cells; cell++)
        if (s->roles[cell] == GR_ROLE_PLANTED || (s->roles[cell] != GR_ROLE_FREE && !s->lenient))
            matter = piece_matters(s, cell);
    gr_sketch_trace(s);
    return matter;
}

/* ---- Use of the board ---- */

typedef struct extent_of_cells {
    gridray_point least, most;
    unsigned quarters; /* of the board, a bit each */
} extent_of_cells;

static void extend_to(extent_of_cells *extent, const gr_sketch *s, gridray_point at) {
    extent->least = (gridray_point){GR_MIN(extent->least.x, at.x), GR_MIN(extent->least.y, at.y)};
    extent->most = (gridray_point){GR_MAX(extent->most.x, at.x), GR_MAX(extent->most.y, at.y)};
    extent->quarters |= 1U << ((2 * at.x >= s->width) + 2 * (2 * at.y >= s->height));
}

static uint32_t lack_of_span(int32_t room, int32_t span) {
    return (uint32_t)GR_MAX(room - room / 4 - span, 0);
}

uint32_t gr_lack_of_spread(const gr_sketch *s) {
    enum { SIDE_WITH_QUARTERS = 7 };
    extent_of_cells used = {{s->width, s->height}, {-1, -1}, 0};
    extent_of_cells room = used;
    for (gridray_point at = {0, 0}; !s->lenient && at.y < s->height; at.y++) {
        for (at.x = 0; at.x < s->width; at.x++) {
            uint32_t cell = (uint32_t)(at.y * s->width + at.x);
            if (s->roles[cell] != GR_ROLE_GIVEN)
                extend_to(&room, s, at);
            if (s->roles[cell] != GR_ROLE_FREE &&
                (gr_optics_at(s, cell)->emits ||
                 (s->arrivals[cell] && s->solution[cell].kind != GR_WALL)))
                extend_to(&used, s, at);
        }
    }
    if (!room.quarters)
        return 0;
    bool is_large = GR_MIN(s->width, s->height) >= SIDE_WITH_QUARTERS;
    return lack_of_span(room.most.x - room.least.x + 1, used.most.x - used.least.x + 1) +
           lack_of_span(room.most.y - room.least.y + 1, used.most.y - used.least.y + 1) +
           (is_large ? gr_count_bits(room.quarters & ~used.quarters) : 0);
}
