/* A Python object that owns one of the engine's, and the lock that lets threads share it.
 *
 * A handle keeps its owner alive, so the engine's objects are always freed in a safe order. All
 * that is declared here needs the GIL, which is what guards the locks themselves. */
#ifndef PY_HANDLE_H
#define PY_HANDLE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <gridray/gridray.h>
#include <math.h>
#include <string.h>

typedef enum handle_kind {
    MAP,
    TRAVELLER,
    ROUTER,
    FINDER,
    FIELD,
    FLEET,
    RECIPE,
    GAME,
    /* These never change once they are made. */
    BOARD,
    BALL,
    SCENARIO
} handle_kind;

typedef enum lock_mode { READS, CHANGES } lock_mode;

typedef struct handle {
    PyObject base;
    handle_kind kind;
    void *pointer;
    struct handle *owner; /* the traveller of a router, the map of a traveller; or NULL */

    size_t readers;
    bool changing;
    uint64_t changes;
    struct waiter *waiters; /* first come, first served */
    struct handle *orphans; /* travellers that were dropped while their map was changing */
} handle;

bool add_handle_type(PyObject *module);

/* Frees `pointer` if that fails. */
PyObject *new_handle(handle_kind kind, void *pointer, handle *owner);
void free_pointer(handle_kind kind, void *pointer);

/* Raises TypeError unless `object` is a handle of a kind whose bit is in `kinds`. */
bool to_handle(PyObject *object, unsigned kinds, handle **result);

/* Converters for PyArg_ParseTuple's O&, to a `handle *`. */
#define HANDLE_CONVERTER(name, kinds)                                                              \
    static inline int name(PyObject *object, void *result) {                                       \
        return to_handle(object, kinds, result);                                                   \
    }
HANDLE_CONVERTER(as_map, 1U << MAP)
HANDLE_CONVERTER(as_traveller, 1U << TRAVELLER)
HANDLE_CONVERTER(as_router, 1U << ROUTER)
HANDLE_CONVERTER(as_finder, 1U << FINDER)
HANDLE_CONVERTER(as_field, 1U << FIELD)
HANDLE_CONVERTER(as_fleet, 1U << FLEET)
HANDLE_CONVERTER(as_scenario, 1U << SCENARIO)
HANDLE_CONVERTER(as_board, 1U << BOARD)
HANDLE_CONVERTER(as_ball, 1U << BALL)
HANDLE_CONVERTER(as_recipe, 1U << RECIPE)
HANDLE_CONVERTER(as_game, 1U << GAME)

/* Any number may read, or one may change. Waiting lets other threads run, and heeds signals.
 * If it would have to wait but `may_wait` is false, it raises RuntimeError. */
bool lock_handle(handle *self, lock_mode mode, bool may_wait);
void unlock_handle(handle *self, lock_mode mode);

#endif
