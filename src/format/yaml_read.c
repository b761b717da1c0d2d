/* Reads YAML, through libyaml. */
#include "format/yaml_read.h"

#ifdef GRIDRAY_WITH_FORMATS

#include <string.h>
#include <yaml.h>

static gr_span scalar_of(const gr_yaml *yaml, int index) {
    const yaml_node_t *node = yaml_document_get_node(yaml->document, index);
    gr_place place = gr_yaml_place(yaml, node->start_mark.line, node->start_mark.column);
    if (node->type != YAML_SCALAR_NODE)
        return (gr_span){"", 0, place};
    return (gr_span){(const char *)node->data.scalar.value, node->data.scalar.length, place};
}

static gr_yaml_pair pair_of(const gr_yaml *yaml, yaml_node_pair_t nodes) {
    gr_yaml_pair pair = {scalar_of(yaml, nodes.key), scalar_of(yaml, nodes.value), .item_count = 0};
    const yaml_node_t *list = yaml_document_get_node(yaml->document, nodes.value);
    if (list->type == YAML_SEQUENCE_NODE)
        pair.item_count = (size_t)(list->data.sequence.items.top - list->data.sequence.items.start);
    for (size_t i = 0; i < GR_MIN(pair.item_count, GR_YAML_ITEMS); i++)
        pair.items[i] = scalar_of(yaml, list->data.sequence.items.start[i]);
    return pair;
}

static bool list_pairs(gridray_context *context, gr_yaml *yaml) {
    const yaml_node_t *root = yaml_document_get_root_node(yaml->document);
    if (root)
        yaml->start = gr_yaml_place(yaml, root->start_mark.line, root->start_mark.column);
    if (!root || root->type != YAML_MAPPING_NODE)
        return true;
    yaml->is_mapping = true;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (!GR_PUSH(context, yaml->pairs, pair_of(yaml, *pair)))
            return false;
    return true;
}

bool gr_load_yaml(gridray_context *context, gr_yaml *yaml, const char *text) {
    yaml->document = gr_zalloc(context, 1, sizeof(yaml_document_t));
    if (!yaml->document)
        return false;
    yaml_parser_t parser;
    bool ok = yaml_parser_initialize(&parser);
    if (ok) {
        yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
        ok = yaml_parser_load(&parser, yaml->document);
    }
    if (!ok && parser.problem)
        gr_set_error(context, GRIDRAY_ERROR_INPUT,
                     gr_yaml_place(yaml, parser.problem_mark.line, parser.problem_mark.column),
                     "bad YAML: %s", parser.problem);
    else if (!ok)
        gr_set_error(context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
    yaml_parser_delete(&parser);
    return ok && list_pairs(context, yaml);
}

void gr_release_yaml(gr_yaml *yaml) {
    if (yaml->document)
        yaml_document_delete(yaml->document);
    gridray_free(yaml->document);
    gridray_free(yaml->pairs.items);
}

#endif
