/* Reads a ROS map's settings from libyaml's events, so no tree is built and no alias expanded. */
#include "format/ros_yaml.h"

#ifdef GRIDRAY_WITH_FORMATS

#include "base/buffer.h"
#include "format/plain.h"
#include "format/table.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

enum { LONGEST_YAML = 1 << 20, DEEPEST_YAML = 16 };

/* Every key before MODE is required, as in Nav2. */
typedef enum ros_key { IMAGE, RESOLUTION, ORIGIN, NEGATE, OCCUPIED, FREE, MODE, KEYS } ros_key;

static const char *const key_names[KEYS] = {"image",           "resolution",  "origin", "negate",
                                            "occupied_thresh", "free_thresh", "mode"};

typedef struct yaml_reader {
    gridray_context *context;
    gr_ros_settings *settings;
    gr_plain plain;
    yaml_parser_t parser;
    yaml_event_t event;
    int depth;
    gr_place places[KEYS]; /* of the values met so far */
} yaml_reader;

static gr_place place_of(const yaml_reader *reader, yaml_mark_t mark) {
    return gr_place_in_file(reader->plain.source,
                            (gr_place){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1});
}

static gr_place here(const yaml_reader *reader) {
    return place_of(reader, reader->event.start_mark);
}

static bool refuse_yaml(const yaml_reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    if (!parser->problem)
        return GR_FAIL(reader->context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
    gr_place place = parser->error == YAML_READER_ERROR
                         ? gr_plain_place(&reader->plain, parser->problem_offset)
                         : place_of(reader, parser->problem_mark);
    return GR_BAD_INPUT(reader->context, place, "bad YAML: %s", parser->problem);
}

static bool advance(yaml_reader *reader) {
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        return refuse_yaml(reader);
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_ALIAS_EVENT)
        return GR_BAD_INPUT(reader->context, here(reader),
                            "YAML aliases are not read; write the value itself");
    reader->depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
    reader->depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
    return reader->depth <= DEEPEST_YAML ||
           GR_FAIL(reader->context, GRIDRAY_ERROR_TOO_LARGE, here(reader),
                   "the YAML is nested too deeply: the limit is %d levels", DEEPEST_YAML);
}

/* Empty if the event is no scalar. */
static gr_span scalar(const yaml_reader *reader) {
    const yaml_event_t *event = &reader->event;
    if (event->type != YAML_SCALAR_EVENT)
        return gr_span_of("");
    return (gr_span){(const char *)event->data.scalar.value, event->data.scalar.length,
                     here(reader)};
}

static bool refuse_value(const yaml_reader *reader, ros_key key, const char *wanted) {
    gr_span value = scalar(reader);
    if (!value.length)
        return GR_BAD_INPUT(reader->context, here(reader), "%s must be %s", key_names[key], wanted);
    return GR_BAD_INPUT(reader->context, here(reader), "%s must be %s, not '%s'", key_names[key],
                        wanted, gr_excerpt_of(value).text);
}

static bool is_number(const yaml_reader *reader, double least, double most, double *value) {
    return gr_parse_decimal(scalar(reader), '.', value) && *value >= least && *value <= most;
}

static bool read_image_name(yaml_reader *reader) {
    gr_span name = scalar(reader);
    if (!name.length || memchr(name.text, '\0', name.length))
        return refuse_value(reader, IMAGE, "the name of a file");
    reader->settings->image = gr_copy_text(reader->context, name.text, name.length);
    reader->settings->image_place = name.place;
    return reader->settings->image != NULL;
}

static bool read_origin(yaml_reader *reader) {
    const char *wanted = "three numbers: [x, y, yaw]";
    const double farthest = 1e12;
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return refuse_value(reader, ORIGIN, wanted);
    for (size_t i = 0; i < GR_COUNT(reader->settings->origin); i++) {
        if (!advance(reader))
            return false;
        if (!is_number(reader, -farthest, farthest, &reader->settings->origin[i]))
            return refuse_value(reader, ORIGIN, wanted);
    }
    return advance(reader) &&
           (reader->event.type == YAML_SEQUENCE_END_EVENT || refuse_value(reader, ORIGIN, wanted));
}

/* The place of the scalar among `words`; -1 if it is none of them. */
static int find_word(const yaml_reader *reader, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (gr_span_is(scalar(reader), words[i]))
            return (int)i;
    return -1;
}

static bool read_negate(yaml_reader *reader) {
    static const char *const truths[] = {"false", "true", "no", "yes", "off", "on", "n", "y"};
    int64_t number = 0;
    if (!gr_parse_integer(scalar(reader), &number)) {
        int found = find_word(reader, truths, GR_COUNT(truths));
        if (found < 0)
            return refuse_value(reader, NEGATE, "0, 1, true or false");
        number = found % 2;
    }
    reader->settings->negate = number != 0;
    return true;
}

static bool read_mode(yaml_reader *reader) {
    static const char *const modes[] = {"trinary", "scale", "raw"};
    int found = find_word(reader, modes, GR_COUNT(modes));
    if (found < 0)
        return refuse_value(reader, MODE, "trinary, scale or raw");
    reader->settings->mode = (gr_ros_mode)found;
    return true;
}

static bool read_value(yaml_reader *reader, ros_key key) {
    gr_ros_settings *settings = reader->settings;
    reader->places[key] = here(reader);
    switch (key) {
    case IMAGE:
        return read_image_name(reader);
    case RESOLUTION:
        return is_number(reader, 1e-6, 1e6, &settings->resolution) ||
               refuse_value(reader, key, "a cell's side in metres, from 0.000001 to 1000000");
    case ORIGIN:
        return read_origin(reader);
    case NEGATE:
        return read_negate(reader);
    case MODE:
        return read_mode(reader);
    default:
        return is_number(reader, -INFINITY, INFINITY,
                         key == FREE ? &settings->free_thresh : &settings->occupied_thresh) ||
               refuse_value(reader, key, "a number");
    }
}

/* Moves to the last event of the key or value that begins here. */
static bool skip_node(yaml_reader *reader) {
    while (reader->depth > 1)
        if (!advance(reader))
            return false;
    return true;
}

static bool read_pair(yaml_reader *reader) {
    int key = find_word(reader, key_names, KEYS);
    if (key >= 0 && reader->places[key].line)
        return GR_BAD_INPUT(reader->context, here(reader), "%s was already given on line %u",
                            key_names[key], reader->places[key].line);
    return skip_node(reader) && advance(reader) &&
           (key < 0 ? skip_node(reader) : read_value(reader, (ros_key)key));
}

/* Nav2 takes any thresholds, and a percentage then gives a map without walls. */
static bool check_thresholds(const yaml_reader *reader) {
    const gr_ros_settings *settings = reader->settings;
    if (settings->mode == GR_ROS_RAW)
        return true;
    if (settings->occupied_thresh < 0 || settings->occupied_thresh > 1)
        return GR_BAD_INPUT(reader->context, reader->places[OCCUPIED],
                            "occupied_thresh must be from 0 to 1");
    return (settings->free_thresh >= 0 && settings->free_thresh <= settings->occupied_thresh) ||
           GR_BAD_INPUT(reader->context, reader->places[FREE],
                        "free_thresh must be from 0 to occupied_thresh");
}

static bool read_document(yaml_reader *reader) {
    do {
        if (!advance(reader))
            return false;
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT);
    gr_place start = here(reader);
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return GR_BAD_INPUT(reader->context, start,
                            "expected the settings of a ROS map, such as 'image: map.pgm'");
    while (reader->depth)
        if (!advance(reader) || (reader->depth && !read_pair(reader)))
            return false;
    for (size_t key = 0; key < MODE; key++)
        if (!reader->places[key].line)
            return GR_BAD_INPUT(reader->context, start, "the ROS map's %s is missing",
                                key_names[key]);
    return check_thresholds(reader);
}

static bool starts_with_key(gr_span line) {
    size_t length = 0;
    while (length < line.length && (gr_is_letter(line.text[length]) || line.text[length] == '_'))
        length++;
    for (size_t key = 0; key < KEYS; key++)
        if (gr_span_is((gr_span){line.text, length, {0}}, key_names[key]))
            return true;
    return false;
}

/* `mode raw` is a mistyped setting, and `Example 1:` is a title although it reads as a key. */
static bool may_start_with_title(gr_lines lines) {
    gr_span line;
    gr_span next;
    if (!gr_next_line(&lines, &line) || strchr("#%-{", line.text[0]))
        return false;
    bool capital = gr_lower(line.text[0]) != line.text[0];
    if (!gr_span_has(line, ":"))
        return !starts_with_key(line) || (capital && gr_census_of(line).words > 2);
    return capital && !starts_with_key(line) && gr_next_line(&lines, &next) &&
           (starts_with_key(next) || next.text[0] == '#' || gr_span_is(next, "---"));
}

bool gr_read_ros_settings(gridray_context *context, const gr_text *text,
                          gr_ros_settings *settings) {
    *settings = (gr_ros_settings){0};
    if (text->size > LONGEST_YAML)
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                       "a ROS map's YAML file is too large: the limit is %d bytes", LONGEST_YAML);
    gr_lines lines = gr_lines_of(text);
    if (may_start_with_title(lines))
        gr_skip_title(context, &lines, &(gr_byteset){0});
    yaml_reader reader = {.context = context, .settings = settings};
    bool ok = gr_plain_copy(context, lines, &reader.plain) &&
              (yaml_parser_initialize(&reader.parser) || refuse_yaml(&reader));
    if (ok) {
        yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.plain.text,
                                     reader.plain.size);
        ok = read_document(&reader);
        yaml_event_delete(&reader.event);
        yaml_parser_delete(&reader.parser);
    }
    gridray_free(reader.plain.text);
    return ok;
}

#else

bool gr_read_ros_settings(gridray_context *context, const gr_text *text,
                          gr_ros_settings *settings) {
    (void)text;
    *settings = (gr_ros_settings){0};
    return gr_refuse_format(context, "ROS maps");
}

#endif
