#include "handle.h"

static PyTypeObject *handle_type;

void free_pointer(handle_kind kind, void *pointer) {
    switch (kind) {
    case MAP:
        gridray_map_free(pointer);
        break;
    case TRAVELLER:
        gridray_traveller_free(pointer);
        break;
    case ROUTER:
        gridray_router_free(pointer);
        break;
    case FINDER:
        gridray_any_angle_free(pointer);
        break;
    case FIELD:
        gridray_field_free(pointer);
        break;
    case FLEET:
        gridray_fleet_free(pointer);
        break;
    case SCENARIO:
        gridray_scenario_free(pointer);
        break;
    case BOARD:
        gridray_board_free(pointer);
        break;
    case BALL:
        gridray_ball_free(pointer);
        break;
    case RECIPE:
        gridray_recipe_free(pointer);
        break;
    case GAME:
        gridray_game_free(pointer);
        break;
    }
}

static void destroy_handle(handle *self) {
    free_pointer(self->kind, self->pointer);
    PyObject_Free(self);
    Py_DECREF(handle_type);
}

/* A change to a map goes through the list of its travellers, so none may leave it meanwhile. To
 * wait here could deadlock, so the thread that makes the change frees them when it has done. */
static void drop_handle(PyObject *object) {
    handle *self = (handle *)object;
    handle *owner = self->owner;
    if (self->kind == TRAVELLER && owner->changing) {
        self->orphans = owner->orphans;
        owner->orphans = self;
    } else {
        destroy_handle(self);
    }
    Py_XDECREF((PyObject *)owner);
}

bool add_handle_type(PyObject *module) {
    static PyType_Slot slots[] = {{Py_tp_dealloc, (void *)drop_handle}, {0, NULL}};
    static PyType_Spec spec = {
        "gridray._core.Handle", sizeof(handle), 0,
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
    if (!handle_type)
        handle_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return handle_type && PyModule_AddType(module, handle_type) == 0;
}

PyObject *new_handle(handle_kind kind, void *pointer, handle *owner) {
    handle *self = (handle *)PyType_GenericAlloc(handle_type, 0);
    if (!self) {
        free_pointer(kind, pointer);
        return NULL;
    }
    self->kind = kind;
    self->pointer = pointer;
    self->owner = (handle *)Py_XNewRef((PyObject *)owner);
    return (PyObject *)self;
}

bool to_handle(PyObject *object, unsigned kinds, handle **result) {
    if (Py_TYPE(object) != handle_type || !(kinds >> ((handle *)object)->kind & 1)) {
        PyErr_SetString(PyExc_TypeError, "this is not the kind of gridray object that is needed");
        return false;
    }
    *result = (handle *)object;
    return true;
}

/* The lock is handed straight to a waiter. Were it only woken to try again, a thread that edits in
 * a loop would starve it, as that thread gives up the GIL just while it has the lock. */
typedef struct waiter {
    lock_mode mode;
    bool is_admitted;
    PyThread_type_lock bell;
    struct waiter *next;
} waiter;

static bool try_to_lock(handle *self, lock_mode mode) {
    if (self->changing || (mode == CHANGES && self->readers))
        return false;
    self->changing = mode == CHANGES;
    self->readers += mode == READS;
    return true;
}

static void admit_waiters(handle *self) {
    for (; self->waiters && try_to_lock(self, self->waiters->mode);
         self->waiters = self->waiters->next) {
        self->waiters->is_admitted = true;
        PyThread_release_lock(self->waiters->bell);
    }
}

/* The link of the queue that leads to `wanted`; for NULL, its end. */
static waiter **link_to(handle *self, const waiter *wanted) {
    waiter **link = &self->waiters;
    while (*link != wanted)
        link = &(*link)->next;
    return link;
}

static bool wait_for_lock(handle *self, lock_mode mode) {
    enum { MICROSECONDS_BETWEEN_SIGNALS = 50000 };
    waiter me = {mode, false, PyThread_allocate_lock(), NULL};
    if (!me.bell) {
        PyErr_NoMemory();
        return false;
    }
    PyThread_acquire_lock(me.bell, NOWAIT_LOCK);
    *link_to(self, NULL) = &me;
    bool interrupted = false;
    while (!me.is_admitted && !interrupted) {
        PyThreadState *thread = PyEval_SaveThread();
        PyThread_acquire_lock_timed(me.bell, MICROSECONDS_BETWEEN_SIGNALS, 0);
        PyEval_RestoreThread(thread);
        interrupted = PyErr_CheckSignals() != 0;
    }
    if (!me.is_admitted) {
        *link_to(self, &me) = me.next;
        admit_waiters(self);
    } else if (interrupted) {
        unlock_handle(self, mode);
    }
    PyThread_free_lock(me.bell);
    return !interrupted;
}

bool lock_handle(handle *self, lock_mode mode, bool may_wait) {
    if ((!self->waiters || !may_wait) && try_to_lock(self, mode))
        return true;
    if (may_wait)
        return wait_for_lock(self, mode);
    PyErr_SetString(PyExc_RuntimeError,
                    "this gridray object is in use, and a callback or a signal handler that runs "
                    "inside another gridray call cannot wait for it");
    return false;
}

void unlock_handle(handle *self, lock_mode mode) {
    self->changing = false;
    self->changes += mode == CHANGES;
    self->readers -= mode == READS;
    while (self->orphans) {
        handle *orphan = self->orphans;
        self->orphans = orphan->orphans;
        destroy_handle(orphan);
    }
    admit_waiters(self);
}
