/* Traces one setting of a level. No solution is returned before it has passed through here. */
#include "solve/level.h"

#include <string.h>

void gr_walk_release(gr_walk *walk) {
    gridray_free(walk->arrivals.items);
    gridray_free(walk->beams.items);
}

static bool send_beams(gridray_context *context, const gr_level *level, gr_walk *walk,
                       uint32_t site, unsigned directions, bool *leaked) {
    for (; directions; directions &= directions - 1) {
        unsigned direction = gr_lowest_bit(directions);
        uint32_t next = level->sites.items[site].next[direction];
        if (next == GR_NO_INDEX) {
            *leaked = true;
        } else if (!((walk->arrivals.items[next] >> direction) & 1)) {
            walk->arrivals.items[next] |= (uint8_t)(1U << direction);
            if (!GR_PUSH(context, walk->beams, next * GR_DIRECTIONS + direction))
                return false;
        }
    }
    return true;
}

static bool rules_hold(const gr_level *level, const gr_piece *setting, const uint8_t *arrivals,
                       bool leaked) {
    const gr_rules *rules = &level->rules;
    int64_t lit = 0;
    for (size_t i = 0; i < level->sites.count; i++) {
        const gr_optics *optics = gr_optics_of(level, setting[i]);
        bool is_lit = optics->lights & arrivals[i];
        lit += is_lit;
        leaked = leaked || (optics->leaks & arrivals[i]);
        if (optics->lights && !is_lit && (setting[i].marked || rules->targets == GR_EVERY_TARGET))
            return false;
        if (arrivals[i]
                ? setting[i].kind == GR_MINE
                : rules->all_used && gr_palette_kind(level->palette, setting[i].kind)->must_touch)
            return false;
    }
    return !(leaked && rules->no_leaks) && (!gr_counts_targets(level) || rules->targets == lit);
}

gridray_outcome gr_level_walk(gridray_context *context, const gr_level *level,
                              const gr_piece *setting, gr_walk *walk) {
    if (!GR_RESIZE(context, walk->arrivals, level->sites.count + 1))
        return GRIDRAY_FAILED;
    memset(walk->arrivals.items, 0, walk->arrivals.count);
    walk->beams.count = 0;
    bool leaked = false;
    for (uint32_t site = 0; site < level->sites.count; site++)
        if (!send_beams(context, level, walk, site, gr_optics_of(level, setting[site])->emits,
                        &leaked))
            return GRIDRAY_FAILED;
    for (size_t i = 0; i < walk->beams.count; i++) {
        uint32_t beam = walk->beams.items[i];
        uint32_t site = beam / GR_DIRECTIONS;
        if (!send_beams(context, level, walk, site,
                        gr_optics_of(level, setting[site])->out[beam % GR_DIRECTIONS], &leaked))
            return GRIDRAY_FAILED;
    }
    return rules_hold(level, setting, walk->arrivals.items, leaked) ? GRIDRAY_YES : GRIDRAY_NO;
}
