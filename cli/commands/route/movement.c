#include "movement.h"

bool movement_suits(const session *s, const gridray_map *map) {
    static const option_id for_squares[] = {OPTION_MOVES, OPTION_CORNERS, OPTION_METRIC};
    for (size_t i = 0; i < COUNT_OF(for_squares); i++) {
        if (gridray_map_layout(map) != GRIDRAY_LAYOUT_SQUARE && given(s, for_squares[i])) {
            complain("--%s is for square cells; a hex has six neighbours, each one step away",
                     option_name(&s->arguments, for_squares[i]));
            return false;
        }
    }
    return true;
}

static int choice_or(const session *s, option_id id, int otherwise) {
    return given(s, id) ? option(s, id)->choice : otherwise;
}

static bool set_steps(const session *s, gridray_traveller *traveller, double side) {
    int diagonals = choice_or(s, OPTION_MOVES, gridray_traveller_moves(traveller) == 8);
    int corners = choice_or(s, OPTION_CORNERS, (int)gridray_traveller_corners(traveller));
    int metric = choice_or(s, OPTION_METRIC, (int)gridray_traveller_metric(traveller));
    return gridray_traveller_set_rules(s->context, traveller, diagonals ? 8 : 4,
                                       (gridray_corners)corners, (gridray_metric)metric) &&
           (!given(s, OPTION_PRICING) ||
            gridray_traveller_set_pricing(s->context, traveller,
                                          (gridray_pricing)option(s, OPTION_PRICING)->choice)) &&
           (!given(s, OPTION_TURN_COST) ||
            gridray_traveller_set_turn_cost(s->context, traveller,
                                            option(s, OPTION_TURN_COST)->number / side));
}

static bool set_size(const session *s, gridray_traveller *traveller, option_id id, double side) {
    const option_value *value = option(s, id);
    if (id == OPTION_FOOTPRINT)
        return gridray_traveller_set_footprint(s->context, traveller, (int32_t)value->x,
                                               (int32_t)value->y);
    if (id == OPTION_RADIUS)
        return gridray_traveller_set_radius(s->context, traveller, value->number / side);
    return gridray_traveller_set_clearance(s->context, traveller, value->x / side, value->y);
}

gridray_outcome set_movement(const session *s, gridray_map *map) {
    static const option_id sizes[] = {OPTION_FOOTPRINT, OPTION_RADIUS, OPTION_CLEARANCE};
    gridray_traveller *traveller = gridray_map_traveller(map);
    if (!set_steps(s, traveller, cell_side(map)))
        return GRIDRAY_FAILED;
    /* Each is one pass over the map that reports no progress, so the limit is looked at round it.
     */
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (!given(s, sizes[i]))
            continue;
        if (!must_stop(s) && !set_size(s, traveller, sizes[i], cell_side(map)))
            return GRIDRAY_FAILED;
        if (must_stop(s))
            return GRIDRAY_LIMIT;
    }
    return GRIDRAY_YES;
}
