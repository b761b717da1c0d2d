#include "route/anyangle/graph.h"

void gr_tangent_graph_release(gr_tangent_graph *graph) {
    gridray_free(graph->slots);
    gridray_free(graph->corners.items);
    gridray_free(graph->fans.items);
    gridray_free(graph->boxes.items);
    gridray_free(graph->tangents.items);
    gr_view_from_release(&graph->view);
}

void gr_forget_fans(gr_tangent_graph *graph) {
    for (size_t i = 0; i < graph->fans.count; i++)
        graph->fans.items[i].known = 0;
    graph->tangents.count = 0;
}

/* Keeps the hash table at most a quarter full. */
static bool make_room_for_corners(gridray_context *context, gr_tangent_graph *graph) {
    size_t corners = GR_MAX(2 * graph->corners.count, 256);
    if (!GR_RESERVE(context, graph->corners, corners) ||
        !GR_RESERVE(context, graph->fans, 2 * corners) ||
        !GR_RESERVE(context, graph->boxes, 2 * corners))
        return false;
    uint32_t *slots = gr_zalloc(context, corners, 4 * sizeof *slots);
    if (!slots)
        return false;
    gridray_free(graph->slots);
    graph->slots = slots;
    graph->slot_count = 4 * corners;
    for (uint32_t i = 0; i < graph->corners.count; i++)
        *gr_corner_slot(graph, graph->corners.items[i]) = i + 1;
    return true;
}

uint32_t gr_number_corner(gridray_context *context, gr_tangent_graph *graph, gr_locus at) {
    if (graph->corners.count == graph->slot_count / 4 && !make_room_for_corners(context, graph))
        return GR_NO_INDEX;
    uint32_t *slot = gr_corner_slot(graph, at);
    if (!*slot) {
        graph->corners.items[graph->corners.count++] = at;
        graph->fans.items[graph->fans.count++] = (gr_fan){0};
        graph->fans.items[graph->fans.count++] = (gr_fan){0};
        graph->boxes.count += 2;
        *slot = (uint32_t)graph->corners.count;
    }
    return *slot - 1;
}

static uint64_t tangent_order(const gr_tangent *tangent) {
    return (uint64_t)tangent->leaving << 32 | tangent->fan;
}

static int compare_tangents(const void *a, const void *b) {
    return (tangent_order(a) > tangent_order(b)) - (tangent_order(a) < tangent_order(b));
}

/* Most fans are so small that qsort would take longer than the look did. */
static void sort_tangents(gr_tangent *tangents, size_t count) {
    if (count > 64) {
        qsort(tangents, count, sizeof *tangents, compare_tangents);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        gr_tangent moved = tangents[i];
        size_t slot = i;
        for (; slot && tangent_order(&moved) < tangent_order(&tangents[slot - 1]); slot--)
            tangents[slot] = tangents[slot - 1];
        tangents[slot] = moved;
    }
}

/* The cells that were looked at, and those round each vertex among them. */
static gr_box box_of_look(const gr_grid *grid, gr_locus corner, gridray_point way,
                          gridray_point depth) {
    gridray_point near = {corner.x / 2, corner.y / 2};
    gridray_point far = {near.x + way.x * (depth.x + 1), near.y + way.y * (depth.y + 1)};
    return gr_clipped(grid, gr_widened(gr_box_round(gr_box_of(near), gr_box_of(far)), 1));
}

static bool work_out_fan(gr_budget *budget, gr_tangent_graph *graph, const gridray_traveller *t,
                         uint32_t fan, uint32_t limit) {
    gr_locus corner = graph->corners.items[fan / 2];
    gr_fan_shape shape = gr_shape_of_fan(t, corner, fan & 1);
    gr_view_from *view = &graph->view;
    size_t first = graph->tangents.count;
    GR_ASSERT(gr_is_corner(t, corner));
    if (!gr_look_into_fan(budget, t, corner, shape, limit, view) ||
        !GR_RESERVE(budget->context, graph->tangents, first + view->corners.count + 1))
        return false;
    for (size_t i = 0; i < view->corners.count; i++) {
        gr_sighting seen = view->corners.items[i];
        uint32_t number = gr_number_corner(budget->context, graph, seen.at);
        if (number == GR_NO_INDEX)
            return false;
        graph->tangents.items[first + i] =
            (gr_tangent){gr_locus_distance(corner, seen.at), 2 * number + seen.down,
                         gr_bearing(shape.wall, corner, seen.at), seen.bearing};
    }
    sort_tangents(graph->tangents.items + first, view->corners.count);
    graph->tangents.count += view->corners.count;
    uint32_t lowest = view->corners.count ? graph->tangents.items[first].leaving : limit;
    graph->fans.items[fan] =
        (gr_fan){0, (uint32_t)first, (uint32_t)view->corners.count, limit, GR_MIN(lowest, limit)};
    graph->boxes.items[fan] = box_of_look(&t->grid, corner, shape.way, view->depth);
    return true;
}

bool gr_update_fan(gr_budget *budget, gr_tangent_graph *graph, const gridray_traveller *t,
                   uint32_t fan, uint16_t bearing) {
    enum { SPARE_BEARING = GR_WHOLE_FAN / 16 }; /* for the next path, which may come in wider */
    uint64_t known = graph->fans.items[fan].known;
    bool holds = known > t->journal.rebuilt && bearing < graph->fans.items[fan].limit &&
                 !gr_journal_touches(&t->journal, known - 1, graph->boxes.items[fan]);
    uint32_t limit = GR_MIN(bearing + bearing / 4U + SPARE_BEARING, (uint32_t)GR_WHOLE_FAN);
    if (!holds && !work_out_fan(budget, graph, t, fan, limit))
        return false;
    graph->fans.items[fan].known = t->journal.edits + 1;
    return true;
}
