#ifndef GR_RENDER_SVG_H
#define GR_RENDER_SVG_H

#include "render/drawing.h"
#include "render/safe_text.h"

/* Writes all of the scene but the closing tag. */
void gr_svg_begin(gr_buffer *out, const gr_scene *scene, uint32_t flags);

/* Writes the shapes, with one element for all that look alike, and releases the drawing. */
void gr_svg_shapes(gr_buffer *out, gr_drawing *drawing);

/* The board's name, or NULL if it has none or is named by a level's ID, which no player reads. */
const char *gr_title_of(const gridray_board *board);

/* Both write from 0,0 down, within `width`, and return the height that they took. */
int32_t gr_svg_title(gr_buffer *out, const char *title, int32_t width);
int32_t gr_svg_caption(gr_buffer *out, const gr_scene *scene, int32_t width);

#endif
