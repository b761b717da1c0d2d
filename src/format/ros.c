/* Reads ROS maps: the settings in the YAML file, and what each shade of its image means, by
 * the rules of Nav2's map server. */
#include "format/image.h"
#include "format/yaml_read.h"

#include <math.h>
#include <string.h>

/* Every key before ROS_MODE is required, as in Nav2. */
enum {
    ROS_IMAGE,
    ROS_RESOLUTION,
    ROS_ORIGIN,
    ROS_NEGATE,
    ROS_OCCUPIED,
    ROS_FREE,
    ROS_MODE,
    ROS_KEYS
};

static const char *const ros_keys[ROS_KEYS] = {"image",           "resolution",  "origin", "negate",
                                               "occupied_thresh", "free_thresh", "mode"};

bool gr_starts_with_ros_key(gr_span line) {
    gr_span key = gr_take_letters(&line);
    key.length += gr_span_starts(line, "_") ? GR_MIN(line.length, strlen("_thresh")) : 0;
    return GR_AMONG(key, ros_keys) >= 0;
}

#if defined(GRIDRAY_WITH_FORMATS) || defined(GRIDRAY_HOST_FORMATS)

typedef enum ros_mode { TRINARY, SCALE, RAW } ros_mode;

typedef struct ros_reader {
    gridray_context *context;
    gr_yaml yaml;
    const gr_yaml_pair *values[ROS_KEYS];
    double resolution, origin[3], occupied_thresh, free_thresh;
    bool negate;
    ros_mode mode;
} ros_reader;

/* YAML takes neither tabs nor no-break spaces as blanks, so it gets the lines with plain ones. */
static char *plain_yaml(gridray_context *context, gr_lines lines) {
    gr_buffer out = {.context = context};
    uint32_t number = 1;
    for (gr_span line; gr_next_line(&lines, &line);) {
        for (; number < lines.index; number++)
            gr_append_char(&out, '\n');
        /* YAML knows these only in the first column. */
        bool marker = gr_span_is(line, "---") || gr_span_is(line, "...") || line.text[0] == '%';
        gr_append_format(&out, "%*s", marker ? 0 : (int)lines.indent, "");
        for (char last = 0; line.length;) {
            gr_span next = gr_take(&line, gr_character_size(line));
            next = gr_blank_size(next) && (last == ':' || last == ',') ? gr_span_of(" ") : next;
            gr_append(&out, next.text, next.length);
            last = next.text[0];
        }
    }
    return gr_buffer_finish(&out);
}

static bool load_yaml(ros_reader *ros, gr_lines lines) {
    /* The time that libyaml takes grows with the square of the nesting. */
    enum { LONGEST_YAML = 32 << 10 };
    if (lines.text->size > LONGEST_YAML)
        return GR_FAIL(ros->context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                       "a ROS map's YAML file is too large: the limit is %d bytes", LONGEST_YAML);
    char *plain = plain_yaml(ros->context, lines);
    bool ok = plain && gr_load_yaml(ros->context, &ros->yaml, plain);
    gridray_free(plain);
    return ok;
}

static gr_span setting(const ros_reader *ros, size_t key) {
    return ros->values[key]->value;
}

static bool refuse_setting(const ros_reader *ros, size_t key, const char *wanted) {
    gr_span value = setting(ros, key);
    return GR_BAD_INPUT(ros->context, value.place, "%s must be %s%s%s%s", ros_keys[key], wanted,
                        value.length ? ", not '" : "", gr_excerpt_of(value).text,
                        value.length ? "'" : "");
}

static bool find_settings(ros_reader *ros) {
    gr_place start = ros->yaml.start.line ? ros->yaml.start : GR_START_OF_TEXT;
    if (!ros->yaml.is_mapping)
        return GR_BAD_INPUT(ros->context, start,
                            "expected the settings of a ROS map, such as 'image: map.pgm'");
    for (size_t i = 0; i < ros->yaml.pairs.count; i++) {
        gr_span name = ros->yaml.pairs.items[i].key;
        int key = GR_AMONG(name, ros_keys);
        if (key >= 0 && ros->values[key])
            return GR_BAD_INPUT(ros->context, name.place, "%s was already given on line %u",
                                ros_keys[key], setting(ros, (size_t)key).place.line);
        if (key >= 0)
            ros->values[key] = &ros->yaml.pairs.items[i];
    }
    for (size_t key = 0; key < ROS_MODE; key++)
        if (!ros->values[key])
            return GR_BAD_INPUT(ros->context, start, "the ROS map's %s is missing", ros_keys[key]);
    return true;
}

static bool is_number_in(gr_span text, double least, double most, double *value) {
    return gr_parse_decimal(text, '.', value) && *value >= least && *value <= most;
}

static bool read_origin(ros_reader *ros) {
    static const char *const no_yaw[] = {"nan", "-nan", ".nan"};
    const double farthest = 1e12;
    const gr_yaml_pair *list = ros->values[ROS_ORIGIN];
    bool ok = list->item_count == GR_COUNT(ros->origin);
    for (size_t i = 0; ok && i < GR_COUNT(ros->origin); i++) {
        gr_span item = list->items[i];
        /* Old savers wrote that yaw for a map that had no orientation. */
        ok = (i == 2 && GR_AMONG(item, no_yaw) >= 0) ||
             is_number_in(item, -farthest, farthest, &ros->origin[i]);
    }
    return ok || refuse_setting(ros, ROS_ORIGIN, "three numbers: [x, y, yaw]");
}

static bool read_ros_settings(ros_reader *ros) {
    static const char *const truths[] = {"false", "true", "no", "yes", "off", "on", "n", "y"};
    static const char *const modes[] = {"trinary", "scale", "raw"};
    gr_span image = setting(ros, ROS_IMAGE);
    if (!image.length || memchr(image.text, '\0', image.length))
        return refuse_setting(ros, ROS_IMAGE, "the name of a file");
    if (!is_number_in(setting(ros, ROS_RESOLUTION), 1e-6, 1e6, &ros->resolution))
        return refuse_setting(ros, ROS_RESOLUTION,
                              "a cell's side in metres, from 0.000001 to 1000000");
    int truth = GR_AMONG(setting(ros, ROS_NEGATE), truths);
    int64_t negate = truth % 2;
    if (truth < 0 && !gr_parse_integer(setting(ros, ROS_NEGATE), &negate))
        return refuse_setting(ros, ROS_NEGATE, "0, 1, true or false");
    ros->negate = negate != 0;
    int mode = ros->values[ROS_MODE] ? GR_AMONG(setting(ros, ROS_MODE), modes) : TRINARY;
    if (mode < 0)
        return refuse_setting(ros, ROS_MODE, "trinary, scale or raw");
    ros->mode = (ros_mode)mode;
    /* Nav2 takes any thresholds, and a percentage then gives a map without walls. */
    if (mode != RAW && !is_number_in(setting(ros, ROS_OCCUPIED), 0, 1, &ros->occupied_thresh))
        return refuse_setting(ros, ROS_OCCUPIED, "from 0 to 1");
    if (mode != RAW &&
        !is_number_in(setting(ros, ROS_FREE), 0, ros->occupied_thresh, &ros->free_thresh))
        return refuse_setting(ros, ROS_FREE, "from 0 to occupied_thresh");
    return read_origin(ros);
}

enum { UNKNOWN = -1, FREE = 0, OCCUPIED = 100 };

/* In single precision, as Nav2 does it, so a shade right at a threshold falls on the same side. */
static int occupancy_of(const ros_reader *ros, unsigned shade) {
    if (shade == GR_CLEAR || ros->mode == RAW)
        return shade <= OCCUPIED ? (int)shade : UNKNOWN;
    float lightness = (float)shade / GR_WHITE;
    float level = ros->negate ? lightness : 1 - lightness;
    if (level <= (float)ros->free_thresh)
        return FREE;
    if (level >= (float)ros->occupied_thresh)
        return OCCUPIED;
    if (ros->mode == TRINARY)
        return UNKNOWN;
    float range = (float)(ros->occupied_thresh - ros->free_thresh);
    return (int)roundf((level - (float)ros->free_thresh) / range * OCCUPIED);
}

static gr_shading shading_of(const ros_reader *ros, gridray_unknown unknown) {
    const double cost_of_a_percent = 0.04;
    double unknown_cost = unknown == GRIDRAY_UNKNOWN_FREE;
    gr_shading shading = {.clear_below = ros->mode == RAW ? 0 : GR_OPAQUE};
    for (unsigned shade = 0; shade <= GR_CLEAR; shade++) {
        int occupancy = occupancy_of(ros, shade);
        if (occupancy < OCCUPIED)
            shading.cost[shade] =
                occupancy == UNKNOWN ? unknown_cost : 1 + occupancy * cost_of_a_percent;
    }
    /* The map saver writes 0, 205 and 254, and a map that was touched up has white too. Nav2's
     * saver wrote a free_thresh under which its own unknown, 205, is free. */
    if (ros->mode != RAW && !ros->negate) {
        shading.usual = gr_byteset_of("\xcd\xfe\xff");
        gr_byteset_add(&shading.usual, 0);
        shading.doubtful = gr_byteset_of("\xcd");
        shading.doubtful_cost = unknown_cost;
    }
    return shading;
}

/* The caller knows only the YAML file, so an error points at the image's name in it. */
static gridray_map *read_ros_image(const ros_reader *ros, const gridray_read_options *options) {
    gridray_context *context = ros->context;
    gr_span name = setting(ros, ROS_IMAGE);
    gr_shading shading = shading_of(ros, options->unknown);
    if (options->pixels)
        return gr_map_of_pixels(context, options->pixels, &shading);
    const void *data = NULL;
    size_t size = 0;
    const char *failure = options->loader
                              ? options->loader(options->loader_user, name.text, &data, &size)
                              : "it needs a loader; see gridray_read_options_set_loader";
    if (failure) {
        gr_set_error(context, options->loader ? GRIDRAY_ERROR_INPUT : GRIDRAY_ERROR_ARGUMENT,
                     name.place, "cannot read the image '%s': %s", gr_excerpt_of(name).text,
                     failure);
        return NULL;
    }
    gr_span bytes = {data && size ? data : "", data ? size : 0, {0}};
    gr_text text = {.data = bytes.text, .size = bytes.length};
    bool ok = gr_check_not_foreign(context, bytes) &&
              (gr_is_binary_image(bytes) || gr_text_decode(context, &text, bytes));
    gridray_map *map = ok ? gr_parse_image(context, gr_lines_of(&text), &shading) : NULL;
    gr_text_close(&text);
    if (map || !context || context->error == GRIDRAY_ERROR_MEMORY)
        return map;
    gridray_context cause = *context;
    if (cause.error_place.line)
        gr_set_error(context, cause.error, name.place, "%s:%u:%u: %s", gr_excerpt_of(name).text,
                     cause.error_place.line, cause.error_place.column, cause.message);
    else
        gr_set_error(context, cause.error, name.place, "%s: %s", gr_excerpt_of(name).text,
                     cause.message);
    return NULL;
}

gridray_map *gr_parse_ros(gridray_context *context, gr_lines lines,
                          const gridray_read_options *options) {
    ros_reader ros = {.context = context, .yaml.file = lines.text};
    bool ok = load_yaml(&ros, lines) && find_settings(&ros) && read_ros_settings(&ros);
    gridray_map *map = ok ? read_ros_image(&ros, options) : NULL;
    if (map)
        gr_map_load_frame(map, (gr_frame){ros.resolution, ros.origin[0], ros.origin[1],
                                          cos(ros.origin[2]), sin(ros.origin[2])});
    gr_release_yaml(&ros.yaml);
    return map;
}

#else

gridray_map *gr_parse_ros(gridray_context *context, gr_lines lines,
                          const gridray_read_options *options) {
    (void)lines;
    (void)options;
    gr_refuse_format(context, "ROS maps");
    return NULL;
}

#endif
