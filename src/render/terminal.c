/* A grid that fits has a label for each cell. A wider one has a character for each patch. */
#include "render/terminal.h"

#include "board/stock.h"
#include "grid/line.h"
#include "render/drawing.h"

#include <math.h>
#include <string.h>

enum { SLOT_START = GR_HEADINGS + 1, SLOT_GOAL, SLOT_PATH_END };

typedef struct text_screen {
    gr_buffer out;
    const gr_scene *scene;
    bool colour;
    unsigned tint, ground; /* those in force; 0 for the terminal's own */
    bool shrunk;
    gridray_point patch; /* the cells in one slot */
    gridray_point slots;
    int32_t slot_width;
    uint8_t *route; /* for each slot: 0, the path's heading plus 1, or a SLOT_ value */
} text_screen;

static void set_style(text_screen *screen, unsigned tint, unsigned ground) {
    if (!screen->colour || (tint == screen->tint && ground == screen->ground))
        return;
    screen->tint = tint;
    screen->ground = ground;
    gr_append_text(&screen->out, "\033[0");
    if (tint >= 16)
        gr_append_format(&screen->out, ";38;5;%u", tint);
    else if (tint)
        gr_append_format(&screen->out, ";1;%u", tint < 8 ? 30 + tint : 82 + tint);
    if (ground)
        gr_append_format(&screen->out, ";48;5;%u", ground);
    gr_append_char(&screen->out, 'm');
}

/* The closest in the 6x6x6 cube of the 256 colours, whose levels are 0, 95, 135 and so on. */
static unsigned cube_colour(uint32_t colour) {
    unsigned index = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        unsigned level = colour >> shift & 255;
        index = index * 6 + (level < 115 ? level >= 48 : (level - 35) / 40);
    }
    return 16 + index;
}

static void write_label(text_screen *screen, const gr_label *label, double heat) {
    enum { CUBE_BLACK = 16, CUBE_WHITE = 231 };
    if (isfinite(heat))
        set_style(screen, heat < 0.7 ? CUBE_BLACK : CUBE_WHITE, cube_colour(gr_heat_colour(heat)));
    else if (screen->ground || strcmp(label->text, " ") != 0)
        set_style(screen, label->tint, 0);
    gr_append_safe_text(&screen->out, label->text, false);
}

static void end_text_line(text_screen *screen) {
    gr_buffer *out = &screen->out;
    while (!screen->ground && out->text.count && out->text.items[out->text.count - 1] == ' ')
        out->text.count--;
    set_style(screen, 0, 0);
    gr_append_char(out, '\n');
}

static uint8_t *route_slot(const text_screen *screen, gridray_point slot) {
    return screen->route + (size_t)slot.y * (size_t)screen->slots.x + (size_t)slot.x;
}

static gridray_point slot_of(const text_screen *screen, gridray_point cell) {
    return (gridray_point){cell.x / screen->patch.x, cell.y / screen->patch.y};
}

static int32_t rounded_share(int32_t whole, int32_t step, int32_t steps) {
    return (int32_t)(((int64_t)abs(whole) * step + steps / 2) / steps) * gr_sign(whole);
}

static void mark_leg(text_screen *screen, gridray_point from, gridray_point to) {
    int32_t steps = GR_MAX(abs(to.x - from.x), abs(to.y - from.y));
    gridray_point at = from;
    for (int32_t step = 1; step <= steps; step++) {
        gridray_point next = {from.x + rounded_share(to.x - from.x, step, steps),
                              from.y + rounded_share(to.y - from.y, step, steps)};
        *route_slot(screen, at) = (uint8_t)(gr_heading_toward(at, next) + 1);
        at = next;
    }
}

static void mark_hex_leg(text_screen *screen, gridray_point from, gridray_point to) {
    const gr_scene *scene = screen->scene;
    for (gr_line line = gr_line_between(&scene->grid, from, to); !gr_same_point(line.at, to);) {
        gridray_point at = line.at;
        gr_line_step(&line);
        unsigned heading =
            gr_heading_toward(gr_scene_centre(scene, at), gr_scene_centre(scene, line.at));
        *route_slot(screen, at) = (uint8_t)(heading + 1);
    }
}

static bool shows_hexes(const text_screen *screen) {
    return gr_is_hex(&screen->scene->grid) && !screen->shrunk;
}

static bool mark_route(text_screen *screen) {
    const gr_scene *scene = screen->scene;
    const gr_points *path = &scene->picture->path;
    screen->route =
        gr_zalloc(screen->out.context, (size_t)screen->slots.x, (size_t)screen->slots.y);
    if (!screen->route)
        return false;
    for (size_t i = 0; i < path->count; i++) {
        gridray_point slot = slot_of(screen, path->items[i]);
        *route_slot(screen, slot) = SLOT_PATH_END;
        if (i + 1 < path->count && !gr_scene_hops_to(scene, i + 1))
            (shows_hexes(screen) ? mark_hex_leg : mark_leg)(screen, slot,
                                                            slot_of(screen, path->items[i + 1]));
    }
    for (gr_kind_id sign = GR_GOAL; sign >= GR_START; sign--) {
        gridray_point at;
        if ((screen->shrunk ? gr_scene_end : gr_scene_sign)(scene, sign, &at))
            *route_slot(screen, slot_of(screen, at)) = sign == GR_START ? SLOT_START : SLOT_GOAL;
    }
    return true;
}

static gr_label route_label(unsigned slot) {
    static const char *const signs[] = {"", "↑", "↗", "→", "↘", "↓", "↙", "←", "↖", "S", "G", "•"};
    return gr_label_of(signs[slot], slot == SLOT_START  ? GR_TINT_START
                                    : slot == SLOT_GOAL ? GR_TINT_LIT
                                                        : GR_TINT_PATH);
}

static gr_label cell_label(const text_screen *screen, gridray_point at, double heat) {
    const gr_scene *scene = screen->scene;
    const gr_cell *cell = scene->board ? gr_board_at(scene->board, at) : NULL;
    unsigned kind = cell ? cell->piece.kind : GR_EMPTY;
    gr_label label = {0};
    if (cell)
        label = gr_piece_label(&scene->board->palette, cell, gr_scene_is_lit(scene, at));
    if (kind > GR_WALL || kind == GR_START || kind == GR_GOAL)
        return label;
    /* Cells only come near to a line at any angle, and must not hide the walls that it touches. */
    unsigned route = *route_slot(screen, at);
    if (route && !(route < SLOT_START && scene->picture->line.count && gr_scene_is_wall(scene, at)))
        return route_label(route);
    if (gr_scene_is_wall(scene, at))
        return gr_label_of("█", GR_TINT_PLAIN);
    if (gr_scene_arrivals(scene, at))
        return gr_beam_label(scene, at);
    if (isfinite(heat))
        return gr_heat_label(heat);
    if (kind == GR_PATH && scene->picture->path.count)
        label.text[0] = '\0';
    return label.text[0] ? label : gr_label_of("·", GR_TINT_FAINT);
}

/* What fills a slot to the right of its label. */
static gr_label gap_label(const gr_scene *scene, gridray_point at) {
    if (gr_scene_is_wall(scene, at))
        return gr_label_of("█", GR_TINT_PLAIN);
    bool crossed = gr_scene_departures(scene, at) >> GR_RIGHT & 1 ||
                   gr_scene_arrivals(scene, at) >> GR_LEFT & 1;
    return gr_label_of(crossed ? "─" : " ", GR_TINT_BEAM);
}

static void write_cell(text_screen *screen, gridray_point at) {
    double heat = screen->scene->picture->field ? gr_scene_heat(screen->scene, at) : INFINITY;
    gr_label label = cell_label(screen, at, heat);
    gr_label gap = gap_label(screen->scene, at);
    write_label(screen, &label, heat);
    for (int32_t column = gr_label_width(&label); column < screen->slot_width; column++)
        write_label(screen, &gap, heat);
}

static void write_patch(text_screen *screen, gridray_point slot) {
    gridray_point first = {slot.x * screen->patch.x, slot.y * screen->patch.y};
    gr_patch patch = gr_scene_patch(screen->scene, first, screen->patch);
    unsigned route = *route_slot(screen, slot);
    gr_label label = route ? route_label(route) : gr_patch_label(&patch);
    write_label(screen, &label, label.text[1] ? INFINITY : patch.heat);
}

/* The palette alone would not do, as it keeps cells that edits have removed. */
static int32_t widest_label(const gridray_board *board) {
    bool seen[GR_CODES] = {false};
    int32_t widest = 1;
    for (size_t i = 0; i < (size_t)board->width * (size_t)board->height; i++) {
        uint8_t code = board->codes[i];
        if (seen[code])
            continue;
        seen[code] = true;
        gr_label label = gr_piece_label(&board->palette, &board->palette.cells[code], false);
        widest = GR_MAX(widest, gr_label_width(&label));
    }
    return widest;
}

static void lay_out_slots(text_screen *screen, int32_t columns) {
    const gridray_picture *picture = screen->scene->picture;
    int32_t widest = picture->board ? widest_label(picture->board) : 1;
    /* The gap between cells is the first thing to go. */
    screen->slot_width = widest + (picture->width * (widest + 1) <= columns);
    int32_t indent = gr_shifts_rows(&screen->scene->grid) ? screen->slot_width / 2 : 0;
    screen->shrunk = picture->width * screen->slot_width + indent > columns;
    /* A character is about twice as high as it is wide. */
    int32_t across = gr_parts_of(picture->width, columns);
    screen->patch = screen->shrunk ? (gridray_point){across, 2 * across} : (gridray_point){1, 1};
    screen->slots = (gridray_point){gr_parts_of(picture->width, screen->patch.x),
                                    gr_parts_of(picture->height, screen->patch.y)};
}

static void write_board_caption(text_screen *screen, const gridray_board *board) {
    gr_buffer *out = &screen->out;
    const gr_rules *rules = &board->rules;
    for (size_t i = 0; i < rules->stock_kinds; i++) {
        gr_append_text(out, i ? ", " : "Place ");
        if (gr_is_unlimited(&rules->stock[i]))
            gr_append_text(out, "any");
        else
            gr_append_format(out, "%lu", (unsigned long)rules->stock[i].count);
        gr_append_format(out, " × %s%s", gr_spell(&board->palette, rules->stock[i].piece).text,
                         i + 1 == rules->stock_kinds ? "\n" : "");
    }
    char *words = gr_describe_rules(out->context, board);
    out->failed = out->failed || !words;
    if (words && *words) {
        gr_append_safe_text(out, words, false);
        end_text_line(screen);
    }
    gridray_free(words);
}

static void write_text_caption(text_screen *screen) {
    if (screen->scene->board)
        write_board_caption(screen, screen->scene->board);
    if (screen->scene->picture->field)
        gr_append_text(&screen->out, "0 is nearest, and 9 farthest.\n");
    if (screen->shrunk)
        gr_append_format(&screen->out, "A character is %dx%d cells.\n", (int)screen->patch.x,
                         (int)screen->patch.y);
}

static void write_blanks(text_screen *screen, int32_t count) {
    set_style(screen, 0, 0);
    for (; count > 0; count--)
        gr_append_char(&screen->out, ' ');
}

/* A shifted row starts half a cell in. Shifted columns go on a second line. */
static void write_hex_row(text_screen *screen, int32_t y) {
    const gr_grid *grid = &screen->scene->grid;
    bool rows = gr_shifts_rows(grid);
    for (int32_t line = 0; line < (rows ? 1 : 2); line++) {
        write_blanks(screen,
                     rows * gr_shift_of(grid, (gridray_point){0, y}) * screen->slot_width / 2);
        for (gridray_point at = {0, y}; at.x < grid->width; at.x++) {
            if (rows || gr_shift_of(grid, at) == line)
                write_cell(screen, at);
            else
                write_blanks(screen, screen->slot_width);
        }
        end_text_line(screen);
    }
}

static void write_screen(text_screen *screen, bool titled) {
    const gridray_board *board = screen->scene->board;
    if (titled && board && board->name) {
        gr_append_safe_text(&screen->out, board->name, false);
        end_text_line(screen);
    }
    for (gridray_point slot = {0, 0}; slot.y < screen->slots.y && !screen->out.failed; slot.y++) {
        if (shows_hexes(screen)) {
            write_hex_row(screen, slot.y);
            continue;
        }
        for (slot.x = 0; slot.x < screen->slots.x; slot.x++)
            (screen->shrunk ? write_patch : write_cell)(screen, slot);
        end_text_line(screen);
    }
    if (titled)
        write_text_caption(screen);
}

char *gridray_picture_text(gridray_context *context, const gridray_picture *picture, uint32_t flags,
                           int32_t columns) {
    if (!GR_GIVEN(context, picture) ||
        (columns < 1 && !GR_BAD_ARGUMENT(context, "%d columns are too few", (int)columns)))
        return NULL;
    gr_scene scene;
    text_screen screen = {
        .out = {.context = context}, .scene = &scene, .colour = flags & GRIDRAY_RENDER_COLOUR};
    bool ready = gr_scene_open(context, &scene, picture, flags);
    if (ready)
        lay_out_slots(&screen, columns);
    if (ready && mark_route(&screen))
        write_screen(&screen, !(flags & GRIDRAY_RENDER_UNTITLED));
    else
        screen.out.failed = true;
    gridray_free(screen.route);
    gr_scene_close(&scene);
    return gr_buffer_finish(&screen.out);
}
