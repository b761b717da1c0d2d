/* Every number is an integer, so the locale has no say. */
#include "render/svg.h"

static void write_paint(gr_buffer *out, const char *attribute, uint32_t colour, bool pale) {
    if (colour != GR_NO_COLOUR)
        gr_append_format(out, " %s=\"#%06x\"", attribute,
                         (unsigned)(pale ? gr_blend(colour, GR_PAPER, 0.55) : colour));
}

static void open_element(gr_buffer *out, const gr_shape *shape, bool pale) {
    const gr_ink *ink = &gr_inks[shape->ink];
    gr_append_format(out, "<path class=\"gr-%s\"", ink->name);
    write_paint(out, "fill", gr_shape_colour(shape, ink->fill), pale);
    write_paint(out, "stroke", gr_shape_colour(shape, ink->stroke), pale);
    if (ink->width)
        gr_append_format(out, " stroke-width=\"%d\"", (int)ink->width);
    if (shape->ink == GR_INK_HOP)
        gr_append_text(out, " stroke-dasharray=\"1 9\"");
    else if (shape->ink == GR_INK_GLOW || shape->ink == GR_INK_GRID)
        gr_append_text(out, " stroke-linecap=\"butt\"");
    else if (shape->ink == GR_INK_GROUND || shape->ink == GR_INK_WALL)
        gr_append_text(out, " shape-rendering=\"crispEdges\"");
    gr_append_text(out, " d=\"");
}

static void write_polyline(gr_buffer *out, const gridray_point *points, size_t count) {
    gr_append_format(out, "M%d %d", (int)points[0].x, (int)points[0].y);
    for (size_t i = 1; i < count; i++) {
        int dx = points[i].x - points[i - 1].x;
        int dy = points[i].y - points[i - 1].y;
        if (dx && dy)
            gr_append_format(out, "l%d %d", dx, dy);
        else
            gr_append_format(out, "%c%d", dy ? 'v' : 'h', dx + dy);
    }
}

static void write_arc(gr_buffer *out, const gridray_point *points, int radius) {
    gridray_point from = {points[1].x - points[0].x, points[1].y - points[0].y};
    gridray_point to = {points[2].x - points[0].x, points[2].y - points[0].y};
    gr_append_format(out, "M%d %da%d %d 0 %d 1 %d %d", (int)points[1].x, (int)points[1].y, radius,
                     radius, from.x * to.y < from.y * to.x, (int)(to.x - from.x),
                     (int)(to.y - from.y));
}

static void write_outline(gr_buffer *out, const gr_shape *shape, const gridray_point *points) {
    int radius = shape->size;
    int x = points[0].x;
    int y = points[0].y;
    if (shape->form == GR_FORM_BOX)
        gr_append_format(out, "M%d %dH%dV%dH%dz", x, y, (int)points[1].x, (int)points[1].y, x);
    else if (shape->form == GR_FORM_CIRCLE)
        gr_append_format(out, "M%d %da%d %d 0 0 1 %d 0 %d %d 0 0 1 %d 0z", x - radius, y, radius,
                         radius, 2 * radius, radius, radius, -2 * radius);
    else if (shape->form == GR_FORM_ARC)
        write_arc(out, points, radius);
    else
        write_polyline(out, points, shape->count);
    if (shape->form == GR_FORM_POLYGON)
        gr_append_char(out, 'z');
}

/* Not every program centres text by `dominant-baseline`, so the baseline is moved by hand. */
static void write_letter(gr_buffer *out, const gr_shape *shape, gridray_point centre, bool pale) {
    gr_append_format(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\"", (int)centre.x,
                     (int)centre.y + shape->size * 36 / 100, shape->size);
    write_paint(out, "fill", shape->colour, pale);
    gr_append_char(out, '>');
    gr_append_safe_text(out, shape->letter, true);
    gr_append_text(out, "</text>\n");
}

static void write_layer(gr_buffer *out, const gr_drawing *drawing, unsigned ink) {
    const gr_shape *open = NULL;
    bool open_is_pale = false;
    bool own_colours = gr_inks[ink].fill == GR_OWN_COLOUR || gr_inks[ink].stroke == GR_OWN_COLOUR;
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const gr_shape *shape = &drawing->shapes.items[i];
        const gridray_point *points = drawing->points.items + shape->first;
        bool pale = i < drawing->pale_shapes;
        if (shape->ink != ink)
            continue;
        if (shape->form == GR_FORM_LETTER) {
            write_letter(out, shape, points[0], pale);
            continue;
        }
        if (!open || open_is_pale != pale || (own_colours && open->colour != shape->colour)) {
            gr_append_text(out, open ? "\"/>\n" : "");
            open_element(out, shape, pale);
            open = shape;
            open_is_pale = pale;
        }
        write_outline(out, shape, points);
    }
    gr_append_text(out, open ? "\"/>\n" : "");
}

void gr_svg_shapes(gr_buffer *out, gr_drawing *drawing) {
    out->failed = out->failed || drawing->failed;
    gr_append_text(out, "<g text-anchor=\"middle\" font-weight=\"bold\">\n");
    for (unsigned ink = 0; ink < GR_INKS && !out->failed; ink++)
        write_layer(out, drawing, ink);
    gr_append_text(out, "</g>\n");
    gr_drawing_release(drawing);
}
