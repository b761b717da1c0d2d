/* In place of libyaml, which would not fit the download. It reads the YAML that map savers write: a
 * setting on each line, with a plain or quoted value, or a list of those. Anything else is refused,
 * so that no file means another thing here than it does to libyaml. */
#include "format/yaml_read.h"

#include <string.h>

typedef struct yaml_reader {
    gridray_context *context;
    gr_yaml *yaml;
    size_t indent;  /* of every key */
    bool is_open;   /* the last key has no value on its own line */
    bool bracketed; /* its list has yet to be closed */
} yaml_reader;

static bool refuse_yaml(const yaml_reader *reader, gr_span rest) {
    return GR_BAD_INPUT(reader->context, rest.place,
                        "expected a setting such as 'image: map.pgm' or 'origin: [0, 0, 0]', with "
                        "a plain value on the same line");
}

static bool is_line_end(gr_span rest) {
    rest = gr_trim_start(rest);
    return !rest.length || rest.text[0] == '#';
}

static bool take_mark(gr_span *line, const char *mark) {
    if (!gr_span_starts(*line, mark))
        return false;
    gr_take(line, strlen(mark));
    *line = gr_trim_start(*line);
    return true;
}

/* A colon or a dash is a mark only before a blank, or at the end. */
static bool starts_with_mark(gr_span rest, const char *mark) {
    if (!gr_span_starts(rest, mark))
        return false;
    gr_take(&rest, strlen(mark));
    return !rest.length || gr_blank_size(rest);
}

static bool take_quoted(gr_span *line, gr_span *scalar) {
    gr_span rest = *line;
    char quote = gr_take(&rest, 1).text[0];
    const char *end = memchr(rest.text, quote, rest.length);
    if (!end)
        return false;
    *scalar = gr_take(&rest, (size_t)(end - rest.text));
    scalar->place = line->place;
    gr_take(&rest, 1);
    *line = gr_trim_start(rest);
    return quote == '\'' || !gr_span_has(*scalar, "\\");
}

static bool take_scalar(gr_span *line, const char *stops, gr_span *scalar) {
    if (gr_span_starts_with_any(*line, "'\""))
        return take_quoted(line, scalar);
    if (gr_span_starts_with_any(*line, "[]{},#&*!|>%@`") || starts_with_mark(*line, "-"))
        return false;
    gr_span rest = *line;
    while (rest.length && !gr_span_starts_with_any(rest, stops) && !starts_with_mark(rest, ":") &&
           !(gr_blank_size(rest) && is_line_end(rest)))
        gr_take(&rest, gr_character_size(rest));
    *scalar = gr_trim(gr_take(line, line->length - rest.length));
    *line = gr_trim_start(*line);
    return true;
}

static gr_yaml_pair *last_pair(const yaml_reader *reader) {
    return &reader->yaml->pairs.items[reader->yaml->pairs.count - 1];
}

static void add_item(const yaml_reader *reader, gr_span item) {
    gr_yaml_pair *pair = last_pair(reader);
    if (pair->item_count < GR_YAML_ITEMS)
        pair->items[pair->item_count] = item;
    pair->item_count++;
}

static bool read_bracketed(yaml_reader *reader, gr_span line) {
    while (reader->bracketed && !is_line_end(line)) {
        gr_span item;
        if (take_mark(&line, "]"))
            reader->bracketed = false;
        else if (take_scalar(&line, ",[]{}", &item) &&
                 (take_mark(&line, ",") || is_line_end(line) || line.text[0] == ']'))
            add_item(reader, item);
        else
            return refuse_yaml(reader, line);
    }
    return is_line_end(line) || refuse_yaml(reader, line);
}

static bool read_pair(yaml_reader *reader, gr_span line) {
    gr_yaml_pair pair = {.item_count = 0};
    if (!take_scalar(&line, "", &pair.key) || !starts_with_mark(line, ":"))
        return refuse_yaml(reader, line);
    take_mark(&line, ":");
    pair.value = (gr_span){"", 0, line.place};
    reader->is_open = is_line_end(line);
    reader->bracketed = take_mark(&line, "[");
    if (!reader->is_open && !reader->bracketed && !take_scalar(&line, "", &pair.value))
        return refuse_yaml(reader, line);
    return GR_PUSH(reader->context, reader->yaml->pairs, pair) && read_bracketed(reader, line);
}

static bool read_line(yaml_reader *reader, gr_span line, size_t indent) {
    if (reader->bracketed)
        return read_bracketed(reader, line);
    if (is_line_end(line))
        return true;
    if (reader->is_open && starts_with_mark(line, "-")) {
        gr_span item;
        if (!take_mark(&line, "-") || !take_scalar(&line, "", &item) || !is_line_end(line))
            return refuse_yaml(reader, line);
        add_item(reader, item);
        return true;
    }
    if (!reader->yaml->is_mapping) {
        reader->indent = indent;
        reader->yaml->start = line.place;
        reader->yaml->is_mapping = true;
    }
    if (indent == reader->indent)
        return read_pair(reader, line);
    /* What is nested under an unknown key means nothing, and leaves a known one empty. */
    return (indent > reader->indent && reader->is_open) || refuse_yaml(reader, line);
}

static bool read_first_document(yaml_reader *reader, const char *text) {
    for (size_t number = 0; *text; number++) {
        gr_span whole = {text, strcspn(text, "\n"), gr_yaml_place(reader->yaml, number, 0)};
        gr_span line = gr_trim_start(whole);
        text += whole.length + (text[whole.length] == '\n');
        if (starts_with_mark(whole, "---") || starts_with_mark(whole, "...")) {
            if (reader->yaml->is_mapping)
                break;
        } else if (!gr_span_starts(whole, "%") &&
                   !read_line(reader, line, whole.length - line.length)) {
            return false;
        }
    }
    return !reader->bracketed || refuse_yaml(reader, last_pair(reader)->value);
}

/* What follows a scalar has been read by now, and is no part of another. */
static void terminate(char *copy, gr_span *scalar) {
    if (scalar->length)
        copy[scalar->text - copy + (ptrdiff_t)scalar->length] = '\0';
    else
        scalar->text = "";
}

bool gr_load_yaml(gridray_context *context, gr_yaml *yaml, const char *text) {
    char *copy = gr_copy_text(context, text, strlen(text));
    yaml->document = copy;
    if (!copy || !read_first_document(&(yaml_reader){.context = context, .yaml = yaml}, copy))
        return false;
    for (size_t i = 0; i < yaml->pairs.count; i++) {
        gr_yaml_pair *pair = &yaml->pairs.items[i];
        terminate(copy, &pair->key);
        terminate(copy, &pair->value);
        for (size_t item = 0; item < GR_YAML_ITEMS; item++)
            terminate(copy, &pair->items[item]);
    }
    return true;
}

void gr_release_yaml(gr_yaml *yaml) {
    gridray_free(yaml->document);
    gridray_free(yaml->pairs.items);
}
