/* The members of a fleet, and its plan. */
#include "fleet/fleet.h"

#include "fleet/improve.h"
#include "render/animation.h"

static const gridray_point no_cell = {-1, -1};

static bool check_fleet_rules(gridray_context *context, const gridray_traveller *traveller) {
    if (!traveller->map)
        return GR_BAD_ARGUMENT(context, "the traveller's map has been freed");
    if (traveller->rules.footprint.x > 1 || traveller->rules.footprint.y > 1)
        return GR_BAD_ARGUMENT(context, "a fleet cannot keep a footprint: it keeps its travellers "
                                        "apart by giving each one cell");
    return traveller->rules.turn_cost == 0 ||
           GR_BAD_ARGUMENT(context,
                           "a fleet cannot keep a turn cost: every move takes one time step");
}

gridray_fleet *gridray_fleet_new(gridray_context *context, const gridray_traveller *traveller) {
    if (!GR_GIVEN(context, traveller) || !check_fleet_rules(context, traveller))
        return NULL;
    gridray_fleet *fleet = gr_zalloc(context, 1, sizeof *fleet);
    if (!fleet || !gr_need_rows(context, &traveller->grid, &fleet->taken)) {
        gridray_free(fleet);
        return NULL;
    }
    fleet->traveller = traveller;
    return fleet;
}

/* It can still be read. */
static void retire_plan(gridray_fleet *fleet) {
    gr_improver_free(fleet->improver);
    fleet->improver = NULL;
    fleet->plan_holds = false;
}

static void discard_plan(gridray_fleet *fleet) {
    retire_plan(fleet);
    gr_free_paths(fleet->plan.paths, fleet->plan.count);
    gridray_free(fleet->plan.agents);
    gridray_free(fleet->plan_points);
    fleet->plan = (gr_fleet_plan){.roadmap = &fleet->roadmap};
    fleet->plan_points = NULL;
    fleet->has_plan = false;
    fleet->plan_time = 0;
}

void gridray_fleet_free(gridray_fleet *fleet) {
    if (!fleet)
        return;
    discard_plan(fleet);
    gr_pibt_release(&fleet->pibt);
    gr_distances_release(&fleet->distances);
    gr_roadmap_release(&fleet->roadmap);
    gr_plane_release(&fleet->taken);
    gridray_free(fleet->members.items);
    gridray_free(fleet);
}

bool gr_fleet_refresh(gridray_context *context, gridray_fleet *fleet) {
    const gridray_traveller *traveller = fleet->traveller;
    if (!check_fleet_rules(context, traveller))
        return false;
    if (fleet->roadmap.points && fleet->edits_seen == traveller->journal.edits)
        return true;
    gr_roadmap other;
    bool ok = gr_roadmap_build(context, &other, traveller);
    if (ok && !gr_same_roadmap(&other, &fleet->roadmap)) {
        gr_roadmap old = fleet->roadmap;
        fleet->roadmap = other;
        other = old;
        retire_plan(fleet);
        if (fleet->has_plan && !fleet->plan_points) {
            fleet->plan_points = other.points;
            other.points = NULL;
        }
        gr_distances_release(&fleet->distances);
        gr_pibt_release(&fleet->pibt);
        fleet->pibt_agents = 0;
    }
    gr_roadmap_release(&other);
    if (ok)
        fleet->edits_seen = traveller->journal.edits;
    return ok;
}

/* ---- Members ---- */

bool gridray_fleet_add(gridray_context *context, gridray_fleet *fleet, gridray_point at,
                       gridray_point goal, size_t *member) {
    if (!GR_GIVEN(context, fleet))
        return false;
    const gr_grid *grid = &fleet->traveller->grid;
    if (!gr_check_cell(context, "the start", grid, at) ||
        !gr_check_cell(context, "the goal", grid, goal))
        return false;
    if (!gr_can_stand(fleet->traveller, at) || gr_has_cell(grid, &fleet->taken, at))
        return GR_BAD_ARGUMENT(context, "the start %d,%d is %s", (int)at.x, (int)at.y,
                               gr_can_stand(fleet->traveller, at) ? "taken" : "blocked");
    while (gr_is_member(fleet, fleet->lowest_unused))
        fleet->lowest_unused++;
    size_t number = fleet->lowest_unused;
    if (number == fleet->members.count && !GR_RESIZE(context, fleet->members, number + 1))
        return false;
    fleet->members.items[number] = (gr_member){at, goal, fleet->steps, GR_NO_INDEX};
    gr_set_bit(fleet->taken.words, gr_row_bit(grid, at));
    retire_plan(fleet);
    if (member)
        *member = number;
    return true;
}

static bool check_member(gridray_context *context, const gridray_fleet *fleet, size_t member) {
    return GR_GIVEN(context, fleet) &&
           (gr_is_member(fleet, member) ||
            GR_BAD_ARGUMENT(context, "the fleet has no member %zu", member));
}

bool gridray_fleet_remove(gridray_context *context, gridray_fleet *fleet, size_t member) {
    if (!check_member(context, fleet, member))
        return false;
    gr_member *leaving = &fleet->members.items[member];
    gr_clear_bit(fleet->taken.words, gr_row_bit(&fleet->traveller->grid, leaving->at));
    *leaving = (gr_member){no_cell, no_cell, 0, GR_NO_INDEX};
    fleet->lowest_unused = GR_MIN(fleet->lowest_unused, member);
    while (fleet->members.count && !gr_is_member(fleet, fleet->members.count - 1))
        fleet->members.count--;
    retire_plan(fleet);
    return true;
}

bool gridray_fleet_set_goal(gridray_context *context, gridray_fleet *fleet, size_t member,
                            gridray_point goal) {
    if (!check_member(context, fleet, member) ||
        !gr_check_cell(context, "the goal", &fleet->traveller->grid, goal))
        return false;
    if (!gr_same_point(fleet->members.items[member].goal, goal))
        retire_plan(fleet);
    fleet->members.items[member].goal = goal;
    return true;
}

size_t gridray_fleet_size(const gridray_fleet *fleet) {
    return fleet ? fleet->members.count : 0;
}

gridray_point gridray_fleet_position(const gridray_fleet *fleet, size_t member) {
    return gr_is_member(fleet, member) ? fleet->members.items[member].at : no_cell;
}

gridray_point gridray_fleet_goal(const gridray_fleet *fleet, size_t member) {
    return gr_is_member(fleet, member) ? fleet->members.items[member].goal : no_cell;
}

/* ---- The plan ---- */

/* GRIDRAY_NO if a start or a goal is blocked. `owners` has the members by goal, from 1. */
static gridray_outcome enlist_agents(gridray_context *context, gridray_fleet *fleet,
                                     uint32_t *owners) {
    gridray_outcome outcome = GRIDRAY_YES;
    for (uint32_t i = 0; i < fleet->members.count; i++) {
        if (!gr_is_member(fleet, i))
            continue;
        const gr_member *member = &fleet->members.items[i];
        uint32_t start = gr_vertex_at(&fleet->roadmap, member->at);
        uint32_t goal = gr_vertex_at(&fleet->roadmap, member->goal);
        if (start == GR_NO_INDEX || goal == GR_NO_INDEX) {
            outcome = GRIDRAY_NO;
        } else if (owners[goal]) {
            gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                         "members %u and %u cannot both end on %d,%d", (unsigned)owners[goal] - 1,
                         (unsigned)i, (int)member->goal.x, (int)member->goal.y);
            return GRIDRAY_FAILED;
        } else {
            owners[goal] = i + 1;
            fleet->plan.agents[fleet->plan.count++] =
                (gr_agent){.start = start, .goal = goal, .member = i};
        }
    }
    return outcome;
}

/* Cleared, and large enough for gr_check_plan. */
static uint32_t *new_scratch(gridray_context *context, const gridray_fleet *fleet) {
    return gr_zalloc(context, fleet->roadmap.count + 3 * fleet->members.count, sizeof(uint32_t));
}

static gridray_outcome make_plan(gridray_context *context, gridray_fleet *fleet,
                                 uint32_t *scratch) {
    gr_fleet_plan *plan = &fleet->plan;
    gridray_outcome outcome = enlist_agents(context, fleet, scratch);
    if (outcome != GRIDRAY_YES)
        return outcome;
    gr_budget budget = gr_budget_start(context);
    if (!gr_distances_provide(&budget, &fleet->distances, &fleet->roadmap, plan->agents,
                              plan->count))
        return gr_interrupted(&budget);
    gr_distances_measure(&fleet->distances, &fleet->roadmap, plan->agents, plan->count);
    outcome = gr_find_plan(&budget, plan);
    return outcome != GRIDRAY_YES || gr_check_plan(context, plan, scratch) ? outcome
                                                                           : GRIDRAY_FAILED;
}

gridray_outcome gridray_fleet_plan(gridray_context *context, gridray_fleet *fleet) {
    if (!GR_GIVEN(context, fleet) || !gr_fleet_refresh(context, fleet))
        return GRIDRAY_FAILED;
    discard_plan(fleet);
    gr_fleet_plan *plan = &fleet->plan;
    plan->agents = gr_alloc(context, fleet->members.count, sizeof *plan->agents);
    plan->paths = gr_zalloc(context, fleet->members.count, sizeof *plan->paths);
    uint32_t *scratch = new_scratch(context, fleet);
    gridray_outcome outcome = plan->agents && plan->paths && scratch
                                  ? make_plan(context, fleet, scratch)
                                  : GRIDRAY_FAILED;
    gridray_free(scratch);
    fleet->has_plan = fleet->plan_holds = outcome == GRIDRAY_YES;
    for (uint32_t i = 0; fleet->has_plan && i < plan->count; i++)
        fleet->members.items[plan->agents[i].member].agent = i;
    return outcome;
}

gridray_outcome gridray_fleet_improve(gridray_context *context, gridray_fleet *fleet,
                                      int32_t threads) {
    if (!GR_GIVEN(context, fleet) || !gr_fleet_refresh(context, fleet))
        return GRIDRAY_FAILED;
    if (!fleet->plan_holds || fleet->plan_time) {
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                     "the fleet has no plan that starts from how things are now");
        return GRIDRAY_FAILED;
    }
    uint32_t *scratch = new_scratch(context, fleet);
    if (!scratch)
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gridray_outcome outcome = gr_improve_plan(&budget, &fleet->improver, &fleet->plan, threads);
    if (!gr_check_plan(context, &fleet->plan, scratch)) {
        discard_plan(fleet);
        outcome = GRIDRAY_FAILED;
    }
    gridray_free(scratch);
    return outcome;
}

uint64_t gridray_fleet_sum_of_costs(const gridray_fleet *fleet) {
    return fleet && fleet->has_plan ? gr_sum_of_costs(&fleet->plan) : 0;
}

uint64_t gridray_fleet_makespan(const gridray_fleet *fleet) {
    uint32_t longest = 0;
    for (uint32_t i = 0; fleet && fleet->has_plan && i < fleet->plan.count; i++)
        longest = GR_MAX(longest, gr_path_cost(&fleet->plan.paths[i]));
    return longest;
}

uint64_t gridray_fleet_lower_bound(const gridray_fleet *fleet) {
    return fleet ? fleet->plan.lower_bound : 0;
}

size_t gridray_fleet_path(const gridray_fleet *fleet, size_t member, gridray_point *cells,
                          size_t capacity) {
    if (!gr_is_member(fleet, member) || !fleet->has_plan ||
        fleet->members.items[member].agent == GR_NO_INDEX)
        return 0;
    const gr_indices *path = &fleet->plan.paths[fleet->members.items[member].agent];
    const gridray_point *points = fleet->plan_points ? fleet->plan_points : fleet->roadmap.points;
    for (size_t time = 0; cells && time < GR_MIN(path->count, capacity); time++)
        cells[time] = points[path->items[time]];
    return path->count;
}

static size_t read_member_track(const void *fleet, size_t member, gridray_point *cells,
                                size_t capacity) {
    return gridray_fleet_path(fleet, member, cells, capacity);
}

char *gridray_fleet_svg(gridray_context *context, const gridray_fleet *fleet) {
    if (!GR_GIVEN(context, fleet) || !check_fleet_rules(context, fleet->traveller) ||
        !(fleet->has_plan || GR_BAD_ARGUMENT(context, "the fleet has no plan")))
        return NULL;
    return gr_animation_svg(context, &(gr_animation){fleet->traveller->map, fleet->members.count,
                                                     (size_t)gridray_fleet_makespan(fleet),
                                                     read_member_track, fleet});
}
