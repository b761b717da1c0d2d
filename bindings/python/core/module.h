/* gridray._core: the engine's calls with plain arguments. _core.pyi has their signatures, and the
 * package's Python half gives them their names, defaults and documentation. */
#ifndef PY_MODULE_H
#define PY_MODULE_H

#include "call.h"
#include "values.h"

/* Begins a function of the module, whose arguments are the tuple `args`. */
#define FUNCTION(name) static PyObject *name(PyObject *Py_UNUSED(module), PyObject *args)
#define ENTRY(name)                                                                                \
    { #name, name, METH_VARARGS, NULL }

/* Each file lists its own. */
extern PyMethodDef map_functions[], route_functions[], field_functions[], fleet_functions[],
    file_functions[], board_functions[], puzzle_functions[], generate_functions[],
    picture_functions[];

#endif
