#include "solve/search/cover.h"

#include <string.h>

/* Adds a target to every site of one of its lines, which portals may close into a ring. */
static void mark_line(gr_cover *cover, const gr_level *level, uint32_t origin, bool horizontal) {
    const gr_site *sites = level->sites.items;
    cover->on_line[origin][horizontal] |= cover->own[origin];
    for (unsigned direction = horizontal; direction < GR_DIRECTIONS; direction += 2)
        for (uint32_t site = sites[origin].next[direction];
             site != GR_NO_INDEX && site != origin && !gr_absorbs(level, sites[site].piece);
             site = sites[site].next[direction])
            cover->on_line[site][horizontal] |= cover->own[origin];
}

/* The targets on the lines along which a site can send a beam that was not on them before. */
static uint64_t targets_opened(const gr_cover *cover, const gr_level *level, size_t index) {
    const gr_site *site = &level->sites.items[index];
    const gr_optics *optics = gr_optics_of(level, site->piece);
    if (gr_optics_are_clear(optics))
        return 0;
    uint64_t opened = cover->on_line[index][0] | cover->on_line[index][1];
    for (unsigned direction = 0; optics->emits && direction < GR_DIRECTIONS; direction++)
        if (site->next[direction] != GR_NO_INDEX &&
            (site->piece.turnable || ((optics->emits >> direction) & 1)))
            opened |= cover->on_line[site->next[direction]][gr_is_horizontal(direction)];
    return opened;
}

bool gr_cover_init(gridray_context *context, gr_cover *cover, const gr_level *level) {
    size_t sites = level->sites.count;
    *cover = (gr_cover){0};
    cover->on_line = gr_zalloc(context, sites, sizeof *cover->on_line);
    cover->own = gr_zalloc(context, sites, sizeof *cover->own);
    if (!cover->on_line || !cover->own)
        return false;
    for (uint32_t site = 0; site < sites; site++) {
        gr_piece piece = level->sites.items[site].piece;
        if (!gr_must_be_lit(level, piece) || cover->targets == GR_COVER_TARGETS ||
            gr_absorbs(level, piece))
            continue;
        cover->own[site] = UINT64_C(1) << cover->targets++;
        cover->off_open_lines |= cover->own[site];
        mark_line(cover, level, site, false);
        mark_line(cover, level, site, true);
    }
    for (size_t site = 0; site < sites; site++) {
        if (cover->own[site])
            memcpy(cover->beside[gr_lowest_bit(cover->own[site])], cover->on_line[site],
                   sizeof cover->beside[0]);
        cover->off_open_lines &= ~targets_opened(cover, level, site);
    }
    return true;
}

void gr_cover_release(gr_cover *cover) {
    gridray_free(cover->on_line);
    gridray_free(cover->own);
}

/* A matching of rows to columns, in which a target is an edge. */
typedef struct line_matching {
    const gr_cover *cover;
    uint64_t targets;
    uint64_t matched;        /* the edges in it */
    uint64_t in_used_column; /* the targets whose column has one */
    uint64_t untried;
} line_matching;

/* Looks for an augmenting path from a row. It is at most GR_COVER_TARGETS calls deep. */
static bool match_row(line_matching *matching, uint64_t row) {
    const gr_cover *cover = matching->cover;
    uint64_t direct = row & matching->targets & ~matching->in_used_column;
    if (direct) {
        matching->matched |= direct & -direct;
        matching->in_used_column |= cover->beside[gr_lowest_bit(direct)][false];
        return true;
    }
    for (uint64_t edges; (edges = row & matching->untried);) {
        uint64_t column = cover->beside[gr_lowest_bit(edges)][false];
        uint64_t rival = column & matching->matched;
        matching->untried &= ~column;
        if (match_row(matching, cover->beside[gr_lowest_bit(rival)][true])) {
            matching->matched ^= rival | (edges & -edges);
            return true;
        }
    }
    return false;
}

unsigned gr_lines_needed(const gr_cover *cover, uint64_t targets, unsigned enough) {
    line_matching matching = {cover, targets, 0, 0, 0};
    unsigned size = 0;
    while (targets && size <= enough) {
        uint64_t row = cover->beside[gr_lowest_bit(targets)][true];
        targets &= ~row;
        matching.untried = matching.targets;
        size += match_row(&matching, row);
    }
    return size;
}
