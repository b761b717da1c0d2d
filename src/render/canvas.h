/* Pixels, and shapes painted onto them with smooth edges. */
#ifndef GR_RENDER_CANVAS_H
#define GR_RENDER_CANVAS_H

#include "render/drawing.h"

enum { GR_CHANNELS = 3 };

typedef struct gr_canvas {
    int32_t width, height;
    uint8_t *pixels; /* red, green and blue, row by row */
} gr_canvas;

/* A place in pixels. The first pixel's centre is at 0.5,0.5. */
typedef struct gr_spot {
    double x, y;
} gr_spot;

/* How a drawing is laid onto a canvas. */
typedef struct gr_lens {
    gr_spot origin;
    double scale;      /* pixels for each unit of a position */
    double line_scale; /* and for each unit of a line's width */
} gr_lens;

static inline uint8_t *gr_pixel_at(const gr_canvas *canvas, int32_t x, int32_t y) {
    return canvas->pixels + ((size_t)y * (size_t)canvas->width + (size_t)x) * GR_CHANNELS;
}

static inline void gr_set_pixel(uint8_t *pixel, uint32_t colour) {
    pixel[0] = (uint8_t)(colour >> 16);
    pixel[1] = (uint8_t)(colour >> 8);
    pixel[2] = (uint8_t)colour;
}

void gr_paint_line(gr_canvas *canvas, gr_spot from, gr_spot to, double width, uint32_t colour);

/* Knows the digits, the capitals that pieces use, `?` and `!`, and leaves out the rest. */
void gr_paint_letter(gr_canvas *canvas, const char *letter, gr_spot centre, double size,
                     uint32_t colour);

/* Paints the shapes and releases the drawing. False if the drawing had run out of memory. */
bool gr_paint_drawing(gr_canvas *canvas, gr_drawing *drawing, gr_lens lens);

/* Makes the canvas. Free its pixels whether or not this succeeds. */
bool gr_paint_scene(gridray_context *context, gr_canvas *canvas, const gr_scene *scene);

/* The bytes of a PNG file, for gridray_free; NULL on failure. libpng serves this, unless the host
 * does (GRIDRAY_HOST_FORMATS). */
void *gr_encode_png(gridray_context *context, const gr_canvas *canvas, size_t *size);

#endif
