#include "booklet/puzzle.h"

#include "board/stock.h"
#include "booklet/figure.h"
#include "booklet/words.h"
#include "render/svg.h"

#include <string.h>

#define STOCK_CELL GR_MM(9)

static gridray_board *board_from(gridray_context *context, const char *text) {
    return gridray_board_read(context, text, strlen(text), NULL);
}

bool gr_open_puzzle(gr_budget *budget, const gr_booklet *booklet, size_t index, gr_puzzle *puzzle) {
    gridray_board *level = board_from(booklet->context, gridray_pack_level(booklet->pack, index));
    *puzzle = (gr_puzzle){.booklet = booklet, .index = index, .level = level};
    if (!level)
        return false;
    int64_t cells = (int64_t)level->width * level->height;
    if (cells > GRIDRAY_SVG_MAX_CELLS)
        return GR_FAIL(booklet->context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                       "level %zu is %dx%d, and a booklet takes boards of up to %d cells",
                       index + 1, (int)level->width, (int)level->height, GRIDRAY_SVG_MAX_CELLS);
    puzzle->survey = gr_survey_level(level);
    return gr_spend(budget, (uint64_t)cells);
}

static bool is_maze_puzzle(const gr_puzzle *puzzle) {
    return gr_has_topic(puzzle->survey.topics, GR_TOPIC_MAZE);
}

bool gr_has_other_solutions(const gr_puzzle *puzzle) {
    return !is_maze_puzzle(puzzle) &&
           !gridray_pack_measure(puzzle->booklet->pack, puzzle->index, GRIDRAY_MEASURE_UNIQUE);
}

static const char *name_to_show(const gridray_board *level) {
    const char *title = gr_title_of(level);
    return title ? title : "";
}

/* Names the key's entries that a player has not needed yet. */
static void write_news(gr_buffer *out, const gr_puzzle *puzzle) {
    const gr_booklet *booklet = puzzle->booklet;
    const char *before = " <em>New: ";
    size_t start = out->text.count;
    for (const gr_lesson *lesson = gr_lessons; lesson->name; lesson++) {
        if (gr_has_topic(booklet->levels.items[puzzle->index].news, lesson->topic)) {
            gr_append_format(out, "%s%s", before, lesson->name);
            before = ", ";
        }
    }
    for (size_t i = 0; i < booklet->key.own_pieces.count; i++) {
        if (booklet->key.own_pieces.items[i].first_level == puzzle->index) {
            gr_append_format(out, "%sPiece ", before);
            gr_write_own_name(out, &booklet->key.own_pieces.items[i]);
            before = ", ";
        }
    }
    gr_append_text(out, out->text.count > start ? " (see the key).</em>" : "");
}

static void write_task(gr_buffer *out, const gr_puzzle *puzzle) {
    gr_write_goal(out, puzzle->level, &puzzle->survey);
    for (uint32_t kinds = puzzle->survey.own_kinds; kinds; kinds &= kinds - 1) {
        const gr_kind *kind = &puzzle->level->palette.own_kinds[gr_lowest_bit(kinds)];
        const gr_own_piece *piece = gr_key_find(&puzzle->booklet->key, kind);
        if (piece->meaning > 1) {
            gr_append_format(out, " Here %c is piece ", kind->letter);
            gr_write_own_name(out, piece);
            gr_append_char(out, '.');
        }
    }
    if (gr_has_other_solutions(puzzle))
        gr_append_text(out, " There are several solutions.");
    if (puzzle->index > 0)
        write_news(out, puzzle);
}

/* The fewest of the page's columns, from `fewest` up, in which a cell is no less than `cell`. */
static int columns_for(gridray_point picture, gr_length cell, int fewest) {
    int columns = fewest;
    while (columns < GR_PAGE_COLUMNS && (GR_PAGE_COLUMNS % columns != 0 ||
                                         gr_columns_width(columns) < gr_on_paper(picture.x, cell)))
        columns++;
    return columns;
}

/* These heights follow the style sheet. */
static gr_length height_of_words(const gr_puzzle *puzzle, size_t task_bytes, gr_length width) {
    enum { MOST_NAME_LINES = 3 };
    const gr_length margins = GR_MM(10);
    int64_t name_lines =
        gr_guess_lines(strlen(name_to_show(puzzle->level)), GR_MM(3.9), width - GR_MM(28));
    int64_t per_line = width / GR_MM(puzzle->level->rules.all_used ? 19 : 28);
    int64_t stock_kinds = (int64_t)puzzle->level->rules.stock_kinds;
    int64_t stock_lines = stock_kinds ? stock_kinds / per_line + 1 : 0;
    gr_length height = margins + GR_MIN(name_lines, MOST_NAME_LINES) * GR_MM(5.1) +
                       gr_guess_lines(task_bytes, GR_MM(3.2), width) * GR_MM(4.2) +
                       stock_lines * (STOCK_CELL + GR_MM(1));
    return GR_MIN(height, GR_PAGE_HEIGHT / 2);
}

bool gr_measure_puzzle(gridray_context *context, const gr_puzzle *puzzle, gr_block *as_puzzle,
                       gr_block *as_solution) {
    gridray_point size;
    if (!gr_figure_size(context, puzzle->level, &size))
        return false;
    gr_buffer task = {.context = context};
    write_task(&task, puzzle);
    gridray_free(task.text.items);
    /* A cell must have room for a pencilled piece, but in a maze only for a line. */
    bool maze = is_maze_puzzle(puzzle);
    int columns = columns_for(size, maze ? GR_MM(3) : GR_MM(6.5), GR_PAGE_COLUMNS / 2);
    /* Small boards come six to a page, and not eight. */
    gr_length at_least = GR_MM(44) * GR_UNIT / GR_MAX(size.x, size.y);
    *as_puzzle =
        (gr_block){.role = GR_BLOCK_PUZZLE,
                   .item = puzzle->index,
                   .columns = columns,
                   .words = height_of_words(puzzle, task.text.count, gr_columns_width(columns)),
                   .picture = size,
                   .wanted_cell = GR_MAX(at_least, maze ? GR_MM(3.5) : GR_MM(7.5)),
                   .largest_cell = GR_MM(15)};
    gr_length least = maze ? GR_MM(1.6) : GR_MM(4.4);
    *as_solution = (gr_block){.role = GR_BLOCK_SOLUTION,
                              .item = puzzle->index,
                              .columns = columns_for(size, least, GR_PAGE_COLUMNS / 4),
                              .words = GR_MM(10),
                              .picture = size,
                              .wanted_cell = GR_MAX(least, at_least * 3 / 4),
                              .largest_cell = GR_MM(8)};
    return !task.failed;
}

static void open_caption(gr_buffer *out, const gr_puzzle *puzzle) {
    gr_append_format(out, "<figcaption><b>%llu</b> <bdi>",
                     (unsigned long long)puzzle->booklet->first + puzzle->index);
    gr_append_safe_text(out, name_to_show(puzzle->level), true);
    gr_append_text(out, "</bdi>");
}

static void write_difficulty(gr_buffer *out, const gr_puzzle *puzzle) {
    enum { DOTS = 5 };
    int difficulty =
        (int)gridray_pack_measure(puzzle->booklet->pack, puzzle->index, GRIDRAY_MEASURE_DIFFICULTY);
    gr_append_format(out, "<span role=\"img\" aria-label=\"difficulty %d of %d\">", difficulty,
                     DOTS);
    for (int dot = 1; dot <= DOTS; dot++)
        gr_append_text(out, dot <= difficulty ? "●" : "○");
    gr_append_text(out, "</span>");
}

static void write_pieces_to_place(gr_buffer *out, const gridray_board *level) {
    const gr_rules *rules = &level->rules;
    gr_append_text(out, "<p class=\"stock\">Place");
    for (size_t i = 0; i < rules->stock_kinds; i++) {
        gr_append_text(out, " <span>");
        if (gr_is_unlimited(&rules->stock[i]))
            gr_append_text(out, "any number of ");
        else
            gr_append_format(out, "%s<b>%lu</b>× ", rules->all_used ? "" : "up to ",
                             (unsigned long)rules->stock[i].count);
        gr_figure_of_piece(out, &level->palette, rules->stock[i].piece, STOCK_CELL);
        gr_append_text(out, "</span>");
    }
    gr_append_text(out, "</p>\n");
}

void gr_write_puzzle(gr_buffer *out, const gr_puzzle *puzzle, gr_length cell) {
    open_caption(out, puzzle);
    write_difficulty(out, puzzle);
    gr_append_text(out, "</figcaption>\n");
    gr_figure_of_puzzle(out, puzzle->level, cell);
    gr_append_text(out, "<p class=\"goal\">");
    write_task(out, puzzle);
    gr_append_text(out, "</p>\n");
    if (puzzle->level->rules.stock_kinds)
        write_pieces_to_place(out, puzzle->level);
}

void gr_write_solution(gr_buffer *out, const gr_puzzle *puzzle, gr_length cell) {
    open_caption(out, puzzle);
    gr_append_text(out, gr_has_other_solutions(puzzle) ? "<em>one of several</em>" : "");
    gr_append_text(out, "</figcaption>\n");
    if (is_maze_puzzle(puzzle)) {
        gr_figure_of_way(out, puzzle->level, cell);
        return;
    }
    gridray_board *solved =
        board_from(out->context, gridray_pack_solution(puzzle->booklet->pack, puzzle->index));
    if (solved)
        gr_figure_of_solution(out, puzzle->level, solved, cell);
    out->failed = out->failed || !solved;
    gridray_board_free(solved);
}
