#include "route/path.h"
#include "grid/line.h"
#include "route/legs.h"

void gr_path_release(gr_path *path) {
    gridray_free(path->turns.items);
    gridray_free(path->hops.items);
}

bool gr_path_copy(gridray_context *context, gr_path *to, const gr_path *from) {
    if (!GR_RESIZE(context, to->hops, from->hops.count) ||
        !GR_RESIZE(context, to->turns, from->turns.count))
        return false;
    gr_path copy = *from;
    copy.turns = to->turns;
    copy.hops = to->hops;
    for (size_t i = 0; i < from->turns.count; i++)
        copy.turns.items[i] = from->turns.items[i];
    for (size_t i = 0; i < from->hops.count; i++)
        copy.hops.items[i] = from->hops.items[i];
    *to = copy;
    return true;
}

bool gr_path_begin(gridray_context *context, gr_path *path, const gr_grid *grid,
                   gridray_point start) {
    *path = (gr_path){*grid, path->turns, path->hops, .heading = GR_HEADINGS};
    path->turns.count = path->hops.count = 0;
    return GR_PUSH(context, path->turns, start);
}

bool gr_path_hop(gridray_context *context, gr_path *path, gridray_point to, double cost,
                 double length) {
    path->heading = GR_HEADINGS;
    return GR_PUSH(context, path->hops, (gr_hop){path->turns.count, cost, length}) &&
           GR_PUSH(context, path->turns, to);
}

/* Needs room for one more point. Whether a path turns is hard to predict, so nothing branches. */
static inline void lengthen_path(gr_path *path, gridray_point to, unsigned heading) {
    uint64_t steps = (uint64_t)gr_king_distance(gr_path_end(path), to);
    heading = steps ? heading : path->heading;
    path->diagonal_steps += steps * (heading % 2);
    path->straight_steps += steps * (1 - heading % 2);
    path->turns.count += heading != path->heading;
    path->turns.items[path->turns.count - 1] = to;
    path->heading = heading;
}

bool gr_path_go(gridray_context *context, gr_path *path, gridray_point to) {
    if (!GR_RESERVE(context, path->turns, path->turns.count + 1))
        return false;
    lengthen_path(path, to,
                  gr_heading_toward(gr_to_axial(&path->grid, gr_path_end(path)),
                                    gr_to_axial(&path->grid, to)));
    return true;
}

bool gr_path_add_leg(gridray_context *context, const gridray_traveller *t, gr_path *path,
                     gridray_point to, bool found_from_to) {
    if (!GR_RESERVE(context, path->turns, path->turns.count + 2))
        return false;
    gridray_point from = gr_path_end(path);
    gridray_point bend = gr_leg_bend(t, found_from_to ? to : from, found_from_to ? from : to);
    lengthen_path(path, bend, gr_heading_toward(from, bend));
    lengthen_path(path, to, gr_heading_toward(bend, to));
    return true;
}

void gr_path_reverse(gr_path *path) {
    gridray_point *turns = path->turns.items;
    for (size_t i = 0, other = path->turns.count - 1; i < other; i++, other--) {
        gridray_point turn = turns[i];
        turns[i] = turns[other];
        turns[other] = turn;
    }
    gr_hop *hops = path->hops.items;
    for (size_t i = 0; i < path->hops.count; i++)
        hops[i].turn = path->turns.count - hops[i].turn;
    for (size_t i = 0; i < path->hops.count / 2; i++) {
        gr_hop hop = hops[i];
        hops[i] = hops[path->hops.count - 1 - i];
        hops[path->hops.count - 1 - i] = hop;
    }
    path->heading = GR_HEADINGS;
}

void gr_path_price_evenly(const gridray_traveller *t, gr_path *path, double cost) {
    path->cost = cost * ((double)path->straight_steps +
                         (double)path->diagonal_steps * t->movement.diagonal_length);
}

const gr_hop *gr_path_hop_to(const gr_path *path, size_t turn) {
    if (!path->hops.count)
        return NULL;
    const gr_hop *hop = path->hops.items;
    for (size_t count = path->hops.count; count > 1; count -= count / 2)
        hop += hop[count / 2].turn <= turn ? count / 2 : 0;
    return hop->turn == turn ? hop : NULL;
}

static bool keeps_one_heading(const gr_grid *grid, gridray_point from, gridray_point to) {
    int32_t dx = abs(to.x - from.x);
    int32_t dy = abs(to.y - from.y);
    return !gr_is_hex(grid) && dx + dy > 0 && (dx == 0 || dy == 0 || dx == dy);
}

/* Adds the cells after `from` to the `count` so far, and returns the new count. */
static size_t list_run(gridray_point from, gridray_point to, gridray_point *cells, size_t count,
                       size_t capacity) {
    gridray_point step = {gr_sign(to.x - from.x), gr_sign(to.y - from.y)};
    size_t end = count + (size_t)gr_king_distance(from, to);
    for (; cells && count < GR_MIN(end, capacity); count++)
        cells[count] = from = (gridray_point){from.x + step.x, from.y + step.y};
    return end;
}

size_t gr_path_cells(const gr_path *path, gridray_point *cells, size_t capacity) {
    const gridray_point *turns = path->turns.items;
    size_t count = 0;
    for (size_t i = 0; i < path->turns.count; i++) {
        bool walked = i > 0 && !gr_path_hop_to(path, i);
        if (!GR_IS_SMALL && walked && keeps_one_heading(&path->grid, turns[i - 1], turns[i])) {
            count = list_run(turns[i - 1], turns[i], cells, count, capacity);
            continue;
        }
        gr_line line = gr_line_between(&path->grid, turns[i - walked], turns[i]);
        do {
            if (walked)
                gr_line_step(&line);
            if (cells && count < capacity)
                cells[count] = line.at;
            count++;
        } while (!gr_same_point(line.at, turns[i]));
    }
    return count;
}

double gr_path_length(const gr_path *path) {
    const gridray_point *turns = path->turns.items;
    double length = path->turns.count ? 0 : INFINITY;
    for (size_t i = 1; i < path->turns.count; i++) {
        const gr_hop *hop = gr_path_hop_to(path, i);
        length +=
            hop ? hop->length : sqrt(gr_squared_distance(&path->grid, turns[i - 1], turns[i]));
    }
    return length;
}
