/* Paths, one at a time and in batches, and the tables that speed them up. */
#include "module.h"

FUNCTION(router_new) {
    handle *t;
    int any_angle;
    call c;
    if (!PyArg_ParseTuple(args, "O&p", as_traveller, &t, &any_angle) ||
        !call_begin(&c, NULL, t, READS))
        return NULL;
    return any_angle
               ? call_end_with_handle(&c, FINDER, gridray_any_angle_new(c.context, t->pointer), t)
               : call_end_with_handle(&c, ROUTER, gridray_router_for(c.context, t->pointer), t);
}

static size_t list_router_cells(const void *router, size_t index, gridray_point *cells,
                                size_t capacity) {
    (void)index;
    return gridray_router_cells(router, cells, capacity);
}

/* None if it has no hops, as most paths do not. */
static PyObject *hops_of(const gridray_router *router, size_t turns) {
    size_t first = 0;
    while (first < turns && !gridray_router_hops_to(router, first))
        first++;
    if (first == turns)
        return Py_NewRef(Py_None);
    PyObject *flags = array_of(NULL, turns);
    for (size_t i = 0; flags && i < turns; i++)
        PyByteArray_AsString(flags)[i] = (char)gridray_router_hops_to(router, i);
    return flags;
}

static PyObject *path_of(const gridray_router *router) {
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(router, &count);
    return Py_BuildValue("iddNNN", gridray_router_miss(router), gridray_router_cost(router),
                         gridray_router_length(router),
                         cells_listed_by(list_router_cells, router, 0), cells_of(turns, count),
                         hops_of(router, count));
}

FUNCTION(route) {
    handle *router;
    query_parts parts;
    int smooth;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&pO&", as_router, &router, as_query, &parts, &smooth, as_limits,
                          &limits) ||
        !call_begin(&c, &limits, router, CHANGES))
        return NULL;
    gridray_query *query = new_query(c.context, &parts);
    gridray_outcome outcome =
        query ? gridray_route_query(c.context, router->pointer, query) : GRIDRAY_FAILED;
    gridray_query_free(query);
    if (smooth && (outcome == GRIDRAY_YES || outcome == GRIDRAY_NO))
        outcome = gridray_router_smooth(c.context, router->pointer);
    return call_end(&c, call_answered(&c, outcome) ? path_of(router->pointer) : NULL);
}

static PyObject *line_of(const gridray_any_angle *finder) {
    size_t count = 0;
    const gridray_position *turns = gridray_any_angle_turns(finder, &count);
    return Py_BuildValue("iddN", gridray_any_angle_miss(finder), gridray_any_angle_cost(finder),
                         gridray_any_angle_length(finder), array_of(turns, count * sizeof *turns));
}

FUNCTION(route_any_angle) {
    handle *finder;
    query_parts parts;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_finder, &finder, as_query, &parts, as_limits,
                          &limits) ||
        !call_begin(&c, &limits, finder, CHANGES))
        return NULL;
    gridray_query *query = new_query(c.context, &parts);
    gridray_outcome outcome =
        query ? gridray_any_angle_query(c.context, finder->pointer, query) : GRIDRAY_FAILED;
    gridray_query_free(query);
    return call_end(&c, call_answered(&c, outcome) ? line_of(finder->pointer) : NULL);
}

typedef struct batch_arguments {
    handle *traveller;
    point_list from, to;
    int threads, flag;
    call_limits limits;
} batch_arguments;

static bool parse_batch(PyObject *args, batch_arguments *a) {
    return PyArg_ParseTuple(args, "O&O&O&ipO&", as_traveller, &a->traveller, as_points, &a->from,
                            as_points, &a->to, &a->threads, &a->flag, as_limits, &a->limits) &&
           require(a->from.count == a->to.count, "a goal for each start");
}

static size_t list_batch_cells(const void *batch, size_t index, gridray_point *cells,
                               size_t capacity) {
    return gridray_batch_cells(batch, index, cells, capacity);
}

static PyObject *batch_path(const void *batch, size_t index) {
    return cells_listed_by(list_batch_cells, batch, index);
}

/* The flag asks for the paths as well. */
FUNCTION(route_batch) {
    batch_arguments a;
    call c;
    if (!parse_batch(args, &a) || !call_begin(&c, &a.limits, a.traveller, READS))
        return NULL;
    gridray_batch *batch = gridray_batch_new(c.context, a.traveller->pointer);
    gridray_outcome outcome =
        batch ? gridray_batch_route(c.context, batch, a.from.items, a.to.items, a.from.count,
                                    a.threads, a.flag ? GRIDRAY_BATCH_PATHS : 0)
              : GRIDRAY_FAILED;
    PyObject *result = NULL;
    if (call_answered(&c, outcome))
        result =
            Py_BuildValue("NN", array_of(gridray_batch_costs(batch), a.from.count * sizeof(double)),
                          list_of(batch_path, batch, a.flag ? a.from.count : 0));
    gridray_batch_free(batch);
    return call_end(&c, result);
}

/* The flag puts the ends at the top left corners of their cells. */
FUNCTION(any_angle_batch) {
    batch_arguments a;
    call c;
    PyObject *costs = parse_batch(args, &a) ? array_of(NULL, a.from.count * sizeof(double)) : NULL;
    if (!costs)
        return NULL;
    double *items = (double *)PyByteArray_AsString(costs);
    PyObject *result = NULL;
    if (call_begin(&c, &a.limits, a.traveller, READS)) {
        gridray_outcome outcome = gridray_any_angle_batch(
            c.context, a.traveller->pointer, a.from.items, a.to.items, a.from.count, a.threads,
            a.flag ? GRIDRAY_ANY_ANGLE_TOP_LEFT : 0, items);
        result = call_end(&c, call_answered(&c, outcome) ? Py_NewRef(costs) : NULL);
    }
    Py_DECREF(costs);
    return result;
}

FUNCTION(in_sight) {
    handle *t;
    gridray_point from;
    gridray_point to;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_traveller, &t, as_point, &from, as_point, &to) ||
        !call_begin(&c, NULL, t, READS))
        return NULL;
    return call_end_with_answer(&c,
                                gridray_in_sight(t->pointer, from, to) ? GRIDRAY_YES : GRIDRAY_NO);
}

static bool begin_tables(PyObject *args, call *c, lock_mode mode, gridray_traveller **traveller,
                         int *any_angle, int *threads) {
    handle *t;
    call_limits limits;
    if (!PyArg_ParseTuple(args, "O&piO&", as_traveller, &t, any_angle, threads, as_limits, &limits))
        return false;
    *traveller = t->pointer;
    return call_begin(c, &limits, t, mode);
}

FUNCTION(prepare) {
    gridray_traveller *t;
    int any_angle;
    int threads;
    call c;
    if (!begin_tables(args, &c, CHANGES, &t, &any_angle, &threads))
        return NULL;
    return call_end_with_answer(&c, any_angle ? gridray_any_angle_prepare(c.context, t, threads)
                                              : gridray_traveller_prepare(c.context, t));
}

FUNCTION(build_tables) {
    gridray_traveller *t;
    int any_angle;
    int threads;
    call c;
    if (!begin_tables(args, &c, READS, &t, &any_angle, &threads))
        return NULL;
    void *bytes = NULL;
    size_t size = 0;
    gridray_outcome outcome = gridray_tables_build(
        c.context, t, any_angle ? GRIDRAY_TABLES_ANY_ANGLE : 0, threads, &bytes, &size);
    return bytes ? call_end_with_bytes(&c, bytes, size) : call_end_with_answer(&c, outcome);
}

FUNCTION(load_tables) {
    handle *t;
    byte_list bytes;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_traveller, &t, as_bytes, &bytes) ||
        !call_begin(&c, NULL, t, CHANGES))
        return NULL;
    return call_end_with_none(
        &c, gridray_traveller_load_tables(c.context, t->pointer, bytes.data, bytes.size));
}

PyMethodDef route_functions[] = {ENTRY(router_new),      ENTRY(route),
                                 ENTRY(route_any_angle), ENTRY(route_batch),
                                 ENTRY(any_angle_batch), ENTRY(in_sight),
                                 ENTRY(prepare),         ENTRY(build_tables),
                                 ENTRY(load_tables),     {0}};
