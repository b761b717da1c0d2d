/* Finds the best hub that two labels share, and copies the two ways to it. */
#include "route/tables/hubs/hubs.h"

/* A score is a length, above the place of an entry in its tile. */
enum { PLACE_BITS = 20 };
_Static_assert(GR_MOST_TILE_ENTRIES <= 1 << PLACE_BITS, "a score holds any place");

/* Beyond any true length, yet two of them fit a score. */
#define NO_LEG (UINT64_C(1) << 41)
#define EMPTY_SLOT (NO_LEG << PLACE_BITS)

typedef struct tile_label {
    gridray_point at;
    const gr_via *vias;
    const uint64_t *entries;
    const uint32_t *ways;
    size_t via_count, count;
} tile_label;

static inline tile_label label_of_cell(const gr_hubs *hubs, gridray_point at) {
    enum { WORDS_A_LINE = 8, FIRST_WORDS = 64 };
    const gr_tile *tile = &hubs->tiles[gr_tile_at(hubs, at)];
    tile_label label = {at,
                        hubs->vias.items + tile->first_via,
                        hubs->entries.items + tile->first_entry,
                        hubs->ways.items + tile->first_entry,
                        tile[1].first_via - tile->first_via,
                        tile[1].first_entry - tile->first_entry};
    __builtin_prefetch(label.vias);
    for (size_t i = 0; i < GR_MIN(label.count, FIRST_WORDS); i += WORDS_A_LINE)
        __builtin_prefetch(label.entries + i);
    return label;
}

static inline void measure_legs(const gr_hubs *hubs, const tile_label *label, uint64_t *legs) {
    unsigned place = gr_place_in_tile(label->at);
    gr_step_lengths steps = hubs->steps;
    gridray_point at = label->at;
    for (size_t i = 0; i < label->via_count; i++)
        legs[i] = gr_free_length(steps, at, label->vias[i].at) |
                  (~label->vias[i].cells >> place & 1) * NO_LEG;
}

/* Gives the turns at which the two ways begin. Which entries win is hard to predict, so the loops
 * do not branch on it. */
static bool meet_at_hub(const gr_hubs *hubs, uint64_t *slots, const tile_label labels[2],
                        uint32_t ways[2]) {
    const tile_label start = labels[0];
    const tile_label goal = labels[1];
    uint64_t legs[GR_MOST_VIAS];
    measure_legs(hubs, &start, legs);
    for (size_t i = 0; i < start.count; i++) {
        uint64_t entry = start.entries[i];
        uint64_t score = (legs[gr_entry_via(entry)] + gr_entry_length(entry)) << PLACE_BITS | i;
        uint64_t old = slots[gr_entry_hub(entry)];
        slots[gr_entry_hub(entry)] = GR_MIN(score, old);
    }
    measure_legs(hubs, &goal, legs);
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < goal.count; i++) {
        uint64_t entry = goal.entries[i];
        uint64_t length = (slots[gr_entry_hub(entry)] >> PLACE_BITS) + legs[gr_entry_via(entry)] +
                          gr_entry_length(entry);
        best = GR_MIN(length << PLACE_BITS | i, best);
    }
    bool met = best >> PLACE_BITS < NO_LEG;
    if (met) {
        size_t place = best % (1U << PLACE_BITS);
        ways[0] = start.ways[slots[gr_entry_hub(goal.entries[place])] % (1U << PLACE_BITS)];
        ways[1] = goal.ways[place];
    }
    for (size_t i = 0; i < start.count; i++)
        slots[gr_entry_hub(start.entries[i])] = EMPTY_SLOT;
    return met;
}

/* Appends a point, or moves the last one there if the path does not turn. */
static inline gridray_point *turn_to(const gridray_point *first, gridray_point *last,
                                     gridray_point to) {
    bool goes_on =
        last > first && gr_heading_toward(last[-1], *last) == gr_heading_toward(*last, to);
    last += !goes_on && !gr_same_point(*last, to);
    *last = to;
    return last;
}

/* Copies the way from a cell to its hub, and returns its last point. NULL if a wall is in the way
 * of the first leg, which is the one part that loading leaves unchecked. */
static inline gridray_point *copy_way(const gridray_traveller *t, const gr_hubs *hubs,
                                      gridray_point from, uint32_t way, gridray_point *first) {
    const gr_turn *turns = hubs->turns.items;
    gridray_point via = gr_turn_point(turns[way]);
    bool is_hub = turns[way].next == GR_NO_INDEX;
    way = is_hub ? way : turns[way].next;
    gridray_point next = gr_turn_point(turns[way]);
    /* Of the two legs, first try the one that may end as the way begins, which saves a turn. */
    bool sweeps = t->movement.diagonals ? next.x != via.x && next.y != via.y : next.x == via.x;
    gridray_point bend;
    if (!gr_find_free_bend(t, &hubs->lines, sweeps ? via : from, sweeps ? from : via, &bend))
        return NULL;
    *first = from;
    gridray_point *last = turn_to(first, turn_to(first, first, bend), via);
    if (!is_hub)
        last = turn_to(first, last, next);
    while ((way = turns[way].next) != GR_NO_INDEX)
        *++last = gr_turn_point(turns[way]);
    return last;
}

static size_t room_for_way(const gr_hubs *hubs) {
    return hubs->most_turns + 2;
}

/* Writes the path by the best hub, and returns its last point, or NULL. `first` has room for three
 * ways: that of the goal is copied to the third, and then turned round. */
static gridray_point *join_ways(const gridray_traveller *t, const gr_hubs *hubs, uint64_t *slots,
                                const tile_label labels[2], gridray_point *first) {
    uint32_t ways[2];
    if (!meet_at_hub(hubs, slots, labels, ways))
        return NULL;
    __builtin_prefetch(&hubs->turns.items[ways[1]]);
    gridray_point *goal = first + 2 * room_for_way(hubs);
    gridray_point *last = copy_way(t, hubs, labels[0].at, ways[0], first);
    gridray_point *back = copy_way(t, hubs, labels[1].at, ways[1], goal);
    if (!last || !back)
        return NULL;
    if (back > goal)
        last = turn_to(first, last, *--back);
    while (back > goal)
        *++last = *--back;
    return last;
}

static void count_path_steps(gr_path *path) {
    const gridray_point *turns = path->turns.items;
    uint64_t steps = 0;
    uint64_t diagonals = 0;
    for (size_t i = 1; i < path->turns.count; i++) {
        uint32_t dx = (uint32_t)abs(turns[i].x - turns[i - 1].x);
        uint32_t dy = (uint32_t)abs(turns[i].y - turns[i - 1].y);
        steps += dx | dy;
        diagonals += dx & dy;
    }
    path->straight_steps = steps - diagonals;
    path->diagonal_steps = diagonals;
}

static bool clear_slots(gridray_context *context, gr_hub_slots *slots, size_t count) {
    if (!GR_RESERVE(context, *slots, count))
        return false;
    while (slots->count < count)
        slots->items[slots->count++] = EMPTY_SLOT;
    return true;
}

gridray_outcome gr_hubs_route(gridray_context *context, const gridray_traveller *t,
                              const gr_hubs *hubs, gr_hub_slots *slots, const gridray_point ends[2],
                              gr_path *path) {
    const tile_label labels[] = {label_of_cell(hubs, ends[0]), label_of_cell(hubs, ends[1])};
    if (!clear_slots(context, slots, hubs->hub_count) ||
        !GR_RESERVE(context, path->turns, 3 * room_for_way(hubs)) ||
        !gr_path_begin(context, path, &t->grid, ends[0]))
        return GRIDRAY_FAILED;
    gridray_point *first = path->turns.items;
    gridray_point bend;
    gridray_point *last = gr_find_free_bend(t, &hubs->lines, ends[0], ends[1], &bend)
                              ? turn_to(first, turn_to(first, first, bend), ends[1])
                              : join_ways(t, hubs, slots->items, labels, first);
    if (!last)
        return GRIDRAY_NO;
    path->turns.count = (size_t)(last - first) + 1;
    path->is_straightened = true;
    count_path_steps(path);
    return GRIDRAY_YES;
}
