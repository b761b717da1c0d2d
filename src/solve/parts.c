/* Counts a level part by part. Rooms that no beam can leave for another are independent, unless a
 * stock or a number of targets ties them together. */
#include "solve/engines.h"

typedef struct part_counter {
    const gr_level *whole;
    gr_level *part;
    uint32_t *place_in_part; /* by site of the whole; GR_NO_INDEX until it is in one */
    gr_indices members;
    gr_setting kept[GR_KEPT_SOLUTIONS];
} part_counter;

static bool is_barrier(gr_piece piece) {
    return piece.kind == GR_WALL || (piece.kind == GR_EMITTER && !piece.turnable);
}

/* The part's own copy of one side of a barrier: the muzzle of an emitter, or else a wall. */
static gr_site barrier_side(const gr_site *barrier, unsigned side, uint32_t neighbour) {
    gr_site copy = {
        barrier->at, {GR_NO_INDEX, GR_NO_INDEX, GR_NO_INDEX, GR_NO_INDEX}, barrier->piece};
    if (copy.piece.facing != side)
        copy.piece = (gr_piece){.kind = GR_WALL};
    copy.next[side] = neighbour;
    return copy;
}

static bool gather_members(gridray_context *context, part_counter *c, uint32_t seed) {
    const gr_site *sites = c->whole->sites.items;
    c->members.count = 0;
    c->place_in_part[seed] = 0;
    bool ok = GR_PUSH(context, c->members, seed);
    for (size_t i = 0; ok && i < c->members.count; i++) {
        for (unsigned direction = 0; ok && direction < GR_DIRECTIONS; direction++) {
            uint32_t next = sites[c->members.items[i]].next[direction];
            if (next == GR_NO_INDEX || c->place_in_part[next] != GR_NO_INDEX ||
                is_barrier(sites[next].piece))
                continue;
            c->place_in_part[next] = (uint32_t)c->members.count;
            ok = GR_PUSH(context, c->members, next);
        }
    }
    return ok;
}

static bool build_part(gridray_context *context, part_counter *c, uint32_t seed) {
    const gr_site *sites = c->whole->sites.items;
    gr_level *part = c->part;
    gr_level_begin(part, c->whole->palette, &c->whole->rules, c->whole->width, c->whole->height);
    if (!gather_members(context, c, seed) || !GR_RESIZE(context, part->sites, c->members.count))
        return false;
    for (uint32_t i = 0; i < c->members.count; i++) {
        gr_site site = sites[c->members.items[i]];
        for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++) {
            uint32_t next = site.next[direction];
            if (next == GR_NO_INDEX)
                continue;
            bool ends_here = is_barrier(sites[next].piece);
            site.next[direction] = ends_here ? (uint32_t)part->sites.count : c->place_in_part[next];
            if (ends_here && !GR_PUSH(context, part->sites,
                                      barrier_side(&sites[next], gr_opposite(direction), i)))
                return false;
        }
        part->sites.items[i] = site;
    }
    return true;
}

static bool multiply_parts(gr_job *job, part_counter *c, gr_engine engine) {
    uint64_t product = 1;
    bool ok = true;
    for (uint32_t seed = 0; ok && product < GR_LARGEST_COUNT && seed < c->whole->sites.count;
         seed++) {
        if (c->place_in_part[seed] != GR_NO_INDEX || !c->whole->sites.items[seed].piece.turnable)
            continue;
        gr_job part = {.budget = job->budget,
                       .level = c->part,
                       .walk = job->walk,
                       .goal = GR_COUNT_ALL,
                       .kept = c->kept};
        ok = build_part(job->budget->context, c, seed) && gr_run_engines(&part, engine);
        uint64_t factor = GR_MAX(part.count, 1);
        product = product > GR_LARGEST_COUNT / factor ? GR_LARGEST_COUNT : product * factor;
    }
    job->count = GR_MAX(product, job->kept_count);
    return ok;
}

bool gr_count_solutions(gr_job *job, gr_engine engine) {
    const gr_level *level = job->level;
    gridray_context *context = job->budget->context;
    job->goal = GR_COUNT_ALL;
    if (job->inventory.pieces || level->rules.targets != GR_EVERY_TARGET)
        return gr_run_engines(job, engine);
    part_counter c = {.whole = level, .part = gr_zalloc(context, 1, sizeof *c.part)};
    c.place_in_part = gr_alloc(context, level->sites.count, sizeof *c.place_in_part);
    bool ok = c.part && c.place_in_part;
    for (size_t site = 0; ok && site < level->sites.count; site++)
        c.place_in_part[site] = GR_NO_INDEX;
    ok = ok && multiply_parts(job, &c, engine);
    if (c.part)
        gr_level_release(c.part);
    gridray_free(c.part);
    gridray_free(c.place_in_part);
    gridray_free(c.members.items);
    for (size_t i = 0; i < GR_KEPT_SOLUTIONS; i++)
        gridray_free(c.kept[i].items);
    return ok;
}
