#include "route/detour.h"
#include "route/view.h"

void gr_detour_release(gr_detour *detour) {
    gr_traveller_destroy(detour->copy);
    gridray_free(detour->avoided.items);
    gr_plane_release(&detour->wanted);
}

bool gr_detour_follow(gridray_context *context, gr_detour *detour, const gridray_traveller *t) {
    if (!detour->copy) {
        detour->copy = gr_traveller_create(context, t->map, &t->rules);
        detour->seen = t->journal.edits;
    }
    gridray_traveller *copy = detour->copy;
    if (!copy || !gr_need_rows(context, &t->grid, &copy->obstacles))
        return false;
    bool rebuilt = detour->seen < t->journal.rebuilt;
    if (rebuilt)
        copy->rules = t->rules;
    if (!gr_view_reserve(context, copy, &t->grid))
        return false;
    if (rebuilt)
        gr_view_rebuild(copy);
    gr_box box;
    for (size_t cursor = 0;
         !rebuilt && gr_journal_next(&t->journal, &t->grid, detour->seen, &cursor, &box);)
        gr_view_mend(copy, box, true);
    detour->seen = t->journal.edits;
    return true;
}

static void mark_wanted(gr_detour *detour, gr_cells avoided, gr_cells starts) {
    const gridray_traveller *t = detour->copy;
    for (size_t i = 0; i < avoided.count; i++)
        gr_set_bit(detour->wanted.words, gr_row_bit(&t->grid, avoided.items[i]));
    for (size_t i = 0; i < starts.count; i++) {
        gridray_point at = starts.items[i];
        gr_parts covered =
            gr_parts_of_box(&t->grid, (gr_box){at.x, at.y, at.x + t->rules.footprint.x - 1,
                                               at.y + t->rules.footprint.y - 1});
        for (size_t part = 0; part < covered.count; part++)
            GR_EACH_CELL (cell, covered.boxes[part])
                gr_clear_bit(detour->wanted.words, gr_row_bit(&t->grid, cell));
    }
}

/* Only the cells that differ from the last list count as edits. */
static void apply_wanted(gr_detour *detour, const gridray_point *cells, size_t count) {
    gridray_traveller *t = detour->copy;
    for (size_t i = 0; i < count; i++) {
        bool wanted = gr_has_cell(&t->grid, &detour->wanted, cells[i]);
        if (wanted == gr_has_cell(&t->grid, &t->obstacles, cells[i]))
            continue;
        gr_put_bit(t->obstacles.words, gr_row_bit(&t->grid, cells[i]), wanted);
        gr_view_mend(t, gr_box_of(cells[i]), !wanted);
    }
}

const gridray_traveller *gr_detour_view(gridray_context *context, gr_detour *detour,
                                        const gridray_traveller *t, gr_cells avoided,
                                        gr_cells starts) {
    if (!gr_detour_follow(context, detour, t) ||
        !gr_need_rows(context, &t->grid, &detour->wanted) ||
        !GR_RESERVE(context, detour->avoided, avoided.count))
        return NULL;
    mark_wanted(detour, avoided, starts);
    apply_wanted(detour, detour->avoided.items, detour->avoided.count);
    apply_wanted(detour, avoided.items, avoided.count);
    detour->avoided.count = avoided.count;
    for (size_t i = 0; i < avoided.count; i++) {
        detour->avoided.items[i] = avoided.items[i];
        gr_clear_bit(detour->wanted.words, gr_row_bit(&t->grid, avoided.items[i]));
    }
    return detour->copy;
}
