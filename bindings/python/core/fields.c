/* Fields and ranges. A read mends a field after an edit, so every use counts as changing it. */
#include "module.h"

FUNCTION(field_new) {
    handle *t;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_traveller, &t) || !call_begin(&c, NULL, t, READS))
        return NULL;
    return call_end_with_handle(&c, FIELD, gridray_field_for(c.context, t->pointer), t);
}

FUNCTION(field_compute) {
    handle *field;
    query_parts parts;
    int forward;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&pO&", as_field, &field, as_query, &parts, &forward, as_limits,
                          &limits) ||
        !call_begin(&c, &limits, field, CHANGES))
        return NULL;
    gridray_query *query = new_query(c.context, &parts);
    gridray_outcome outcome = !query ? GRIDRAY_FAILED
                              : forward
                                  ? gridray_field_from_starts(c.context, field->pointer, query)
                                  : gridray_field_to_goals(c.context, field->pointer, query);
    gridray_query_free(query);
    return call_end_with_answer(&c, outcome);
}

/* An array with a cost for each cell of the map that `subject` lies on. */
static bool get_map_array(PyObject *array, const handle *subject, Py_buffer *grid) {
    const gridray_map *map = subject->owner->owner->pointer;
    if (!get_grid(array, sizeof(double), true, grid))
        return false;
    if (require(grid->shape[0] == gridray_map_height(map) &&
                    grid->shape[1] == gridray_map_width(map),
                "an array of the map's shape"))
        return true;
    PyBuffer_Release(grid);
    return false;
}

FUNCTION(field_costs) {
    handle *field;
    PyObject *array;
    Py_buffer grid;
    call c;
    if (!PyArg_ParseTuple(args, "O&O", as_field, &field, &array) ||
        !get_map_array(array, field, &grid))
        return NULL;
    PyObject *result =
        call_begin(&c, NULL, field, CHANGES)
            ? call_end_with_none(&c, gridray_field_copy_costs(c.context, field->pointer, grid.buf))
            : NULL;
    PyBuffer_Release(&grid);
    return result;
}

FUNCTION(any_angle_field) {
    handle *finder;
    query_parts parts;
    PyObject *array;
    call_limits limits;
    Py_buffer grid;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&OO&", as_finder, &finder, as_query, &parts, &array, as_limits,
                          &limits) ||
        !get_map_array(array, finder, &grid))
        return NULL;
    PyObject *result = NULL;
    if (call_begin(&c, &limits, finder, CHANGES)) {
        gridray_query *query = new_query(c.context, &parts);
        gridray_outcome outcome =
            query ? gridray_any_angle_field(c.context, finder->pointer, query, grid.buf)
                  : GRIDRAY_FAILED;
        gridray_query_free(query);
        result = call_end_with_answer(&c, outcome);
    }
    PyBuffer_Release(&grid);
    return result;
}

typedef struct field_cell {
    const gridray_field *field;
    gridray_point at;
} field_cell;

static size_t list_way(const void *source, size_t index, gridray_point *cells, size_t capacity) {
    const field_cell *from = source;
    (void)index;
    return gridray_field_path(from->field, from->at, cells, capacity);
}

FUNCTION(field_at) {
    handle *field;
    gridray_point at;
    int with_way;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&p", as_field, &field, as_point, &at, &with_way) ||
        !call_begin(&c, NULL, field, CHANGES))
        return NULL;
    field_cell cell = {field->pointer, at};
    double cost = gridray_field_cost(cell.field, at);
    gridray_point next = gridray_field_next(cell.field, at);
    return call_end(
        &c, call_succeeded(&c, true)
                ? Py_BuildValue("dNN", cost, pair_of(next),
                                with_way ? cells_listed_by(list_way, &cell, 0) : cells_of(NULL, 0))
                : NULL);
}

static PyObject *costs_at(const gridray_field *field, const gridray_point *cells, size_t count) {
    PyObject *array = array_of(NULL, count * sizeof(double));
    double *costs = array ? (double *)PyByteArray_AsString(array) : NULL;
    for (size_t i = 0; costs && i < count; i++)
        costs[i] = gridray_field_cost(field, cells[i]);
    return array;
}

FUNCTION(field_reached) {
    handle *field;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_field, &field) || !call_begin(&c, NULL, field, CHANGES))
        return NULL;
    size_t count = 0;
    const gridray_point *cells = gridray_field_reached(c.context, field->pointer, &count);
    return call_end(&c, call_succeeded(&c, cells != NULL)
                            ? Py_BuildValue("NN", cells_of(cells, count),
                                            costs_at(field->pointer, cells, count))
                            : NULL);
}

PyMethodDef field_functions[] = {ENTRY(field_new),
                                 ENTRY(field_compute),
                                 ENTRY(field_costs),
                                 ENTRY(any_angle_field),
                                 ENTRY(field_at),
                                 ENTRY(field_reached),
                                 {0}};
