#include "fleet/roadmap.h"

#include "route/steps.h"

static bool number_vertices(gridray_context *context, gr_roadmap *roadmap,
                            const gridray_traveller *traveller) {
    const gr_grid *grid = &roadmap->grid;
    roadmap->vertex_of = gr_alloc(context, gr_area(grid), sizeof *roadmap->vertex_of);
    if (!roadmap->vertex_of)
        return false;
    gr_box whole = gr_whole_box(grid);
    GR_EACH_CELL (at, whole)
        roadmap->vertex_of[gr_cell_index(grid, at)] =
            gr_can_stand(traveller, at) ? roadmap->count++ : GR_NO_INDEX;
    roadmap->points = gr_zalloc(context, roadmap->count, sizeof *roadmap->points);
    if (!roadmap->points)
        return false;
    GR_EACH_CELL (at, whole)
        if (gr_vertex_at(roadmap, at) != GR_NO_INDEX)
            roadmap->points[gr_vertex_at(roadmap, at)] = at;
    return true;
}

/* A link may double a step, and on a narrow map that wraps, two headings lead to one cell. */
static bool add_new_arc(gridray_context *context, gr_adjacency *arcs, uint32_t vertex,
                        uint32_t end) {
    bool known = end == vertex;
    for (size_t i = arcs->first[vertex]; i < arcs->ends.count; i++)
        known |= arcs->ends.items[i] == end;
    return known || GR_PUSH(context, arcs->ends, end);
}

static bool list_moves(gridray_context *context, const gr_roadmap *roadmap,
                       const gridray_traveller *traveller, bool forward, gr_adjacency *arcs) {
    const gr_grid *grid = &roadmap->grid;
    const gr_links *links = &traveller->map->links;
    unsigned headings = gr_is_hex(grid) ? GR_EVERY_HEADING : GR_STRAIGHT_HEADINGS;
    unsigned near_end = forward ? GR_FROM : GR_TO;
    arcs->first = gr_zalloc(context, (size_t)roadmap->count + 1, sizeof *arcs->first);
    bool ok = arcs->first && GR_RESERVE(context, arcs->ends, (size_t)roadmap->count * 4 + 1);
    for (uint32_t vertex = 0; ok && vertex < roadmap->count; vertex++) {
        gridray_point at = roadmap->points[vertex];
        for (unsigned steps = gr_all_steps(traveller, at, forward) & headings; ok && steps;
             steps &= steps - 1)
            ok = add_new_arc(context, arcs, vertex,
                             gr_vertex_at(roadmap, gr_adjacent(grid, at, gr_lowest_bit(steps))));
        for (const gr_link *link = gr_first_link(links, gr_cell_index(grid, at), near_end);
             ok && link; link = gr_next_link(links, link, near_end))
            if (gr_is_open(traveller, link->ends[GR_FROM]) &&
                gr_is_open(traveller, link->ends[GR_TO]))
                ok = add_new_arc(context, arcs, vertex,
                                 gr_vertex_at(roadmap, link->ends[!near_end]));
        arcs->first[vertex + 1] = (uint32_t)arcs->ends.count;
    }
    return ok;
}

static bool all_arcs_return(const gr_roadmap *roadmap) {
    for (uint32_t vertex = 0; vertex < roadmap->count; vertex++)
        GR_EACH_ARC(end, &roadmap->out, vertex)
    if (!gr_has_arc(roadmap, *end, vertex))
        return false;
    return true;
}

static void flood_part(gr_roadmap *roadmap, uint32_t seed, uint32_t *queue) {
    const gr_adjacency *both[] = {&roadmap->out, &roadmap->in};
    uint32_t count = 1;
    queue[0] = roadmap->part[seed] = seed;
    for (uint32_t head = 0, depth = 0; head < count; depth++) {
        roadmap->depth = GR_MAX(roadmap->depth, depth);
        for (uint32_t level_end = count; head < level_end; head++)
            for (size_t way = 0; way < (roadmap->two_way ? 1U : 2U); way++)
                GR_EACH_ARC(end, both[way], queue[head])
        if (roadmap->part[*end] == GR_NO_INDEX) {
            roadmap->part[*end] = seed;
            queue[count++] = *end;
        }
    }
}

static bool survey_vertices(gridray_context *context, gr_roadmap *roadmap) {
    uint32_t *queue = gr_alloc(context, roadmap->count, sizeof *queue);
    roadmap->part = gr_alloc(context, roadmap->count, sizeof *roadmap->part);
    roadmap->roomy = gr_alloc(context, roadmap->count, sizeof *roadmap->roomy);
    bool ok = queue && roadmap->part && roadmap->roomy;
    if (ok)
        memset(roadmap->part, 0xff, roadmap->count * sizeof *roadmap->part);
    for (uint32_t vertex = 0; ok && vertex < roadmap->count; vertex++) {
        if (roadmap->part[vertex] == GR_NO_INDEX)
            flood_part(roadmap, vertex, queue);
        uint32_t ways = 0;
        GR_EACH_ARC(end, &roadmap->out, vertex)
        ways += gr_degree(&roadmap->out, *end) > 1;
        roadmap->roomy[vertex] = ways >= 3;
        roadmap->most_arcs = GR_MAX(roadmap->most_arcs, gr_degree(&roadmap->out, vertex));
    }
    gridray_free(queue);
    return ok;
}

bool gr_roadmap_build(gridray_context *context, gr_roadmap *roadmap,
                      const gridray_traveller *traveller) {
    *roadmap = (gr_roadmap){.grid = traveller->grid};
    if (!number_vertices(context, roadmap, traveller) ||
        !list_moves(context, roadmap, traveller, true, &roadmap->out))
        return false;
    roadmap->two_way = gr_is_two_way(traveller) || all_arcs_return(roadmap);
    return (roadmap->two_way || list_moves(context, roadmap, traveller, false, &roadmap->in)) &&
           survey_vertices(context, roadmap);
}

void gr_roadmap_release(gr_roadmap *roadmap) {
    gridray_free(roadmap->vertex_of);
    gridray_free(roadmap->points);
    gridray_free(roadmap->out.first);
    gridray_free(roadmap->out.ends.items);
    gridray_free(roadmap->in.first);
    gridray_free(roadmap->in.ends.items);
    gridray_free(roadmap->part);
    gridray_free(roadmap->roomy);
    *roadmap = (gr_roadmap){0};
}

bool gr_same_roadmap(const gr_roadmap *a, const gr_roadmap *b) {
    return a->points && b->points && a->count == b->count &&
           !memcmp(a->points, b->points, a->count * sizeof *a->points) &&
           !memcmp(a->out.first, b->out.first, (a->count + 1) * sizeof *a->out.first) &&
           !memcmp(a->out.ends.items, b->out.ends.items, a->out.ends.count * sizeof(uint32_t));
}
