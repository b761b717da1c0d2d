/* Reading boards, maps, ball cases and scenarios from the bytes of their files. */
#include "module.h"

/* What gridray._files packs. */
typedef struct reading {
    byte_list data;
    int format, cells, labels, unknown;
    PyObject *floor;
    const char *legend;
    PyObject *loader; /* gives the bytes of a named file, or else a reason as text */

    double floor_value;
    PyObject *loaded; /* its last answer */
} reading;

static int as_reading(PyObject *object, void *result) {
    reading *r = result;
    *r = (reading){0};
    if (!require(PyTuple_Check(object), "a tuple") ||
        !PyArg_ParseTuple(object, "O&iiiiOzO", as_bytes, &r->data, &r->format, &r->cells,
                          &r->labels, &r->unknown, &r->floor, &r->legend, &r->loader))
        return false;
    return r->floor == Py_None || PyArg_Parse(r->floor, "d", &r->floor_value);
}

static const char *load_named_file(void *user, const char *name, const void **data, size_t *size) {
    reading *r = user;
    PyGILState_STATE gil = PyGILState_Ensure();
    Py_CLEAR(r->loaded);
    r->loaded = PyErr_Occurred() ? NULL : PyObject_CallFunction(r->loader, "y", name);
    byte_list bytes = {NULL, 0};
    const char *reason = NULL;
    if (r->loaded && PyUnicode_Check(r->loaded))
        reason = PyUnicode_AsUTF8AndSize(r->loaded, NULL);
    else if (r->loaded)
        as_bytes(r->loaded, &bytes);
    PyGILState_Release(gil);
    *data = bytes.data;
    *size = bytes.size;
    return bytes.data || reason ? reason : "it was interrupted";
}

static gridray_read_options *new_options(gridray_context *context, reading *r) {
    gridray_read_options *options = gridray_read_options_new(context);
    if (!options || (r->legend && !gridray_read_options_set_legend(context, options, r->legend))) {
        gridray_read_options_free(options);
        return NULL;
    }
    gridray_read_options_set_format(options, (gridray_format)r->format);
    gridray_read_options_set_cells(options, (gridray_cells)r->cells);
    gridray_read_options_set_labels(options, (gridray_labels)r->labels);
    gridray_read_options_set_unknown(options, (gridray_unknown)r->unknown);
    if (r->floor != Py_None)
        gridray_read_options_set_floor(options, r->floor_value);
    gridray_read_options_set_loader(options, load_named_file, r);
    return options;
}

/* Gives the format, and a board or, if `wants_map`, a map. */
FUNCTION(read_grid) {
    reading r;
    int wants_map;
    call c;
    if (!PyArg_ParseTuple(args, "O&p", as_reading, &r, &wants_map) ||
        !call_begin(&c, NULL, NULL, READS))
        return NULL;
    gridray_read_options *options = new_options(c.context, &r);
    gridray_board *board = NULL;
    gridray_map *map = NULL;
    gridray_format format = GRIDRAY_FORMAT_AUTO;
    if (options)
        format = gridray_read(c.context, r.data.data, r.data.size, options,
                              wants_map ? NULL : &board, wants_map ? &map : NULL, NULL);
    gridray_read_options_free(options);
    PyObject *grid = wants_map ? call_end_with_handle(&c, MAP, map, NULL)
                               : call_end_with_handle(&c, BOARD, board, NULL);
    Py_XDECREF(r.loaded);
    return grid ? Py_BuildValue("iN", format, grid) : NULL;
}

FUNCTION(read_ball) {
    byte_list text;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_bytes, &text) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    gridray_ball *ball = gridray_ball_read(c.context, text.data, text.size);
    Py_ssize_t cases = (Py_ssize_t)gridray_ball_cases(ball);
    PyObject *result = call_end_with_handle(&c, BALL, ball, NULL);
    return result ? Py_BuildValue("Nn", result, cases) : NULL;
}

/* With no map, it is a scenario whose map changes. */
FUNCTION(read_scenario) {
    reading r;
    PyObject *given;
    handle *map = NULL;
    call c;
    if (!PyArg_ParseTuple(args, "O&O", as_reading, &r, &given) ||
        (given != Py_None && !as_map(given, &map)) || !call_begin(&c, NULL, map, READS))
        return NULL;
    gridray_read_options *options = new_options(c.context, &r);
    gridray_scenario *scenario = NULL;
    if (options)
        scenario =
            map ? gridray_scenario_read(c.context, r.data.data, r.data.size, map->pointer)
                : gridray_scenario_read_changing(c.context, r.data.data, r.data.size, options);
    gridray_read_options_free(options);
    PyObject *result = call_end_with_handle(&c, SCENARIO, scenario, NULL);
    Py_XDECREF(r.loaded);
    return result;
}

FUNCTION(scenario_rows) {
    handle *self;
    if (!PyArg_ParseTuple(args, "O&", as_scenario, &self))
        return NULL;
    const gridray_scenario *scenario = self->pointer;
    size_t count = gridray_scenario_queries(scenario);
    return Py_BuildValue("NNN", cells_of(gridray_scenario_starts(scenario), count),
                         cells_of(gridray_scenario_goals(scenario), count),
                         array_of(gridray_scenario_lengths(scenario), count * sizeof(double)));
}

FUNCTION(scenario_map) {
    handle *scenario;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_scenario, &scenario) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(&c, MAP, gridray_scenario_map(c.context, scenario->pointer), NULL);
}

FUNCTION(scenario_change) {
    handle *scenario;
    Py_ssize_t query;
    handle *map;
    call c;
    if (!PyArg_ParseTuple(args, "O&nO&", as_scenario, &scenario, &query, as_map, &map) ||
        !call_begin(&c, NULL, map, CHANGES))
        return NULL;
    return call_end_with_none(
        &c, gridray_scenario_change(c.context, scenario->pointer, (size_t)query, map->pointer));
}

PyMethodDef file_functions[] = {ENTRY(read_grid),
                                ENTRY(read_ball),
                                ENTRY(read_scenario),
                                ENTRY(scenario_rows),
                                ENTRY(scenario_map),
                                ENTRY(scenario_change),
                                {0}};
