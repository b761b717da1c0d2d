/* The digits of an ID are Crockford's base 32, highest bit first. They hold, in this order:
 *
 *   one bit     whether the rows are spaced
 *   a text      the header lines
 *   a number    how many different cells there are, and then a text for each
 *   runs        how often cell 0 comes next, then which other cell follows; until the board is full
 *   3 digits    a checksum of all before, after zeros to fill the digit
 *
 * Numbers are exponential Golomb codes. A text is numbers that stand for `id_words` or, past their
 * end, for bytes. Stored IDs depend on all of this, so none of it may change. */
#include "generate/level_id.h"
#include "base/random.h"
#include "base/sort.h"
#include "format/board_header.h"

#include <gridray/generate.h>

#include <string.h>

static const char base32[] = "0123456789abcdefghjkmnpqrstvwxyz";

/* The commonest first. The empty one ends a text. */
/* clang-format off */
static const char *const id_words[] = {
    "", "?", ".", "*", "/", "\\", "^", ">", "v", "<", "A", "T",
    "@", "!", "|", "-", "1", "2", "3", "4", "B", "C", "E", "\n", " ", "place: ", " ?\n",
    "rules: all-used", "R", "H", "X", "S", "G", "_", "5", "6", "7", "8", "9", ", ", " no-leaks",
    "rules:", "targets: ", "piece: ", "legend: ", "terrain: ", "any", "=", "up", "right", "down",
    "left"};
/* clang-format on */

enum { DIGIT_BITS = 5, CHECK_DIGITS = 3, LONGEST_ID_SIDE = 65536, MOST_ID_CELLS = 2048 * 2048 };

/* The order of each Golomb code: how many low bits it writes as they are. */
enum { WORD_ORDER = 2, GAP_ORDER = 1, CELL_ORDER = 0 };

static bool fits_an_id(int64_t width, int64_t height) {
    return GR_MIN(width, height) > 0 && GR_MAX(width, height) <= LONGEST_ID_SIDE &&
           width * height <= MOST_ID_CELLS;
}

static uint64_t start_checksum(int64_t width, int64_t height) {
    return gr_mix((uint64_t)width << 32 | (uint64_t)height);
}

static uint32_t end_checksum(uint64_t checksum) {
    return (uint32_t)(checksum >> (64 - CHECK_DIGITS * DIGIT_BITS));
}

/* ---- Writing ---- */

typedef struct id_writer {
    gr_buffer out;
    unsigned digit, bits;
    uint64_t checksum;
} id_writer;

static void put_id_bits(id_writer *w, uint32_t value, unsigned count) {
    for (; count > 0; count--) {
        w->digit = w->digit << 1 | (value >> (count - 1) & 1);
        if (++w->bits < DIGIT_BITS)
            continue;
        gr_append_char(&w->out, base32[w->digit]);
        w->checksum = gr_mix(w->checksum + w->digit + 1);
        w->digit = w->bits = 0;
    }
}

static void put_id_number(id_writer *w, size_t number, unsigned order) {
    uint32_t code = (uint32_t)number + (1U << order);
    unsigned top = order;
    for (; code >> (top + 1); top++)
        put_id_bits(w, 0, 1);
    put_id_bits(w, code, top + 1);
}

static void put_id_text(id_writer *w, const char *text) {
    while (*text) {
        size_t word = GR_COUNT(id_words) + (uint8_t)*text;
        size_t longest = 0;
        for (size_t i = 1; i < GR_COUNT(id_words); i++) {
            size_t length = strlen(id_words[i]);
            if (length > longest && strncmp(text, id_words[i], length) == 0) {
                word = i;
                longest = length;
            }
        }
        put_id_number(w, word, WORD_ORDER);
        text += GR_MAX(longest, 1);
    }
    put_id_number(w, 0, WORD_ORDER);
}

/* As gridray_board_write has it, which shows a space as an empty cell where it can. */
static gr_spelling spelling_of_code(const gridray_board *board, size_t code) {
    gr_cell cell = board->palette.cells[code];
    gr_cell visible;
    return code == ' ' && gr_palette_find_piece(&board->palette, cell.piece, &visible)
               ? visible.spelling
               : cell.spelling;
}

/* Cells that are written alike must count as one, or a board would change its ID once saved. */
static uint8_t code_for_spaces(const gridray_board *board) {
    gr_spelling written = spelling_of_code(board, ' ');
    for (size_t code = 0; written.text[0] && code < GR_CODES; code++)
        if (strcmp(board->palette.cells[code].spelling.text, written.text) == 0)
            return (uint8_t)code;
    return ' ';
}

/* Lists the board's codes, the commonest first, and of equals the one that comes first. */
static bool rank_codes(gridray_context *context, const gridray_board *board, gr_keyed_list *ranks) {
    uint32_t counts[GR_CODES] = {0};
    uint8_t space = code_for_spaces(board);
    for (int32_t i = 0; i < board->width * board->height; i++) {
        uint8_t code = board->codes[i] == ' ' ? space : board->codes[i];
        if (!counts[code]++ && !GR_PUSH(context, *ranks, code))
            return false;
    }
    for (size_t i = 0; i < ranks->count; i++)
        ranks->items[i] =
            gr_keyed(MOST_ID_CELLS - counts[ranks->items[i]], (size_t)ranks->items[i]);
    return gr_sort_keyed(context, ranks);
}

static void put_id_cells(id_writer *w, const gridray_board *board, const gr_keyed_list *ranks) {
    uint8_t rank_of[GR_CODES] = {0};
    put_id_number(w, ranks->count, WORD_ORDER);
    for (size_t i = 0; i < ranks->count; i++) {
        put_id_text(w, spelling_of_code(board, gr_index_of(ranks->items[i])).text);
        rank_of[gr_index_of(ranks->items[i])] = (uint8_t)i;
    }
    rank_of[' '] = rank_of[code_for_spaces(board)];
    size_t gap = 0;
    for (int32_t i = 0; i < board->width * board->height; i++) {
        size_t rank = rank_of[board->codes[i]];
        if (rank) {
            put_id_number(w, gap, GAP_ORDER);
            put_id_number(w, rank - 1, CELL_ORDER);
        }
        gap = rank ? 0 : gap + 1;
    }
    put_id_number(w, gap, GAP_ORDER);
}

static char *headers_without_name(gridray_context *context, const gridray_board *board) {
    gridray_board nameless = *board;
    nameless.name = NULL;
    gr_buffer headers = {.context = context};
    gr_write_headers(&headers, &nameless);
    return gr_buffer_finish(&headers);
}

char *gr_level_id_write(gridray_context *context, const gridray_board *board) {
    if (!fits_an_id(board->width, board->height)) {
        gr_set_error(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                     "an ID holds up to %d cells, and %d a side", MOST_ID_CELLS, LONGEST_ID_SIDE);
        return NULL;
    }
    id_writer w = {{.context = context}, .checksum = start_checksum(board->width, board->height)};
    gr_keyed_list ranks = {0};
    char *headers = headers_without_name(context, board);
    w.out.failed = !headers || !rank_codes(context, board, &ranks);
    if (!w.out.failed) {
        gr_append_format(&w.out, GR_LEVEL_ID_START "%dx%d-", board->width, board->height);
        put_id_bits(&w, gr_is_written_spaced(board), 1);
        put_id_text(&w, headers);
        put_id_cells(&w, board, &ranks);
        put_id_bits(&w, 0, (DIGIT_BITS - w.bits) % DIGIT_BITS);
        put_id_bits(&w, end_checksum(w.checksum), CHECK_DIGITS * DIGIT_BITS);
    }
    gridray_free(ranks.items);
    gridray_free(headers);
    return gr_buffer_finish(&w.out);
}

/* ---- Reading. After a fault every number is 0, which ends each loop. ---- */

typedef struct id_reader {
    gr_span digits;
    unsigned digit, bits;
    uint64_t checksum;
    bool faulty;
} id_reader;

/* The letters that base 32 leaves out are read as the digits that they look like. */
static void take_id_digit(id_reader *r) {
    int c = r->digits.length ? gr_lower(*gr_take(&r->digits, 1).text) : 0;
    const char *digit = strchr(base32, c == 'o' ? '0' : c == 'i' || c == 'l' ? '1' : c);
    r->faulty = r->faulty || !c || !digit;
    r->digit = r->faulty ? 0 : (unsigned)(digit - base32);
    r->bits = DIGIT_BITS;
    r->checksum = gr_mix(r->checksum + r->digit + 1);
}

static uint32_t take_id_bits(id_reader *r, unsigned count) {
    uint32_t value = 0;
    while (count--) {
        if (!r->bits)
            take_id_digit(r);
        value = value << 1 | (r->digit >> --r->bits & 1);
    }
    return value;
}

/* One that is not below `bound` is a fault. */
static uint32_t take_id_number(id_reader *r, unsigned order, size_t bound) {
    enum { HIGHEST_BIT = 24 };
    unsigned top = order;
    while (top < HIGHEST_BIT && !take_id_bits(r, 1))
        top++;
    uint32_t number = (1U << top | take_id_bits(r, top)) - (1U << order);
    r->faulty = r->faulty || number >= bound;
    return r->faulty ? 0 : number;
}

static void take_id_text(id_reader *r, gr_buffer *out) {
    for (size_t word; (word = take_id_number(r, WORD_ORDER, GR_COUNT(id_words) + GR_CODES));) {
        if (word < GR_COUNT(id_words))
            gr_append_text(out, id_words[word]);
        else
            gr_append_char(out, (char)(word - GR_COUNT(id_words)));
    }
}

static size_t take_id_spellings(id_reader *r, gr_buffer *out, gr_spelling spellings[GR_CODES]) {
    size_t count = take_id_number(r, WORD_ORDER, GR_CODES + 1);
    for (size_t i = 0, start = out->text.count; i < count; i++) {
        take_id_text(r, out);
        r->faulty =
            r->faulty || out->text.count == start ||
            !gr_spelling_from(out->text.items + start, out->text.count - start, &spellings[i]);
        out->text.count = start;
    }
    r->faulty = r->faulty || !count;
    return count;
}

/* Writes the board's text. */
static void take_id_board(id_reader *r, gr_buffer *out, size_t width, size_t cells, bool spaced) {
    gr_spelling spellings[GR_CODES];
    take_id_text(r, out);
    size_t count = take_id_spellings(r, out, spellings);
    size_t gap = take_id_number(r, GAP_ORDER, cells + 1);
    for (size_t i = 1; i <= cells && !r->faulty; i++) {
        size_t rank = gap ? 0 : 1 + take_id_number(r, CELL_ORDER, count - 1);
        gap = rank ? take_id_number(r, GAP_ORDER, cells - i + 1) : gap - 1;
        if (!r->faulty)
            gr_append_text(out, spellings[rank].text);
        gr_append_text(out, i % width == 0 ? "\n" : spaced ? " " : "");
    }
    r->bits = 0;
    uint32_t expected = end_checksum(r->checksum);
    if (take_id_bits(r, CHECK_DIGITS * DIGIT_BITS) != expected || r->digits.length)
        r->faulty = true;
}

static gridray_board *read_id_text(gridray_context *context, const gr_buffer *text, bool spaced) {
    gridray_read_options *options = gridray_read_options_new(context);
    gridray_read_options_set_format(options,
                                    spaced ? GRIDRAY_FORMAT_SPACED : GRIDRAY_FORMAT_COMPACT);
    gridray_board *board =
        options ? gridray_board_read(context, text->text.items, text->text.count, options) : NULL;
    gridray_read_options_free(options);
    return board;
}

gridray_board *gr_level_id_read(gridray_context *context, gr_span id) {
    id_reader r = {.digits = id};
    gr_take_until(&r.digits, '-');
    int64_t width = 0;
    int64_t height = 0;
    r.faulty = !gr_parse_size(gr_take_until(&r.digits, '-'), &width, &height) ||
               !fits_an_id(width, height);
    r.checksum = start_checksum(width, height);
    bool spaced = take_id_bits(&r, 1);
    gr_buffer text = {.context = context};
    if (!r.faulty)
        take_id_board(&r, &text, (size_t)width, (size_t)(width * height), spaced);
    if (r.faulty && !text.failed)
        gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                     "'%s' is no level ID: a character of it is wrong or missing",
                     gr_excerpt_of(id).text);
    gridray_board *board = r.faulty || text.failed ? NULL : read_id_text(context, &text, spaced);
    gridray_free(text.text.items);
    return board;
}

char *gridray_level_id(gridray_context *context, const gridray_board *board) {
    return GR_GIVEN(context, board) ? gr_level_id_write(context, board) : NULL;
}
