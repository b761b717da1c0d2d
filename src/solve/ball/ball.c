#include "board/ball.h"
#include "solve/level.h"

static const gr_rules ball_rules = {.targets = GR_EVERY_TARGET, .all_used = true};

void gridray_ball_free(gridray_ball *ball) {
    if (!ball)
        return;
    gridray_free(ball->cases.items);
    gridray_free(ball->pieces.items);
    gridray_free(ball);
}

size_t gridray_ball_cases(const gridray_ball *ball) {
    return ball ? ball->cases.count : 0;
}

static const gr_ball_case *find_case(gridray_context *context, const gridray_ball *ball,
                                     size_t index) {
    if (GR_GIVEN(context, ball) &&
        (index < ball->cases.count ||
         GR_BAD_ARGUMENT(context, "there is no case %zu among %zu", index, ball->cases.count)))
        return &ball->cases.items[index];
    return NULL;
}

void gridray_ball_size(const gridray_ball *ball, size_t index, int32_t *width, int32_t *height) {
    const gr_ball_case *found = find_case(NULL, ball, index);
    if (width)
        *width = found ? found->width : 0;
    if (height)
        *height = found ? found->height : 0;
}

static gr_site ball_site(const gridray_ball *ball, size_t index) {
    gr_ball_piece piece = ball->pieces.items[index];
    return (gr_site){.at = piece.at,
                     .piece = {piece.kind, piece.facing, .turnable = piece.kind == GR_TRIANGLE}};
}

bool gr_level_from_ball(gr_budget *budget, gr_level *level, const gridray_ball *ball,
                        size_t index) {
    static const gr_palette no_own_kinds = {0};
    gridray_context *context = budget->context;
    const gr_ball_case *found = find_case(context, ball, index);
    if (!found)
        return false;
    gr_level_begin(level, &no_own_kinds, &ball_rules, found->width, found->height);
    if (!GR_RESIZE(context, level->sites, found->count) ||
        !GR_RESIZE(context, level->listed, found->count))
        return false;
    for (size_t i = 0; i < found->count; i++)
        level->sites.items[i] = ball_site(ball, found->first + i);
    const gr_ball_piece *pieces = ball->pieces.items + found->first;
    for (size_t i = 0; i < found->count; i++) {
        __builtin_prefetch(&level->listed.items[pieces[GR_MIN(i + 24, found->count - 1)].rank], 1);
        level->listed.items[pieces[i].rank] = (uint32_t)i;
    }
    return gr_level_link(budget, level);
}

gridray_board *gridray_ball_board(gridray_context *context, const gridray_ball *ball,
                                  size_t index) {
    const gr_ball_case *found = find_case(context, ball, index);
    gridray_board *board = found ? gr_board_blank(context, found->width, found->height) : NULL;
    if (!board)
        return NULL;
    board->rules = ball_rules;
    for (size_t i = 0; i < found->count; i++) {
        gr_site site = ball_site(ball, found->first + i);
        if (!gr_board_put(context, board, site.at, site.piece)) {
            gridray_board_free(board);
            return NULL;
        }
    }
    return board;
}
