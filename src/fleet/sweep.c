#include "fleet/sweep.h"

#ifdef GR_X86_64
#include <emmintrin.h>
#endif

enum { UNSWEPT = INT16_MAX - GR_HIGHEST_TOLL, HALF_LANES = GR_SWEEP_LANES / 2 };

enum { ARC_BACK = 2, ARC_ON = 3 };

uint32_t gr_z_order(gridray_point at) {
    uint32_t key = 0;
    for (unsigned bit = 0; bit < 16; bit++)
        key |= ((uint32_t)at.x >> bit & 1) << 2 * bit | ((uint32_t)at.y >> bit & 1)
                                                            << (2 * bit + 1);
    return key;
}

static bool continues_strip(const gr_roadmap *roadmap, uint32_t vertex) {
    return vertex > 0 && gr_has_arc(roadmap, vertex, vertex - 1);
}

bool gr_can_sweep(const gr_roadmap *roadmap) {
    if (!roadmap->two_way || roadmap->depth >= UNSWEPT / 2)
        return false;
    for (uint32_t vertex = 0; vertex < roadmap->count; vertex++) {
        uint32_t beside = 0;
        GR_EACH_ARC(end, &roadmap->out, vertex)
        beside += *end + 1 != vertex && *end != vertex + 1;
        if (beside > 2)
            return false;
    }
    return true;
}

static bool join_strips(gridray_context *context, gr_sweep *sweep) {
    for (uint32_t strip = 0; strip < sweep->strips; strip++) {
        for (uint32_t v = sweep->strip_starts[strip]; v < sweep->strip_starts[strip + 1]; v++)
            for (size_t side = 0; side < 2 && sweep->beside[v][side] < sweep->vertices; side++) {
                uint32_t other = sweep->strip_of[sweep->beside[v][side]];
                /* `stale` marks the strips that are listed already. */
                if (!sweep->stale[other] && !GR_PUSH(context, sweep->touching.ends, other))
                    return false;
                sweep->stale[other] = true;
            }
        sweep->touching.first[strip + 1] = (uint32_t)sweep->touching.ends.count;
        GR_EACH_ARC(other, &sweep->touching, strip)
        sweep->stale[*other] = false;
    }
    return true;
}

bool gr_sweep_init(gridray_context *context, gr_sweep *sweep, const gr_roadmap *roadmap) {
    size_t room = (size_t)roadmap->count + 2;
    *sweep = (gr_sweep){.vertices = roadmap->count};
    if (!(sweep->beside = gr_alloc(context, room, sizeof *sweep->beside)) ||
        !(sweep->arcs = gr_zalloc(context, room, sizeof *sweep->arcs)) ||
        !(sweep->strip_of = gr_alloc(context, room, sizeof *sweep->strip_of)) ||
        !(sweep->strip_starts = gr_alloc(context, room, sizeof *sweep->strip_starts)) ||
        !(sweep->touching.first = gr_zalloc(context, room, sizeof *sweep->touching.first)) ||
        !(sweep->stale = gr_zalloc(context, room, sizeof *sweep->stale)) ||
        !(sweep->memory = gr_alloc(context, room, sizeof *sweep->lanes)) ||
        !GR_RESERVE(context, sweep->touching.ends, 1))
        return false;
    sweep->lanes =
        (void *)((char *)sweep->memory + -(uintptr_t)sweep->memory % sizeof *sweep->lanes);
    for (uint32_t vertex = 0; vertex < roadmap->count; vertex++) {
        if (!continues_strip(roadmap, vertex))
            sweep->strip_starts[sweep->strips++] = vertex;
        sweep->strip_of[vertex] = sweep->strips - 1;
        uint32_t *beside = sweep->beside[vertex];
        beside[0] = beside[1] = roadmap->count;
        uint8_t arc = 0;
        size_t sides = 0;
        GR_EACH_ARC(end, &roadmap->out, vertex) {
            size_t side = *end + 1 == vertex ? ARC_BACK : *end == vertex + 1 ? ARC_ON : sides++;
            sweep->arcs[vertex][side] = arc++;
            if (side < ARC_BACK)
                beside[side] = *end;
        }
    }
    sweep->strip_starts[sweep->strips] = roadmap->count;
    return join_strips(context, sweep);
}

void gr_sweep_release(gr_sweep *sweep) {
    gridray_free(sweep->beside);
    gridray_free(sweep->arcs);
    gridray_free(sweep->strip_of);
    gridray_free(sweep->strip_starts);
    gridray_free(sweep->touching.first);
    gridray_free(sweep->touching.ends.items);
    gridray_free(sweep->stale);
    gridray_free(sweep->memory);
}

static inline gr_half_lanes lesser_half(gr_half_lanes a, gr_half_lanes b) {
#ifdef GR_X86_64
    return (gr_half_lanes)_mm_min_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

static inline gr_lanes lesser_lanes(gr_lanes a, gr_lanes b) {
    return (gr_lanes){lesser_half(a.low, b.low), lesser_half(a.high, b.high)};
}

/* The distances of a vertex by way of its neighbour on that side. */
GR_INLINE gr_lanes by_way_of(gr_lanes neighbour, const gr_sweep *sweep, size_t vertex, size_t side,
                             bool tolled) {
    int16_t toll = (int16_t)(tolled ? sweep->tolls[vertex].of[sweep->arcs[vertex][side]] : 1);
    return (gr_lanes){neighbour.low + toll, neighbour.high + toll};
}

/* False if the strip had nothing to learn from those beside it. */
GR_INLINE bool relax_strip(gr_sweep s, uint32_t first, uint32_t end, bool seeded, bool tolled) {
    gr_lanes carried = s.lanes[s.vertices];
    gr_half_lanes changed = {0};
    for (size_t v = first; v < end; v++) {
        gr_lanes own = s.lanes[v];
        gr_lanes across = lesser_lanes(by_way_of(s.lanes[s.beside[v][0]], &s, v, 0, tolled),
                                       by_way_of(s.lanes[s.beside[v][1]], &s, v, 1, tolled));
        s.lanes[v] = carried =
            lesser_lanes(by_way_of(carried, &s, v, ARC_BACK, tolled), lesser_lanes(across, own));
        changed |= (carried.low ^ own.low) | (carried.high ^ own.high);
    }
    uint64_t words[2];
    memcpy(words, &changed, sizeof words);
    if (!(words[0] | words[1]) && !seeded)
        return false;
    for (size_t v = end - 1; v-- > first;)
        s.lanes[v] = carried = lesser_lanes(by_way_of(carried, &s, v, ARC_ON, tolled), s.lanes[v]);
    return true;
}

/* Returns how many vertices it looked at. */
static uint32_t visit_strip(gr_sweep *sweep, uint32_t strip, bool seeded) {
    uint32_t first = sweep->strip_starts[strip];
    uint32_t end = sweep->strip_starts[strip + 1];
    sweep->stale[strip] = false;
    if (sweep->tolls ? relax_strip(*sweep, first, end, seeded, true)
                     : relax_strip(*sweep, first, end, seeded, false))
        GR_EACH_ARC(other, &sweep->touching, strip)
    sweep->stale[*other] = true;
    return end - first;
}

bool gr_sweep_block(gr_budget *budget, gr_sweep *sweep, gr_table_slot *slots, size_t count) {
    gr_lanes *lanes = sweep->lanes;
    size_t vertices = sweep->vertices;
    gr_half_lanes unswept = (gr_half_lanes){0} + UNSWEPT;
    for (size_t vertex = 0; vertex <= vertices; vertex++)
        lanes[vertex] = (gr_lanes){unswept, unswept};
    for (size_t i = 0; i < count; i++) {
        gr_lanes *goal = &lanes[slots[i].goal];
        (*(i < HALF_LANES ? &goal->low : &goal->high))[i % HALF_LANES] = 0;
        visit_strip(sweep, sweep->strip_of[slots[i].goal], true);
    }
    for (uint64_t work = 1, pass = 0; work; pass++) {
        work = 0;
        for (uint32_t i = 0; i < sweep->strips; i++) {
            uint32_t strip = pass % 2 ? sweep->strips - 1 - i : i;
            if (sweep->stale[strip])
                work += visit_strip(sweep, strip, false);
        }
        if (!gr_spend(budget, work / GR_SWEEP_LANES + 1))
            return false;
    }
    uint8_t *restrict bytes = slots->table.bytes;
    const int16_t *restrict all = (const void *)lanes;
    for (size_t i = 0; i < vertices * GR_SWEEP_LANES; i++)
        bytes[i] = (uint8_t)all[i];
    for (size_t i = 0; i < count; i++) {
        int16_t distance = all[(size_t)slots[i].from * GR_SWEEP_LANES + i];
        slots[i].distance = distance == UNSWEPT ? GR_NO_WAY : (uint32_t)distance;
    }
    return true;
}
