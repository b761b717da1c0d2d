/* Looks round from every subgoal, for the other subgoals and the cells that its legs reach. */
#include "route/tables/hubs/builder.h"
#include "route/tables/subgoals.h"

#include <stdatomic.h>

typedef struct node_survey {
    gr_hub_builder *builder;
    gr_subgoals subgoals;
    atomic_size_t found; /* arcs and patches */
} node_survey;

typedef struct node_scout {
    gr_lookout lookout;
    uint64_t *cells;  /* by tile; clear between nodes */
    gr_indices tiles; /* those that are not clear */
} node_scout;

static void release_scout(void *own) {
    node_scout *s = own;
    if (!s)
        return;
    gr_lookout_release(&s->lookout);
    gridray_free(s->cells);
    gridray_free(s->tiles.items);
    gridray_free(s);
}

static void cover_ray(node_scout *s, const gr_hubs *hubs, gr_ray ray) {
    bool across = ray.heading % 4 != 0;
    bool forward = ray.heading == GR_EAST || ray.heading == GR_SOUTH;
    gridray_point at = gr_moved(ray.from, ray.heading, forward ? 1 : ray.steps);
    uint64_t line = across ? UINT64_MAX : UINT64_C(0x0101010101010101);
    for (int32_t left = ray.steps; left;) {
        int32_t cells = GR_MIN(left, GR_TILE_SIDE - (across ? at.x : at.y) % GR_TILE_SIDE);
        size_t tile = gr_tile_at(hubs, at);
        if (!s->cells[tile])
            s->tiles.items[s->tiles.count++] = (uint32_t)tile;
        s->cells[tile] |= line >> (64 - cells * (across ? 1 : GR_TILE_SIDE))
                                      << gr_place_in_tile(at);
        at = gr_moved(at, across ? GR_EAST : GR_SOUTH, cells);
        left -= cells;
    }
}

static bool list_patches(gridray_context *context, const gr_hub_builder *b, node_scout *s,
                         size_t index) {
    gr_hub_node *node = &b->nodes[index];
    s->tiles.count = 0;
    cover_ray(s, b->hubs, (gr_ray){gr_moved(b->points[index], GR_WEST, 1), GR_EAST, 1});
    for (size_t i = 0; i < s->lookout.rays.count; i++)
        cover_ray(s, b->hubs, s->lookout.rays.items[i]);
    node->patches = gr_alloc(context, s->tiles.count, sizeof *node->patches);
    for (size_t i = 0; node->patches && i < s->tiles.count; i++) {
        uint32_t tile = s->tiles.items[i];
        node->patches[node->patch_count++] = (gr_tile_patch){s->cells[tile], tile, (uint32_t)index};
        s->cells[tile] = 0;
    }
    return node->patches != NULL;
}

static bool list_arcs(gridray_context *context, const node_survey *survey, const gr_points *seen,
                      size_t index) {
    const gr_hub_builder *b = survey->builder;
    gr_hub_node *node = &b->nodes[index];
    node->arcs = gr_alloc(context, seen->count, sizeof *node->arcs);
    for (size_t i = 0; node->arcs && i < seen->count; i++)
        node->arcs[node->arc_count++] =
            gr_hub_entry(gr_free_length(b->hubs->steps, b->points[index], seen->items[i]),
                         gr_heading_toward(b->points[index], seen->items[i]),
                         gr_subgoal_number(&survey->subgoals, b->t, seen->items[i]));
    return node->arcs != NULL;
}

/* The steps with which a shortest path may go on, after arriving in this heading. */
static unsigned steps_after(const gridray_traveller *t, gridray_point at, unsigned heading) {
    unsigned slight_turns = 1U << gr_turned(heading, -1) | 1U << gr_turned(heading, 1);
    return t->movement.onward[heading][gr_neighbourhood(t, at)] |
           (slight_turns & gr_legal_steps(t, at));
}

/* Seen face on, the corner of a slanting wall leads only into a niche. True if a shortest path that
 * could have come in either heading of the octant can do nothing but run straight on. */
static bool is_dead_end(const gr_hub_builder *b, gridray_point at, unsigned octant) {
    enum { DEEPEST_NICHE = 64 };
    const gridray_traveller *t = b->t;
    unsigned straight = gr_turned(octant, (int)(octant % 2));
    unsigned diagonal = octant | 1;
    unsigned away = gr_turned(straight, (int)straight - (int)diagonal);
    gridray_point before = gr_moved(at, diagonal, -1);
    unsigned steps = steps_after(t, at, straight) & steps_after(t, at, diagonal);
    for (int depth = 0; gr_on_grid(&t->grid, before) && depth < DEEPEST_NICHE; depth++) {
        if (gr_has_heading(steps, away) &&
            gr_line_is_free(&b->hubs->lines, before, gr_moved(at, away, 1)))
            steps &= ~(1U << away);
        if (steps != 1U << straight)
            return !steps;
        at = gr_moved(at, straight, 1);
        steps = steps_after(t, at, straight);
    }
    return false;
}

/* Without diagonals, ways of equal length turn so freely that nothing is ruled out. */
static void note_exits(const gr_hub_builder *b, size_t index) {
    gr_hub_node *node = &b->nodes[index];
    bool diagonals = b->t->movement.diagonals;
    for (unsigned i = 0; i < GR_HEADINGS; i++) {
        node->onward[i] =
            (uint8_t)(diagonals ? steps_after(b->t, b->points[index], i) : GR_EVERY_HEADING);
        node->dead_ends |= (uint8_t)((diagonals && is_dead_end(b, b->points[index], i)) << i);
    }
}

static gridray_outcome survey_node(gridray_context *context, void *shared, void **own,
                                   size_t index) {
    node_survey *survey = shared;
    const gr_hub_builder *b = survey->builder;
    if (atomic_load(&survey->found) > b->room)
        return GRIDRAY_YES;
    node_scout *s = *own;
    if (!s) {
        s = *own = gr_zalloc(context, 1, sizeof *s);
        if (!s || !GR_RESERVE(context, s->tiles, b->hubs->tile_count) ||
            !(s->cells = gr_zalloc(context, b->hubs->tile_count, sizeof *s->cells)))
            return GRIDRAY_FAILED;
        s->lookout.lists_rays = true;
    }
    if (!gr_look_round(context, &survey->subgoals, b->t, b->points[index], &s->lookout) ||
        !list_arcs(context, survey, &s->lookout.subgoals, index) ||
        !list_patches(context, b, s, index))
        return GRIDRAY_FAILED;
    note_exits(b, index);
    atomic_fetch_add(&survey->found, b->nodes[index].arc_count + b->nodes[index].patch_count);
    return GRIDRAY_YES;
}

bool gr_survey_nodes(gr_hub_builder *b) {
    enum { CHUNK = 64, UNITS_A_NODE = 64 };
    gridray_context *context = b->budget->context;
    node_survey survey = {.builder = b};
    bool ok = gr_find_subgoals(context, &survey.subgoals, b->t) &&
              gr_has_room(b, survey.subgoals.count <= GR_MOST_HUBS);
    b->node_count = survey.subgoals.count;
    gr_tasks tasks = {b->node_count, CHUNK, &survey, survey_node, release_scout};
    ok = ok && (b->points = gr_subgoal_points(context, &survey.subgoals)) != NULL &&
         (b->nodes = gr_zalloc(context, b->node_count, sizeof *b->nodes)) != NULL &&
         gr_share_out(b, &tasks, UNITS_A_NODE) &&
         gr_has_room(b, atomic_load(&survey.found) <= b->room);
    gr_subgoals_release(&survey.subgoals);
    return ok;
}
