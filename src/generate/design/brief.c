#include "generate/design/brief.h"
#include "board/stock.h"

/* What a template has already, on its board and in its stock. */
typedef struct census_of_frame {
    uint64_t of_kind[GR_MAX_KINDS];
    uint64_t emitters, splitters, free_cells;
} census_of_frame;

static void count_in_frame(census_of_frame *census, const gr_palette *palette, unsigned kind,
                           uint64_t count) {
    census->of_kind[kind] += count;
    census->emitters += gr_palette_kind(palette, kind)->optics.emits ? count : 0;
    census->splitters += gr_kind_splits(gr_palette_kind(palette, kind)) ? count : 0;
}

static void want_piece(gr_brief *brief, census_of_frame *census, gr_wanted wanted) {
    count_in_frame(census, &brief->frame->palette, wanted.piece.kind, wanted.count);
    brief->stocked += wanted.stocked ? wanted.count : 0;
    if (wanted.count)
        brief->wanted[brief->wanted_kinds++] = wanted;
}

static uint32_t shortfall(uint64_t asked, uint64_t there) {
    return (uint32_t)GR_MIN(asked - GR_MIN(asked, there), GRIDRAY_MAX_CELLS);
}

static void want_kind(gr_brief *brief, census_of_frame *census, unsigned kind, uint32_t count) {
    want_piece(brief, census,
               (gr_wanted){{.kind = (uint8_t)kind, .turnable = true}, count, .stocked = false});
}

static void want_stock(gr_brief *brief, census_of_frame *census) {
    const gr_rules *rules = &brief->frame->rules;
    for (size_t i = 0; i < rules->stock_kinds; i++) {
        const gr_stock *stock = &rules->stock[i];
        /* More than there are cells for can never be planted, however many more. */
        uint32_t count =
            gr_is_unlimited(stock) ? 1 : (uint32_t)GR_MIN(stock->count, census->free_cells + 1);
        want_piece(brief, census, (gr_wanted){stock->piece, count, .stocked = true});
    }
}

static void want_extras(gr_brief *brief, census_of_frame *census, const int32_t *settings) {
    const gr_rules *rules = &brief->frame->rules;
    const uint64_t *there = census->of_kind;
    bool ball = brief->end == GR_BLUE_HOLE;
    want_kind(brief, census, ball ? GR_RED_HOLE : GR_EMITTER,
              shortfall((uint64_t)settings[GRIDRAY_SETTING_EMITTERS], census->emitters));
    want_kind(brief, census, GR_PORTAL,
              shortfall((uint64_t)settings[GRIDRAY_SETTING_PORTALS], there[GR_PORTAL] / 2));
    want_kind(brief, census, GR_SPLITTER,
              shortfall((uint64_t)settings[GRIDRAY_SETTING_SPLITTERS], there[GR_SPLITTER]));
    /* A target that ends its beam needs a beam of its own. */
    if (brief->end != GR_TARGET && rules->targets > 0)
        want_kind(brief, census, GR_HALF_MIRROR,
                  shortfall((uint64_t)rules->targets,
                            census->emitters + census->splitters + there[GR_TARGET]));
    brief->walls = shortfall((uint64_t)settings[GRIDRAY_SETTING_WALLS], there[GR_WALL]);
    brief->mines = shortfall((uint64_t)settings[GRIDRAY_SETTING_MINES], there[GR_MINE]);
}

static void choose_style(gr_brief *brief, const gridray_recipe *recipe) {
    gr_kind_set kinds = gr_kinds_of_board(brief->frame) | recipe->featured;
    gr_rules *rules = &brief->frame->rules;
    bool ball = recipe->kind == GRIDRAY_KIND_BALL || (kinds & GR_BALL_KINDS);
    bool has_faces = rules->no_leaks || (kinds & gr_kind_bit(GR_TARGET_MIRROR));
    rules->all_used = rules->all_used || recipe->kind == GRIDRAY_KIND_BALL;
    brief->end = ball ? GR_BLUE_HOLE : has_faces ? GR_TARGET_MIRROR : GR_TARGET;
    brief->filler.piece = (gr_piece){.kind = ball ? GR_TRIANGLE : GR_MIRROR, .turnable = true};
    brief->makes_stock = recipe->kind == GRIDRAY_KIND_PLACE;
}

bool gr_write_brief(gridray_context *context, const gridray_recipe *recipe, gr_brief *brief) {
    *brief =
        (gr_brief){.frame = recipe->board ? gr_board_copy(context, recipe->board)
                                          : gr_board_blank(context, recipe->width, recipe->height)};
    const gridray_board *frame = brief->frame;
    if (!frame)
        return false;
    choose_style(brief, recipe);
    census_of_frame census = {0};
    for (int32_t i = 0; i < frame->width * frame->height; i++)
        count_in_frame(&census, &frame->palette, frame->palette.cells[frame->codes[i]].piece.kind,
                       1);
    census.free_cells = census.of_kind[GR_EMPTY];
    want_stock(brief, &census);
    for (unsigned kind = 0; kind < GR_MAX_KINDS; kind++)
        if ((recipe->featured & gr_kind_bit(kind)) && kind != brief->end)
            want_kind(brief, &census, kind, 1);
    want_extras(brief, &census, recipe->settings);
    brief->beams = census.emitters + census.splitters;
    return true;
}
