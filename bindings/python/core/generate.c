/* Making levels, and grading them. */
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

PyMethodDef generate_functions[] = {ENTRY(recipe_new),
                                    ENTRY(recipe_from_id),
                                    ENTRY(recipe_from_template),
                                    ENTRY(recipe_from_campaign),
                                    ENTRY(recipe_set),
                                    ENTRY(generate),
                                    ENTRY(grade),
                                    {0}};
