#include "booklet/key.h"

#include "booklet/figure.h"
#include "booklet/words.h"

#include <gridray/solve.h>

#include <string.h>

#define EXAMPLE_CELL GR_MM(9)
#define OWN_PIECE_CELL GR_MM(12)

const gr_own_piece *gr_key_find(const gr_key *key, const gr_kind *kind) {
    for (size_t i = 0; i < key->own_pieces.count; i++) {
        const gr_kind *known = &key->own_pieces.items[i].kind;
        if (known->letter == kind->letter &&
            memcmp(&known->optics, &kind->optics, sizeof kind->optics) == 0)
            return &key->own_pieces.items[i];
    }
    return NULL;
}

bool gr_key_add(gridray_context *context, gr_key *key, const gridray_board *level, size_t index,
                const gr_level_survey *survey) {
    for (const gr_lesson *lesson = gr_lessons; lesson->name; lesson++)
        if (gr_has_topic(survey->topics & ~key->topics, lesson->topic))
            key->lessons[key->lesson_count++] = lesson;
    key->topics |= survey->topics;
    for (uint32_t kinds = survey->own_kinds; kinds; kinds &= kinds - 1) {
        gr_own_piece piece = {level->palette.own_kinds[gr_lowest_bit(kinds)], 1, index};
        if (gr_key_find(key, &piece.kind))
            continue;
        for (size_t i = 0; i < key->own_pieces.count; i++)
            piece.meaning += key->own_pieces.items[i].kind.letter == piece.kind.letter;
        if (!GR_PUSH(context, key->own_pieces, piece))
            return false;
    }
    return true;
}

size_t gr_key_entries(const gr_key *key) {
    return key->lesson_count + key->own_pieces.count;
}

/* NULL if the entry is a piece of the user's own. */
static const gr_lesson *lesson_of_entry(const gr_key *key, size_t entry) {
    return entry < key->lesson_count ? key->lessons[entry] : NULL;
}

/* The most rows of cells that a board of the example has. */
static int rows_of_example(const char *example) {
    int most = 0;
    for (int rows = 0; *example; example += *example == '\n') {
        size_t length = strcspn(example, "\n");
        rows = length && !memchr(example, ':', length) ? rows + 1 : 0;
        most = GR_MAX(most, rows);
        example += length;
    }
    return most;
}

/* These heights follow the style sheet. */
gr_length gr_key_entry_height(const gr_key *key, size_t entry) {
    const gr_length padding = GR_MM(5);
    const gr_lesson *lesson = lesson_of_entry(key, entry);
    if (!lesson)
        return padding + 3 * OWN_PIECE_CELL + GR_MM(2) + 4 * GR_MM(4.6);
    gr_length pictures = 0;
    for (size_t i = 0; i < GR_MOST_EXAMPLES && lesson->examples[i]; i++)
        pictures = GR_MAX(pictures, rows_of_example(lesson->examples[i]) * EXAMPLE_CELL);
    pictures += lesson->showing == GR_SHOW_BEAMS ? 0 : GR_MM(4.6);
    int64_t lines =
        gr_guess_lines(strlen(lesson->name) + strlen(lesson->text), GR_MM(3.5), GR_MM(110));
    return padding + GR_MAX(pictures, lines * GR_MM(4.6));
}

static void close_example(gr_buffer *out, const char *label) {
    if (label)
        gr_append_format(out, "<figcaption>%s</figcaption>", label);
    gr_append_text(out, "</figure>\n");
}

static void write_example_solution(gr_buffer *out, const gridray_board *level) {
    if (gr_has_topic(gr_survey_level(level).topics, GR_TOPIC_MAZE)) {
        gr_figure_of_way(out, level, EXAMPLE_CELL);
        return;
    }
    gridray_solver *solver = gridray_solver_new(out->context);
    gridray_board *solved =
        solver && gridray_solve(out->context, solver, level, 0) == GRIDRAY_YES
            ? gridray_solution_board(out->context, gridray_solver_solution(solver, 0), level)
            : NULL;
    if (solved)
        gr_figure_of_solution(out, level, solved, EXAMPLE_CELL);
    out->failed = out->failed || !solved;
    gridray_board_free(solved);
    gridray_solver_free(solver);
}

static void write_example(gr_buffer *out, const gridray_board *board, gr_showing showing) {
    gr_append_text(out, "<figure>");
    if (showing == GR_SHOW_SOLVING) {
        gr_figure_of_puzzle(out, board, EXAMPLE_CELL);
        close_example(out, "puzzle");
        gr_append_text(out, "<figure>");
        write_example_solution(out, board);
        close_example(out, "solution");
    } else if (showing == GR_SHOW_VERDICT) {
        gridray_outcome verdict = gridray_trace_verdict(out->context, board);
        out->failed = out->failed || verdict > GRIDRAY_NO;
        gr_figure_of_beams(out, board, NULL, EXAMPLE_CELL);
        close_example(out, verdict == GRIDRAY_YES ? "right" : "wrong");
    } else {
        gr_figure_of_beams(out, board, NULL, EXAMPLE_CELL);
        close_example(out, NULL);
    }
}

/* Reads the next board of an example, and moves past it. NULL at its end, or after a failure. */
static gridray_board *next_example_board(gr_buffer *out, const gr_key *key, const char **example) {
    const char *gap = strstr(*example, "\n\n");
    size_t length = gap ? (size_t)(gap - *example) : strlen(*example);
    if (!length || out->failed)
        return NULL;
    char *text = gr_copy_text(out->context, *example, length);
    for (char *cell = text; cell && gr_is_about_a_ball(key->topics) && (cell = strchr(cell, 'E'));)
        *cell = 'R';
    gridray_board *board = text ? gridray_board_read(out->context, text, length, NULL) : NULL;
    gridray_free(text);
    out->failed = !board;
    *example += gap ? length + 2 : length;
    return board;
}

static unsigned count_strangers(gr_buffer *out, const gr_key *key, const char *example) {
    const gr_topics pieces = GR_TOPIC(GR_BUILTIN_KINDS) - GR_TOPIC(GR_WALL);
    gr_topics shown = 0;
    for (gridray_board *board; (board = next_example_board(out, key, &example));) {
        shown |= gr_survey_level(board).topics;
        gridray_board_free(board);
    }
    return (unsigned)__builtin_popcountll(shown & pieces & ~key->topics);
}

static void write_examples(gr_buffer *out, const gr_key *key, const gr_lesson *lesson) {
    const char *best = lesson->examples[0];
    for (size_t i = 1; i < GR_MOST_EXAMPLES && lesson->examples[i]; i++)
        if (count_strangers(out, key, lesson->examples[i]) < count_strangers(out, key, best))
            best = lesson->examples[i];
    for (gridray_board *board; (board = next_example_board(out, key, &best));) {
        write_example(out, board, lesson->showing);
        gridray_board_free(board);
    }
}

static void write_pieces_to_meet(gr_buffer *out, const gr_key *key) {
    gr_series series = {.out = out, .last_joint = " and "};
    for (unsigned kind = 0; kind < GR_BUILTIN_KINDS; kind++)
        if (gr_has_topic(key->topics, kind) && gr_builtin_kinds[kind].must_touch)
            gr_series_add(&series, gr_builtin_kinds[kind].name);
    for (size_t i = 0; i < key->own_pieces.count; i++) {
        if (key->own_pieces.items[i].kind.must_touch) {
            gr_series_add(&series, "lettered piece that sends no beam of its own");
            break;
        }
    }
    if (!series.count)
        gr_series_add(&series, "mirror");
    gr_series_end(&series);
    gr_append_text(out, gr_has_topic(key->topics, GR_TOPIC_STOCK)
                            ? ". No piece may be left over to place."
                            : ".");
}

static void write_lesson(gr_buffer *out, const gr_key *key, const gr_lesson *lesson) {
    write_examples(out, key, lesson);
    gr_append_format(out, "</div><p><b>%s.</b> ", lesson->name);
    gr_append_words(out, lesson->text, key->topics);
    if (lesson->topic == GR_TOPIC_ALL_USED) {
        gr_append_char(out, ' ');
        write_pieces_to_meet(out, key);
    } else if (lesson->topic == GR_RED_HOLE && !gr_is_about_a_ball(key->topics)) {
        gr_append_text(out, " Other pieces treat the ball as a beam.");
    }
}

void gr_write_own_name(gr_buffer *out, const gr_own_piece *piece) {
    gr_append_char(out, piece->kind.letter);
    if (piece->meaning > 1)
        gr_append_format(out, " (%u)", piece->meaning);
}

/* The piece alone, with a beam from each side in turn. */
static void write_own_examples(gr_buffer *out, const gr_kind *kind) {
    const gridray_point middle = {1, 1};
    gridray_board *board = gr_board_blank(out->context, 3, 3);
    if (board)
        board->palette.own_kinds[board->palette.own_kind_count++] = *kind;
    out->failed = out->failed || !board ||
                  !gr_board_put(out->context, board, middle, (gr_piece){.kind = GR_BUILTIN_KINDS});
    for (unsigned direction = 0; !out->failed && direction < GR_DIRECTIONS; direction++) {
        gr_beam entry = gr_beam_into(gr_neighbour(middle, gr_opposite(direction)), direction);
        gr_append_text(out, "<figure>");
        gr_figure_of_beams(out, board, &entry, OWN_PIECE_CELL);
        close_example(out, NULL);
    }
    gridray_board_free(board);
}

void gr_write_key_entry(gr_buffer *out, const gr_key *key, size_t entry) {
    const gr_lesson *lesson = lesson_of_entry(key, entry);
    gr_append_format(out, "<div class=\"lesson%s\"><div>\n", lesson ? "" : " own");
    if (lesson) {
        write_lesson(out, key, lesson);
    } else {
        const gr_own_piece *piece = &key->own_pieces.items[entry - key->lesson_count];
        write_own_examples(out, &piece->kind);
        gr_append_text(out, "</div><p><b>Piece ");
        gr_write_own_name(out, piece);
        gr_append_text(out, ".</b> ");
        gr_write_optics(out, &piece->kind.optics, key->topics);
    }
    gr_append_text(out, "</p></div>\n");
}
