#include "call.h"
#include "values.h"

#include <time.h>

/* Callbacks, signal handlers and finalizers can call gridray while their thread holds a lock. Such
 * a nested call never waits for another, which rules out every deadlock. */
static _Thread_local unsigned calls_under_way;

int as_limits(PyObject *object, void *result) {
    call_limits *limits = result;
    *limits = (call_limits){INFINITY, 0, Py_None};
    return object == Py_None ||
           PyArg_Parse(object, "(dKO)", &limits->seconds, &limits->work, &limits->progress);
}

PyObject *call_python(const char *module, const char *function, PyObject *arguments) {
    PyObject *home = arguments ? PyImport_ImportModule(module) : NULL;
    PyObject *callable = home ? PyObject_GetAttrString(home, function) : NULL;
    PyObject *result = callable ? PyObject_CallObject(callable, arguments) : NULL;
    Py_XDECREF(callable);
    Py_XDECREF(home);
    Py_XDECREF(arguments);
    return result;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* To get the GIL from a busy thread takes 5 ms, so it is asked for only this often. */
#define SECONDS_BETWEEN_REPORTS 0.05

static bool may_go_on(void *user, uint64_t work) {
    call *self = user;
    double now = seconds_now();
    if (now >= self->next_report && !self->is_interrupted) {
        PyGILState_STATE gil = PyGILState_Ensure();
        if (!PyErr_Occurred() && PyErr_CheckSignals() == 0 && self->progress != Py_None)
            Py_XDECREF(PyObject_CallFunction(self->progress, "K", (unsigned long long)work));
        self->is_interrupted = PyErr_Occurred() != NULL;
        PyGILState_Release(gil);
        self->next_report = seconds_now() + SECONDS_BETWEEN_REPORTS;
    }
    return !self->is_interrupted && now < self->deadline;
}

static void pass_on_note(void *user, uint32_t line, const char *message) {
    (void)user;
    PyGILState_STATE gil = PyGILState_Ensure();
    if (!PyErr_Occurred())
        Py_XDECREF(
            call_python("gridray._errors", "note", Py_BuildValue("NI", text_of(message), line)));
    PyGILState_Release(gil);
}

static bool take_locks(call *self, handle *subject, lock_mode mode) {
    bool may_wait = calls_under_way == 1;
    bool is_map = subject->kind == MAP || subject->kind == TRAVELLER;
    handle *map = subject;
    while (map->owner)
        map = map->owner;
    if (map->kind == MAP) {
        self->map_mode = is_map ? mode : READS;
        if (!lock_handle(map, self->map_mode, may_wait))
            return false;
        self->map = map;
    }
    if (!is_map) {
        self->subject_mode = mode;
        if (!lock_handle(subject, mode, may_wait))
            return false;
        self->subject = subject;
    }
    return true;
}

bool call_begin(call *self, const call_limits *limits, handle *subject, lock_mode mode) {
    *self = (call){gridray_context_new(), .progress = limits ? limits->progress : Py_None};
    calls_under_way++;
    if (!self->context || (subject && !take_locks(self, subject, mode))) {
        call_end(self, self->context ? NULL : PyErr_NoMemory());
        return false;
    }
    double now = seconds_now();
    self->deadline = limits ? now + limits->seconds : INFINITY;
    self->next_report = self->progress == Py_None ? now + SECONDS_BETWEEN_REPORTS : now;
    gridray_context_set_max_work(self->context, limits ? limits->work : 0);
    gridray_context_on_progress(self->context, may_go_on, self);
    gridray_context_on_note(self->context, pass_on_note, NULL);
    self->thread = PyEval_SaveThread();
    return true;
}

static bool raise_error(const char *maker, PyObject *arguments) {
    PyObject *error = call_python("gridray._errors", maker, arguments);
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    return false;
}

bool call_succeeded(call *self, bool ok) {
    const gridray_context *context = self->context;
    PyEval_RestoreThread(self->thread);
    if (PyErr_Occurred())
        return false;
    return ok || raise_error("failure", Py_BuildValue("iNII", gridray_error_code(context),
                                                      text_of(gridray_error_message(context)),
                                                      gridray_error_line(context),
                                                      gridray_error_column(context)));
}

bool call_answered(call *self, gridray_outcome outcome) {
    return call_succeeded(self, outcome != GRIDRAY_FAILED) &&
           (outcome != GRIDRAY_LIMIT || raise_error("LimitError", PyTuple_New(0)));
}

PyObject *call_end(call *self, PyObject *result) {
    if (self->subject)
        unlock_handle(self->subject, self->subject_mode);
    if (self->map)
        unlock_handle(self->map, self->map_mode);
    gridray_context_free(self->context);
    calls_under_way--;
    return result;
}

PyObject *call_end_with_none(call *self, bool ok) {
    return call_end(self, call_succeeded(self, ok) ? Py_NewRef(Py_None) : NULL);
}

PyObject *call_end_with_answer(call *self, gridray_outcome outcome) {
    return call_end(self,
                    call_answered(self, outcome) ? PyBool_FromLong(outcome == GRIDRAY_YES) : NULL);
}

PyObject *call_end_with_handle(call *self, handle_kind kind, void *pointer, handle *owner) {
    if (call_succeeded(self, pointer != NULL))
        return call_end(self, new_handle(kind, pointer, owner));
    free_pointer(kind, pointer);
    return call_end(self, NULL);
}

PyObject *call_end_with_text(call *self, char *text) {
    PyObject *result = call_succeeded(self, text != NULL) ? text_of(text) : NULL;
    gridray_free(text);
    return call_end(self, result);
}

PyObject *call_end_with_bytes(call *self, void *bytes, size_t size) {
    PyObject *result = call_succeeded(self, bytes != NULL) ? bytes_of(bytes, size) : NULL;
    gridray_free(bytes);
    return call_end(self, result);
}
