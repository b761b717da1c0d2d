#include "booklet/layout.h"

#include <gridray/render.h>

#include <stdio.h>

gr_length gr_columns_width(int columns) {
    return (GR_PAGE_WIDTH + GR_COLUMN_GAP) * columns / GR_PAGE_COLUMNS - GR_COLUMN_GAP;
}

gr_length gr_on_paper(int32_t units, gr_length cell) {
    return units * cell / GRIDRAY_SVG_CELL;
}

int64_t gr_guess_lines(size_t bytes, gr_length size, gr_length width) {
    return 1 + (int64_t)bytes * size * 58 / 100 / width;
}

gr_length_text gr_css_length(gr_length length) {
    gr_length_text css;
    snprintf(css.text, sizeof css.text, "%d.%02dmm", (int)(length / 1000),
             (int)(length % 1000 / 10));
    return css;
}

/* The block's cell, if no cell on its page is larger than `most`. */
static gr_length cell_up_to(const gr_block *block, gr_length most) {
    if (!block->picture.x)
        return 0;
    gr_length widest = gr_columns_width(block->columns) * GRIDRAY_SVG_CELL / block->picture.x;
    return GR_MIN(GR_MIN(most, widest), block->largest_cell);
}

static gr_length block_height(const gr_block *block, gr_length most) {
    return block->words + gr_on_paper(block->picture.y, cell_up_to(block, most));
}

static gr_length page_height(const gr_block *blocks, size_t count, gr_length most) {
    gr_length above = 0;
    gr_length row = 0;
    for (size_t i = 0; i < count; i++) {
        if (blocks[i].starts_row) {
            above += row;
            row = 0;
        }
        row = GR_MAX(row, block_height(&blocks[i], most));
    }
    return above + row;
}

/* The largest cells that the page has room for, and as far as may be the same for all. */
static void fill_page(gr_block *blocks, size_t count) {
    gr_length fits = 1;
    for (gr_length too_large = GR_PAGE_WIDTH; fits + 1 < too_large;) {
        gr_length middle = (fits + too_large) / 2;
        if (page_height(blocks, count, middle) <= GR_PAGE_HEIGHT)
            fits = middle;
        else
            too_large = middle;
    }
    for (size_t i = 0; i < count; i++)
        blocks[i].cell = cell_up_to(&blocks[i], fits);
}

/* Marks the row that starts `blocks`, and returns how many it holds. */
static size_t take_row(gr_block *blocks, size_t count, gr_length *height) {
    size_t taken = 0;
    *height = 0;
    for (int room = GR_PAGE_COLUMNS; taken < count && blocks[taken].columns <= room; taken++) {
        gr_block *block = &blocks[taken];
        block->starts_row = taken == 0;
        room -= block->columns;
        *height = GR_MAX(*height, block_height(block, block->wanted_cell));
    }
    return taken;
}

/* The same for a page. A heading keeps the next row with it, which shrinks if it has to. */
static size_t take_page(gr_block *blocks, size_t count, gr_length *height) {
    size_t taken = 0;
    for (*height = 0; taken < count;) {
        gr_length row = 0;
        size_t in_row = take_row(blocks + taken, count - taken, &row);
        if (taken && blocks[taken - 1].role != GR_BLOCK_HEADING &&
            (blocks[taken].starts_page || *height + row > GR_PAGE_HEIGHT))
            break;
        *height += row;
        taken += in_row;
    }
    return taken;
}

/* The last two pages of a section share their rows, so seven puzzles come as four and three, with
 * larger cells, and not as six and one. */
static size_t take_fair_page(gr_block *blocks, size_t count) {
    gr_length height = 0;
    gr_length next_height = 0;
    size_t taken = take_page(blocks, count, &height);
    if (taken == count || blocks[taken].starts_page)
        return taken;
    size_t end = taken + take_page(blocks + taken, count - taken, &next_height);
    while (end == count || blocks[end].starts_page) {
        size_t start = taken - 1;
        while (!blocks[start].starts_row)
            start--;
        gr_length row = 0;
        take_row(blocks + start, taken - start, &row);
        if (!start || blocks[start - 1].role == GR_BLOCK_HEADING ||
            next_height + row * 3 / 2 > GR_MIN(height, GR_PAGE_HEIGHT))
            break;
        height -= row;
        next_height += row;
        taken = start;
    }
    return taken;
}

void gr_lay_out(gr_block *blocks, size_t count) {
    for (size_t page = 1; count; page++) {
        size_t taken = take_fair_page(blocks, count);
        fill_page(blocks, taken);
        for (size_t i = 0; i < taken; i++)
            blocks[i].page = page;
        blocks += taken;
        count -= taken;
    }
}
