#include "module.h"

static int fill_module(PyObject *module) {
    PyMethodDef *parts[] = {map_functions,    route_functions,    field_functions,
                            fleet_functions,  file_functions,     board_functions,
                            puzzle_functions, generate_functions, picture_functions};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        if (PyModule_AddFunctions(module, parts[i]) != 0)
            return -1;
    return add_handle_type(module)
               ? PyModule_AddStringConstant(module, "VERSION", gridray_version())
               : -1;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): Python derives the name from the module's.
PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef_Slot slots[] = {{Py_mod_exec, (void *)fill_module}, {0, NULL}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "gridray._core", .m_slots = slots};
    return PyModuleDef_Init(&definition);
}
