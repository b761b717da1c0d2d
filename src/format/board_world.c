/* The headers that describe the world of a route, and how its traveller moves. */
#include "base/decimal.h"
#include "format/board_header.h"

/* In the order of their enums. */
static const char *const layout_names[] = {"square", "hex-odd-r", "hex-even-r", "hex-odd-q",
                                           "hex-even-q"};
static const char *const wrap_names[] = {"none", "x", "y", "xy"};
static const char *const corner_names[] = {"none", "one", "any"};

bool gr_read_layout(gridray_context *context, gridray_board *board, gr_span value) {
    int layout = GR_AMONG(value, layout_names);
    if (layout < 0)
        return GR_BAD_INPUT(context, value.place,
                            "unknown layout '%s'; the layouts are square, hex-odd-r, hex-even-r, "
                            "hex-odd-q and hex-even-q",
                            gr_excerpt_of(value).text);
    board->world.layout = (gridray_layout)layout;
    board->world.place = value.place;
    return true;
}

bool gr_read_wrap(gridray_context *context, gridray_board *board, gr_span value) {
    int wrap = GR_AMONG(value, wrap_names);
    if (wrap < 0)
        return GR_BAD_INPUT(context, value.place, "a board wraps in x, y or xy, not '%s'",
                            gr_excerpt_of(value).text);
    board->world.wrap = (gridray_wrap)wrap;
    board->world.place = value.place;
    return true;
}

static bool take_coordinate(gr_span *value, int32_t *coordinate) {
    int64_t number = 0;
    bool ok = gr_parse_integer(gr_take_until(value, ','), &number) && number >= 0;
    *coordinate = (int32_t)GR_MIN(number, GRIDRAY_MAX_SIDE);
    return ok;
}

static bool read_move(gridray_context *context, gridray_board *board, gr_span value, bool is_link) {
    gr_board_move move = {.is_link = is_link, .place = value.place};
    gr_span rest = value;
    if (!take_coordinate(&rest, &move.from.x) || !take_coordinate(&rest, &move.from.y) ||
        !take_coordinate(&rest, &move.to.x) || !take_coordinate(&rest, &move.to.y) ||
        (is_link ? !gr_parse_decimal(gr_trim(rest), '.', &move.cost) : rest.length > 0))
        return GR_BAD_INPUT(context, value.place, "expected %s, one to a line, not '%s'",
                            is_link ? "X,Y,X,Y,COST" : "X,Y,X,Y", gr_excerpt_of(value).text);
    board->world.place = value.place;
    return GR_PUSH(context, board->world.moves, move);
}

bool gr_read_link(gridray_context *context, gridray_board *board, gr_span value) {
    return read_move(context, board, value, true);
}

bool gr_read_forbid(gridray_context *context, gridray_board *board, gr_span value) {
    return read_move(context, board, value, false);
}

bool gr_may_describe_world(gr_span value) {
    value = gr_trim(value);
    gr_span rest = value;
    gridray_point at = {0, 0};
    return gr_span_starts(value, "hex-") || GR_AMONG(value, wrap_names) > 0 ||
           (take_coordinate(&rest, &at.x) && take_coordinate(&rest, &at.y));
}

bool gr_read_moves(gridray_context *context, gridray_board *board, gr_span value) {
    board->world.travel.four_moves = gr_span_is(value, "4");
    board->world.place = value.place;
    return board->world.travel.four_moves || gr_span_is(value, "8") ||
           GR_BAD_INPUT(context, value.place, "moves are 4 or 8, not '%s'",
                        gr_excerpt_of(value).text);
}

bool gr_read_corners(gridray_context *context, gridray_board *board, gr_span value) {
    int corners = GR_AMONG(value, corner_names);
    if (corners < 0)
        return GR_BAD_INPUT(context, value.place, "corners are none, one or any, not '%s'",
                            gr_excerpt_of(value).text);
    board->world.travel.stricter_corners = (uint8_t)(GRIDRAY_CORNERS_ANY - corners);
    board->world.place = value.place;
    return true;
}

bool gr_read_metric(gridray_context *context, gridray_board *board, gr_span value) {
    board->world.travel.octile = gr_span_is(value, "octile");
    board->world.place = value.place;
    return board->world.travel.octile || gr_span_is(value, "steps") ||
           GR_BAD_INPUT(context, value.place, "the metric is steps or octile, not '%s'",
                        gr_excerpt_of(value).text);
}

static bool parse_side(gr_span text, int32_t *side) {
    int64_t number = 0;
    bool ok = gr_parse_integer(gr_trim(text), &number) && number > 0 && number <= GRIDRAY_MAX_SIDE;
    *side = ok ? (int32_t)number : 0;
    return ok;
}

bool gr_read_footprint(gridray_context *context, gridray_board *board, gr_span value) {
    gr_board_travel *travel = &board->world.travel;
    gr_span rest = value;
    board->world.place = travel->footprint_place = value.place;
    return (parse_side(gr_take_until(&rest, 'x'), &travel->footprint.x) &&
            parse_side(rest, &travel->footprint.y)) ||
           GR_BAD_INPUT(context, value.place, "expected a footprint such as 2x3, not '%s'",
                        gr_excerpt_of(value).text);
}

static void write_travel(gr_buffer *out, const gr_board_travel *travel) {
    if (travel->four_moves)
        gr_append_text(out, "moves: 4\n");
    if (travel->stricter_corners)
        gr_append_format(out, "corners: %s\n",
                         corner_names[GRIDRAY_CORNERS_ANY - travel->stricter_corners]);
    if (travel->octile)
        gr_append_text(out, "metric: octile\n");
    if (travel->footprint.x)
        gr_append_format(out, "footprint: %dx%d\n", (int)travel->footprint.x,
                         (int)travel->footprint.y);
}

/* The fewest digits that read back as the same cost. */
static gr_decimal exact_decimal(double cost) {
    gr_decimal brief = gr_decimal_of(cost, 15);
    double again = 0;
    return gr_parse_decimal(gr_span_of(brief.text), '.', &again) && again == cost
               ? brief
               : gr_decimal_of(cost, 17);
}

void gr_write_world(gr_buffer *out, const gr_board_world *world) {
    write_travel(out, &world->travel);
    if (world->layout)
        gr_append_format(out, "layout: %s\n", layout_names[world->layout]);
    if (world->wrap)
        gr_append_format(out, "wrap: %s\n", wrap_names[world->wrap]);
    for (size_t i = 0; i < world->moves.count; i++) {
        const gr_board_move *move = &world->moves.items[i];
        gr_append_format(out, "%s: %d,%d,%d,%d%s%s\n", move->is_link ? "link" : "forbid",
                         (int)move->from.x, (int)move->from.y, (int)move->to.x, (int)move->to.y,
                         move->is_link ? "," : "",
                         move->is_link ? exact_decimal(move->cost).text : "");
    }
}
