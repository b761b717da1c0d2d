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
static size_t take_page(gr_block *blocks, size_t count, gr_length room) {
    size_t taken = 0;
    while (taken < count) {
        gr_length height = 0;
        size_t in_row = take_row(blocks + taken, count - taken, &height);
        if (taken && blocks[taken - 1].role != GR_BLOCK_HEADING && height > room)
            break;
        room -= height;
        taken += in_row;
    }
    return taken;
}

static size_t count_pages(gr_block *blocks, size_t count, gr_length room) {
    size_t pages = 0;
    for (size_t taken = 0; taken < count; pages++)
        taken += take_page(blocks + taken, count - taken, room);
    return pages;
}

/* The least room on a page that takes no more pages. So seven puzzles come as four and three, with
 * larger cells, and not as six and one. */
static gr_length even_room(gr_block *blocks, size_t count) {
    size_t pages = count_pages(blocks, count, GR_PAGE_HEIGHT);
    gr_length enough = GR_PAGE_HEIGHT;
    for (gr_length too_little = 0; too_little + 1 < enough;) {
        gr_length middle = (too_little + enough) / 2;
        if (count_pages(blocks, count, middle) <= pages)
            enough = middle;
        else
            too_little = middle;
    }
    return enough;
}

void gr_lay_out(gr_block *blocks, size_t count) {
    size_t page = 1;
    for (size_t next = 0; next < count;) {
        size_t end = next + 1;
        while (end < count && !blocks[end].starts_page)
            end++;
        for (gr_length room = even_room(blocks + next, end - next); next < end; page++) {
            size_t taken = take_page(blocks + next, end - next, room);
            fill_page(blocks + next, taken);
            while (taken--)
                blocks[next++].page = page;
        }
    }
}
