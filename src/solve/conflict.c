/* Looks for a small set of targets that cannot all be lit, whatever becomes of the others.
 *
 * It starts with none, and adds a target that the last solution left dark until there is no
 * solution. Then it drops each that is not needed for that. Small sets are quick to solve, so this
 * seldom costs much; but it is only an explanation, and gives up when it does. */
#include "solve/solver.h"

enum { MOST_TRIED = 16, MOST_TOLD = 6 };

typedef struct conflict_search {
    gr_budget *budget;
    gridray_solver *solver;
    gr_indices targets; /* that the level wants lit. The set is the first `size` */
    size_t size;
} conflict_search;

static gr_piece *target_piece(conflict_search *c, size_t index) {
    return &c->solver->level.sites.items[c->targets.items[index]].piece;
}

static void swap_targets(conflict_search *c, size_t one, size_t other) {
    uint32_t site = c->targets.items[one];
    c->targets.items[one] = c->targets.items[other];
    c->targets.items[other] = site;
}

static gridray_outcome solve_for_set(conflict_search *c) {
    for (size_t i = 0; i < c->targets.count; i++)
        target_piece(c, i)->marked = i < c->size;
    return gr_find_setting(c->budget, c->solver);
}

/* GRIDRAY_NO once the set cannot be lit. */
static gridray_outcome grow_conflict(conflict_search *c) {
    gridray_solver *solver = c->solver;
    for (;;) {
        gridray_outcome outcome = solve_for_set(c);
        if (outcome != GRIDRAY_YES || c->size == MOST_TRIED)
            return outcome;
        const gr_piece *setting = solver->settings[0].items;
        if (gr_level_walk(c->budget->context, &solver->level, setting, &solver->walk) ==
            GRIDRAY_FAILED)
            return GRIDRAY_FAILED;
        size_t dark = c->size;
        while (dark < c->targets.count &&
               (solver->walk.arrivals.items[c->targets.items[dark]] &
                gr_optics_of(&solver->level, setting[c->targets.items[dark]])->lights))
            dark++;
        if (dark == c->targets.count)
            return GRIDRAY_YES;
        swap_targets(c, c->size++, dark);
    }
}

/* The newest target is needed, as there was a solution without it. */
static bool shrink_conflict(conflict_search *c) {
    for (size_t i = c->size - (c->size > 0); i-- > 0;) {
        swap_targets(c, i, --c->size);
        gridray_outcome outcome = solve_for_set(c);
        c->size += outcome != GRIDRAY_NO;
        if (outcome > GRIDRAY_NO)
            return outcome == GRIDRAY_LIMIT;
    }
    return true;
}

static bool tell_conflict(conflict_search *c) {
    gr_reason *reason = &c->solver->reason;
    for (size_t i = 0; i < c->size; i++) {
        for (size_t other = i + 1; other < c->size; other++)
            if (c->targets.items[other] < c->targets.items[i])
                swap_targets(c, i, other);
        if (!GR_PUSH(c->budget->context, reason->cells,
                     c->solver->level.sites.items[c->targets.items[i]].at))
            return false;
    }
    const gr_rules *rules = &c->solver->level.rules;
    const char *proviso = rules->all_used || rules->no_leaks ? " within the rules" : "";
    if (!c->size)
        gr_give_reason(reason, GRIDRAY_REASON_RULES,
                       "no setting keeps the rules, whichever targets it lights");
    else if (c->size == 1)
        gr_give_reason(reason, GRIDRAY_REASON_TARGETS, "the target at @ cannot be lit%s", proviso);
    else
        gr_give_reason(reason, GRIDRAY_REASON_TARGETS, "the targets at @ cannot %s be lit%s",
                       c->size == 2 ? "both" : "all", proviso);
    return true;
}

bool gr_find_conflict(gr_budget *budget, gridray_solver *solver) {
    enum { LEAST_ALLOWANCE = 2000000 };
    gr_level *level = &solver->level;
    gr_budget attempt = gr_begin_attempt(budget, LEAST_ALLOWANCE + budget->work / 4);
    conflict_search c = {&attempt, solver, {0}, 0};
    bool ok = true;
    for (uint32_t site = 0; ok && site < level->sites.count; site++)
        if (gr_must_be_lit(level, level->sites.items[site].piece))
            ok = GR_PUSH(budget->context, c.targets, site);
    level->rules.targets = GR_MARKED_TARGETS;
    gridray_outcome outcome = ok ? grow_conflict(&c) : GRIDRAY_FAILED;
    ok = outcome == GRIDRAY_NO ? shrink_conflict(&c) && (c.size > MOST_TOLD || tell_conflict(&c))
                               : outcome != GRIDRAY_FAILED;
    gr_end_attempt(budget, &attempt);
    gridray_free(c.targets.items);
    return ok;
}
