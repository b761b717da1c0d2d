/* Shares blocks out among rows and pages. Firefox and Safari print no page numbers of a style
 * sheet's making, so the pages are decided here, and each is a box that fits A4 and Letter. */
#ifndef GR_BOOKLET_LAYOUT_H
#define GR_BOOKLET_LAYOUT_H

#include "base/memory.h"

/* On paper, in micrometres. */
typedef int64_t gr_length;
#define GR_MM(millimetres) ((gr_length)((millimetres)*1000))

#define GR_PAGE_WIDTH GR_MM(182)
#define GR_PAGE_HEIGHT GR_MM(240) /* without the foot */
#define GR_COLUMN_GAP GR_MM(8)
enum { GR_PAGE_COLUMNS = 12 };

typedef enum gr_block_role {
    GR_BLOCK_TITLE,
    GR_BLOCK_CONTENTS, /* one line of them */
    GR_BLOCK_HEADING,
    GR_BLOCK_LESSON,
    GR_BLOCK_PUZZLE,
    GR_BLOCK_SOLUTION
} gr_block_role;

/* Words, and perhaps a picture that grows to fill the page. */
typedef struct gr_block {
    gr_block_role role;
    size_t item; /* the index of its section, lesson or level */
    int columns;
    bool starts_page;
    gr_length words;       /* their height, with the space around them */
    gridray_point picture; /* in the units of a drawing */
    gr_length wanted_cell, largest_cell;
    /* What gr_lay_out decides. */
    bool starts_row;
    size_t page; /* from 1 */
    gr_length cell;
} gr_block;

typedef GR_LIST(gr_block) gr_block_list;

void gr_lay_out(gr_block *blocks, size_t count);

gr_length gr_columns_width(int columns);

/* A distance in a drawing whose cells have the side `cell`. */
gr_length gr_on_paper(int32_t units, gr_length cell);

/* How many lines a text of `bytes` is likely to take, in letters of the height `size`. The reader's
 * font is not known; if it takes more, the style sheet shrinks the pictures on that page. */
int64_t gr_guess_lines(size_t bytes, gr_length size, gr_length width);

typedef struct gr_length_text {
    char text[32];
} gr_length_text;

gr_length_text gr_css_length(gr_length length);

#endif
