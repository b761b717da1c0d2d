#include "format/parsers.h"

#include <string.h>

gridray_read_options *gridray_read_options_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_read_options));
}

void gridray_read_options_free(gridray_read_options *options) {
    if (options)
        gridray_free(options->legend);
    gridray_free(options);
}

void gridray_read_options_set_format(gridray_read_options *options, gridray_format format) {
    if (options)
        options->format = format;
}

bool gridray_read_options_set_legend(gridray_context *context, gridray_read_options *options,
                                     const char *legend) {
    if (!GR_GIVEN(context, options) || !GR_GIVEN(context, legend))
        return false;
    char *copy = gr_copy_text(context, legend, strlen(legend));
    if (!copy)
        return false;
    gridray_free(options->legend);
    options->legend = copy;
    return true;
}

void gridray_read_options_set_cells(gridray_read_options *options, gridray_cells cells) {
    if (options)
        options->cells = cells;
}

void gridray_read_options_set_floor(gridray_read_options *options, double value) {
    if (options) {
        options->floor = value;
        options->has_floor = true;
    }
}

void gridray_read_options_set_labels(gridray_read_options *options, gridray_labels labels) {
    if (options)
        options->labels = labels;
}

void gridray_read_options_set_unknown(gridray_read_options *options, gridray_unknown unknown) {
    if (options)
        options->unknown = unknown;
}

void gridray_read_options_set_loader(gridray_read_options *options, gridray_loader loader,
                                     void *user) {
    if (options) {
        options->loader = loader;
        options->loader_user = user;
    }
}
