/* A pass goes over a block in reading order, or mirrored, and each cell takes the offers of the
 * neighbours that came before it (Zhao's fast sweeping, 2005). One pass thus follows a path for as
 * long as it keeps to one quadrant. */
#include "route/astar/block_lanes.h"

/* Whose cost a step has. */
typedef enum step_payer { PAYS_PARENT, PAYS_CHILD, PAYS_BOTH } step_payer;

typedef struct step_rules {
    step_payer payer;
    bool diagonals, ties;
} step_rules;

/* What a cell has, or is offered. */
typedef struct lane_label {
    gr_lane_costs g;
    gr_lane_bits diagonals;
} lane_label;

GR_INLINE void read_lane_label(lane_label *label, const gr_block_lanes *b, ptrdiff_t at,
                               step_rules rules) {
    label->g = b->g[at];
    label->diagonals = rules.ties ? b->diagonals[at] : (gr_lane_bits){0};
}

/* Turns the label of the neighbour that lies by `way` into its offer, by the same sum as A* makes.
 */
GR_INLINE void add_step(lane_label *label, const gr_block_lanes *b, ptrdiff_t at, gridray_point way,
                        step_rules rules) {
    ptrdiff_t parent = at + (ptrdiff_t)way.y * GR_BLOCK_STRIDE + way.x;
    gr_lane_costs step = b->costs[rules.payer == PAYS_PARENT ? parent : at];
    if (rules.payer == PAYS_BOTH)
        step += b->costs[parent];
    if (way.x && way.y) {
        step *= b->lengths[at + (way.y > 0 ? GR_BLOCK_STRIDE : 0) + (way.x > 0)];
        label->diagonals += 1;
    }
    label->g += step;
}

/* Sets `taken` in the lanes where the offer is better. */
GR_INLINE void take_if_better(lane_label *best, const lane_label *offer, gr_lane_bits *taken,
                              step_rules rules) {
    *taken = (gr_lane_bits)(offer->g < best->g);
    if (rules.ties) {
        *taken |= (gr_lane_bits)(offer->g == best->g) &
                  (gr_lane_bits)(offer->diagonals < best->diagonals);
        best->diagonals ^= (best->diagonals ^ offer->diagonals) & *taken;
    }
    /* Compilers make one instruction of this. */
    gr_lane_costs least = best->g;
    for (size_t lane = 0; lane < GR_VECTOR_LANES; lane++)
        least[lane] = offer->g[lane] < least[lane] ? offer->g[lane] : least[lane];
    best->g = least;
}

GR_INLINE void try_way(lane_label *best, const gr_block_lanes *b, ptrdiff_t at, gridray_point way,
                       gr_lane_bits *taken, step_rules rules) {
    lane_label offer;
    read_lane_label(&offer, b, at + (ptrdiff_t)way.y * GR_BLOCK_STRIDE + way.x, rules);
    add_step(&offer, b, at, way, rules);
    take_if_better(best, &offer, taken, rules);
}

/* Goes along each row by `dx`, and from row to row by `dy`. True if a cell gained. */
GR_INLINE bool sweep_once(gr_block_lanes *b, int32_t dx, int32_t dy, step_rules rules) {
    gr_lane_bits gains = {0};
    gr_lane_bits taken;
    ptrdiff_t row = gr_place_in_block(dx > 0 ? 0 : GR_BLOCK - 1, dy > 0 ? 0 : GR_BLOCK - 1);
    for (int32_t y = 0; y < GR_BLOCK; y++, row += (ptrdiff_t)dy * GR_BLOCK_STRIDE) {
        lane_label last;
        read_lane_label(&last, b, row - dx, rules);
#pragma GCC unroll 2
        for (ptrdiff_t x = 0; x < GR_BLOCK; x++) {
            ptrdiff_t at = row + x * dx;
            lane_label old;
            read_lane_label(&old, b, at, rules);
            lane_label best = old;
            try_way(&best, b, at, (gridray_point){0, -dy}, &taken, rules);
            if (rules.diagonals) {
                try_way(&best, b, at, (gridray_point){-1, -dy}, &taken, rules);
                try_way(&best, b, at, (gridray_point){1, -dy}, &taken, rules);
            }
            add_step(&last, b, at, (gridray_point){-dx, 0}, rules);
            take_if_better(&best, &last, &taken, rules);
            gains |= (gr_lane_bits)old.g ^ (gr_lane_bits)best.g;
            last = best;
            b->g[at] = best.g;
            if (rules.ties) {
                b->diagonals[at] = best.diagonals;
                gains |= old.diagonals ^ best.diagonals;
            }
        }
    }
    int64_t any = 0;
    for (size_t lane = 0; lane < GR_VECTOR_LANES; lane++)
        any |= gains[lane];
    return any != 0;
}

/* Returns the number of passes. It goes on to the last bit, so that no lane depends on others. */
GR_INLINE size_t settle_blocks(gr_block_lanes *b, step_rules rules) {
    enum { DOWN = 1, UP = 2, RIGHT = 4, LEFT = 8 };
    static const uint8_t order[] = {DOWN | RIGHT, UP | LEFT, DOWN | LEFT, UP | RIGHT};
    size_t passes = 0;
    for (unsigned settled = 0; settled != (DOWN | UP | RIGHT | LEFT); passes++) {
        unsigned ways = order[passes % GR_COUNT(order)];
        int32_t dy = ways & DOWN ? 1 : -1;
        bool gained = ways & RIGHT ? sweep_once(b, 1, dy, rules) : sweep_once(b, -1, dy, rules);
        settled = gained ? ways : settled | ways;
    }
    return passes;
}

GR_INLINE void choose_way(gr_block_lanes *b, int32_t x, int32_t y, step_rules rules) {
    lane_label best = {GR_IN_ALL_LANES(INFINITY), {0}};
    gr_lane_bits way = {0};
#pragma GCC unroll 8
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        gr_lane_bits taken = {0};
        if (heading % 2 == 0 || rules.diagonals)
            try_way(&best, b, gr_place_in_block(x + 1, y + 1),
                    gr_moved((gridray_point){0, 0}, heading, 1), &taken, rules);
        way ^= (way ^ (int64_t)heading) & taken;
    }
    b->ways[y][x] = way | GR_EXPANDED;
}

enum { VECTORS_OF_A_JOB = GR_BLOCK_LANES / GR_VECTOR_LANES };

typedef struct block_memory {
    gr_block_lanes lanes;
    lane_label ring[GR_HEADINGS][GR_BLOCK_TILE]; /* as it was loaded */
} block_memory;

/* The cells of the ring that belong to the tile that lies by `heading`. */
GR_INLINE ptrdiff_t place_in_ring(unsigned heading, int32_t index) {
    gridray_point way = gr_moved((gridray_point){0, 0}, heading, 1);
    return gr_place_in_block(way.x ? (way.x > 0) * (GR_BLOCK - 1) : index + 1,
                             way.y ? (way.y > 0) * (GR_BLOCK - 1) : index + 1);
}

GR_INLINE int32_t cells_in_ring(unsigned heading) {
    return heading % 2 ? 1 : GR_BLOCK_TILE;
}

GR_INLINE void copy_ring(block_memory *m, step_rules rules) {
#pragma GCC unroll 8
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
#pragma GCC unroll 1
        for (int32_t i = 0; i < cells_in_ring(heading); i++)
            read_lane_label(&m->ring[heading][i], &m->lanes, place_in_ring(heading, i), rules);
}

GR_INLINE void find_gains(gr_tile_task *tasks, const block_memory *m, step_rules rules) {
    const int64_t rounding = rules.ties ? 0 : GR_ROUNDING;
#pragma GCC unroll 8
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        gr_lane_costs least = GR_IN_ALL_LANES(INFINITY);
#pragma GCC unroll 1
        for (int32_t i = 0; i < cells_in_ring(heading); i++) {
            lane_label now;
            const lane_label *before = &m->ring[heading][i];
            read_lane_label(&now, &m->lanes, place_in_ring(heading, i), rules);
            gr_lane_bits gained =
                (gr_lane_bits)((gr_lane_bits)before->g - (gr_lane_bits)now.g > rounding) |
                (gr_lane_bits)(before->diagonals != now.diagonals);
            least = GR_PICK_LANES(gained & (gr_lane_bits)(now.g < least), now.g, least);
        }
        for (size_t lane = 0; lane < GR_VECTOR_LANES; lane++)
            tasks[lane].gains[heading] = least[lane];
    }
}

GR_INLINE void work_by_rules(gr_blocks_job *job, gr_block_lanes *b, step_rules rules) {
    size_t passes = job->relaxes ? settle_blocks(b, rules) : 0;
    job->passes = GR_MAX(job->passes, passes);
    for (int32_t y = 0; y < GR_BLOCK_TILE; y++)
#pragma GCC unroll 1
        for (int32_t x = 0; x < GR_BLOCK_TILE; x++)
            choose_way(b, x, y, rules);
}

GR_INLINE void work_by_payer(gr_blocks_job *job, gr_block_lanes *b, step_payer payer,
                             step_rules rules) {
    if (rules.ties && payer != PAYS_BOTH)
        work_by_rules(job, b, (step_rules){payer, true, true});
    else if (rules.diagonals)
        work_by_rules(job, b, (step_rules){payer, true, false});
    else
        work_by_rules(job, b, (step_rules){payer, false, false});
}

/* Each set of rules gets loops of its own. */
GR_INLINE void work_on_blocks(gr_astar *search, gr_blocks_job *job, block_memory *memory) {
    const gridray_traveller *t = search->task.traveller;
    step_rules rules = {.diagonals = t->movement.diagonals, .ties = gr_breaks_ties(search)};
    job->passes = 0;
    for (size_t i = 0; i < VECTORS_OF_A_JOB; i++)
        gr_load_blocks(search, job->tasks + i * GR_VECTOR_LANES, &memory[i].lanes);
    for (size_t i = 0; i < VECTORS_OF_A_JOB; i++) {
        block_memory *m = &memory[i];
        copy_ring(m, rules);
        if (gr_prices_by_mean(t))
            work_by_payer(job, &m->lanes, PAYS_BOTH, rules);
        else if (search->task.forward)
            work_by_payer(job, &m->lanes, PAYS_CHILD, rules);
        else
            work_by_payer(job, &m->lanes, PAYS_PARENT, rules);
        gr_store_blocks(search, job->tasks + i * GR_VECTOR_LANES, &m->lanes);
        find_gains(job->tasks + i * GR_VECTOR_LANES, m, rules);
    }
}

#ifdef GR_X86_64
__attribute__((target("avx2"))) static void work_with_avx2(gr_astar *search, gr_blocks_job *job,
                                                           block_memory *m) {
    work_on_blocks(search, job, m);
}
#endif

size_t gr_blocks_memory(void) {
    return VECTORS_OF_A_JOB * sizeof(block_memory) + sizeof(gr_lane_costs);
}

void gr_work_on_blocks(gr_astar *search, gr_blocks_job *job, void *memory) {
    block_memory *m = (block_memory *)((char *)memory + -(uintptr_t)memory % sizeof(gr_lane_costs));
#ifdef GR_X86_64
    if (__builtin_cpu_supports("avx2")) {
        work_with_avx2(search, job, m);
        return;
    }
#endif
    work_on_blocks(search, job, m);
}
