/* What a grid cannot show, in sentences. */
#include "render/safe_text.h"

#include "base/decimal.h"
#include "render/picture.h"

#include <string.h>

static void begin_sentence(gr_buffer *out, const char *words) {
    gr_append_text(out, out->text.count ? " " : "");
    gr_append_text(out, words);
}

static void describe_terrain(gr_buffer *out, const gr_cell *cell) {
    begin_sentence(out, cell->spelling.text);
    gr_append_format(out, " costs %s.", gr_decimal_of(cell->cost, 6).text);
}

static bool has_marked_target(const gridray_board *board) {
    bool marked = false;
    for (size_t i = 0; i < board->rules.stock_kinds; i++)
        marked = marked || board->rules.stock[i].piece.marked;
    for (size_t code = 0; code < GR_CODES; code++)
        marked = marked || board->palette.cells[code].piece.marked;
    return marked;
}

char *gr_describe_rules(gridray_context *context, const gridray_board *board) {
    gr_buffer out = {.context = context};
    const gr_rules *rules = &board->rules;
    if (rules->targets != GR_EVERY_TARGET)
        gr_append_format(&out, "Light exactly %lld target%s.", (long long)rules->targets,
                         rules->targets == 1 ? "" : "s");
    if (rules->targets != GR_EVERY_TARGET && has_marked_target(board))
        begin_sentence(&out, "Those with ! must be lit.");
    if (rules->all_used)
        begin_sentence(&out, "Use every piece.");
    if (rules->no_leaks)
        begin_sentence(&out, "No beam may go astray.");
    for (size_t code = 0; code < GR_CODES; code++) {
        const gr_cell *cell = &board->palette.cells[code];
        if (gr_cell_is_used(cell) && cell->piece.kind == GR_TERRAIN)
            describe_terrain(&out, cell);
    }
    return gr_buffer_finish(&out);
}
