/* Builds the landmarks for jumps. Each lies as far as it can from those before it. */
#include "route/regions.h"
#include "route/tables/landmarks.h"
#include "route/tree.h"

/* No step is shorter than a band of lengths is wide, so a band's cells are final in any order, and
 * none is longer than two bands, so three lists serve in turn. */
enum { BANDS = 3 };

enum { FINEST_SCALE = 256 };

typedef struct landmark_builder {
    gr_budget *budget;
    const gridray_traveller *t;
    gr_step_lengths step_lengths;
    uint8_t *steps;    /* the legal ones of each cell */
    uint64_t *lengths; /* from the landmark being flooded */
    int16_t *nearest;  /* the clipped length to the nearest landmark so far */
    gr_indices bands[BANDS];
} landmark_builder;

/* A link counts as no length, so its other end joins the same band. */
static bool follow_links(landmark_builder *b, gr_indices *band) {
    const gr_links *links = &b->t->map->links;
    for (size_t i = 0; links->list.count && i < band->count; i++) {
        uint32_t cell = band->items[i];
        for (unsigned end = GR_FROM; end <= GR_TO; end++) {
            for (const gr_link *link = gr_first_link(links, cell, end); link;
                 link = gr_next_link(links, link, end)) {
                uint32_t other = gr_cell_index(&b->t->grid, link->ends[!end]);
                if (!gr_is_open(b->t, link->ends[!end]) || b->lengths[other] <= b->lengths[cell])
                    continue;
                b->lengths[other] = b->lengths[cell];
                if (!GR_PUSH(b->budget->context, *band, other))
                    return false;
            }
        }
    }
    return true;
}

static bool spread_band(landmark_builder *b, uint64_t band) {
    const gridray_traveller *t = b->t;
    const gr_indices *cells = &b->bands[band % BANDS];
    gr_indices *next[] = {&b->bands[(band + 1) % BANDS], &b->bands[(band + 2) % BANDS]};
    for (size_t i = 0; i < GR_COUNT(next); i++)
        if (!GR_RESERVE(b->budget->context, *next[i], next[i]->count + cells->count * GR_HEADINGS))
            return false;
    uint32_t offsets[GR_HEADINGS];
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
        offsets[heading] = gr_cell_index(&t->grid, gr_moved((gridray_point){0, 0}, heading, 1));
    const uint64_t step_lengths[] = {b->step_lengths.straight, b->step_lengths.diagonal};
    uint64_t floor = band * step_lengths[0];
    uint64_t *lengths = b->lengths;
    for (size_t i = 0; i < cells->count; i++) {
        uint32_t cell = cells->items[i];
        uint64_t length = lengths[cell];
        unsigned steps = length < floor ? 0 : b->steps[cell];
        for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
            uint32_t to = cell + offsets[heading];
            uint64_t through = length + step_lengths[heading % 2];
            if (!((steps >> heading) & 1) || through >= lengths[to])
                continue;
            lengths[to] = through;
            gr_indices *list = next[through >= floor + 2 * step_lengths[0]];
            list->items[list->count++] = to;
        }
    }
    return gr_spend(b->budget, cells->count);
}

/* Fills `lengths`, and gives one of the cells that are farthest away. */
static bool flood_lengths(landmark_builder *b, uint32_t from, uint32_t *farthest) {
    for (size_t cell = 0; cell < gr_area(&b->t->grid); cell++)
        b->lengths[cell] = GR_UNREACHED;
    b->lengths[from] = 0;
    if (!GR_PUSH(b->budget->context, b->bands[0], from))
        return false;
    for (uint64_t band = 0; b->bands[0].count || b->bands[1].count || b->bands[2].count; band++) {
        gr_indices *cells = &b->bands[band % BANDS];
        if (cells->count)
            *farthest = cells->items[0];
        if (!follow_links(b, cells) || !spread_band(b, band))
            return false;
        cells->count = 0;
    }
    return true;
}

/* Stores the flood as landmark `index`, and returns where the next one goes. Cells of other regions
 * keep 0, which bounds nothing. */
static uint32_t store_landmark(landmark_builder *b, gr_jump_landmarks *landmarks, size_t index) {
    uint32_t next = 0;
    int16_t farthest = -1;
    for (uint32_t cell = 0; cell < gr_area(&b->t->grid); cell++) {
        if (b->lengths[cell] == GR_UNREACHED)
            continue;
        int16_t clipped = (int16_t)GR_MIN(b->lengths[cell], INT16_MAX);
        landmarks->lengths[cell][index] = clipped;
        if (!index || clipped < b->nearest[cell])
            b->nearest[cell] = clipped;
        if (b->nearest[cell] > farthest) {
            farthest = b->nearest[cell];
            next = cell;
        }
    }
    return next;
}

/* Landmarks beat the distance with no walls only by as much as ways are longer than that. */
static bool has_detours(const landmark_builder *b, gridray_point from) {
    enum { LEAST_PERCENT = 108 };
    const gridray_traveller *t = b->t;
    double walked = 0;
    double direct = 0;
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all) {
        uint64_t length = b->lengths[gr_cell_index(&t->grid, at)];
        if (length == GR_UNREACHED)
            continue;
        walked += (double)length;
        direct += (double)gr_free_length(t->movement.steps, from, at);
    }
    return t->map->links.list.count || 100 * walked > LEAST_PERCENT * direct;
}

static gr_jump_landmarks *new_jump_landmarks(gridray_context *context, const gridray_traveller *t) {
    /* One row more makes room for the header. */
    return gr_zalloc_dense(context, gr_area(&t->grid) + 1, sizeof(int16_t[GR_JUMP_LANDMARKS]));
}

/* A straight step counts `scale`, and a diagonal is rounded down. */
static gr_step_lengths coarse_steps(const gridray_traveller *t, uint64_t scale) {
    return (gr_step_lengths){scale,
                             scale * t->movement.steps.diagonal / t->movement.steps.straight};
}

/* The scale up to `most` at which a diagonal loses least; the larger of two that tie. */
static uint64_t truest_scale(const gridray_traveller *t, uint64_t most) {
    uint64_t best = 1;
    for (uint64_t scale = 2; scale <= GR_MIN(most, FINEST_SCALE); scale++)
        if (coarse_steps(t, scale).diagonal * best >= coarse_steps(t, best).diagonal * scale)
            best = scale;
    return best;
}

static bool place_landmarks(landmark_builder *b, gr_jump_landmarks **landmarks) {
    const gridray_traveller *t = b->t;
    gridray_point inside;
    if (!gr_find_largest_region(b->budget, t, &inside))
        return false;
    if (!gr_is_open(t, inside))
        return true;
    for (gridray_point at = {0, 0}; at.y < t->grid.height; at.y++)
        for (at.x = 0; at.x < t->grid.width; at.x++)
            b->steps[gr_cell_index(&t->grid, at)] = (uint8_t)gr_legal_steps(t, at);
    uint32_t landmark = 0;
    if (!flood_lengths(b, gr_cell_index(&t->grid, inside), &landmark))
        return false;
    if (!has_detours(b, inside))
        return true;
    if (!(*landmarks = new_jump_landmarks(b->budget->context, t)))
        return false;
    /* No way is over twice as long as the longest from one cell. */
    uint64_t longest = 2 * b->lengths[landmark] / t->movement.steps.straight + 1;
    b->step_lengths = coarse_steps(t, truest_scale(t, INT16_MAX / longest));
    for (size_t i = 0; i < GR_JUMP_LANDMARKS; i++) {
        uint32_t farthest = landmark;
        if (!flood_lengths(b, landmark, &farthest))
            return false;
        landmark = store_landmark(b, *landmarks, i);
    }
    (*landmarks)->scale = b->step_lengths.straight;
    return true;
}

bool gr_build_jump_landmarks(gr_budget *budget, const gridray_traveller *t,
                             gr_jump_landmarks **built) {
    gridray_context *context = budget->context;
    size_t area = gr_area(&t->grid);
    landmark_builder b = {.budget = budget, .t = t, .step_lengths = t->movement.steps};
    b.steps = gr_alloc(context, area, sizeof *b.steps);
    b.lengths = gr_alloc(context, area, sizeof *b.lengths);
    b.nearest = gr_alloc(context, area, sizeof *b.nearest);
    *built = NULL;
    bool ok = b.steps && b.lengths && b.nearest && place_landmarks(&b, built);
    gridray_free(b.steps);
    gridray_free(b.lengths);
    gridray_free(b.nearest);
    for (size_t i = 0; i < BANDS; i++)
        gridray_free(b.bands[i].items);
    if (!ok) {
        gridray_free(*built);
        *built = NULL;
    }
    return ok;
}

void gr_write_jump_landmarks(gr_buffer *out, const gr_jump_landmarks *landmarks,
                             const gridray_traveller *t) {
    gr_write_u64(out, landmarks->scale);
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all)
        if (gr_is_open(t, at))
            gr_append(out, landmarks->lengths[gr_cell_index(&t->grid, at)],
                      sizeof landmarks->lengths[0]);
}

static bool read_jump_lengths(gr_byte_reader *in, gr_jump_landmarks *landmarks,
                              const gridray_traveller *t) {
    landmarks->scale = gr_read_u64(in);
    int16_t all_bits = 0;
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all) {
        if (!gr_is_open(t, at))
            continue;
        int16_t *lengths = landmarks->lengths[gr_cell_index(&t->grid, at)];
        const uint8_t *bytes = gr_read_bytes(in, sizeof landmarks->lengths[0]);
        if (!bytes)
            return false;
        memcpy(lengths, bytes, sizeof landmarks->lengths[0]);
        for (size_t i = 0; i < GR_JUMP_LANDMARKS; i++)
            all_bits = (int16_t)(all_bits | lengths[i]);
    }
    return gr_require(in, all_bits >= 0 && landmarks->scale && landmarks->scale <= FINEST_SCALE);
}

static uint64_t landmark_gap(const gr_jump_landmarks *landmarks, const gr_grid *grid,
                             gridray_point a, gridray_point b) {
    return gr_jump_landmark_bound(landmarks->lengths[gr_cell_index(grid, a)],
                                  landmarks->lengths[gr_cell_index(grid, b)], 1);
}

/* If no move spans a gap of more than its length, every bound is a true one. */
static bool bounds_every_move(const gr_jump_landmarks *landmarks, const gridray_traveller *t) {
    gr_step_lengths steps = coarse_steps(t, landmarks->scale);
    bool holds = true;
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all) {
        unsigned legal = gr_is_open(t, at) ? gr_legal_steps(t, at) : 0;
        for (unsigned heading = GR_EAST; heading <= GR_SOUTH_WEST; heading++)
            if (gr_has_heading(legal, heading))
                holds &= landmark_gap(landmarks, &t->grid, at, gr_moved(at, heading, 1)) <=
                         (heading % 2 ? steps.diagonal : steps.straight);
    }
    for (size_t i = 0; i < t->map->links.list.count; i++) {
        const gridray_point *ends = t->map->links.list.items[i].ends;
        if (gr_is_open(t, ends[GR_FROM]) && gr_is_open(t, ends[GR_TO]))
            holds &= landmark_gap(landmarks, &t->grid, ends[GR_FROM], ends[GR_TO]) == 0;
    }
    return holds;
}

gr_jump_landmarks *gr_read_jump_landmarks(gr_byte_reader *in, const gridray_traveller *t) {
    gr_jump_landmarks *landmarks = new_jump_landmarks(in->context, t);
    if (landmarks && read_jump_lengths(in, landmarks, t) &&
        gr_require(in, bounds_every_move(landmarks, t)))
        return landmarks;
    gridray_free(landmarks);
    return NULL;
}

/* It is a little short, since the two kinds of length round a diagonal differently. */
uint64_t gr_jump_landmark_unit(const gr_jump_landmarks *landmarks, gr_step_lengths steps) {
    double unit = (double)steps.straight / (double)landmarks->scale * (1 - 1e-8);
    return (uint64_t)fmin(unit, (double)GR_UNREACHED / INT16_MAX);
}
