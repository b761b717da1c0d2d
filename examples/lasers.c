/* A game for the terminal. It plays the level in the file that is named, or else one of its own. */
#include <gridray/gridray.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char own_level[] = "name: Detour\n"
                                "place: 2 ?\n"
                                "> . . @\n"
                                ". ! . .\n"
                                "@ . . *\n";

typedef struct table {
    gridray_context *context;
    gridray_board *level;
    gridray_game *game;
    gridray_tracer *tracer;
    gridray_solver *solver;
    size_t stock; /* the entry that clicks place from */
} table;

static gridray_board *read_level(gridray_context *context, const char *path) {
    static char text[1 << 16];
    if (!path)
        return gridray_board_read(context, own_level, strlen(own_level), NULL);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    if (!file || ferror(file) || !feof(file)) {
        fprintf(stderr, "%s cannot be read, or is too large for a terminal\n", path);
        exit(2);
    }
    fclose(file);
    return gridray_board_read(context, text, size, NULL);
}

static bool is_between(int32_t value, int32_t one, int32_t other) {
    return (one <= value && value <= other) || (other <= value && value <= one);
}

/* An empty cell shows the beams that cross it. */
static const char *look_of(const table *t, gridray_point at) {
    static const char *const crossings[] = {".", "│", "─", "┼"};
    const char *cell = gridray_board_cell(gridray_game_board(t->game), at);
    unsigned axes = 0;
    for (size_t i = 0; i < gridray_tracer_beams(t->tracer); i++) {
        gridray_point from = gridray_beam_from(t->tracer, i);
        gridray_point to = gridray_beam_to(t->tracer, i);
        if (is_between(at.x, from.x, to.x) && is_between(at.y, from.y, to.y))
            axes |= from.y == to.y ? 2U : 1U;
    }
    return strcmp(cell, ".") == 0 ? crossings[axes] : cell;
}

static void draw(const table *t) {
    printf("\n  ");
    for (int32_t x = 0; x < gridray_board_width(t->level); x++)
        printf("%4d", x);
    for (gridray_point at = {0, 0}; at.y < gridray_board_height(t->level); at.y++) {
        printf("\n%2d", at.y);
        for (at.x = 0; at.x < gridray_board_width(t->level); at.x++) {
            const char *look = look_of(t, at);
            printf("%*s%s", look[0] & 0x80 ? 3 : 4 - (int)strlen(look), "", look);
        }
    }
    printf("\nlit: %zu of %zu\n", gridray_tracer_lit(t->tracer), gridray_tracer_targets(t->tracer));
    for (size_t i = 0; i < gridray_game_stocks(t->game); i++) {
        uint32_t count = gridray_game_stock_count(t->game, i);
        printf("%c stock %zu: %s", i == t->stock ? '>' : ' ', i,
               gridray_game_stock_cell(t->game, i));
        if (count != GRIDRAY_UNLIMITED)
            printf(", %u left", count);
        printf("\n");
    }
    gridray_finding fault = gridray_finding_kind(t->tracer, 0);
    if (fault && fault < GRIDRAY_FINDING_END_EDGE)
        printf("%s\n", gridray_finding_text(t->tracer, 0));
}

static gridray_outcome give_hint(table *t) {
    gridray_outcome outcome =
        gridray_hint(t->context, t->solver, gridray_game_board(t->game), t->level);
    const gridray_solution *hint = gridray_solver_solution(t->solver, 0);
    gridray_point at = gridray_move_at(hint, 0);
    if (!hint)
        printf("no hint\n");
    else if (outcome == GRIDRAY_NO)
        printf("hint: take back %d %d\n", at.x, at.y);
    else
        printf("hint: %s at %d %d\n", gridray_move_cell(hint, 0), at.x, at.y);
    return outcome;
}

/* Reads "X Y". */
static bool read_point(const char *text, gridray_point *at) {
    char *middle = NULL;
    char *end = NULL;
    at->x = (int32_t)strtol(text, &middle, 10);
    at->y = (int32_t)strtol(middle, &end, 10);
    return end != middle;
}

static gridray_outcome obey(table *t, const char *line) {
    gridray_point at;
    if (read_point(line, &at))
        return gridray_game_click(t->context, t->game, at, t->stock);
    if (line[0] == 't' && read_point(line + 1, &at))
        return gridray_game_take_back(t->context, t->game, at);
    if (line[0] == 'u')
        return gridray_game_undo(t->context, t->game);
    if (line[0] == 'h')
        return give_hint(t);
    if (line[0] == 's')
        t->stock = strtoul(line + 1, NULL, 10);
    else
        printf(
            "X Y clicks a cell, t X Y takes back, s N picks a stock, u undoes, h hints, q quits\n");
    return GRIDRAY_NO;
}

static bool play(table *t) {
    gridray_context_set_max_work(t->context, 100000000); /* so that no hint takes for ever */
    gridray_tracer_keep_beams(t->tracer, true);
    gridray_tracer_explain(t->tracer, 1);
    for (char line[80] = "?"; line[0] != 'q';) {
        if (obey(t, line) == GRIDRAY_FAILED)
            return false;
        gridray_outcome outcome = gridray_game_trace(t->context, t->game, t->tracer);
        if (outcome == GRIDRAY_FAILED)
            return false;
        draw(t);
        if (outcome == GRIDRAY_YES)
            printf("Won in %zu moves.\n", gridray_game_moves(t->game));
        if (outcome == GRIDRAY_YES || !fgets(line, sizeof line, stdin))
            break;
    }
    return true;
}

int main(int argc, char **argv) {
    table t = {.context = gridray_context_new()};
    t.level = read_level(t.context, argc > 1 ? argv[1] : NULL);
    t.game = t.level ? gridray_game_new(t.context, t.level) : NULL;
    t.tracer = gridray_tracer_new(t.context);
    t.solver = gridray_solver_new(t.context);
    bool ok = t.game && t.tracer && t.solver && play(&t);
    if (!ok)
        fprintf(stderr, "%s\n", gridray_error_message(t.context));
    gridray_solver_free(t.solver);
    gridray_tracer_free(t.tracer);
    gridray_game_free(t.game);
    gridray_board_free(t.level);
    gridray_context_free(t.context);
    return !ok;
}
