/* The top level of a YAML file, which is as deep as a ROS map goes. */
#ifndef GR_FORMAT_YAML_READ_H
#define GR_FORMAT_YAML_READ_H

#include "format/text.h"

enum { GR_YAML_ITEMS = 3 };

/* A span is empty for a node that is no scalar, and otherwise ends in a NUL. */
typedef struct gr_yaml_pair {
    gr_span key, value;
    size_t item_count;            /* of a value that is a sequence, */
    gr_span items[GR_YAML_ITEMS]; /* and the first of them */
} gr_yaml_pair;

typedef struct gr_yaml {
    const gr_text *file;
    gr_place start;
    bool is_mapping;
    GR_LIST(gr_yaml_pair) pairs;
    void *document; /* what the spans point into */
} gr_yaml;

/* libyaml serves these two, unless the host does (GRIDRAY_HOST_FORMATS). `text` has the lines of
 * `yaml->file`, and the rest of `yaml` starts as zeros. Release it whether or not it loads. */
bool gr_load_yaml(gridray_context *context, gr_yaml *yaml, const char *text);
void gr_release_yaml(gr_yaml *yaml);

/* Parsers of YAML count lines and columns from 0. */
static inline gr_place gr_yaml_place(const gr_yaml *yaml, size_t line, size_t column) {
    return gr_place_in_file(yaml->file, (gr_place){(uint32_t)line + 1, (uint32_t)column + 1});
}

#endif
