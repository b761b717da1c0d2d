/* Builds the landmarks that know the costs. Each lies as far as it can from those before it. */
#include "route/astar/search.h"
#include "route/regions.h"
#include "route/steps.h"
#include "route/tables/prepared.h"

/* Stands for "no way", and unlike INFINITY can be subtracted from itself. Where only the start has
 * no way to a landmark, it has none to the cell either, and any bound is right. */
#define NO_WAY 1e300

/* Floods from `at`, and moves it to the cell that is farthest from the landmarks so far. The flood
 * becomes landmark `index`. */
static bool flood_from(gr_budget *budget, const gridray_traveller *t, gr_astar *search,
                       gr_landmarks *landmarks, size_t index, gridray_point *at) {
    gr_end source = {.at = *at};
    gr_astar_task task = {t, &(gr_ends){&source, 1, 1, 0}, .max_cost = INFINITY};
    if (!gr_astar_begin(budget->context, search, &task, false) ||
        !gr_astar_flood(budget, search, NULL))
        return false;
    GR_ASSERT(search->scale == gr_landmark_scale(t));
    double farthest = 0;
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (cell, all) {
        if (!gr_can_stand(t, cell))
            continue;
        double *costs = landmarks[gr_cell_index(&t->grid, cell)].costs;
        double nearest = costs[index] = fmin(gr_astar_cost(search, cell) * search->scale, NO_WAY);
        for (size_t i = 0; i < index; i++)
            nearest = GR_MIN(nearest, costs[i]);
        if (nearest > farthest && nearest < NO_WAY) {
            farthest = nearest;
            *at = cell;
        }
    }
    return true;
}

gr_landmarks *gr_build_landmarks(gr_budget *budget, const gridray_traveller *t) {
    gridray_point at;
    bool ok = gr_find_largest_region(budget, t, &at);
    gr_landmarks *landmarks =
        ok ? gr_zalloc_dense(budget->context, gr_area(&t->grid), sizeof *landmarks) : NULL;
    gr_astar search = {.is_saved = true};
    ok = landmarks != NULL;
    /* The first flood only finds the rim, and the second takes its place. */
    for (size_t i = 0; ok && gr_is_open(t, at) && i <= GR_LANDMARKS; i++)
        ok = flood_from(budget, t, &search, landmarks, i ? i - 1 : 0, &at);
    gr_astar_release(&search);
    if (ok)
        return landmarks;
    gridray_free(landmarks);
    return NULL;
}

void gr_write_landmarks(gr_buffer *out, const gr_landmarks *landmarks, const gridray_traveller *t) {
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all)
        if (gr_can_stand(t, at))
            gr_append(out, &landmarks[gr_cell_index(&t->grid, at)], sizeof *landmarks);
}

static bool read_cell_landmarks(gr_byte_reader *in, gr_landmarks *cell) {
    const uint8_t *bytes = gr_read_bytes(in, sizeof *cell);
    if (!bytes)
        return false;
    memcpy(cell, bytes, sizeof *cell);
    bool in_range = true;
    for (size_t i = 0; i < GR_LANDMARKS; i++)
        in_range &= cell->costs[i] >= 0 && cell->costs[i] <= NO_WAY;
    return in_range || gr_require(in, false);
}

/* Does the move save no more on the way to any landmark than it costs? The margins are for
 * rounding, and lie within those that gr_landmark_bound and gr_landmarks_of_start take off. */
static inline bool fits_move(const gridray_traveller *t, const gr_landmarks *from,
                             const gr_landmarks *to, double cost) {
    double most = 1.001 * cost * gr_landmark_scale(t);
    bool fits = true;
    for (size_t i = 0; i < GR_LANDMARKS; i++)
        fits &= from->costs[i] <= (to->costs[i] + most) * (1 + 0x1p-47);
    return fits;
}

/* If every move fits, every bound is a true one, wherever the numbers came from. */
static bool fits_every_move(const gridray_traveller *t, const gr_landmarks *landmarks) {
    const gr_grid *grid = &t->grid;
    bool fits = true;
    gr_box all = gr_whole_box(grid);
    GR_EACH_CELL (at, all) {
        for (unsigned steps = gr_can_stand(t, at) ? gr_all_steps(t, at, true) : 0; steps;
             steps &= steps - 1) {
            unsigned heading = gr_lowest_bit(steps);
            gridray_point to = gr_adjacent(grid, at, heading);
            fits &= fits_move(t, &landmarks[gr_cell_index(grid, at)],
                              &landmarks[gr_cell_index(grid, to)],
                              gr_step_rate(t, at, to) * gr_step_length(&t->movement, heading));
        }
    }
    for (size_t i = 0; i < t->map->links.list.count; i++) {
        const gr_link *link = &t->map->links.list.items[i];
        gridray_point from = link->ends[GR_FROM];
        gridray_point to = link->ends[GR_TO];
        if (gr_is_open(t, from) && gr_is_open(t, to))
            fits &= fits_move(t, &landmarks[gr_cell_index(grid, from)],
                              &landmarks[gr_cell_index(grid, to)], link->cost);
    }
    return fits;
}

gr_landmarks *gr_read_landmarks(gr_byte_reader *in, const gridray_traveller *t) {
    gr_landmarks *landmarks = gr_zalloc_dense(in->context, gr_area(&t->grid), sizeof *landmarks);
    bool ok = landmarks != NULL;
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all)
        ok = ok && (!gr_can_stand(t, at) ||
                    read_cell_landmarks(in, &landmarks[gr_cell_index(&t->grid, at)]));
    if (ok && gr_require(in, fits_every_move(t, landmarks)))
        return landmarks;
    gridray_free(landmarks);
    return NULL;
}

/* The gap between two large sums may be all rounding, so one is lowered by the most that a path can
 * have gathered. It has at most a step a cell, and each may lose 2^-48 of the sum to GR_ROUNDING
 * and less than that again to the addition. */
gr_landmarks gr_landmarks_of_start(const gridray_traveller *t, gridray_point start) {
    gr_landmarks lowered = t->prepared->landmarks[gr_cell_index(&t->grid, start)];
    for (size_t i = 0; i < GR_LANDMARKS; i++)
        lowered.costs[i] *= 1 - (double)gr_area(&t->grid) * 0x1p-47;
    return lowered;
}
