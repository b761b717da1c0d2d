/* Builds the hierarchy: subgoals, the legs between them, contraction, and labels. */
#include "route/tables/contraction.h"

/* Preparation is bounded in steps, not seconds, so that it builds the same tables everywhere. A
 * map of under a million cells may take as many steps as one of a million. */
enum { STEPS_A_CELL = 130, LEAST_CELLS = 1000000, BYTES_A_CELL = 56, LEAST_BYTES = 1 << 16 };

/* Where subgoals see more, as along slanting walls, jumps with landmarks are faster. */
enum { MOST_LEGS_A_SUBGOAL = 8 };

typedef struct hierarchy_builder {
    gr_budget *budget;
    const gridray_traveller *t;
    gr_hierarchy *hierarchy;
    gridray_point *points; /* of the subgoals */
    gr_graph graph;
    uint64_t allowance;
    size_t room; /* for arcs and hubs, which have the same size */
} hierarchy_builder;

void gr_hierarchy_free(gr_hierarchy *hierarchy) {
    if (!hierarchy)
        return;
    gr_subgoals_release(&hierarchy->subgoals);
    gridray_free(hierarchy->node_of_subgoal);
    gridray_free(hierarchy->nodes);
    gridray_free(hierarchy->arcs);
    gridray_free(hierarchy->hubs);
    gridray_free(hierarchy);
}

static bool list_legs(hierarchy_builder *b, uint32_t subgoal, gr_lookout *lookout) {
    enum { STEPS_A_SWEPT_CELL = 8 };
    gridray_context *context = b->budget->context;
    const gr_subgoals *subgoals = &b->hierarchy->subgoals;
    gr_graph *graph = &b->graph;
    const gr_points *visible = &lookout->subgoals;
    size_t first = graph->pool.count;
    if (!gr_look_round(context, subgoals, b->t, b->points[subgoal], lookout) ||
        !gr_spend(b->budget, lookout->swept) ||
        !GR_RESIZE(context, graph->pool, first + visible->count))
        return false;
    b->allowance -= GR_MIN(b->allowance, lookout->swept * STEPS_A_SWEPT_CELL);
    uint32_t count = (uint32_t)visible->count;
    graph->slices[subgoal] = (gr_slice){(uint32_t)first, count, count, 0};
    for (size_t i = 0; i < count; i++)
        graph->pool.items[first + i] =
            (gr_arc){gr_free_length(b->t->movement.steps, b->points[subgoal], visible->items[i]),
                     gr_subgoal_number(subgoals, b->t, visible->items[i]), GR_NO_INDEX};
    return true;
}

static bool has_arc(const gr_graph *graph, uint32_t from, uint32_t to) {
    for (size_t i = 0; i < graph->slices[from].count; i++)
        if (gr_arcs_of(graph, from)[i].to == to)
            return true;
    return false;
}

/* A leg that is seen from one end alone can go. If no shortest way between two subgoals passes a
 * third, all cells between them are open and each sees the other. If one does pass a third, the two
 * shorter legs stand in for it. */
static void keep_mutual_legs(gr_graph *graph) {
    for (uint32_t node = 0; node < graph->nodes; node++) {
        gr_arc *arcs = gr_arcs_of(graph, node);
        uint32_t kept = 0;
        for (size_t i = 0; i < graph->slices[node].count; i++)
            if (has_arc(graph, arcs[i].to, node))
                arcs[kept++] = arcs[i];
        graph->slices[node].count = kept;
        graph->arcs += kept;
    }
}

/* Stops early, with `fits` false, if the legs outgrow the room for them. */
static bool connect_subgoals(hierarchy_builder *b, bool *fits) {
    gridray_context *context = b->budget->context;
    size_t count = b->hierarchy->subgoals.count;
    b->graph.nodes = count;
    b->graph.slices = gr_zalloc(context, count, sizeof *b->graph.slices);
    b->points = gr_subgoal_points(context, &b->hierarchy->subgoals);
    if (!b->graph.slices || !b->points || !GR_RESERVE(context, b->graph.pool, 1))
        return false;
    gr_lookout lookout = {0};
    bool ok = true;
    for (uint32_t subgoal = 0; ok && *fits && subgoal < count; subgoal++) {
        ok = list_legs(b, subgoal, &lookout);
        *fits = b->graph.pool.count <= GR_MIN(b->room, count * MOST_LEGS_A_SUBGOAL) && b->allowance;
    }
    gr_lookout_release(&lookout);
    if (ok && *fits)
        keep_mutual_legs(&b->graph);
    return ok;
}

static bool pack_graph(hierarchy_builder *b) {
    gridray_context *context = b->budget->context;
    const gr_graph *graph = &b->graph;
    gr_hierarchy *hierarchy = b->hierarchy;
    uint32_t *numbers = hierarchy->node_of_subgoal =
        gr_alloc(context, graph->nodes, sizeof *numbers);
    gr_node *nodes = hierarchy->nodes = gr_zalloc(context, graph->nodes + 1, sizeof *nodes);
    hierarchy->arcs = gr_alloc(context, graph->arcs, sizeof *hierarchy->arcs);
    if (!numbers || !nodes || !hierarchy->arcs)
        return false;
    for (size_t i = 0; i < graph->nodes; i++)
        numbers[graph->order.items[i]] = (uint32_t)(graph->nodes - 1 - i);
    for (size_t subgoal = 0; subgoal < graph->nodes; subgoal++) {
        nodes[numbers[subgoal]].at = b->points[subgoal];
        nodes[numbers[subgoal] + 1].first_arc = graph->slices[subgoal].count;
    }
    for (size_t node = 0; node < graph->nodes; node++)
        nodes[node + 1].first_arc += nodes[node].first_arc;
    for (uint32_t subgoal = 0; subgoal < graph->nodes; subgoal++) {
        for (size_t i = 0; i < graph->slices[subgoal].count; i++) {
            gr_arc arc = gr_arcs_of(graph, subgoal)[i];
            hierarchy->arcs[nodes[numbers[subgoal]].first_arc + i] = (gr_arc){
                arc.length, numbers[arc.to], arc.via == GR_NO_INDEX ? arc.via : numbers[arc.via]};
        }
    }
    b->room -= GR_MIN(b->room, graph->arcs);
    return true;
}

/* Walls that are scattered all over, and seldom touch, leave a mesh with no narrow places. Measured
 * on such maps, contraction of a large one always used up its allowance. */
static bool is_large_mesh(const hierarchy_builder *b) {
    enum { LEAST_NODES = 1 << 14, MOST_CELLS_A_NODE = 8 };
    uint64_t nodes = b->graph.nodes;
    return nodes >= LEAST_NODES && nodes * MOST_CELLS_A_NODE > gr_area(&b->t->grid) &&
           2 * (uint64_t)b->graph.arcs > 9 * nodes;
}

static bool contract_subgoals(hierarchy_builder *b, bool *fits) {
    gridray_context *context = b->budget->context;
    const gridray_traveller *t = b->t;
    gr_hierarchy *hierarchy = b->hierarchy;
    if (!gr_find_subgoals(context, &hierarchy->subgoals, t))
        return false;
    uint64_t bytes = GR_MAX((uint64_t)gr_area(&t->grid) * BYTES_A_CELL, LEAST_BYTES);
    bytes -= hierarchy->subgoals.count * (sizeof(gr_node) + sizeof(uint32_t));
    b->room = (size_t)GR_MIN(bytes / sizeof(gr_arc), UINT32_MAX / 4);
    if (!connect_subgoals(b, fits))
        return false;
    *fits = *fits && !is_large_mesh(b);
    if (*fits && !gr_contract(b->budget, &b->graph, &b->allowance, b->room))
        return false;
    *fits = *fits && b->graph.order.count == b->graph.nodes;
    return !*fits || pack_graph(b);
}

bool gr_build_hierarchy(gr_budget *budget, const gridray_traveller *t, gr_hierarchy **built) {
    gr_hierarchy *hierarchy = gr_zalloc(budget->context, 1, sizeof *hierarchy);
    hierarchy_builder b = {budget, t, hierarchy,
                           .allowance =
                               (uint64_t)GR_MAX(gr_area(&t->grid), LEAST_CELLS) * STEPS_A_CELL};
    bool fits = true;
    bool ok = hierarchy && contract_subgoals(&b, &fits);
    gridray_free(b.points);
    gridray_free(b.graph.slices);
    gridray_free(b.graph.pool.items);
    gridray_free(b.graph.order.items);
    ok = ok && (!fits || gr_build_labels(budget, hierarchy, b.room, b.allowance));
    *built = ok && fits ? hierarchy : NULL;
    if (!*built)
        gr_hierarchy_free(hierarchy);
    return ok;
}
