#include "render/animation.h"

#include "grid/map.h"
#include "render/svg.h"

enum { MOST_ANIMATED_CELLS = 1 << 20, MOST_NUMBERED = 999, DISC_RADIUS = 36, RING_RADIUS = 42 };

/* Time is counted in half steps, since a hop happens in the middle of one. There is a rest before
 * the first step and after the last. */
enum { REST = 4 };

typedef struct svg_track {
    gr_buffer *out;
    const gr_scene *scene;
    const gridray_point *cells;
    size_t count;
    uint64_t period;
} svg_track;

/* Dark enough for white numbers, and told apart by most who are colour-blind. */
static uint32_t traveller_colour(size_t traveller) {
    static const uint32_t colours[] = {0x0b63c5, 0xd1495b, 0x00875f, 0xb86b00, 0x7b4fc9,
                                       0x0a8798, 0xc2379a, 0x6b7d12, 0x8a4b2a};
    return colours[traveller % GR_COUNT(colours)];
}

static void write_key(const svg_track *track, bool times, uint64_t time, gridray_point cell) {
    enum { WHOLE = 10000000 };
    gridray_point centre = gr_scene_centre(track->scene, cell);
    uint64_t share = time * WHOLE / track->period;
    if (time)
        gr_append_char(track->out, ';');
    if (!times)
        gr_append_format(track->out, "%d %d", (int)centre.x, (int)centre.y);
    else if (share % WHOLE)
        gr_append_format(track->out, "0.%07u", (unsigned)share);
    else
        gr_append_char(track->out, share ? '1' : '0');
}

/* The way from one time to the next in the drawing; none before the first and after the last. */
static gridray_point stride_after(const svg_track *track, size_t time) {
    if (time >= track->count - 1)
        return (gridray_point){0, 0};
    gridray_point from = gr_scene_centre(track->scene, track->cells[time]);
    gridray_point to = gr_scene_centre(track->scene, track->cells[time + 1]);
    return (gridray_point){to.x - from.x, to.y - from.y};
}

/* A link or a wrapping edge is not slid along. */
static bool is_long_stride(gridray_point stride) {
    return abs(stride.x) + abs(stride.y) > GR_UNIT + GR_HALF_UNIT;
}

/* Writes the times, or else the places, at which the traveller's velocity changes. */
static void write_keys(const svg_track *track, bool times) {
    gridray_point before = {0, 0};
    write_key(track, times, 0, track->cells[0]);
    for (size_t time = 0; time < track->count; time++) {
        gridray_point stride = stride_after(track, time);
        if (is_long_stride(stride) || !gr_same_point(stride, before))
            write_key(track, times, REST + 2 * time, track->cells[time]);
        for (size_t i = 0; is_long_stride(stride) && i < 2; i++)
            write_key(track, times, REST + 2 * time + 1, track->cells[time + i]);
        before = stride;
    }
    write_key(track, times, track->period, track->cells[track->count - 1]);
}

static void write_traveller(const svg_track *track, size_t traveller, bool numbered) {
    enum { SLOWEST_MS = 200, FASTEST_MS = 25, LONGEST_MS = 60000 };
    gr_buffer *out = track->out;
    gridray_point start = gr_scene_centre(track->scene, track->cells[0]);
    gr_append_format(out, "<g transform=\"translate(%d %d)\"><circle r=\"%d\" fill=\"#%06x\"/>",
                     (int)start.x, (int)start.y, DISC_RADIUS,
                     (unsigned)traveller_colour(traveller));
    if (numbered)
        gr_append_format(out, "<text y=\"13\">%zu</text>", traveller + 1);
    if (track->count > 1) {
        uint64_t tick = GR_MAX(GR_MIN(LONGEST_MS / track->period, SLOWEST_MS), FASTEST_MS);
        gr_append_format(out,
                         "<animateTransform attributeName=\"transform\" type=\"translate\" "
                         "dur=\"%llums\" repeatCount=\"indefinite\" keyTimes=\"",
                         (unsigned long long)tick * track->period);
        write_keys(track, true);
        gr_append_text(out, "\" values=\"");
        write_keys(track, false);
        gr_append_text(out, "\"/>");
    }
    gr_append_text(out, "</g>\n");
}

static void write_travellers(gr_buffer *out, const gr_scene *scene, const gr_animation *animation,
                             gridray_point *cells) {
    size_t room = animation->steps + 1;
    gr_append_text(out, "<g class=\"goals\" stroke-width=\"7\" stroke-opacity=\".6\">\n");
    for (size_t i = 0; i < animation->travellers; i++) {
        size_t count = animation->read_track(animation->source, i, cells, room);
        if (!count)
            continue;
        gridray_point goal = gr_scene_centre(scene, cells[count - 1]);
        gr_append_format(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" stroke=\"#%06x\"/>\n",
                         (int)goal.x, (int)goal.y, RING_RADIUS, (unsigned)traveller_colour(i));
    }
    gr_append_text(out, "</g>\n<g class=\"travellers\" fill=\"#fff\" font-size=\"36\" "
                        "font-weight=\"bold\" text-anchor=\"middle\">\n");
    for (size_t i = 0; i < animation->travellers; i++) {
        svg_track track = {out, scene, cells,
                           animation->read_track(animation->source, i, cells, room),
                           2 * ((uint64_t)animation->steps + REST)};
        if (track.count)
            write_traveller(&track, i, animation->travellers <= MOST_NUMBERED);
    }
    gr_append_text(out, "</g>\n");
}

char *gr_animation_svg(gridray_context *context, const gr_animation *animation) {
    const gr_grid *grid = &animation->map->grid;
    if (gr_area(grid) > MOST_ANIMATED_CELLS) {
        gr_set_error(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                     "%dx%d is too large for an animation, which takes up to %d cells",
                     (int)grid->width, (int)grid->height, MOST_ANIMATED_CELLS);
        return NULL;
    }
    gridray_point *cells = gr_alloc(context, animation->steps + 1, sizeof *cells);
    gridray_picture *picture = cells ? gridray_picture_of_map(context, animation->map) : NULL;
    gr_buffer out = {.context = context, .failed = true};
    if (picture) {
        gr_scene scene;
        if (gr_scene_open(context, &scene, picture, 0)) {
            out.failed = false;
            gr_svg_begin(&out, &scene, GRIDRAY_RENDER_UNTITLED);
            write_travellers(&out, &scene, animation, cells);
            gr_append_text(&out, "</svg>\n");
        }
        gr_scene_close(&scene);
    }
    gridray_picture_free(picture);
    gridray_free(cells);
    return gr_buffer_finish(&out);
}
