/* Builds the landmarks for A*. Each lies as far as it can from those before it. */
#include "route/astar/search.h"
#include "route/regions.h"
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
    gr_astar search = {0};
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

/* The gap between two large sums may be all rounding, so one is lowered by the most that a path can
 * have gathered. It has at most a step a cell, and each may lose 2^-48 of the sum to GR_ROUNDING
 * and less than that again to the addition. */
gr_landmarks gr_landmarks_of_start(const gridray_traveller *t, gridray_point start) {
    gr_landmarks lowered = t->prepared->landmarks[gr_cell_index(&t->grid, start)];
    for (size_t i = 0; i < GR_LANDMARKS; i++)
        lowered.costs[i] *= 1 - (double)gr_area(&t->grid) * 0x1p-47;
    return lowered;
}
