/* Making and editing maps, and setting the rules of their travellers. */
#include "module.h"

FUNCTION(map_new) {
    PyObject *array;
    int has_costs;
    Py_buffer grid;
    call c;
    if (!PyArg_ParseTuple(args, "Op", &array, &has_costs) ||
        !get_grid(array, has_costs ? sizeof(double) : 1, false, &grid))
        return NULL;
    int32_t height = (int32_t)grid.shape[0];
    int32_t width = (int32_t)grid.shape[1];
    PyObject *result = NULL;
    /* The engine reads each cell once, so another thread that writes to the array does no harm. */
    if (call_begin(&c, NULL, NULL, READS))
        result = call_end_with_handle(
            &c, MAP,
            has_costs ? gridray_map_from_costs(c.context, width, height, grid.buf)
                      : gridray_map_new(c.context, width, height, grid.buf),
            NULL);
    PyBuffer_Release(&grid);
    return result;
}

FUNCTION(map_from_board) {
    handle *board;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_board, &board) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(&c, MAP, gridray_map_from_board(c.context, board->pointer), NULL);
}

FUNCTION(map_facts) {
    handle *self;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_map, &self) || !call_begin(&c, NULL, self, READS))
        return NULL;
    const gridray_map *map = self->pointer;
    return call_end(&c, call_succeeded(&c, true)
                            ? Py_BuildValue("(ii)iid", gridray_map_height(map),
                                            gridray_map_width(map), gridray_map_layout(map),
                                            gridray_map_wrap(map), gridray_map_resolution(map))
                            : NULL);
}

FUNCTION(map_changes) {
    handle *map;
    return PyArg_ParseTuple(args, "O&", as_map, &map) ? PyLong_FromUnsignedLongLong(map->changes)
                                                      : NULL;
}

static int as_rectangle(PyObject *object, void *result) {
    gridray_rectangle *r = result;
    return PyArg_Parse(object, "(iiii)", &r->y, &r->x, &r->height, &r->width) &&
           require(r->height >= 0 && r->width >= 0, "a size of 0 or more");
}

static size_t area_of(gridray_rectangle cells) {
    return (size_t)cells.width * (size_t)cells.height;
}

/* One cost fills them all. */
FUNCTION(map_set_costs) {
    handle *map;
    gridray_rectangle cells;
    byte_list bytes;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_map, &map, as_rectangle, &cells, as_bytes, &bytes))
        return NULL;
    const double *costs = (const double *)bytes.data;
    size_t count = bytes.size / sizeof *costs;
    if (!require(count == 1 || count == area_of(cells), "a cost for each cell") ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_none(
        &c, count == 1 ? gridray_map_fill_costs(c.context, map->pointer, cells, *costs)
                       : gridray_map_set_costs(c.context, map->pointer, cells, costs));
}

FUNCTION(map_set_grounds) {
    handle *map;
    gridray_rectangle cells;
    byte_list grounds;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_map, &map, as_rectangle, &cells, as_bytes, &grounds) ||
        !require(grounds.size == area_of(cells), "a ground for each cell") ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_none(
        &c, gridray_map_set_grounds(c.context, map->pointer, cells, (const uint8_t *)grounds.data));
}

/* What read_cells can fill an array with. */
enum { OWN_COSTS, TRAVEL_COSTS, GROUNDS };

static bool copy_cells(gridray_context *context, const handle *traveller, int what,
                       gridray_rectangle cells, void *items) {
    const gridray_map *map = traveller->owner->pointer;
    if (what == OWN_COSTS)
        return gridray_map_copy_costs(context, map, cells, items);
    size_t next = 0;
    for (gridray_point at = {0, cells.y}; at.y - cells.y < cells.height; at.y++) {
        for (at.x = cells.x; at.x - cells.x < cells.width; at.x++, next++) {
            if (what == GROUNDS)
                ((uint8_t *)items)[next] = gridray_map_ground(map, at);
            else
                ((double *)items)[next] = gridray_traveller_cost(traveller->pointer, at);
        }
    }
    return true;
}

FUNCTION(read_cells) {
    handle *traveller;
    int what;
    gridray_point at;
    PyObject *array;
    Py_buffer grid;
    call c;
    if (!PyArg_ParseTuple(args, "O&i(ii)O", as_traveller, &traveller, &what, &at.y, &at.x,
                          &array) ||
        !get_grid(array, what == GROUNDS ? 1 : sizeof(double), true, &grid))
        return NULL;
    gridray_rectangle cells = {at.x, at.y, (int32_t)grid.shape[1], (int32_t)grid.shape[0]};
    PyObject *result =
        call_begin(&c, NULL, traveller, READS)
            ? call_end_with_none(&c, copy_cells(c.context, traveller, what, cells, grid.buf))
            : NULL;
    PyBuffer_Release(&grid);
    return result;
}

FUNCTION(map_add_link) {
    handle *map;
    gridray_point from;
    gridray_point to;
    double cost;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&d", as_map, &map, as_point, &from, as_point, &to, &cost) ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_none(&c, gridray_map_add_link(c.context, map->pointer, from, to, cost));
}

static PyObject *edit_move(PyObject *args, bool (*edit)(gridray_context *, gridray_map *,
                                                        gridray_point, gridray_point)) {
    handle *map;
    gridray_point from;
    gridray_point to;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_map, &map, as_point, &from, as_point, &to) ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_none(&c, edit(c.context, map->pointer, from, to));
}

FUNCTION(map_add_portal) {
    return edit_move(args, gridray_map_add_portal);
}

FUNCTION(map_remove_link) {
    return edit_move(args, gridray_map_remove_link);
}

FUNCTION(map_forbid_step) {
    return edit_move(args, gridray_map_forbid_step);
}

FUNCTION(map_allow_step) {
    return edit_move(args, gridray_map_allow_step);
}

FUNCTION(map_set_layout) {
    handle *map;
    int layout;
    int wrap;
    call c;
    if (!PyArg_ParseTuple(args, "O&ii", as_map, &map, &layout, &wrap) ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_none(&c,
                              gridray_map_set_layout(c.context, map->pointer,
                                                     (gridray_layout)layout, (gridray_wrap)wrap));
}

FUNCTION(map_to_cell) {
    handle *map;
    gridray_position at;
    gridray_point cell = {0, 0};
    call c;
    if (!PyArg_ParseTuple(args, "O&dd", as_map, &map, &at.x, &at.y) ||
        !call_begin(&c, NULL, map, READS))
        return NULL;
    bool ok = gridray_map_world_to_cell(c.context, map->pointer, at.x, at.y, &cell);
    return call_end(&c, call_succeeded(&c, ok) ? pair_of(cell) : NULL);
}

/* Turns each row of an array from (row, column) into (x, y). */
FUNCTION(map_to_world) {
    handle *map;
    PyObject *array;
    Py_buffer grid;
    call c;
    if (!PyArg_ParseTuple(args, "O&O", as_map, &map, &array) ||
        !get_grid(array, sizeof(double), true, &grid))
        return NULL;
    PyObject *result = NULL;
    if (require(grid.shape[1] == 2, "pairs") && call_begin(&c, NULL, map, READS)) {
        bool ok = true;
        double *pair = grid.buf;
        for (Py_ssize_t i = 0; ok && i < grid.shape[0]; i++, pair += 2)
            ok = gridray_map_position_to_world(
                c.context, map->pointer, (gridray_position){pair[1], pair[0]}, pair, pair + 1);
        result = call_end_with_none(&c, ok);
    }
    PyBuffer_Release(&grid);
    return result;
}

FUNCTION(traveller_new) {
    handle *map;
    int is_own;
    call c;
    if (!PyArg_ParseTuple(args, "O&p", as_map, &map, &is_own) ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_handle(&c, TRAVELLER,
                                is_own ? gridray_map_traveller(map->pointer)
                                       : gridray_traveller_new(c.context, map->pointer),
                                map);
}

static PyObject *ground_cost_of(const void *traveller, size_t ground) {
    return PyFloat_FromDouble(gridray_traveller_ground_cost(traveller, (uint8_t)ground));
}

static PyObject *rules_of(const gridray_traveller *t) {
    gridray_rectangle footprint = gridray_traveller_footprint(t);
    double penalty = 0;
    double clearance = gridray_traveller_clearance(t, &penalty);
    return Py_BuildValue("iiii(ii)d(dd)dN", gridray_traveller_moves(t),
                         gridray_traveller_corners(t), gridray_traveller_metric(t),
                         gridray_traveller_pricing(t), footprint.height, footprint.width,
                         gridray_traveller_radius(t), clearance, penalty,
                         gridray_traveller_turn_cost(t), list_of(ground_cost_of, t, UINT8_MAX + 1));
}

FUNCTION(traveller_rules) {
    handle *t;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_traveller, &t) || !call_begin(&c, NULL, t, READS))
        return NULL;
    return call_end(&c, call_succeeded(&c, true) ? rules_of(t->pointer) : NULL);
}

enum { STEPS, PRICING, FOOTPRINT, RADIUS, CLEARANCE, TURN_COST, GROUND_COST };

/* Each rule takes those of these that it needs, from the first. */
typedef struct rule_values {
    int whole[3];
    double real[2];
} rule_values;

static bool set_rule(gridray_context *context, gridray_traveller *t, int rule, rule_values v) {
    switch (rule) {
    case STEPS:
        return gridray_traveller_set_rules(context, t, v.whole[0], (gridray_corners)v.whole[1],
                                           (gridray_metric)v.whole[2]);
    case PRICING:
        return gridray_traveller_set_pricing(context, t, (gridray_pricing)v.whole[0]);
    case FOOTPRINT:
        return gridray_traveller_set_footprint(context, t, v.whole[1], v.whole[0]);
    case RADIUS:
        return gridray_traveller_set_radius(context, t, v.real[0]);
    case CLEARANCE:
        return gridray_traveller_set_clearance(context, t, v.real[0], v.real[1]);
    case TURN_COST:
        return gridray_traveller_set_turn_cost(context, t, v.real[0]);
    default:
        return gridray_traveller_set_ground_cost(context, t, (uint8_t)v.whole[0], v.real[0]);
    }
}

FUNCTION(traveller_set) {
    handle *t;
    int rule;
    rule_values v;
    call c;
    if (!PyArg_ParseTuple(args, "O&i(iii)(dd)", as_traveller, &t, &rule, &v.whole[0], &v.whole[1],
                          &v.whole[2], &v.real[0], &v.real[1]) ||
        !call_begin(&c, NULL, t, CHANGES))
        return NULL;
    return call_end_with_none(&c, set_rule(c.context, t->pointer, rule, v));
}

PyMethodDef map_functions[] = {ENTRY(map_new),
                               ENTRY(map_from_board),
                               ENTRY(map_facts),
                               ENTRY(map_changes),
                               ENTRY(map_set_costs),
                               ENTRY(map_set_grounds),
                               ENTRY(read_cells),
                               ENTRY(map_add_link),
                               ENTRY(map_add_portal),
                               ENTRY(map_remove_link),
                               ENTRY(map_forbid_step),
                               ENTRY(map_allow_step),
                               ENTRY(map_set_layout),
                               ENTRY(map_to_cell),
                               ENTRY(map_to_world),
                               ENTRY(traveller_new),
                               ENTRY(traveller_rules),
                               ENTRY(traveller_set),
                               {0}};
