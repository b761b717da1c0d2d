#include "generate/g1/lines.h"

#include <string.h>

/* Adds a target to every site of one of its lines, which portals may close into a ring. */
static void spread_target(gr_lines_bound *bound, const gr_level *level, uint32_t origin,
                          bool horizontal) {
    const gr_site *sites = level->sites.items;
    bound->on_line[origin][horizontal] |= bound->own[origin];
    for (unsigned direction = horizontal; direction < GR_DIRECTIONS; direction += 2)
        for (uint32_t site = sites[origin].next[direction];
             site != GR_NO_INDEX && site != origin && !gr_absorbs(level, sites[site].piece);
             site = sites[site].next[direction])
            bound->on_line[site][horizontal] |= bound->own[origin];
}

/* The targets on the lines along which a site can send a beam that was not on them before. */
static uint64_t targets_in_view(const gr_lines_bound *bound, const gr_level *level, size_t index) {
    const gr_site *site = &level->sites.items[index];
    const gr_optics *optics = gr_optics_of(level, site->piece);
    if (gr_optics_are_clear(optics))
        return 0;
    uint64_t opened = bound->on_line[index][0] | bound->on_line[index][1];
    for (unsigned direction = 0; optics->emits && direction < GR_DIRECTIONS; direction++)
        if (site->next[direction] != GR_NO_INDEX &&
            (site->piece.turnable || ((optics->emits >> direction) & 1)))
            opened |= bound->on_line[site->next[direction]][gr_is_horizontal(direction)];
    return opened;
}

bool gr_lines_init(gr_budget *budget, gr_lines_bound *bound, const gr_level *level) {
    size_t sites = level->sites.count;
    *bound = (gr_lines_bound){0};
    bound->on_line = gr_zalloc(budget->context, sites, sizeof *bound->on_line);
    bound->own = gr_zalloc(budget->context, sites, sizeof *bound->own);
    if (!bound->on_line || !bound->own)
        return false;
    for (uint32_t site = 0; site < sites; site++) {
        gr_piece piece = level->sites.items[site].piece;
        if (!gr_must_be_lit(level, piece) || bound->targets == GR_LINES_TARGETS ||
            gr_absorbs(level, piece))
            continue;
        bound->own[site] = UINT64_C(1) << bound->targets++;
        bound->off_open_lines |= bound->own[site];
        spread_target(bound, level, site, false);
        spread_target(bound, level, site, true);
    }
    for (size_t site = 0; site < sites; site++) {
        if (!gr_spend(budget, 1))
            return false;
        if (bound->own[site])
            memcpy(bound->beside[gr_lowest_bit(bound->own[site])], bound->on_line[site],
                   sizeof bound->beside[0]);
        bound->off_open_lines &= ~targets_in_view(bound, level, site);
    }
    return true;
}

void gr_lines_release(gr_lines_bound *bound) {
    gridray_free(bound->on_line);
    gridray_free(bound->own);
}

/* A matching of rows to columns, in which a target is an edge. */
typedef struct row_matching {
    const gr_lines_bound *bound;
    uint64_t targets;
    uint64_t matched;        /* the edges in it */
    uint64_t in_used_column; /* the targets whose column has one */
    uint64_t untried;
} row_matching;

/* Looks for an augmenting path from a row. It is at most GR_LINES_TARGETS calls deep. */
static bool augment_row(row_matching *matching, uint64_t row) {
    const gr_lines_bound *bound = matching->bound;
    uint64_t direct = row & matching->targets & ~matching->in_used_column;
    if (direct) {
        matching->matched |= direct & -direct;
        matching->in_used_column |= bound->beside[gr_lowest_bit(direct)][false];
        return true;
    }
    for (uint64_t edges; (edges = row & matching->untried);) {
        uint64_t column = bound->beside[gr_lowest_bit(edges)][false];
        uint64_t rival = column & matching->matched;
        matching->untried &= ~column;
        if (augment_row(matching, bound->beside[gr_lowest_bit(rival)][true])) {
            matching->matched ^= rival | (edges & -edges);
            return true;
        }
    }
    return false;
}

bool gr_lines_can_cover(const gr_lines_bound *bound, uint64_t targets, uint64_t lines) {
    row_matching matching = {bound, targets, 0, 0, 0};
    unsigned size = 0;
    while (targets && size <= lines) {
        uint64_t row = bound->beside[gr_lowest_bit(targets)][true];
        targets &= ~row;
        matching.untried = matching.targets;
        size += augment_row(&matching, row);
    }
    return size <= lines;
}
