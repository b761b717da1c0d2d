#include "route/anyangle/tiles.h"

enum { SIGHT_TILE = 16 /* half cells */, MOST_TILE_ENTRIES = 1 << 23 };

typedef struct lit_tile {
    uint64_t seen_by[2];
    uint32_t tile, fan;
} lit_tile;

typedef struct tile_lighting {
    gr_view_from view;
    GR_LIST(lit_tile) lit; /* fan after fan */
    uint32_t *latest;      /* by tile: 1 + its last place in that list */
    size_t across, count;
} tile_lighting;

void gr_sight_tiles_release(gr_sight_tiles *tiles) {
    gridray_free(tiles->starts);
    gridray_free(tiles->fans);
    gridray_free(tiles->seen_by[0]);
    gridray_free(tiles->seen_by[1]);
}

/* The entries of this fan are those after the first `earlier`. */
static bool light_tiles(gridray_context *context, tile_lighting *job, gr_lit_run run, uint32_t fan,
                        size_t earlier) {
    uint32_t left = (uint32_t)run.left;
    uint32_t right = (uint32_t)run.right;
    uint32_t y = (uint32_t)run.y;
    uint64_t bits = 0xffU << (left / 2 % 8) & 0xff;
    for (uint32_t x = left / SIGHT_TILE; x <= right / SIGHT_TILE; x++, bits = 0xff) {
        uint32_t tile = y / SIGHT_TILE * (uint32_t)job->across + x;
        if (job->latest[tile] <= earlier) {
            if (!GR_PUSH(context, job->lit, (lit_tile){{0, 0}, tile, fan}))
                return false;
            job->latest[tile] = (uint32_t)job->lit.count;
        }
        bits &= x == right / SIGHT_TILE ? 0xffU >> (7 - right / 2 % 8) : 0xff;
        job->lit.items[job->latest[tile] - 1].seen_by[y & 1] |= bits << (y / 2 % 8 * 8);
    }
    return true;
}

static bool light_from_fan(gr_budget *budget, tile_lighting *job, const gridray_traveller *t,
                           gr_locus corner, uint32_t fan) {
    size_t earlier = job->lit.count;
    bool ok = gr_look_into_fan(budget, t, corner, gr_shape_of_fan(t, corner, fan & 1), GR_WHOLE_FAN,
                               &job->view);
    /* An end that one fan lights looks back through the corner, and so into the other. */
    for (size_t i = 0; ok && i < job->view.lit.count; i++)
        ok = light_tiles(budget->context, job, job->view.lit.items[i], fan ^ 1, earlier);
    return ok;
}

static bool sort_into_tiles(gridray_context *context, const tile_lighting *job,
                            gr_sight_tiles *tiles) {
    size_t count = job->lit.count;
    tiles->across = job->across;
    if (!(tiles->starts = gr_zalloc(context, job->count + 1, sizeof *tiles->starts)) ||
        !(tiles->fans = gr_alloc(context, count, sizeof *tiles->fans)) ||
        !(tiles->seen_by[0] = gr_alloc(context, count, sizeof(uint64_t))) ||
        !(tiles->seen_by[1] = gr_alloc(context, count, sizeof(uint64_t))))
        return false;
    for (size_t i = 0; i < count; i++)
        tiles->starts[job->lit.items[i].tile]++;
    for (size_t tile = 0; tile < job->count; tile++)
        tiles->starts[tile + 1] += tiles->starts[tile];
    for (size_t i = count; i--;) {
        lit_tile lit = job->lit.items[i];
        uint32_t place = --tiles->starts[lit.tile];
        tiles->fans[place] = lit.fan;
        tiles->seen_by[0][place] = lit.seen_by[0];
        tiles->seen_by[1][place] = lit.seen_by[1];
    }
    return true;
}

bool gr_build_sight_tiles(gr_budget *budget, gr_sight_tiles *tiles, const gr_tangent_graph *graph,
                          const gridray_traveller *t) {
    tile_lighting job = {.view.wants_lit = true, .across = (size_t)t->grid.width / 8 + 1};
    job.count = job.across * ((size_t)t->grid.height / 8 + 1);
    job.latest = gr_zalloc(budget->context, job.count, sizeof *job.latest);
    bool ok = job.latest != NULL;
    for (uint32_t fan = 0; ok && fan < graph->fans.count && job.lit.count <= MOST_TILE_ENTRIES;
         fan++)
        ok = light_from_fan(budget, &job, t, graph->corners.items[fan / 2], fan);
    ok = ok && (job.lit.count > MOST_TILE_ENTRIES || sort_into_tiles(budget->context, &job, tiles));
    gr_view_from_release(&job.view);

    gridray_free(job.lit.items);
    gridray_free(job.latest);
    return ok;
}

bool gr_fans_of_tile(gridray_context *context, const gr_sight_tiles *tiles, gr_locus end,
                     gr_indices *fans) {
    size_t x = (size_t)end.x;
    size_t y = (size_t)end.y;
    const uint32_t *bounds = &tiles->starts[y / SIGHT_TILE * tiles->across + x / SIGHT_TILE];
    const uint64_t *seen_by = tiles->seen_by[y & 1];
    size_t bit = y / 2 % 8 * 8 + x / 2 % 8;
    size_t count = 0;
    if (!GR_RESERVE(context, *fans, bounds[1] - bounds[0]))
        return false;
    for (size_t i = bounds[0], stop = bounds[1]; i < stop; i++) {
        fans->items[count] = tiles->fans[i];
        count += seen_by[i] >> bit & 1;
    }
    fans->count = count;
    return true;
}
