/* What libpng and libyaml do for the library, Pillow and PyYAML do here, as pip can install those.
 * They only decode: what a pixel or a setting means is still the engine's to say. */
#include "call.h"
#include "values.h"

#include "format/image.h"
#include "format/yaml_read.h"
#include "render/canvas.h"

/* An exception that is left set stops the call, and is raised when that ends. */
static PyObject *run_codec(const char *function, PyObject *arguments) {
    return call_python("gridray._codecs", function, arguments);
}

static bool load_pixels(gr_picture_loader *loader, PyObject *decoded) {
    gridray_context *context = loader->context;
    int width;
    int height;
    int channels;
    byte_list pixels;
    const char *problem;
    if (PyUnicode_Check(decoded))
        return PyArg_Parse(decoded, "s", &problem) &&
               GR_BAD_INPUT(context, GR_NOWHERE, "the PNG image is damaged: %s", problem);
    if (!PyArg_ParseTuple(decoded, "iiiO&", &width, &height, &channels, as_bytes, &pixels) ||
        !gr_check_size(context, GR_NOWHERE, width, height))
        return false;
    size_t row_size = (size_t)width * (size_t)channels;
    bool ok = require(pixels.size == row_size * (size_t)height, "every pixel") &&
              gr_begin_picture(loader, width, height, channels % 2 == 0);
    for (int32_t y = 0; ok && y < height; y++)
        ok = gr_load_pixels(loader, (gridray_point){0, y}, 1,
                            (const uint8_t *)pixels.data + (size_t)y * row_size, (size_t)channels);
    return ok;
}

bool gr_decode_png(gr_picture_loader *loader, const void *data, size_t size) {
    PyGILState_STATE gil = PyGILState_Ensure();
    PyObject *decoded =
        PyErr_Occurred()
            ? NULL
            : run_codec("decode_png", Py_BuildValue("Ni", bytes_of(data, size), GRIDRAY_MAX_CELLS));
    bool ok = decoded && load_pixels(loader, decoded);
    Py_XDECREF(decoded);
    PyGILState_Release(gil);
    return ok;
}

void *gr_encode_png(gridray_context *context, const gr_canvas *canvas, size_t *size) {
    size_t count = (size_t)canvas->width * (size_t)canvas->height * GR_CHANNELS;
    PyGILState_STATE gil = PyGILState_Ensure();
    PyObject *file =
        PyErr_Occurred()
            ? NULL
            : run_codec("encode_png", Py_BuildValue("iiN", canvas->width, canvas->height,
                                                    bytes_of(canvas->pixels, count)));
    byte_list bytes = {NULL, 0};
    void *copy = file && as_bytes(file, &bytes) ? gr_alloc(context, bytes.size, 1) : NULL;
    if (copy) {
        memcpy(copy, bytes.data, bytes.size);
        *size = bytes.size;
    }
    Py_XDECREF(file);
    PyGILState_Release(gil);
    return copy;
}

/* A node is its text, line and column. */
static bool read_node(const gr_yaml *yaml, PyObject *node, gr_span *span) {
    Py_ssize_t length;
    Py_ssize_t line;
    Py_ssize_t column;
    if (!PyArg_ParseTuple(node, "y#nn", &span->text, &length, &line, &column))
        return false;
    span->length = (size_t)length;
    span->place = gr_yaml_place(yaml, (size_t)line, (size_t)column);
    return true;
}

/* A pair is a list of the key, the value, and the value's items. */
static bool read_pair(gridray_context *context, gr_yaml *yaml, PyObject *nodes) {
    gr_yaml_pair pair = {.item_count = (size_t)PyList_Size(nodes) - 2};
    bool ok = read_node(yaml, PyList_GetItem(nodes, 0), &pair.key) &&
              read_node(yaml, PyList_GetItem(nodes, 1), &pair.value);
    for (size_t i = 0; ok && i < GR_MIN(pair.item_count, GR_YAML_ITEMS); i++)
        ok = read_node(yaml, PyList_GetItem(nodes, (Py_ssize_t)i + 2), &pair.items[i]);
    return ok && GR_PUSH(context, yaml->pairs, pair);
}

/* The root's text is the problem, if there is one. */
static bool read_document(gridray_context *context, gr_yaml *yaml) {
    PyObject *node;
    PyObject *pairs;
    gr_span root;
    if (!PyArg_ParseTuple(yaml->document, "OO", &node, &pairs) || !read_node(yaml, node, &root))
        return false;
    if (root.length)
        return GR_BAD_INPUT(context, root.place, "bad YAML: %s", root.text);
    yaml->start = root.place;
    yaml->is_mapping = pairs != Py_None;
    for (Py_ssize_t i = 0; yaml->is_mapping && i < PyList_Size(pairs); i++)
        if (!read_pair(context, yaml, PyList_GetItem(pairs, i)))
            return false;
    return true;
}

bool gr_load_yaml(gridray_context *context, gr_yaml *yaml, const char *text) {
    PyGILState_STATE gil = PyGILState_Ensure();
    if (!PyErr_Occurred())
        yaml->document =
            run_codec("decode_yaml", Py_BuildValue("Ni", text_of(text), GR_YAML_ITEMS));
    bool ok = yaml->document && read_document(context, yaml);
    PyGILState_Release(gil);
    return ok;
}

void gr_release_yaml(gr_yaml *yaml) {
    PyGILState_STATE gil = PyGILState_Ensure();
    Py_XDECREF(yaml->document);
    PyGILState_Release(gil);
    gridray_free(yaml->pairs.items);
}
