#include "values.h"

bool require(bool holds, const char *what) {
    if (!holds)
        PyErr_Format(PyExc_ValueError, "gridray's core needs %s", what);
    return holds;
}

int as_bytes(PyObject *object, void *result) {
    char *data = NULL;
    Py_ssize_t size = 0;
    if (object != Py_None && PyBytes_AsStringAndSize(object, &data, &size) != 0)
        return false;
    *(byte_list *)result = (byte_list){data, (size_t)size};
    return true;
}

int as_points(PyObject *object, void *result) {
    byte_list bytes;
    if (!as_bytes(object, &bytes))
        return false;
    *(point_list *)result =
        (point_list){(const gridray_point *)bytes.data, bytes.size / sizeof(gridray_point)};
    return true;
}

int as_point(PyObject *object, void *result) {
    point_list points;
    if (!as_points(object, &points) || !require(points.count == 1, "one point"))
        return false;
    *(gridray_point *)result = points.items[0];
    return true;
}

bool get_grid(PyObject *array, size_t item_size, bool writable, Py_buffer *view) {
    if (PyObject_GetBuffer(array, view, PyBUF_C_CONTIGUOUS | (writable ? PyBUF_WRITABLE : 0)) != 0)
        return false;
    if (require(view->ndim == 2 && (size_t)view->itemsize == item_size &&
                    (uintptr_t)view->buf % item_size == 0 && view->shape[0] <= INT32_MAX &&
                    view->shape[1] <= INT32_MAX,
                "an aligned 2D array"))
        return true;
    PyBuffer_Release(view);
    return false;
}

static bool prices_each(byte_list costs, point_list cells) {
    return require(!costs.data || costs.size == cells.count * sizeof(double),
                   "a cost for each end");
}

int as_query(PyObject *object, void *result) {
    query_parts *q = result;
    return require(PyTuple_Check(object), "a tuple") &&
           PyArg_ParseTuple(object, "O&O&O&O&O&ddiI", as_points, &q->starts, as_points, &q->goals,
                            as_bytes, &q->start_costs, as_bytes, &q->goal_costs, as_points,
                            &q->avoided, &q->max_cost, &q->reach, &q->facing, &q->flags) &&
           prices_each(q->start_costs, q->starts) && prices_each(q->goal_costs, q->goals);
}

gridray_query *new_query(gridray_context *context, const query_parts *q) {
    gridray_query *query = gridray_query_new(context);
    if (query &&
        gridray_query_set_starts(context, query, q->starts.items,
                                 (const double *)q->start_costs.data, q->starts.count) &&
        gridray_query_set_goals(context, query, q->goals.items, (const double *)q->goal_costs.data,
                                q->goals.count) &&
        gridray_query_set_avoided(context, query, q->avoided.items, q->avoided.count) &&
        gridray_query_set_max_cost(context, query, q->max_cost) &&
        gridray_query_set_reach(context, query, q->reach) &&
        gridray_query_set_facing(context, query, (gridray_facing)q->facing) &&
        gridray_query_set_flags(context, query, q->flags))
        return query;
    gridray_query_free(query);
    return NULL;
}

PyObject *text_of(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                : Py_NewRef(Py_None);
}

PyObject *bytes_of(const void *data, size_t size) {
    return PyBytes_FromStringAndSize(data, (Py_ssize_t)size);
}

PyObject *array_of(const void *data, size_t size) {
    return PyByteArray_FromStringAndSize(data, (Py_ssize_t)size);
}

PyObject *pair_of(gridray_point at) {
    return Py_BuildValue("ii", at.y, at.x);
}

static void write_indices(PyObject *array, const gridray_point *cells, size_t count) {
    int64_t *indices = (int64_t *)PyByteArray_AsString(array);
    for (size_t i = 0; i < count; i++) {
        indices[2 * i] = cells[i].y;
        indices[2 * i + 1] = cells[i].x;
    }
}

PyObject *cells_of(const gridray_point *cells, size_t count) {
    PyObject *array = array_of(NULL, count * 2 * sizeof(int64_t));
    if (array)
        write_indices(array, cells, count);
    return array;
}

PyObject *cells_listed_by(cell_lister list, const void *source, size_t index) {
    size_t count = list(source, index, NULL, 0);
    gridray_point *cells = PyMem_Malloc(count * sizeof *cells);
    if (!cells)
        return PyErr_NoMemory();
    list(source, index, cells, count);
    PyObject *array = cells_of(cells, count);
    PyMem_Free(cells);
    return array;
}

PyObject *list_of(PyObject *(*item)(const void *source, size_t index), const void *source,
                  size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *next = item(source, i);
        if (!next || PyList_Append(list, next) != 0)
            Py_CLEAR(list);
        Py_XDECREF(next);
    }
    return list;
}
