/* A pixel takes as much of an ink as its distance from the shape's outline allows. */
#include "render/canvas.h"

#include <math.h>

/* A shape in pixels. */
typedef struct canvas_figure {
    gr_form form;
    gr_spot points[GR_MOST_SHAPE_POINTS];
    size_t count;
    double radius;
    uint32_t fill, stroke;
    double width;
} canvas_figure;

static gr_spot spot_minus(gr_spot a, gr_spot b) {
    return (gr_spot){a.x - b.x, a.y - b.y};
}

static double spot_dot(gr_spot a, gr_spot b) {
    return a.x * b.x + a.y * b.y;
}

static double spot_cross(gr_spot a, gr_spot b) {
    return a.x * b.y - a.y * b.x;
}

static double spot_distance(gr_spot a, gr_spot b) {
    return sqrt(spot_dot(spot_minus(a, b), spot_minus(a, b)));
}

static gr_spot spot_between(gr_spot from, gr_spot to, double share) {
    return (gr_spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static double within(double value, double least, double most) {
    return value < least ? least : GR_MIN(value, most);
}

static double distance_to_segment(gr_spot at, gr_spot from, gr_spot to) {
    gr_spot along = spot_minus(to, from);
    double square = spot_dot(along, along);
    double share = square > 0 ? spot_dot(spot_minus(at, from), along) / square : 0;
    return spot_distance(at, spot_between(from, to, within(share, 0, 1)));
}

static double distance_to_arc(gr_spot at, const canvas_figure *arc) {
    gr_spot ray = spot_minus(at, arc->points[0]);
    gr_spot first = spot_minus(arc->points[1], arc->points[0]);
    gr_spot last = spot_minus(arc->points[2], arc->points[0]);
    bool after_first = spot_cross(first, ray) >= 0;
    bool before_last = spot_cross(ray, last) >= 0;
    if (spot_cross(first, last) >= 0 ? after_first && before_last : after_first || before_last)
        return fabs(spot_distance(at, arc->points[0]) - arc->radius);
    return fmin(spot_distance(at, arc->points[1]), spot_distance(at, arc->points[2]));
}

/* Negative inside a closed figure. */
static double distance_to_outline(gr_spot at, const canvas_figure *figure) {
    if (figure->form == GR_FORM_CIRCLE)
        return spot_distance(at, figure->points[0]) - figure->radius;
    if (figure->form == GR_FORM_ARC)
        return distance_to_arc(at, figure);
    bool closed = figure->form != GR_FORM_LINE;
    bool inside = false;
    double nearest = INFINITY;
    for (size_t i = closed ? 0 : 1; i < figure->count; i++) {
        gr_spot from = figure->points[(i ? i : figure->count) - 1];
        gr_spot to = figure->points[i];
        nearest = fmin(nearest, distance_to_segment(at, from, to));
        if (closed && (from.y > at.y) != (to.y > at.y) &&
            at.x < spot_between(from, to, (at.y - from.y) / (to.y - from.y)).x)
            inside = !inside;
    }
    return inside ? -nearest : nearest;
}

static void tint_pixel(uint8_t *pixel, uint32_t colour, double share) {
    uint32_t old = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    if (colour != GR_NO_COLOUR && share > 0)
        gr_set_pixel(pixel, gr_blend(old, colour, GR_MIN(share, 1)));
}

static void paint_span(gr_canvas *canvas, const canvas_figure *figure, int32_t y, double left,
                       double right) {
    int32_t end = (int32_t)within(right, 0, canvas->width);
    for (int32_t x = (int32_t)within(left, 0, canvas->width); x < end; x++) {
        double distance = distance_to_outline((gr_spot){x + 0.5, y + 0.5}, figure);
        uint8_t *pixel = gr_pixel_at(canvas, x, y);
        tint_pixel(pixel, figure->fill, 0.5 - distance);
        tint_pixel(pixel, figure->stroke,
                   fmin(figure->width, figure->width / 2 + 0.5 - fabs(distance)));
    }
}

static void paint_figure(gr_canvas *canvas, const canvas_figure *figure) {
    const gr_spot *points = figure->points;
    gr_spot least = points[0];
    gr_spot most = points[0];
    for (size_t i = 1; i < figure->count; i++) {
        least = (gr_spot){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (gr_spot){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    double reach = figure->radius + figure->width / 2 + 1;
    bool slopes = figure->form == GR_FORM_LINE && figure->count == 2 && least.y < most.y;
    int32_t end = (int32_t)within(most.y + reach + 1, 0, canvas->height);
    for (int32_t y = (int32_t)within(least.y - reach, 0, canvas->height); y < end; y++) {
        double sides[] = {least.x, most.x};
        /* A long diagonal has a large box, but meets each row in a few pixels. */
        for (int side = 0; slopes && side < 2; side++) {
            double rise = y + 0.5 + (side ? reach : -reach) - points[0].y;
            double share = within(rise / (points[1].y - points[0].y), 0, 1);
            sides[side] = spot_between(points[0], points[1], share).x;
        }
        paint_span(canvas, figure, y, fmin(sides[0], sides[1]) - reach,
                   fmax(sides[0], sides[1]) + reach + 1);
    }
}

void gr_paint_line(gr_canvas *canvas, gr_spot from, gr_spot to, double width, uint32_t colour) {
    paint_figure(canvas,
                 &(canvas_figure){GR_FORM_LINE, {from, to}, 2, .stroke = colour, .width = width});
}

static void paint_dotted(gr_canvas *canvas, const canvas_figure *line) {
    double spacing = 3.3 * line->width;
    size_t gaps = 1 + (size_t)(spot_distance(line->points[0], line->points[1]) / spacing);
    for (size_t i = 0; i <= gaps; i++) {
        gr_spot dot = spot_between(line->points[0], line->points[1], (double)i / (double)gaps);
        gr_paint_line(canvas, dot, dot, line->width, line->stroke);
    }
}

static void paint_shape(gr_canvas *canvas, const gr_shape *shape, const gridray_point *points,
                        gr_lens lens) {
    const gr_ink *ink = &gr_inks[shape->ink];
    canvas_figure figure = {.form = (gr_form)shape->form,
                            .count = shape->count,
                            .radius = shape->size * lens.scale,
                            .fill = gr_shape_colour(shape, ink->fill),
                            .stroke = gr_shape_colour(shape, ink->stroke),
                            .width = ink->width * lens.line_scale};
    gr_spot *spots = figure.points;
    for (size_t i = 0; i < shape->count; i++)
        spots[i] = (gr_spot){lens.origin.x + points[i].x * lens.scale,
                             lens.origin.y + points[i].y * lens.scale};
    if (shape->form == GR_FORM_BOX) {
        spots[2] = spots[1];
        spots[1].y = spots[0].y;
        spots[3] = (gr_spot){spots[0].x, spots[2].y};
        figure.count = 4;
    }
    if (shape->form == GR_FORM_LETTER)
        gr_paint_letter(canvas, shape->letter, spots[0], figure.radius, figure.fill);
    else if (shape->ink == GR_INK_HOP)
        paint_dotted(canvas, &figure);
    else
        paint_figure(canvas, &figure);
}

bool gr_paint_drawing(gr_canvas *canvas, gr_drawing *drawing, gr_lens lens) {
    for (unsigned ink = 0; ink < GR_INKS && !drawing->failed; ink++) {
        for (size_t i = 0; i < drawing->shapes.count; i++) {
            const gr_shape *shape = &drawing->shapes.items[i];
            if (shape->ink == ink)
                paint_shape(canvas, shape, drawing->points.items + shape->first, lens);
        }
    }
    gr_drawing_release(drawing);
    return !drawing->failed;
}
