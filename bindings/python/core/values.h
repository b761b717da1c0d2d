/* Python's values as the engine's, and back. Python has a point as (row, column).
 *
 * The package packs all lists into `bytes`, which no other thread can change while the engine reads
 * them. The as_ functions are converters for PyArg_ParseTuple's O&, and borrow from their object.
 */
#ifndef PY_VALUES_H
#define PY_VALUES_H

#include "handle.h"

typedef struct byte_list {
    const char *data; /* NULL for None */
    size_t size;
} byte_list;

typedef struct point_list {
    const gridray_point *items; /* NULL for None */
    size_t count;
} point_list;

int as_bytes(PyObject *object, void *result);
int as_points(PyObject *object, void *result);
/* To a gridray_point, from a list of one. */
int as_point(PyObject *object, void *result);

/* A C-contiguous 2D array, whose items have that size. Release it with PyBuffer_Release. */
bool get_grid(PyObject *array, size_t item_size, bool writable, Py_buffer *view);

/* Raises ValueError unless `holds`. It is for what the package's Python half has made sure of. */
bool require(bool holds, const char *what);

/* A query, as gridray._query packs it. */
typedef struct query_parts {
    point_list starts, goals, avoided;
    byte_list start_costs, goal_costs;
    double max_cost, reach;
    int facing;
    unsigned flags;
} query_parts;

int as_query(PyObject *object, void *result);
/* It needs no GIL. Returns NULL on failure. */
gridray_query *new_query(gridray_context *context, const query_parts *parts);

/* All of these return NULL, with an exception set, on failure. */

/* None for NULL. */
PyObject *text_of(const char *text);
PyObject *bytes_of(const void *data, size_t size);
/* A bytearray, which NumPy can use in place. */
PyObject *array_of(const void *data, size_t size);
PyObject *pair_of(gridray_point at);

/* As gridray_router_cells, for the list `index` of `source`. */
typedef size_t (*cell_lister)(const void *source, size_t index, gridray_point *cells,
                              size_t capacity);

/* Both give a bytearray of 64-bit rows and columns. */
PyObject *cells_of(const gridray_point *cells, size_t count);
PyObject *cells_listed_by(cell_lister list, const void *source, size_t index);

/* A list of item(source, 0), item(source, 1) and so on. */
PyObject *list_of(PyObject *(*item)(const void *source, size_t index), const void *source,
                  size_t count);

#endif
