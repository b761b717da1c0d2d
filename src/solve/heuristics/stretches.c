#include "solve/heuristics/stretches.h"

#include <string.h>

void gr_stretches_release(gr_stretches *set) {
    gridray_free(set->mirrors.items);
    gridray_free(set->targets.items);
    gridray_free(set->partner.items);
    gridray_free(set->flags.items);
    gridray_free(set->excess);
    gridray_free(set->through);
    gridray_free(set->steps);
    gridray_free(set->step_at);
}

/* Where a walk along a stretch stands, and the way in which it leaves. */
typedef struct stretch_walk {
    uint32_t site;
    unsigned direction;
} stretch_walk;

/* False at the stretch's end, where the site is a turnable mirror or else GR_NO_INDEX. */
static bool walk_stretch(const gr_level *level, stretch_walk *walk) {
    walk->site = level->sites.items[walk->site].next[walk->direction];
    if (walk->site == GR_NO_INDEX || level->sites.items[walk->site].piece.turnable)
        return false;
    unsigned out = gr_optics_of(level, level->sites.items[walk->site].piece)->out[walk->direction];
    if (out)
        walk->direction = gr_lowest_bit(out);
    else
        walk->site = GR_NO_INDEX;
    return out != 0;
}

static stretch_walk walk_from_port(uint32_t port) {
    return (stretch_walk){port / GR_DIRECTIONS, port % GR_DIRECTIONS};
}

static uint32_t port_reached(stretch_walk walk) {
    return walk.site == GR_NO_INDEX ? GR_NO_INDEX
                                    : walk.site * GR_DIRECTIONS + gr_opposite(walk.direction);
}

/* A stretch with a mine is locked in the dark. */
static bool add_stretch(gridray_context *context, gr_stretches *set, uint32_t port) {
    uint8_t flags = port == set->source ? GR_STRETCH_LIT | GR_STRETCH_LOCKED : 0;
    stretch_walk walk = walk_from_port(port);
    while (walk_stretch(set->level, &walk)) {
        unsigned kind = set->level->sites.items[walk.site].piece.kind;
        if (kind == GR_MINE)
            flags |= GR_STRETCH_LOCKED;
        if (kind == GR_TARGET) {
            flags |= GR_STRETCH_HAS_TARGET;
            set->through[walk.site][gr_is_horizontal(walk.direction)] = port;
        }
    }
    uint32_t other = port == set->source ? port : port_reached(walk);
    if (other == GR_NO_INDEX) {
        other = (uint32_t)set->partner.count;
        if (!GR_PUSH(context, set->partner, port) || !GR_PUSH(context, set->flags, flags))
            return false;
    }
    set->partner.items[port] = other;
    set->partner.items[other] = port;
    set->flags.items[port] = set->flags.items[other] = flags;
    return true;
}

static bool list_mirrors_and_targets(gridray_context *context, gr_stretches *set) {
    for (uint32_t site = 0; site < set->outside; site++) {
        gr_piece piece = set->level->sites.items[site].piece;
        if ((piece.turnable && !GR_PUSH(context, set->mirrors, site)) ||
            (piece.kind == GR_TARGET && !GR_PUSH(context, set->targets, site)))
            return false;
        if (piece.kind == GR_EMITTER) {
            stretch_walk walk = {site, piece.facing};
            while (walk_stretch(set->level, &walk)) {
            }
            set->source = port_reached(walk);
        }
    }
    return true;
}

bool gr_stretches_init(gr_budget *budget, gr_stretches *set) {
    gridray_context *context = budget->context;
    size_t sites = set->level->sites.count;
    size_t ports = sites * GR_DIRECTIONS;
    set->outside = (uint32_t)sites;
    set->excess = gr_zalloc(context, sites + 1, sizeof *set->excess);
    set->through = gr_alloc(context, sites, sizeof *set->through);
    set->steps = gr_alloc(context, sites + 2, 2 * sizeof *set->steps);
    set->step_at = gr_zalloc(context, sites + 1, sizeof *set->step_at);
    if (!set->excess || !set->through || !set->steps || !set->step_at ||
        !GR_RESIZE(context, set->partner, ports) || !GR_RESIZE(context, set->flags, ports) ||
        !list_mirrors_and_targets(context, set))
        return false;
    memset(set->through, 0xff, sites * sizeof *set->through);
    memset(set->partner.items, 0xff, ports * sizeof *set->partner.items);
    memset(set->flags.items, 0, ports);
    for (uint32_t port = 0; port < ports; port++)
        if (set->level->sites.items[port / GR_DIRECTIONS].piece.turnable &&
            set->partner.items[port] == GR_NO_INDEX &&
            !(gr_spend(budget, 1) && add_stretch(context, set, port)))
            return false;
    set->excess[set->outside] = -1;
    if (set->source != GR_NO_INDEX)
        set->excess[gr_node_of(set, set->source)] =
            gr_is_horizontal(set->source % GR_DIRECTIONS) ? 1 : -1;
    return true;
}

static void toggle_port(gr_stretches *set, uint32_t port) {
    int8_t *excess = &set->excess[gr_node_of(set, port)];
    *excess = (int8_t)(*excess + (gr_toggle_raises(set, port) ? 1 : -1));
    set->flags.items[port] ^= GR_STRETCH_LIT;
}

void gr_toggle_stretch(gr_stretches *set, uint32_t port) {
    GR_ASSERT(!(set->flags.items[port] & GR_STRETCH_LOCKED));
    toggle_port(set, port);
    toggle_port(set, set->partner.items[port]);
}

bool gr_stretch_is_needed(const gr_stretches *set, uint32_t port) {
    if (!gr_stretch_is_lit(set, port) || !(set->flags.items[port] & GR_STRETCH_HAS_TARGET))
        return false;
    /* Of a stretch's two ports, the lower is at a mirror. */
    stretch_walk walk = walk_from_port(GR_MIN(port, set->partner.items[port]));
    while (walk_stretch(set->level, &walk)) {
        const uint32_t *through = set->through[walk.site];
        if (set->level->sites.items[walk.site].piece.kind == GR_TARGET &&
            (through[0] == through[1] ||
             !gr_stretch_is_lit(set, through[!gr_is_horizontal(walk.direction)])))
            return true;
    }
    return false;
}
