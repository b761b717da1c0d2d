#include "route/tables/prepared.h"
#include "route/jump/graph.h"

const gr_landmarks *gr_usable_landmarks(const gridray_traveller *t) {
    return t->prepared && !t->prepared->has_shortcut ? t->prepared->landmarks : NULL;
}

const gr_jump_landmarks *gr_usable_jump_landmarks(const gridray_traveller *t) {
    const gr_prepared *prepared = t->prepared;
    return prepared && !prepared->newly_open && prepared->link_additions == t->map->links.additions
               ? prepared->jump_landmarks
               : NULL;
}

const gr_hierarchy *gr_usable_hierarchy(const gridray_traveller *t) {
    const gr_prepared *prepared = t->prepared;
    return prepared && !prepared->newly_open && !prepared->newly_closed && !t->map->links.list.count
               ? prepared->hierarchy
               : NULL;
}

static void count_differences(gridray_traveller *t, gr_box box, size_t each) {
    gr_prepared *prepared = t->prepared;
    if (!prepared)
        return;
    GR_EACH_CELL (at, box) {
        bool was_open = gr_has_cell(&t->grid, &prepared->open, at);
        if (was_open != gr_is_open(t, at))
            *(was_open ? &prepared->newly_closed : &prepared->newly_open) += each;
    }
}

void gr_prepared_forget(gridray_traveller *t, gr_box box) {
    count_differences(t, box, SIZE_MAX);
}

void gr_prepared_record(gridray_traveller *t, gr_box box) {
    count_differences(t, box, 1);
}

void gr_prepared_free(gr_prepared *prepared) {
    if (!prepared)
        return;
    gr_hierarchy_free(prepared->hierarchy);
    gridray_free(prepared->jump_landmarks);
    gridray_free(prepared->landmarks);
    gr_plane_release(&prepared->open);
    gridray_free(prepared);
}

static bool build_tables(gr_budget *budget, const gridray_traveller *t, gr_prepared *prepared) {
    if (!gr_need_rows(budget->context, &t->grid, &prepared->open))
        return false;
    gr_plane_copy(&prepared->open, &t->open);
    prepared->link_additions = t->map->links.additions;
    if (!gr_suits_jumps(t))
        return (prepared->landmarks = gr_build_landmarks(budget, t)) != NULL;
    if (t->grid.wrap)
        return true;
    if (!t->map->links.list.count && !gr_build_hierarchy(budget, t, &prepared->hierarchy))
        return false;
    return (prepared->hierarchy && gr_is_even_ground(t)) ||
           (prepared->jump_landmarks = gr_build_jump_landmarks(budget, t)) != NULL;
}

gridray_outcome gridray_traveller_prepare(gridray_context *context, gridray_traveller *traveller) {
    if (!GR_GIVEN(context, traveller))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_prepared *prepared = gr_zalloc(context, 1, sizeof *prepared);
    if (!prepared || !build_tables(&budget, traveller, prepared)) {
        gr_prepared_free(prepared);
        return gr_interrupted(&budget);
    }
    gr_prepared_free(traveller->prepared);
    traveller->prepared = prepared;
    return GRIDRAY_YES;
}
