#include "booklet/plan.h"

#include "booklet/puzzle.h"
#include "booklet/words.h"

#include <string.h>

/* The front pages depend on all the levels, so the levels' blocks wait in lists of their own. */
typedef struct level_blocks {
    gr_block_list puzzles, solutions;
} level_blocks;

static bool plan_level(gr_budget *budget, gr_booklet *booklet, size_t index, level_blocks *blocks) {
    gr_puzzle puzzle;
    bool ok = gr_open_puzzle(budget, booklet, index, &puzzle);
    if (ok) {
        booklet->levels.items[index].news = puzzle.survey.topics & ~booklet->key.topics;
        booklet->all_unique = booklet->all_unique && !gr_has_other_solutions(&puzzle);
        booklet->has_chapters = booklet->has_chapters || gridray_pack_chapter(booklet->pack, index);
        ok = gr_key_add(booklet->context, &booklet->key, puzzle.level, index, &puzzle.survey) &&
             gr_measure_puzzle(booklet->context, &puzzle, &blocks->puzzles.items[index],
                               &blocks->solutions.items[index]);
    }
    gridray_board_free(puzzle.level);
    return ok;
}

static bool add_book_section(gridray_context *context, gr_booklet *booklet, const char *title,
                             const char *remark, size_t first_level) {
    return GR_PUSH(context, booklet->sections,
                   (gr_book_section){.title = title, .remark = remark, .first_level = first_level});
}

/* A level that names no chapter stays in that of the level before it. */
static bool add_chapters(gridray_context *context, gr_booklet *booklet) {
    const char *current = NULL;
    for (size_t i = 0; i < booklet->levels.count; i++) {
        const char *chapter = gridray_pack_chapter(booklet->pack, i);
        if (chapter && (!current || strcmp(chapter, current) != 0)) {
            current = chapter;
            if (!add_book_section(context, booklet, chapter, NULL, i))
                return false;
        }
        booklet->sections.items[booklet->sections.count - 1].levels += current != NULL;
    }
    return true;
}

static bool add_sections(gridray_context *context, gr_booklet *booklet) {
    bool only_mazes = !(booklet->key.topics & GR_BEAM_TOPICS);
    return add_book_section(context, booklet, "Key", NULL, 0) && add_chapters(context, booklet) &&
           add_book_section(
               context, booklet, "Solutions",
               only_mazes ? NULL : "What you draw is framed in black, and what was given is pale.",
               0);
}

static bool add_words(gridray_context *context, gr_booklet *booklet, gr_block_role role,
                      size_t item, gr_length height) {
    return GR_PUSH(
        context, booklet->blocks,
        (gr_block){.role = role, .item = item, .columns = GR_PAGE_COLUMNS, .words = height});
}

/* The heights here and below follow the style sheet, which cuts a title after three lines. */
static gr_length height_of_title(const char *title, gr_length size) {
    return GR_MIN(gr_guess_lines(strlen(title), size * 5 / 4, GR_PAGE_WIDTH), 3) * size * 12 / 10;
}

static bool add_heading(gridray_context *context, gr_booklet *booklet, size_t index,
                        bool starts_page) {
    gr_book_section *section = &booklet->sections.items[index];
    section->heading = booklet->blocks.count;
    if (!add_words(context, booklet, GR_BLOCK_HEADING, index,
                   height_of_title(section->title, GR_MM(6.5)) + GR_MM(section->remark ? 9 : 4)))
        return false;
    booklet->blocks.items[section->heading].starts_page = starts_page;
    return true;
}

static bool add_front(gridray_context *context, gr_booklet *booklet) {
    gr_length title = booklet->has_chapters
                          ? height_of_title(booklet->title, GR_MM(14)) + GR_MM(70)
                          : height_of_title(booklet->title, GR_MM(10)) + GR_MM(18);
    bool ok = add_words(context, booklet, GR_BLOCK_TITLE, 0, title);
    for (size_t i = 0; ok && booklet->has_chapters && i < booklet->sections.count; i++)
        ok = add_words(context, booklet, GR_BLOCK_CONTENTS, i, GR_MM(9));
    ok = ok && add_heading(context, booklet, 0, booklet->has_chapters);
    for (size_t i = 0; ok && i < gr_key_entries(&booklet->key); i++)
        ok = add_words(context, booklet, GR_BLOCK_LESSON, i, gr_key_entry_height(&booklet->key, i));
    return ok;
}

static bool add_levels(gridray_context *context, gr_booklet *booklet, level_blocks *blocks) {
    size_t last_section = booklet->sections.count - 1;
    bool ok = true;
    for (size_t i = 0, next = 1; ok && i < booklet->levels.count; i++) {
        bool starts_chapter = next < last_section && booklet->sections.items[next].first_level == i;
        blocks->puzzles.items[i].starts_page = i == 0 && !starts_chapter;
        ok = (!starts_chapter || add_heading(context, booklet, next++, true)) &&
             GR_PUSH(context, booklet->blocks, blocks->puzzles.items[i]);
    }
    ok = ok && add_heading(context, booklet, last_section, true);
    for (size_t i = 0; ok && i < booklet->levels.count; i++) {
        booklet->levels.items[i].solution = booklet->blocks.count;
        ok = GR_PUSH(context, booklet->blocks, blocks->solutions.items[i]);
    }
    return ok;
}

bool gr_plan_booklet(gr_budget *budget, gr_booklet *booklet) {
    gridray_context *context = booklet->context;
    size_t count = gridray_pack_size(booklet->pack);
    level_blocks blocks = {0};
    booklet->all_unique = true;
    bool ok = GR_RESIZE(context, booklet->levels, count) &&
              GR_RESIZE(context, blocks.puzzles, count) &&
              GR_RESIZE(context, blocks.solutions, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = plan_level(budget, booklet, i, &blocks);
    if (!booklet->title || !*booklet->title)
        booklet->title = gr_title_for(booklet->key.topics);
    ok = ok && add_sections(context, booklet) && add_front(context, booklet) &&
         add_levels(context, booklet, &blocks);
    if (ok)
        gr_lay_out(booklet->blocks.items, booklet->blocks.count);
    gridray_free(blocks.puzzles.items);
    gridray_free(blocks.solutions.items);
    return ok;
}

void gr_booklet_release(gr_booklet *booklet) {
    gridray_free(booklet->key.own_pieces.items);
    gridray_free(booklet->levels.items);
    gridray_free(booklet->sections.items);
    gridray_free(booklet->blocks.items);
}
