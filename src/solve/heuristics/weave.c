#include "solve/heuristics/weave.h"

#include <string.h>

void gr_weave_release(gr_weave *weave) {
    gridray_free(weave->mirrors.items);
    gridray_free(weave->targets.items);
    gridray_free(weave->partner.items);
    gridray_free(weave->flags.items);
    gridray_free(weave->excess);
    gridray_free(weave->through);
    gridray_free(weave->steps);
    gridray_free(weave->step_at);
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
static bool add_stretch(gridray_context *context, gr_weave *weave, uint32_t port) {
    uint8_t flags = port == weave->source ? GR_STRETCH_LIT | GR_STRETCH_LOCKED : 0;
    stretch_walk walk = walk_from_port(port);
    while (walk_stretch(weave->level, &walk)) {
        unsigned kind = weave->level->sites.items[walk.site].piece.kind;
        if (kind == GR_MINE)
            flags |= GR_STRETCH_LOCKED;
        if (kind == GR_TARGET) {
            flags |= GR_STRETCH_HAS_TARGET;
            weave->through[walk.site][gr_is_horizontal(walk.direction)] = port;
        }
    }
    uint32_t other = port == weave->source ? port : port_reached(walk);
    if (other == GR_NO_INDEX) {
        other = (uint32_t)weave->partner.count;
        if (!GR_PUSH(context, weave->partner, port) || !GR_PUSH(context, weave->flags, flags))
            return false;
    }
    weave->partner.items[port] = other;
    weave->partner.items[other] = port;
    weave->flags.items[port] = weave->flags.items[other] = flags;
    return true;
}

static bool list_weave_sites(gridray_context *context, gr_weave *weave) {
    for (uint32_t site = 0; site < weave->outside; site++) {
        gr_piece piece = weave->level->sites.items[site].piece;
        if ((piece.turnable && !GR_PUSH(context, weave->mirrors, site)) ||
            (piece.kind == GR_TARGET && !GR_PUSH(context, weave->targets, site)))
            return false;
        if (piece.kind == GR_EMITTER) {
            stretch_walk walk = {site, piece.facing};
            while (walk_stretch(weave->level, &walk)) {
            }
            weave->source = port_reached(walk);
        }
    }
    return true;
}

bool gr_weave_init(gridray_context *context, gr_weave *weave) {
    size_t sites = weave->level->sites.count;
    size_t ports = sites * GR_DIRECTIONS;
    weave->outside = (uint32_t)sites;
    weave->excess = gr_zalloc(context, sites + 1, sizeof *weave->excess);
    weave->through = gr_alloc(context, sites, sizeof *weave->through);
    weave->steps = gr_alloc(context, sites + 2, 2 * sizeof *weave->steps);
    weave->step_at = gr_zalloc(context, sites + 1, sizeof *weave->step_at);
    if (!weave->excess || !weave->through || !weave->steps || !weave->step_at ||
        !GR_RESIZE(context, weave->partner, ports) || !GR_RESIZE(context, weave->flags, ports) ||
        !list_weave_sites(context, weave))
        return false;
    memset(weave->through, 0xff, sites * sizeof *weave->through);
    memset(weave->partner.items, 0xff, ports * sizeof *weave->partner.items);
    memset(weave->flags.items, 0, ports);
    for (uint32_t port = 0; port < ports; port++)
        if (weave->level->sites.items[port / GR_DIRECTIONS].piece.turnable &&
            weave->partner.items[port] == GR_NO_INDEX && !add_stretch(context, weave, port))
            return false;
    weave->excess[weave->outside] = -1;
    if (weave->source != GR_NO_INDEX)
        weave->excess[gr_node_of(weave, weave->source)] =
            gr_is_horizontal(weave->source % GR_DIRECTIONS) ? 1 : -1;
    return true;
}

static void toggle_port(gr_weave *weave, uint32_t port) {
    int8_t *excess = &weave->excess[gr_node_of(weave, port)];
    *excess = (int8_t)(*excess + (gr_toggle_raises(weave, port) ? 1 : -1));
    weave->flags.items[port] ^= GR_STRETCH_LIT;
}

void gr_toggle_stretch(gr_weave *weave, uint32_t port) {
    toggle_port(weave, port);
    toggle_port(weave, weave->partner.items[port]);
}

bool gr_stretch_is_needed(const gr_weave *weave, uint32_t port) {
    if (!gr_stretch_is_lit(weave, port) || !(weave->flags.items[port] & GR_STRETCH_HAS_TARGET))
        return false;
    /* Of a stretch's two ports, the lower is at a mirror. */
    stretch_walk walk = walk_from_port(GR_MIN(port, weave->partner.items[port]));
    while (walk_stretch(weave->level, &walk)) {
        const uint32_t *through = weave->through[walk.site];
        if (weave->level->sites.items[walk.site].piece.kind == GR_TARGET &&
            (through[0] == through[1] ||
             !gr_stretch_is_lit(weave, through[!gr_is_horizontal(walk.direction)])))
            return true;
    }
    return false;
}
