#include "route/tables/prepared.h"
#include "route/anyangle/labels.h"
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

const gr_corner_labels *gr_usable_any_angle(const gridray_traveller *t) {
    return gr_has_same_walls(t->prepared) ? t->prepared->any_angle : NULL;
}

void gr_lookup_release(gr_lookup *lookup) {
    gridray_free(lookup->slots.items);
    gr_climb_release(&lookup->climb);
}

gridray_outcome gr_look_up_path(gr_budget *budget, const gridray_traveller *t, gr_lookup *lookup,
                                const gridray_point ends[2], gr_path *path) {
    GR_ASSERT(gr_has_path_table(t));
    const gr_prepared *prepared = t->prepared;
    if (prepared->hubs)
        return gr_hubs_route(budget->context, t, prepared->hubs, &lookup->slots, ends, path);
    /* Entering the hierarchy takes scans, which may cross the whole map. */
    enum { FEW_STEPS = 6 };
    if (gr_king_distance(ends[0], ends[1]) <= FEW_STEPS || gr_leg_is_free(t, ends[0], ends[1]))
        return GRIDRAY_NO;
    return gr_hierarchy_search(budget, t, prepared->hierarchy, &lookup->climb, ends, path);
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
    gr_corner_labels_free(prepared->any_angle);
    gr_hubs_free(prepared->hubs);
    gr_hierarchy_free(prepared->hierarchy);
    gridray_free(prepared->jump_landmarks);
    gridray_free(prepared->landmarks);
    gr_plane_release(&prepared->open);
    gridray_free(prepared);
}

gr_prepared *gr_prepared_new(gridray_context *context, const gridray_traveller *t) {
    gr_prepared *prepared = gr_zalloc(context, 1, sizeof *prepared);
    if (!prepared || !gr_need_rows(context, &t->grid, &prepared->open)) {
        gridray_free(prepared);
        return NULL;
    }
    gr_plane_copy(&prepared->open, &t->open);
    prepared->seen = t->journal.edits;
    prepared->link_additions = t->map->links.additions;
    return prepared;
}

gr_prepared *gr_need_prepared(gridray_context *context, gridray_traveller *t) {
    if (gr_has_same_walls(t->prepared))
        return t->prepared;
    gr_prepared *prepared = gr_prepared_new(context, t);
    if (prepared) {
        gr_prepared_free(t->prepared);
        t->prepared = prepared;
    }
    return prepared;
}

/* The other tables know only the walls, and say little of a way through this much terrain. */
static bool needs_costs_to_landmarks(const gridray_traveller *t) {
    size_t commonest = 0;
    for (size_t i = 0; i < t->census.listed; i++)
        commonest = GR_MAX(commonest, t->census.cheapest[i].cells);
    return !gr_suits_jumps(t) || t->census.cells - commonest > t->census.cells / 8;
}

static bool suits_path_tables(const gridray_traveller *t) {
    return !needs_costs_to_landmarks(t) && !t->grid.wrap && !t->map->links.list.count;
}

/* Adds what hub labels, if there are any, leave to do. */
static bool build_quick_tables(gr_budget *budget, const gridray_traveller *t, bool has_hubs,
                               gr_prepared *prepared) {
    if (needs_costs_to_landmarks(t))
        return (prepared->landmarks = gr_build_landmarks(budget, t)) != NULL;
    if (t->grid.wrap)
        return true;
    if (!has_hubs && suits_path_tables(t) && !gr_build_hierarchy(budget, t, &prepared->hierarchy))
        return false;
    return ((has_hubs || prepared->hierarchy) && gr_is_even_ground(t)) ||
           gr_build_jump_landmarks(budget, t, &prepared->jump_landmarks);
}

bool gr_build_fastest_tables(gr_budget *budget, const gridray_traveller *t, int32_t threads,
                             gr_prepared *prepared) {
    return (!suits_path_tables(t) || gr_build_hubs(budget, t, threads, &prepared->hubs)) &&
           build_quick_tables(budget, t, prepared->hubs, prepared);
}

gridray_outcome gridray_traveller_prepare(gridray_context *context, gridray_traveller *traveller) {
    if (!GR_GIVEN(context, traveller))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_prepared *prepared = gr_prepared_new(context, traveller);
    gr_prepared *old = gr_has_same_walls(traveller->prepared) ? traveller->prepared : NULL;
    if (!prepared || !build_quick_tables(&budget, traveller, old && old->hubs, prepared)) {
        gr_prepared_free(prepared);
        return gr_interrupted(&budget);
    }
    /* These are better than any that were just built. */
    if (old) {
        prepared->hubs = old->hubs;
        prepared->any_angle = old->any_angle;
        old->hubs = NULL;
        old->any_angle = NULL;
    }
    gr_prepared_free(traveller->prepared);
    traveller->prepared = prepared;
    return GRIDRAY_YES;
}
