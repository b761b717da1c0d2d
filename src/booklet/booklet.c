/* gridray_pack_booklet: writes the planned blocks as pages of HTML. */
#include <gridray/booklet.h>

#include "booklet/puzzle.h"
#include "booklet/style.h"
#include "render/safe_text.h"

/* A user's text, which may run from right to left, between tags of our own. */
static void write_between(gr_buffer *out, const char *before, const char *text, const char *after) {
    gr_append_text(out, before);
    gr_append_safe_text(out, text, true);
    gr_append_text(out, after);
}

static void write_head(gr_buffer *out, const gr_booklet *booklet) {
    write_between(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=820\">\n<title>",
                  booklet->title, "</title>\n<style>\n");
    gr_append_text(out, gr_booklet_style);
    gr_append_text(out, "</style>\n</head>\n<body>\n");
}

static size_t page_of_block(const gr_booklet *booklet, size_t block) {
    return booklet->blocks.items[block].page;
}

static void write_title_block(gr_buffer *out, const gr_booklet *booklet) {
    size_t count = booklet->levels.count;
    gr_append_format(out, "<header class=\"%s\">", booklet->has_chapters ? "cover" : "title");
    write_between(out, "<h1 dir=\"auto\">", booklet->title, "</h1>\n");
    gr_append_format(out, "<p>%zu puzzle%s", count, count == 1 ? "" : "s");
    if (booklet->all_unique && !gr_has_topic(booklet->key.topics, GR_TOPIC_MAZE))
        gr_append_format(out, "%s with exactly one solution", count == 1 ? "" : ", each");
    gr_append_format(out, ". The dots show the difficulty. Solutions start on page&nbsp;%zu.",
                     page_of_block(booklet, booklet->levels.items[0].solution));
    gr_append_text(out, "</p></header>\n");
}

static void write_contents_line(gr_buffer *out, const gr_booklet *booklet,
                                const gr_book_section *section) {
    size_t page = page_of_block(booklet, section->heading);
    unsigned long long first = booklet->first + section->first_level;
    gr_append_format(out, "<a class=\"contents\" href=\"#page-%zu\">", page);
    write_between(out, "<bdi>", section->title, "</bdi> ");
    if (section->levels == 1)
        gr_append_format(out, "<span>puzzle %llu</span> ", first);
    else if (section->levels)
        gr_append_format(out, "<span>puzzles %llu to %llu</span> ", first,
                         first + section->levels - 1);
    gr_append_format(out, "<b>%zu</b></a>\n", page);
}

static void write_heading_block(gr_buffer *out, const gr_book_section *section) {
    write_between(out, "<header><h2 dir=\"auto\">", section->title, "</h2>");
    if (section->remark)
        write_between(out, "<p>", section->remark, "</p>");
    gr_append_text(out, "</header>\n");
}

/* The document as it is being written. */
typedef struct booklet_writing {
    gr_budget *budget;
    const gr_booklet *booklet;
    gr_buffer out;
    const char *section; /* the title of the one that is open, or NULL */
} booklet_writing;

static void write_level_block(booklet_writing *writing, const gr_block *block) {
    gr_buffer *out = &writing->out;
    bool is_puzzle = block->role == GR_BLOCK_PUZZLE;
    const gr_block_list *all = &writing->booklet->blocks;
    gr_append_format(out, "%s<figure class=\"%s\" style=\"width:%s\">",
                     block->starts_row ? "<div class=\"row\">\n" : "",
                     is_puzzle ? "puzzle" : "solution",
                     gr_css_length(gr_columns_width(block->columns)).text);
    gr_puzzle puzzle;
    if (gr_open_puzzle(writing->budget, writing->booklet, block->item, &puzzle))
        (is_puzzle ? gr_write_puzzle : gr_write_solution)(out, &puzzle, block->cell);
    else
        out->failed = true;
    gridray_board_free(puzzle.level);
    bool ends_row = block + 1 == all->items + all->count || block[1].starts_row;
    gr_append_text(out, ends_row ? "</figure>\n</div>\n" : "</figure>\n");
}

static void write_block(booklet_writing *writing, const gr_block *block) {
    const gr_booklet *booklet = writing->booklet;
    switch (block->role) {
    case GR_BLOCK_TITLE:
        write_title_block(&writing->out, booklet);
        break;
    case GR_BLOCK_CONTENTS:
        write_contents_line(&writing->out, booklet, &booklet->sections.items[block->item]);
        break;
    case GR_BLOCK_HEADING:
        writing->section = block->item ? booklet->sections.items[block->item].title : NULL;
        write_heading_block(&writing->out, &booklet->sections.items[block->item]);
        break;
    case GR_BLOCK_LESSON:
        gr_write_key_entry(&writing->out, &booklet->key, block->item);
        break;
    case GR_BLOCK_PUZZLE:
    case GR_BLOCK_SOLUTION:
        write_level_block(writing, block);
        break;
    }
}

/* Writes the page that starts with block `next`, and returns the first block of the one after. */
static size_t write_page(booklet_writing *writing, size_t next) {
    const gr_booklet *booklet = writing->booklet;
    gr_buffer *out = &writing->out;
    size_t page = page_of_block(booklet, next);
    gr_append_format(out, "<section class=\"page\" id=\"page-%zu\">\n", page);
    while (!out->failed && next < booklet->blocks.count && page_of_block(booklet, next) == page)
        write_block(writing, &booklet->blocks.items[next++]);
    write_between(out, "<footer><bdi>", page > 1 ? booklet->title : "", "");
    if (writing->section)
        write_between(out, " · ", writing->section, "");
    gr_append_format(out, "</bdi> <b>%zu</b></footer>\n</section>\n", page);
    return next;
}

static gridray_outcome write_pages(gr_budget *budget, const gr_booklet *booklet,
                                   gridray_writer writer, void *user) {
    booklet_writing writing = {budget, booklet, {.context = booklet->context}, NULL};
    gr_buffer *out = &writing.out;
    gridray_outcome outcome = GRIDRAY_YES;
    write_head(out, booklet);
    for (size_t next = 0; outcome == GRIDRAY_YES && next < booklet->blocks.count;) {
        next = write_page(&writing, next);
        gr_append_text(out, next == booklet->blocks.count ? "</body>\n</html>\n" : "");
        if (out->failed)
            outcome = gr_interrupted(budget);
        else if (!writer(user, out->text.items, out->text.count))
            outcome = GRIDRAY_LIMIT;
        out->text.count = 0;
    }
    gridray_free(out->text.items);
    return outcome;
}

gridray_outcome gridray_pack_booklet(gridray_context *context, const gridray_pack *pack,
                                     const char *title, uint64_t first, gridray_writer writer,
                                     void *user) {
    if (!GR_GIVEN(context, pack) || !GR_GIVEN(context, writer) ||
        !(gridray_pack_size(pack) || GR_BAD_ARGUMENT(context, "the pack has no levels")))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    /* The budget counts the cells. The work on one board is small, and no limit applies to it. */
    gridray_context unlimited = context ? *context : (gridray_context){0};
    unlimited.max_work = 0;
    unlimited.progress = NULL;
    gr_booklet booklet = {.context = &unlimited,
                          .pack = pack,
                          .title = title ? title : gridray_pack_title(pack),
                          .first = first};
    gridray_outcome outcome = gr_plan_booklet(&budget, &booklet)
                                  ? write_pages(&budget, &booklet, writer, user)
                                  : gr_interrupted(&budget);
    if (outcome == GRIDRAY_FAILED)
        gr_copy_error(context, &unlimited);
    gr_booklet_release(&booklet);
    return outcome;
}
