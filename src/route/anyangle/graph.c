#include "route/anyangle/graph.h"

bool gr_tangent_graph_init(gridray_context *context, gr_tangent_graph *graph, const gr_grid *grid) {
    graph->vertices_across = (size_t)grid->width + 1;
    if (!graph->numbers)
        graph->numbers = gr_zalloc(context, graph->vertices_across * ((size_t)grid->height + 1),
                                   sizeof *graph->numbers);
    return graph->numbers != NULL;
}

void gr_tangent_graph_release(gr_tangent_graph *graph) {
    gridray_free(graph->numbers);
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

bool gr_number_corner(gridray_context *context, gr_tangent_graph *graph, gr_locus at) {
    uint32_t *slot = gr_corner_slot(graph, at);
    size_t fans = graph->fans.count + 2;
    if (*slot)
        return true;
    if (!GR_RESERVE(context, graph->fans, fans) || !GR_RESERVE(context, graph->boxes, fans) ||
        !GR_PUSH(context, graph->corners, at))
        return false;
    graph->fans.count = graph->boxes.count = fans;
    graph->fans.items[fans - 2] = graph->fans.items[fans - 1] = (gr_fan){0};
    *slot = (uint32_t)graph->corners.count;
    return true;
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
                         uint32_t fan) {
    gr_locus corner = graph->corners.items[fan / 2];
    gr_fan_shape shape = gr_shape_of_fan(t, corner, fan & 1);
    gr_view_from *view = &graph->view;
    size_t first = graph->tangents.count;
    GR_ASSERT(gr_is_corner(t, corner));
    if (!gr_look_into_fan(budget, t, corner, shape.way, view) ||
        !GR_RESERVE(budget->context, graph->tangents, first + view->corners.count + 1))
        return false;
    for (size_t i = 0; i < view->corners.count; i++) {
        gr_sighting seen = view->corners.items[i];
        if (!gr_number_corner(budget->context, graph, seen.at))
            return false;
        graph->tangents.items[first + i] =
            (gr_tangent){gr_locus_distance(corner, seen.at), gr_fan_sighted(graph, seen),
                         gr_bearing(shape.wall, corner, seen.at), seen.bearing};
    }
    sort_tangents(graph->tangents.items + first, view->corners.count);
    graph->tangents.count += view->corners.count;
    graph->fans.items[fan] = (gr_fan){0, (uint32_t)first, (uint32_t)view->corners.count};
    graph->boxes.items[fan] = box_of_look(&t->grid, corner, shape.way, view->depth);
    return true;
}

bool gr_update_fan(gr_budget *budget, gr_tangent_graph *graph, const gridray_traveller *t,
                   uint32_t fan) {
    uint64_t known = graph->fans.items[fan].known;
    bool holds = known > t->journal.rebuilt &&
                 !gr_journal_touches(&t->journal, known - 1, graph->boxes.items[fan]);
    if (!holds && !work_out_fan(budget, graph, t, fan))
        return false;
    graph->fans.items[fan].known = t->journal.edits + 1;
    return true;
}
