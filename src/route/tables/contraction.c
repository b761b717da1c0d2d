#include "route/tables/contraction.h"

typedef struct shortcut {
    uint32_t from, to;
    uint64_t length;
} shortcut;

typedef struct contractor {
    gridray_context *context;
    gr_graph *graph;
    uint64_t *lengths; /* from the neighbour being tried; GR_UNREACHED elsewhere */
    GR_LIST(shortcut) shortcuts;
    gr_heap by_priority;
    uint64_t steps;
} contractor;

static void mark_neighbours(contractor *c, uint32_t node, bool marked) {
    const gr_arc *arc = gr_arcs_of(c->graph, node);
    for (const gr_arc *end = arc + c->graph->slices[node].count; arc < end; arc++)
        c->lengths[arc->to] = marked ? arc->length : GR_UNREACHED;
    c->steps += c->graph->slices[node].count;
}

/* Is there a way of one or two arcs, from the marked node to `node`, no longer than `length`? A
 * longer witness goes unseen, which costs a needless shortcut but no wrong answer. */
static bool has_witness(contractor *c, uint32_t node, uint64_t length) {
    enum { STEPS_TO_BEGIN = 8 };
    c->steps += STEPS_TO_BEGIN;
    if (c->lengths[node] <= length)
        return true;
    const gr_arc *first = gr_arcs_of(c->graph, node);
    const gr_arc *end = first + c->graph->slices[node].count;
    const gr_arc *arc = first;
    while (arc < end && c->lengths[arc->to] + arc->length > length)
        arc++;
    c->steps += (uint64_t)(arc - first);
    return arc < end;
}

static bool find_shortcuts(contractor *c, uint32_t node) {
    const gr_arc *arcs = gr_arcs_of(c->graph, node);
    size_t count = c->graph->slices[node].count;
    c->shortcuts.count = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        if (!GR_RESERVE(c->context, c->shortcuts, c->shortcuts.count + count))
            return false;
        mark_neighbours(c, arcs[i].to, true);
        c->lengths[node] = GR_UNREACHED;
        for (size_t j = i + 1; j < count; j++) {
            shortcut through = {arcs[i].to, arcs[j].to, arcs[i].length + arcs[j].length};
            if (!has_witness(c, through.to, through.length))
                c->shortcuts.items[c->shortcuts.count++] = through;
        }
        mark_neighbours(c, arcs[i].to, false);
    }
    return true;
}

/* Few shortcuts for the arcs removed keep the graph sparse, and the depth keeps climbs short. */
static uint64_t priority_of(const contractor *c, uint32_t node) {
    enum { DEPTH_WEIGHT = 256, GROWTH_WEIGHT = 1024 };
    const gr_slice *slice = &c->graph->slices[node];
    return (uint64_t)slice->depth * DEPTH_WEIGHT +
           (uint64_t)c->shortcuts.count * GROWTH_WEIGHT / (slice->count + 1);
}

static gr_arc *find_arc(contractor *c, uint32_t from, uint32_t to) {
    gr_arc *arc = gr_arcs_of(c->graph, from);
    c->steps += c->graph->slices[from].count;
    for (const gr_arc *end = arc + c->graph->slices[from].count; arc < end; arc++)
        if (arc->to == to)
            return arc;
    return NULL;
}

static bool put_arc(contractor *c, uint32_t from, gr_arc arc) {
    gr_graph *graph = c->graph;
    gr_arc *longer = find_arc(c, from, arc.to);
    if (longer) {
        *longer = arc;
        return true;
    }
    gr_slice *slice = &graph->slices[from];
    if (slice->count == slice->capacity) {
        uint32_t capacity = slice->count + slice->count / 2 + 2;
        size_t first = graph->pool.count;
        if (!GR_RESIZE(c->context, graph->pool, first + capacity))
            return false;
        memcpy(graph->pool.items + first, gr_arcs_of(graph, from), slice->count * sizeof arc);
        slice->first = (uint32_t)first;
        slice->capacity = capacity;
    }
    gr_arcs_of(graph, from)[slice->count++] = arc;
    graph->arcs++;
    return true;
}

/* The node's shortcuts have just been found. */
static bool take_out(contractor *c, uint32_t node) {
    gr_graph *graph = c->graph;
    const gr_slice *slice = &graph->slices[node];
    for (size_t i = 0; i < slice->count; i++) {
        uint32_t neighbour = gr_arcs_of(graph, node)[i].to;
        gr_slice *other = &graph->slices[neighbour];
        gr_arc *back = find_arc(c, neighbour, node);
        if (back)
            *back = gr_arcs_of(graph, neighbour)[--other->count];
        other->depth = GR_MAX(other->depth, slice->depth + 1);
    }
    graph->arcs -= slice->count;
    for (size_t i = 0; i < c->shortcuts.count; i++) {
        shortcut s = c->shortcuts.items[i];
        if (!put_arc(c, s.from, (gr_arc){s.length, s.to, node}) ||
            !put_arc(c, s.to, (gr_arc){s.length, s.from, node}))
            return false;
    }
    return GR_PUSH(c->context, graph->order, node);
}

/* Priorities go stale as neighbours leave. Each is worked out again when its turn comes. */
static bool contract_in_order(gr_budget *budget, contractor *c, uint64_t allowance,
                              size_t most_arcs) {
    enum { STEPS_A_TURN = 200, STEPS_A_UNIT = 64 };
    gr_heap *heap = &c->by_priority;
    for (uint32_t node = 0; node < c->graph->nodes; node++) {
        c->lengths[node] = GR_UNREACHED;
        gr_heap_push(heap, (gr_entry){0, node, node});
    }
    while (heap->count && c->steps < allowance && c->graph->pool.count < UINT32_MAX / 2) {
        uint64_t before = c->steps;
        gr_entry entry = gr_heap_pop(heap);
        if (!find_shortcuts(c, entry.item))
            return false;
        entry.key = priority_of(c, entry.item);
        if (heap->count && entry.key > heap->items[0].key)
            gr_heap_push(heap, entry);
        else if (c->graph->arcs + 2 * c->shortcuts.count > most_arcs)
            break;
        else if (!take_out(c, entry.item))
            return false;
        c->steps += STEPS_A_TURN;
        if (!gr_spend(budget, (c->steps - before) / STEPS_A_UNIT))
            return false;
    }
    return true;
}

bool gr_contract(gr_budget *budget, gr_graph *graph, uint64_t *allowance, size_t most_arcs) {
    contractor c = {.context = budget->context, .graph = graph};
    c.lengths = gr_alloc(c.context, graph->nodes, sizeof *c.lengths);
    bool ok = c.lengths && GR_RESERVE(c.context, c.by_priority, graph->nodes) &&
              contract_in_order(budget, &c, *allowance, most_arcs);
    *allowance -= GR_MIN(*allowance, c.steps);
    gridray_free(c.lengths);
    gridray_free(c.shortcuts.items);
    gridray_free(c.by_priority.items);
    return ok;
}
