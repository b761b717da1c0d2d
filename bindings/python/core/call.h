/* One call into the engine. Every function of the module has this form:
 *
 *     call_begin       takes the locks, and gives up the GIL
 *     ...              the engine works; now and then it looks for Ctrl-C
 *     call_succeeded   takes the GIL back, and raises what went wrong
 *     ...              the results become Python objects
 *     call_end         gives up the locks
 *
 * The call_end_with_ functions do the last three at once. */
#ifndef PY_CALL_H
#define PY_CALL_H

#include "handle.h"

typedef struct call_limits {
    double seconds;
    unsigned long long work; /* 0 for no limit */
    PyObject *progress;      /* borrowed; None for no callback */
} call_limits;

/* For O&: None, or the tuple that gridray._errors.limits makes. */
int as_limits(PyObject *object, void *result);

typedef struct call {
    gridray_context *context;
    PyThreadState *thread;
    handle *map, *subject; /* the locks that it holds */
    lock_mode map_mode, subject_mode;
    PyObject *progress;
    double deadline, next_report;
    bool is_interrupted;
} call;

/* `limits` and `subject` may be NULL. To change a traveller is to change its map. To use anything
 * else that lies on a map is to read that map. */
bool call_begin(call *self, const call_limits *limits, handle *subject, lock_mode mode);

/* Also false if a callback or a signal handler has raised an exception. */
bool call_succeeded(call *self, bool ok);
/* The same for GRIDRAY_YES and GRIDRAY_NO. A limit raises LimitError. */
bool call_answered(call *self, gridray_outcome outcome);

/* All return the result, which is NULL if an exception is set. */
PyObject *call_end(call *self, PyObject *result);
PyObject *call_end_with_none(call *self, bool ok);
PyObject *call_end_with_answer(call *self, gridray_outcome outcome);
/* These take over the engine's result, which is NULL if it failed. */
PyObject *call_end_with_handle(call *self, handle_kind kind, void *pointer, handle *owner);
PyObject *call_end_with_text(call *self, char *text);
PyObject *call_end_with_bytes(call *self, void *bytes, size_t size);

/* Calls a function of the package, and takes over `arguments`, which may be NULL for a failure. */
PyObject *call_python(const char *module, const char *function, PyObject *arguments);

#endif
