#include "route/regions.h"

void gr_regions_release(gr_regions *regions) {
    gridray_free(regions->labels);
    gridray_free(regions->parents.items);
    gridray_free(regions->seeds.items);
    gr_plane_release(&regions->unseen);
}

/* Under any other rule a diagonal step can be made as two straight ones. */
static bool joins_diagonally(const gridray_map *map) {
    return map->movement.corners == GRIDRAY_CORNERS_ANY;
}

static bool begin_floods(gridray_context *context, gr_regions *regions, const gridray_map *map) {
    const gr_plane *open = &map->open;
    if (!regions->unseen.words &&
        !gr_plane_reset(context, &regions->unseen, open->length, open->lines))
        return false;
    gr_plane_copy(&regions->unseen, open);
    return true;
}

/* Seeds every unseen run of row y that touches bits first to last of its line. */
static bool seed_runs(gridray_context *context, gr_regions *regions, int32_t y, size_t first,
                      size_t last) {
    const uint64_t *line = gr_plane_line(&regions->unseen, (size_t)y + 1);
    for (size_t bit = gr_find_up(line, first, last + 1); bit <= last;
         bit = gr_find_up(line, gr_scan_up(line, bit, UINT64_MAX), last + 1))
        if (!GR_PUSH(context, regions->seeds, (gridray_point){(int32_t)bit - 1, y}))
            return false;
    return true;
}

static bool seed_twins(gridray_context *context, gr_regions *regions, const gridray_map *map,
                       int32_t y, size_t first, size_t last) {
    const uint64_t *line = gr_plane_line(&map->portal_cells, (size_t)y + 1);
    for (size_t bit = gr_find_up(line, first, last + 1); bit <= last;
         bit = gr_find_up(line, bit + 1, last + 1))
        if (!GR_PUSH(context, regions->seeds,
                     gr_map_twin(map, (gridray_point){(int32_t)bit - 1, y})))
            return false;
    return true;
}

/* Fills a region run by run, and labels it unless `label` is GR_NO_INDEX. */
static bool flood(gr_budget *budget, gr_regions *regions, const gridray_map *map,
                  gridray_point start, uint32_t label, size_t *size) {
    gridray_context *context = budget->context;
    size_t spread = joins_diagonally(map);
    regions->seeds.count = *size = 0;
    bool ok = GR_PUSH(context, regions->seeds, start);
    while (ok && regions->seeds.count) {
        gridray_point at = regions->seeds.items[--regions->seeds.count];
        uint64_t *line = gr_plane_line(&regions->unseen, (size_t)at.y + 1);
        if (!gr_bit(line, (size_t)at.x + 1))
            continue;
        size_t first = gr_scan_down(line, (size_t)at.x + 1, UINT64_MAX) + 1;
        size_t last = gr_scan_up(line, (size_t)at.x + 1, UINT64_MAX) - 1;
        gr_clear_bits(line, first, last);
        *size += last - first + 1;
        if (label != GR_NO_INDEX)
            for (size_t bit = first; bit <= last; bit++)
                regions->labels[(size_t)at.y * (size_t)map->width + bit - 1] = label;
        ok = gr_spend(budget, 1) &&
             seed_runs(context, regions, at.y - 1, first - spread, last + spread) &&
             seed_runs(context, regions, at.y + 1, first - spread, last + spread) &&
             (!map->portal_ends || seed_twins(context, regions, map, at.y, first, last));
    }
    return ok;
}

bool gr_flood_region(gr_budget *budget, gr_regions *regions, const gridray_map *map,
                     gridray_point start) {
    size_t size = 0;
    return begin_floods(budget->context, regions, map) &&
           flood(budget, regions, map, start, GR_NO_INDEX, &size);
}

static bool flood_with_new_label(gr_budget *budget, gr_regions *regions, const gridray_map *map,
                                 gridray_point start, size_t *size) {
    uint32_t label = (uint32_t)regions->parents.count;
    return GR_PUSH(budget->context, regions->parents, label) &&
           flood(budget, regions, map, start, label, size);
}

bool gr_label_regions(gr_budget *budget, gr_regions *regions, const gridray_map *map) {
    gridray_context *context = budget->context;
    regions->labelled = false;
    regions->parents.count = 0;
    if (!regions->labels)
        regions->labels = gr_zalloc(context, gr_map_area(map), sizeof *regions->labels);
    if (!regions->labels || !begin_floods(context, regions, map))
        return false;
    size_t largest = 0;
    size_t line_bits = map->open.stride * 64;
    size_t end = line_bits * map->open.lines;
    for (size_t bit = gr_find_up(regions->unseen.words, 0, end); bit < end;
         bit = gr_find_up(regions->unseen.words, bit, end)) {
        gridray_point at = {(int32_t)(bit % line_bits) - 1, (int32_t)(bit / line_bits) - 1};
        size_t size = 0;
        if (!flood_with_new_label(budget, regions, map, at, &size))
            return false;
        if (size > largest)
            regions->in_largest = at;
        largest = GR_MAX(largest, size);
    }
    /* Edits use up spare labels. There are enough to pay for labelling again when they run out. */
    size_t wanted = regions->parents.count + gr_map_area(map) / 16 + 2 * (size_t)GR_JOURNAL_SIZE;
    regions->openings = map->openings;
    regions->labelled = GR_RESERVE(context, regions->parents, wanted);
    return regions->labelled;
}

bool gr_find_largest_region(gr_budget *budget, const gridray_map *map, gridray_point *at) {
    gr_regions regions = {0};
    bool ok = gr_label_regions(budget, &regions, map);
    *at = regions.in_largest;
    gr_regions_release(&regions);
    return ok;
}

static uint32_t root_label(gr_regions *regions, uint32_t label) {
    uint32_t *parents = regions->parents.items;
    while (parents[label] != label)
        label = parents[label] = parents[parents[label]];
    return label;
}

uint32_t gr_region_of(gr_regions *regions, const gridray_map *map, gridray_point at) {
    return root_label(regions, regions->labels[gr_cell_index(map, at)]);
}

static void join_regions(gr_regions *regions, const gridray_map *map, gridray_point a,
                         gridray_point b) {
    if (gr_is_open(map, a) && gr_is_open(map, b)) {
        uint32_t one = gr_region_of(regions, map, a);
        uint32_t other = gr_region_of(regions, map, b);
        regions->parents.items[GR_MAX(one, other)] = GR_MIN(one, other);
    }
}

void gr_regions_catch_up(gr_regions *regions, const gridray_map *map) {
    uint64_t missed = map->openings - regions->openings;
    if (missed > GR_JOURNAL_SIZE || missed >= regions->parents.capacity - regions->parents.count)
        regions->labelled = false;
    if (!regions->labelled)
        return;
    /* All the opened cells get labels first, since they may be each other's neighbours. */
    for (uint64_t i = regions->openings; i < map->openings; i++) {
        uint32_t label = (uint32_t)regions->parents.count++;
        regions->parents.items[label] = label;
        regions->labels[gr_cell_index(map, map->opened[i % GR_JOURNAL_SIZE])] = label;
    }
    for (; regions->openings < map->openings; regions->openings++) {
        gridray_point at = map->opened[regions->openings % GR_JOURNAL_SIZE];
        for (unsigned heading = 0; heading < GR_HEADINGS; heading += joins_diagonally(map) ? 1 : 2)
            join_regions(regions, map, at, gr_moved(at, heading, 1));
        join_regions(regions, map, at, gr_map_twin(map, at));
    }
}

bool gr_regions_see_failure(gr_budget *budget, gr_regions *regions, const gridray_map *map,
                            gridray_point start) {
    if (!regions->labelled)
        return gr_label_regions(budget, regions, map);
    /* Half a flood would leave connected cells with different labels. */
    size_t size = 0;
    regions->labelled = begin_floods(budget->context, regions, map) &&
                        flood_with_new_label(budget, regions, map, start, &size);
    return regions->labelled;
}
