#include "route/regions.h"

void gr_regions_release(gr_regions *regions) {
    gridray_free(regions->labels);
    gridray_free(regions->parents.items);
    gridray_free(regions->seeds.items);
    gr_plane_release(&regions->known);
    gr_plane_release(&regions->unseen);
}

/* Unless all corners may be cut, a diagonal step can be made as two straight ones. */
static unsigned joining_headings(const gridray_traveller *t, gridray_point at) {
    return t->movement.corners == GRIDRAY_CORNERS_ANY ? gr_sides(&t->grid, at)
                                                      : GR_STRAIGHT_HEADINGS;
}

typedef struct region_flood {
    gr_budget *budget;
    gr_regions *regions;
    const gridray_traveller *t;
    uint32_t label; /* GR_NO_INDEX for none; links are then followed only their own way */
    size_t size;
} region_flood;

/* The open cells of one row, from `first` to `last`, with none beside them. */
typedef struct cell_run {
    gridray_point first, last;
} cell_run;

static bool begin_floods(gridray_context *context, gr_regions *regions,
                         const gridray_traveller *t) {
    if (!gr_need_rows(context, &t->grid, &regions->unseen))
        return false;
    gr_plane_copy(&regions->unseen, &t->open);
    return true;
}

static bool add_seed(region_flood *f, gridray_point at) {
    return GR_PUSH(f->budget->context, f->regions->seeds, at);
}

/* Seeds every unseen run that this one touches in the row to the north or to the south. */
static bool seed_row(region_flood *f, cell_run run, unsigned heading) {
    int32_t y = gr_moved(run.first, heading, 1).y;
    int to_west = heading == GR_NORTH ? -1 : 1;
    size_t first = (size_t)run.first.x + 1 -
                   gr_has_heading(joining_headings(f->t, run.first), gr_turned(heading, to_west));
    size_t last = (size_t)run.last.x + 1 +
                  gr_has_heading(joining_headings(f->t, run.last), gr_turned(heading, -to_west));
    const uint64_t *line = gr_plane_line(&f->regions->unseen, (size_t)y + 1);
    for (size_t bit = gr_find_up(line, first, last + 1); bit <= last;
         bit = gr_find_up(line, gr_scan_up(line, bit, UINT64_MAX), last + 1))
        if (!add_seed(f, (gridray_point){(int32_t)bit - 1, y}))
            return false;
    return true;
}

static bool seed_beyond(region_flood *f, gridray_point at) {
    const gr_grid *grid = &f->t->grid;
    const gr_links *links = &f->t->map->links;
    bool ok = true;
    for (unsigned left = gr_on_seam(grid, at) ? joining_headings(f->t, at) : 0; ok && left;
         left &= left - 1)
        ok = add_seed(f, gr_adjacent(grid, at, gr_lowest_bit(left)));
    for (unsigned end = GR_FROM; end <= (f->label == GR_NO_INDEX ? GR_FROM : GR_TO); end++)
        for (const gr_link *link = gr_first_link(links, gr_cell_index(grid, at), end); ok && link;
             link = gr_next_link(links, link, end))
            ok = add_seed(f, link->ends[!end]);
    return ok;
}

/* Cells with links or at a wrapping edge are among the irregular ones. */
static bool seed_hops(region_flood *f, cell_run run) {
    if (!f->t->map->links.list.count && !f->t->grid.wrap)
        return true;
    const uint64_t *line = gr_plane_line(&f->t->irregular, (size_t)run.first.y + 1);
    size_t end = (size_t)run.last.x + 2;
    for (size_t bit = gr_find_up(line, (size_t)run.first.x + 1, end); bit < end;
         bit = gr_find_up(line, bit + 1, end))
        if (!seed_beyond(f, (gridray_point){(int32_t)bit - 1, run.first.y}))
            return false;
    return true;
}

/* Fills a region run by run. */
static bool fill_region(region_flood *f, gridray_point start) {
    gr_regions *regions = f->regions;
    regions->seeds.count = f->size = 0;
    bool ok = add_seed(f, start);
    while (ok && regions->seeds.count) {
        gridray_point at = regions->seeds.items[--regions->seeds.count];
        if (!gr_has_cell(&f->t->grid, &regions->unseen, at))
            continue;
        uint64_t *line = gr_plane_line(&regions->unseen, (size_t)at.y + 1);
        size_t first = gr_scan_down(line, (size_t)at.x + 1, UINT64_MAX) + 1;
        size_t last = gr_scan_up(line, (size_t)at.x + 1, UINT64_MAX) - 1;
        cell_run run = {{(int32_t)first - 1, at.y}, {(int32_t)last - 1, at.y}};
        gr_clear_bits(line, first, last);
        f->size += last - first + 1;
        uint32_t label = f->label;
        uint32_t *labels =
            label == GR_NO_INDEX ? NULL : regions->labels + gr_cell_index(&f->t->grid, run.first);
        for (size_t i = 0; labels && i <= last - first; i++)
            labels[i] = label;
        ok = gr_spend(f->budget, 1) && seed_row(f, run, GR_NORTH) && seed_row(f, run, GR_SOUTH) &&
             seed_hops(f, run);
    }
    return ok;
}

const gr_plane *gr_flood_region(gr_budget *budget, gr_regions *regions, const gridray_traveller *t,
                                gridray_point start) {
    region_flood f = {budget, regions, t, GR_NO_INDEX, 0};
    if (!begin_floods(budget->context, regions, t) || !fill_region(&f, start))
        return NULL;
    gr_plane *reached = &regions->unseen;
    for (size_t i = 0; i < reached->stride * reached->lines; i++)
        reached->words[i] ^= t->open.words[i];
    return reached;
}

static bool fill_with_new_label(region_flood *f, gridray_point start) {
    f->label = (uint32_t)f->regions->parents.count;
    return GR_PUSH(f->budget->context, f->regions->parents, f->label) && fill_region(f, start);
}

static bool label_regions(gr_budget *budget, gr_regions *regions, const gridray_traveller *t) {
    gridray_context *context = budget->context;
    const gr_grid *grid = &t->grid;
    regions->labelled = false;
    regions->parents.count = 0;
    if (!GR_NEED_CELLS(context, grid, regions->labels) ||
        !gr_need_rows(context, grid, &regions->known) || !begin_floods(context, regions, t))
        return false;
    region_flood f = {budget, regions, t, 0, 0};
    size_t largest = 0;
    size_t end = grid->row_bits * t->open.lines;
    for (size_t bit = gr_find_up(regions->unseen.words, 0, end); bit < end;
         bit = gr_find_up(regions->unseen.words, bit, end)) {
        gridray_point at = {(int32_t)(bit % grid->row_bits) - 1,
                            (int32_t)(bit / grid->row_bits) - 1};
        if (!fill_with_new_label(&f, at))
            return false;
        if (f.size > largest)
            regions->in_largest = at;
        largest = GR_MAX(largest, f.size);
    }
    gr_plane_copy(&regions->known, &t->open);
    regions->seen = t->journal.edits;
    /* Edits use up spare labels. There are enough to pay for labelling again when they run out. */
    regions->labelled =
        GR_RESERVE(context, regions->parents, regions->parents.count + gr_area(grid) / 16 + 2048);
    return regions->labelled;
}

bool gr_find_largest_region(gr_budget *budget, const gridray_traveller *t, gridray_point *at) {
    gr_regions regions = {0};
    bool ok = label_regions(budget, &regions, t);
    *at = regions.in_largest;
    gr_regions_release(&regions);
    return ok;
}

uint32_t gr_region_of(gr_regions *regions, const gridray_traveller *t, gridray_point at) {
    uint32_t *parents = regions->parents.items;
    uint32_t label = regions->labels[gr_cell_index(&t->grid, at)];
    while (parents[label] != label)
        label = parents[label] = parents[parents[label]];
    return label;
}

/* An open cell that has no label yet makes this join itself, when its turn comes. */
static void join_regions(gr_regions *regions, const gridray_traveller *t, gridray_point at,
                         gridray_point other) {
    if (gr_has_cell(&t->grid, &regions->known, other) && gr_is_open(t, other)) {
        uint32_t one = gr_region_of(regions, t, at);
        uint32_t another = gr_region_of(regions, t, other);
        regions->parents.items[GR_MAX(one, another)] = GR_MIN(one, another);
    }
}

/* False if it has run out of labels. */
static bool see_cell(gr_regions *regions, const gridray_traveller *t, gridray_point at) {
    const gr_links *links = &t->map->links;
    uint32_t cell = gr_cell_index(&t->grid, at);
    bool open = gr_is_open(t, at);
    if (open && !gr_has_cell(&t->grid, &regions->known, at)) {
        if (regions->parents.count == regions->parents.capacity)
            return false;
        uint32_t label = regions->labels[cell] = (uint32_t)regions->parents.count++;
        regions->parents.items[label] = label;
        for (unsigned left = joining_headings(t, at); left; left &= left - 1)
            join_regions(regions, t, at, gr_adjacent(&t->grid, at, gr_lowest_bit(left)));
    }
    gr_put_bit(regions->known.words, gr_row_bit(&t->grid, at), open);
    for (unsigned end = GR_FROM; open && end <= GR_TO; end++)
        for (const gr_link *link = gr_first_link(links, cell, end); link;
             link = gr_next_link(links, link, end))
            join_regions(regions, t, at, link->ends[!end]);
    return true;
}

void gr_regions_catch_up(gr_regions *regions, const gridray_traveller *t) {
    regions->labelled = regions->labelled && regions->seen >= t->journal.rebuilt;
    gr_box box;
    for (size_t cursor = 0;
         regions->labelled && gr_journal_next(&t->journal, &t->grid, regions->seen, &cursor, &box);)
        GR_EACH_CELL (at, box)
            regions->labelled = regions->labelled && see_cell(regions, t, at);
    regions->seen = t->journal.edits;
}

bool gr_regions_see_failure(gr_budget *budget, gr_regions *regions, const gridray_traveller *t,
                            gridray_point start) {
    if (!regions->labelled)
        return label_regions(budget, regions, t);
    /* Half a flood would leave connected cells with different labels. */
    region_flood f = {budget, regions, t, 0, 0};
    regions->labelled = begin_floods(budget->context, regions, t) && fill_with_new_label(&f, start);
    return regions->labelled;
}
