/* The words around a grid. The reader's font is not known, so widths are generous guesses. */
#include "board/stock.h"
#include "render/svg.h"

#include <stdio.h>
#include <string.h>

enum { CAPTION_SIZE = 26, CAPTION_LINE = 38, CAPTION_COLOUR = 0x4b5563 };

/* In hundredths of the font's size. Characters of three or more bytes are mostly square. */
static int32_t guess_advance(char first_byte) {
    uint8_t byte = (uint8_t)first_byte;
    if (byte >= 0xe0 || strchr("MWmw@%", byte))
        return 105;
    if (strchr(" .,:;'!ijlft", byte))
        return 42;
    return byte >= 'A' && byte <= 'Z' ? 80 : 70;
}

/* An ID starts like g1-turn-9x9- or g2-9x9-, and has no spaces. */
static bool looks_like_an_id(const char *name) {
    if ((strncmp(name, "g1-", 3) != 0 && strncmp(name, "g2-", 3) != 0) || strchr(name, ' '))
        return false;
    const char *size = name + 3 + strcspn(name + 3, "123456789");
    return size[strspn(size, "0123456789")] == 'x';
}

const char *gr_title_of(const gridray_board *board) {
    return board->name && !looks_like_an_id(board->name) ? board->name : NULL;
}

int32_t gr_svg_title(gr_buffer *out, const char *title, int32_t width) {
    enum { LARGEST = 40, SMALLEST = 24, HEIGHT = 60 };
    gr_buffer shown = {.context = out->context};
    int32_t length = 0;
    while (*title && (length + 200) * SMALLEST < width * 100) {
        length += guess_advance(*title);
        title = gr_append_safe_character(&shown, title, true);
    }
    int32_t size = *title ? SMALLEST : GR_MIN(LARGEST, width * 100 / GR_MAX(length, 1));
    gr_append_format(out, "<text y=\"38\" font-size=\"%d\" font-weight=\"bold\" fill=\"#%06x\">",
                     (int)size, GR_DARK);
    gr_append(out, shown.text.items, shown.text.count);
    gr_append_text(out, *title ? "…</text>\n" : "</text>\n");
    out->failed = out->failed || shown.failed;
    gridray_free(shown.text.items);
    return HEIGHT;
}

/* Items are set from left to right, and wrap. */
typedef struct caption_flow {
    gr_buffer *out;
    int32_t width;
    gridray_point next;
    int32_t line_height;
} caption_flow;

static void end_caption_line(caption_flow *flow) {
    if (flow->next.x)
        flow->next = (gridray_point){0, flow->next.y + flow->line_height};
}

/* Returns the middle of the item's left side. */
static gridray_point claim_room(caption_flow *flow, int32_t width, int32_t height) {
    if (flow->next.x + width > flow->width)
        end_caption_line(flow);
    flow->line_height = height;
    flow->next.x += width;
    return (gridray_point){flow->next.x - width, flow->next.y + height / 2};
}

static void write_words(caption_flow *flow, gridray_point at, const char *words) {
    gr_append_format(flow->out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\">",
                     (int)at.x, (int)at.y + CAPTION_SIZE / 3, CAPTION_SIZE, CAPTION_COLOUR);
    gr_append_safe_text(flow->out, words, true);
    gr_append_text(flow->out, "</text>\n");
}

static int32_t words_width(const char *words) {
    int32_t characters = 0;
    for (; *words; words++)
        characters += (*words & 0xc0) != 0x80;
    return characters * CAPTION_SIZE * 56 / 100 + 10;
}

static void write_phrase(caption_flow *flow, const char *words) {
    write_words(flow, claim_room(flow, words_width(words), CAPTION_LINE), words);
}

static void write_stock(caption_flow *flow, const gridray_board *board) {
    gr_drawing drawing = {.context = flow->out->context};
    write_words(flow, claim_room(flow, words_width("Place"), GR_UNIT), "Place");
    for (size_t i = 0; i < board->rules.stock_kinds; i++) {
        char count[16];
        snprintf(count, sizeof count, "×%lu", (unsigned long)board->rules.stock[i].count);
        if (gr_is_unlimited(&board->rules.stock[i]))
            snprintf(count, sizeof count, "×∞");
        gridray_point at = claim_room(flow, GR_UNIT + words_width(count), GR_UNIT);
        gr_piece piece = board->rules.stock[i].piece;
        piece.unset = false;
        gr_draw_piece(&drawing, &board->palette, piece, false,
                      (gridray_point){at.x + GR_HALF_UNIT, at.y});
        write_words(flow, (gridray_point){at.x + GR_UNIT, at.y}, count);
    }
    gr_svg_shapes(flow->out, &drawing);
    end_caption_line(flow);
}

/* The bytes of as many sentences as fit, and at least of one. */
static size_t fitting_length(const char *text, int32_t width) {
    size_t fitting = 0;
    int32_t used = 0;
    for (size_t i = 0; text[i]; i++) {
        used += (text[i] & 0xc0) == 0x80 ? 0 : guess_advance(text[i]);
        if (fitting && used * CAPTION_SIZE > width * 115)
            break;
        if (!text[i + 1] || (i > 0 && text[i] == '.' && text[i + 1] == ' '))
            fitting = i + 1;
    }
    return fitting;
}

static void write_rules(caption_flow *flow, const gridray_board *board) {
    char *words = gr_describe_rules(flow->out->context, board);
    flow->out->failed = flow->out->failed || !words;
    for (char *line = words, *next = NULL; line && *line; line = next) {
        char *end = line + fitting_length(line, flow->width);
        next = *end ? end + 1 : end;
        *end = '\0';
        write_words(flow, claim_room(flow, flow->width, CAPTION_LINE), line);
        end_caption_line(flow);
    }
    gridray_free(words);
}

static void write_heat_scale(caption_flow *flow) {
    enum { STEPS = 20, STEP_WIDTH = 12 };
    gr_drawing drawing = {.context = flow->out->context};
    write_phrase(flow, "Near");
    gridray_point at = claim_room(flow, STEPS * STEP_WIDTH + 14, CAPTION_LINE);
    for (int32_t step = 0; step < STEPS; step++, at.x += STEP_WIDTH)
        gr_draw(
            &drawing,
            (gr_shape){GR_INK_GROUND, GR_FORM_BOX, .colour = gr_heat_colour(step / (STEPS - 1.0))},
            (gridray_point[]){{at.x, at.y - 11}, {at.x + STEP_WIDTH, at.y + 11}}, 2);
    gr_svg_shapes(flow->out, &drawing);
    write_phrase(flow, "Far");
    end_caption_line(flow);
}

int32_t gr_svg_caption(gr_buffer *out, const gr_scene *scene, int32_t width) {
    enum { GAP = 14 };
    caption_flow flow = {.out = out, .width = width, .next = {0, GAP}};
    if (scene->board) {
        if (scene->board->rules.stock_kinds)
            write_stock(&flow, scene->board);
        write_rules(&flow, scene->board);
    }
    if (scene->picture->field)
        write_heat_scale(&flow);
    return flow.next.y == GAP ? 0 : flow.next.y;
}
