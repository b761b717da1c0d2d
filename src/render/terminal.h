/* Pictures as lines of text. */
#ifndef GR_RENDER_TERMINAL_H
#define GR_RENDER_TERMINAL_H

#include "render/picture.h"
#include "render/safe_text.h"

/* Numbers in the terminal's palette. The first 16 follow its theme, so they read on any ground. */
typedef enum gr_tint {
    GR_TINT_PLAIN,
    GR_TINT_BEAM = 9,
    GR_TINT_START = 2,
    GR_TINT_LIT = 3,
    GR_TINT_PATH = 12,
    GR_TINT_PORTAL = 5,
    GR_TINT_TURNABLE = 6,
    GR_TINT_FAINT = 244
} gr_tint;

/* What stands for a cell, or for a patch of them. */
typedef struct gr_label {
    char text[16];
    gr_tint tint;
} gr_label;

gr_label gr_label_of(const char *text, gr_tint tint);

/* Empty for floor with nothing on it. */
gr_label gr_piece_label(const gr_palette *palette, const gr_cell *cell, bool lit);
/* Empty where no beam passes. */
gr_label gr_beam_label(const gr_scene *scene, gridray_point at);
gr_label gr_heat_label(double heat);
gr_label gr_patch_label(const gr_patch *patch);

/* In a terminal's columns. */
int32_t gr_label_width(const gr_label *label);

#endif
