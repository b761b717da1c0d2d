/* Making levels, grading them, and printing them. */
#include "module.h"

FUNCTION(recipe_new) {
    int kind;
    int height;
    int width;
    unsigned long long seed;
    call c;
    if (!PyArg_ParseTuple(args, "i(ii)K", &kind, &height, &width, &seed) ||
        !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(
        &c, RECIPE, gridray_recipe_new(c.context, (gridray_level_kind)kind, width, height, seed),
        NULL);
}

FUNCTION(recipe_from_id) {
    const char *id;
    call c;
    if (!PyArg_ParseTuple(args, "s", &id) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(&c, RECIPE, gridray_recipe_from_id(c.context, id), NULL);
}

FUNCTION(recipe_from_template) {
    handle *board;
    unsigned long long seed;
    call c;
    if (!PyArg_ParseTuple(args, "O&K", as_board, &board, &seed) ||
        !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(
        &c, RECIPE, gridray_recipe_from_template(c.context, board->pointer, seed), NULL);
}

FUNCTION(recipe_from_campaign) {
    byte_list text;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_bytes, &text) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    gridray_recipe *recipe = gridray_recipe_from_campaign(c.context, text.data, text.size);
    Py_ssize_t levels = (Py_ssize_t)gridray_recipe_levels(recipe);
    PyObject *result = call_end_with_handle(&c, RECIPE, recipe, NULL);
    return result ? Py_BuildValue("Nn", result, levels) : NULL;
}

FUNCTION(recipe_set) {
    handle *recipe;
    int setting;
    int value;
    call c;
    if (!PyArg_ParseTuple(args, "O&ii", as_recipe, &recipe, &setting, &value) ||
        !call_begin(&c, NULL, recipe, CHANGES))
        return NULL;
    return call_end_with_none(
        &c, gridray_recipe_set(c.context, recipe->pointer, (gridray_setting)setting, value));
}

typedef struct pack_level {
    const gridray_pack *pack;
    size_t index;
} pack_level;

static PyObject *measure_of(const void *source, size_t measure) {
    const pack_level *level = source;
    return PyLong_FromUnsignedLongLong(
        gridray_pack_measure(level->pack, level->index, (gridray_measure)measure));
}

static PyObject *level_of(const void *pack, size_t i) {
    return Py_BuildValue(
        "NNNNN", text_of(gridray_pack_id(pack, i)), text_of(gridray_pack_level(pack, i)),
        text_of(gridray_pack_solution(pack, i)), text_of(gridray_pack_chapter(pack, i)),
        list_of(measure_of, &(pack_level){pack, i}, GRIDRAY_MEASURE_UNIQUE + 1));
}

static PyObject *end_with_pack(call *c, gridray_pack *pack, gridray_outcome outcome) {
    PyObject *result = call_answered(c, outcome)
                           ? Py_BuildValue("NN", text_of(gridray_pack_title(pack)),
                                           list_of(level_of, pack, gridray_pack_size(pack)))
                           : NULL;
    gridray_pack_free(pack);
    return call_end(c, result);
}

FUNCTION(generate) {
    handle *recipe;
    unsigned long long first;
    Py_ssize_t count;
    int threads;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&KniO&", as_recipe, &recipe, &first, &count, &threads, as_limits,
                          &limits) ||
        !call_begin(&c, &limits, recipe, READS))
        return NULL;
    gridray_pack *pack = gridray_pack_new(c.context);
    return end_with_pack(
        &c, pack,
        pack ? gridray_generate(c.context, pack, recipe->pointer, first, (size_t)count, threads)
             : GRIDRAY_FAILED);
}

/* Gives a pack of that one level, or an empty one if it has no solution. */
FUNCTION(grade) {
    handle *board;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_board, &board, as_limits, &limits) ||
        !call_begin(&c, &limits, NULL, READS))
        return NULL;
    gridray_pack *pack = gridray_pack_new(c.context);
    return end_with_pack(
        &c, pack, pack ? gridray_pack_add(c.context, pack, board->pointer, NULL) : GRIDRAY_FAILED);
}

typedef struct booklet_level {
    handle *board;
    const char *chapter;
} booklet_level;

/* From a tuple of (board, chapter), which it borrows from. Free the result with PyMem_Free. */
static booklet_level *booklet_levels(PyObject *pairs, size_t count) {
    booklet_level *levels = PyMem_Calloc(count, sizeof *levels);
    bool ok = levels || PyErr_NoMemory();
    for (size_t i = 0; levels && ok && i < count; i++)
        ok = PyArg_ParseTuple(PyTuple_GetItem(pairs, (Py_ssize_t)i), "O&z", as_board,
                              &levels[i].board, &levels[i].chapter);
    if (ok)
        return levels;
    PyMem_Free(levels);
    return NULL;
}

static bool pass_on_text(void *write, const char *text, size_t size) {
    PyGILState_STATE gil = PyGILState_Ensure();
    if (!PyErr_Occurred())
        Py_XDECREF(PyObject_CallFunction(write, "N", bytes_of(text, size)));
    bool ok = !PyErr_Occurred();
    PyGILState_Release(gil);
    return ok;
}

/* Gives the index of a level that has no solution, or else None. */
FUNCTION(write_booklet) {
    PyObject *pairs;
    const char *title;
    unsigned long long first;
    PyObject *write;
    call_limits limits;
    call c;
    if (!PyArg_ParseTuple(args, "O!zKOO&", &PyTuple_Type, &pairs, &title, &first, &write, as_limits,
                          &limits))
        return NULL;
    size_t count = (size_t)PyTuple_Size(pairs);
    booklet_level *levels = booklet_levels(pairs, count);
    if (!levels || !call_begin(&c, &limits, NULL, READS)) {
        PyMem_Free(levels);
        return NULL;
    }
    gridray_pack *pack = gridray_pack_new(c.context);
    gridray_outcome outcome = pack ? GRIDRAY_YES : GRIDRAY_FAILED;
    for (size_t i = 0; outcome == GRIDRAY_YES && i < count; i++)
        outcome = gridray_pack_add(c.context, pack, levels[i].board->pointer, levels[i].chapter);
    if (outcome == GRIDRAY_YES)
        outcome = gridray_pack_booklet(c.context, pack, title, first, pass_on_text, write);
    PyObject *result = NULL;
    if (call_answered(&c, outcome))
        result =
            outcome == GRIDRAY_NO ? PyLong_FromSize_t(gridray_pack_size(pack)) : Py_NewRef(Py_None);
    gridray_pack_free(pack);
    PyMem_Free(levels);
    return call_end(&c, result);
}

PyMethodDef generate_functions[] = {ENTRY(recipe_new),
                                    ENTRY(recipe_from_id),
                                    ENTRY(recipe_from_template),
                                    ENTRY(recipe_from_campaign),
                                    ENTRY(recipe_set),
                                    ENTRY(generate),
                                    ENTRY(grade),
                                    ENTRY(write_booklet),
                                    {0}};
