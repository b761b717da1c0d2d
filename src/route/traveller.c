/* Making travellers, and setting their rules. */
#include "base/decimal.h"
#include "route/tables/prepared.h"
#include "route/view.h"

gridray_traveller *gr_traveller_create(gridray_context *context, gridray_map *map,
                                       const gr_travel_rules *rules) {
    gridray_traveller *t = gr_zalloc(context, 1, sizeof *t);
    if (!t)
        return NULL;
    t->map = map;
    t->grid = map->grid;
    t->rules = *rules;
    if (!gr_journal_init(context, &t->journal, &t->grid) ||
        !gr_view_reserve(context, t, &t->grid)) {
        gr_traveller_destroy(t);
        return NULL;
    }
    gr_view_rebuild(t);
    return t;
}

void gr_traveller_destroy(gridray_traveller *t) {
    if (!t)
        return;
    gr_view_release(t);
    gr_prepared_free(t->prepared);
    gridray_free(t->journal.tiles);
    gridray_free(t);
}

gridray_traveller *gridray_traveller_new(gridray_context *context, gridray_map *map) {
    if (!GR_GIVEN(context, map))
        return NULL;
    gr_travel_rules rules = {.moves = 8, .footprint = {1, 1}};
    for (size_t ground = 0; ground < GR_GROUNDS; ground++)
        rules.ground_costs[ground] = ground == GRIDRAY_GROUND_DEEP_WATER ? INFINITY : 1;
    gridray_traveller **end = &map->travellers;
    while (*end)
        end = &(*end)->next;
    return *end = gr_traveller_create(context, map, &rules);
}

void gridray_traveller_free(gridray_traveller *t) {
    if (t && t->map) {
        if (t == t->map->travellers)
            return;
        gridray_traveller *before = t->map->travellers;
        while (before->next != t)
            before = before->next;
        before->next = t->next;
    }
    gr_traveller_destroy(t);
}

gridray_traveller *gridray_map_traveller(gridray_map *map) {
    return map ? map->travellers : NULL;
}

static bool adopt_rules(gridray_context *context, gridray_traveller *t,
                        const gr_travel_rules *rules) {
    gr_travel_rules old = t->rules;
    t->rules = *rules;
    if (!gr_view_reserve(context, t, &t->grid)) {
        t->rules = old;
        return false;
    }
    gr_view_rebuild(t);
    return true;
}

static bool check_amount(gridray_context *context, const char *what, double value, double most) {
    return (value >= 0 && value <= most) ||
           (isinf(most)
                ? GR_BAD_ARGUMENT(context, "%s must be 0 or more, not %s", what,
                                  gr_decimal_of(value, 6).text)
                : GR_BAD_ARGUMENT(context, "%s is from 0 to %s, not %s", what,
                                  gr_decimal_of(most, 6).text, gr_decimal_of(value, 6).text));
}

bool gridray_traveller_set_rules(gridray_context *context, gridray_traveller *traveller,
                                 int32_t moves, gridray_corners corners, gridray_metric metric) {
    if (!GR_GIVEN(context, traveller))
        return false;
    if (moves != 4 && moves != 8)
        return GR_BAD_ARGUMENT(context, "moves must be 4 or 8, not %d", moves);
    if ((unsigned)corners > GRIDRAY_CORNERS_ANY || (unsigned)metric > GRIDRAY_METRIC_STEPS)
        return GR_BAD_ARGUMENT(context, "unknown corner rule or metric");
    traveller->rules.moves = moves;
    traveller->rules.corners = corners;
    traveller->rules.metric = metric;
    gr_view_rebuild_steps(traveller);
    return true;
}

bool gridray_traveller_set_turn_cost(gridray_context *context, gridray_traveller *traveller,
                                     double cost) {
    if (!GR_GIVEN(context, traveller) || !check_amount(context, "a turn cost", cost, 1e100))
        return false;
    traveller->rules.turn_cost = cost;
    gr_view_rebuild_steps(traveller);
    return true;
}

bool gridray_traveller_set_pricing(gridray_context *context, gridray_traveller *traveller,
                                   gridray_pricing pricing) {
    if (!GR_GIVEN(context, traveller))
        return false;
    if ((unsigned)pricing > GRIDRAY_PRICING_MEAN)
        return GR_BAD_ARGUMENT(context, "unknown pricing");
    traveller->rules.pricing = pricing;
    gr_view_rebuild_steps(traveller);
    return true;
}

bool gridray_traveller_set_footprint(gridray_context *context, gridray_traveller *traveller,
                                     int32_t width, int32_t height) {
    if (!GR_GIVEN(context, traveller))
        return false;
    if (width < 1 || height < 1 || width > GRIDRAY_MAX_SIDE || height > GRIDRAY_MAX_SIDE)
        return GR_BAD_ARGUMENT(context, "a footprint has from 1 to %d cells a side, not %dx%d",
                               GRIDRAY_MAX_SIDE, width, height);
    gr_travel_rules rules = traveller->rules;
    rules.footprint = (gridray_point){width, height};
    return gr_check_footprint(context, &rules, &traveller->grid) &&
           adopt_rules(context, traveller, &rules);
}

bool gridray_traveller_set_radius(gridray_context *context, gridray_traveller *traveller,
                                  double radius) {
    if (!GR_GIVEN(context, traveller) || !check_amount(context, "a radius", radius, INFINITY))
        return false;
    gr_travel_rules rules = traveller->rules;
    rules.radius = radius;
    return adopt_rules(context, traveller, &rules);
}

bool gridray_traveller_set_clearance(gridray_context *context, gridray_traveller *traveller,
                                     double clearance, double penalty) {
    if (!GR_GIVEN(context, traveller) || !check_amount(context, "a clearance", clearance, 1e9) ||
        !check_amount(context, "a penalty", penalty, 1e9))
        return false;
    gr_travel_rules rules = traveller->rules;
    rules.clearance = clearance;
    rules.penalty = penalty;
    return adopt_rules(context, traveller, &rules);
}

bool gridray_traveller_set_ground_cost(gridray_context *context, gridray_traveller *traveller,
                                       uint8_t ground, double factor) {
    if (!GR_GIVEN(context, traveller))
        return false;
    if (!gr_blocks(factor) && !(factor >= 1e-9 && factor <= 1e9))
        return GR_BAD_ARGUMENT(context,
                               "a ground's factor is from 1e-9 to 1e9, or 0 or INFINITY, not %s",
                               gr_decimal_of(factor, 6).text);
    gr_travel_rules rules = traveller->rules;
    rules.ground_costs[ground] = gr_blocks(factor) ? INFINITY : factor;
    rules.prices_water = rules.prices_water || ground == GRIDRAY_GROUND_DEEP_WATER;
    return adopt_rules(context, traveller, &rules);
}

static const gr_travel_rules *rules_of(const gridray_traveller *t) {
    static const gr_travel_rules none;
    return t ? &t->rules : &none;
}

int32_t gridray_traveller_moves(const gridray_traveller *t) {
    return rules_of(t)->moves;
}

gridray_corners gridray_traveller_corners(const gridray_traveller *t) {
    return rules_of(t)->corners;
}

gridray_metric gridray_traveller_metric(const gridray_traveller *t) {
    return rules_of(t)->metric;
}

gridray_rectangle gridray_traveller_footprint(const gridray_traveller *t) {
    return (gridray_rectangle){0, 0, rules_of(t)->footprint.x, rules_of(t)->footprint.y};
}

double gridray_traveller_radius(const gridray_traveller *t) {
    return rules_of(t)->radius;
}

double gridray_traveller_clearance(const gridray_traveller *t, double *penalty) {
    if (penalty)
        *penalty = rules_of(t)->penalty;
    return rules_of(t)->clearance;
}

double gridray_traveller_ground_cost(const gridray_traveller *t, uint8_t ground) {
    return rules_of(t)->ground_costs[ground];
}

double gridray_traveller_turn_cost(const gridray_traveller *t) {
    return rules_of(t)->turn_cost;
}

gridray_pricing gridray_traveller_pricing(const gridray_traveller *t) {
    return rules_of(t)->pricing;
}

double gridray_traveller_cost(const gridray_traveller *t, gridray_point at) {
    return t && gr_on_grid(&t->grid, at) && gr_is_open(t, at) ? gr_cost_at(t, at) : INFINITY;
}
