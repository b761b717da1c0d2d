/* A beam is sent in from the middle of the left edge, and each cell is drawn when it first gets
 * there. Targets go on a long beam's way, and then its mirrors are hidden. */
#include "planted_levels.h"

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

enum { UNDRAWN = 0 };
/* As in the shared levels. */
enum { MIRROR_PERCENT = 40, TARGET_PERCENT = 8, WALL_PERCENT = 8, SPARE_TARGETS = 2 };

struct beam {
    int32_t x, y, dx, dy;
};

struct layout {
    int32_t side;
    uint64_t random;
    char *cells;
    struct beam *drawn; /* the beam, as it entered each cell that it drew */
    uint32_t drawn_count, mirrors;
};

static char *cell_under(const struct layout *layout, struct beam beam) {
    return &layout->cells[beam.y * layout->side + beam.x];
}

static struct layout new_layout(int32_t side, uint64_t seed) {
    size_t area = (size_t)side * (size_t)side;
    struct layout layout = {.side = side,
                            .random = seed,
                            .cells = allocate(area, 1),
                            .drawn = allocate(area, sizeof(struct beam))};
    layout.drawn[0] = (struct beam){1, side / 2, 1, 0};
    *cell_under(&layout, (struct beam){.y = side / 2}) = '>';
    return layout;
}

static bool is_mirror(char cell) {
    return cell == '/' || cell == '\\';
}

static char draw_cell(struct layout *layout, uint32_t mirror_percent) {
    if (random_below(&layout->random, 100) >= mirror_percent)
        return '.';
    return "/\\"[random_below(&layout->random, 2)];
}

/* Takes back all but the first `kept` of the drawn cells, and draws the rest of the beam anew. */
static void redraw_beam(struct layout *layout, uint32_t kept, uint32_t mirror_percent,
                        uint32_t most_mirrors) {
    while (layout->drawn_count > kept) {
        char *cell = cell_under(layout, layout->drawn[--layout->drawn_count]);
        layout->mirrors -= is_mirror(*cell);
        *cell = UNDRAWN;
    }
    for (struct beam beam = layout->drawn[kept];
         beam.x >= 0 && beam.x < layout->side && beam.y >= 0 && beam.y < layout->side;
         beam.x += beam.dx, beam.y += beam.dy) {
        char *cell = cell_under(layout, beam);
        if (*cell == '>' || *cell == '@')
            return;
        if (*cell == UNDRAWN) {
            *cell = draw_cell(layout, layout->mirrors < most_mirrors ? mirror_percent : 0);
            layout->mirrors += is_mirror(*cell);
            layout->drawn[layout->drawn_count++] = beam;
        }
        int32_t sign = *cell == '/' ? -1 : 1;
        if (is_mirror(*cell))
            beam = (struct beam){beam.x, beam.y, sign * beam.dy, sign * beam.dx};
    }
}

static void add_targets(struct layout *layout, size_t targets) {
    while (targets) {
        uint32_t index = random_below(&layout->random, layout->drawn_count);
        char *cell = cell_under(layout, layout->drawn[index]);
        if (*cell == '.') {
            *cell = '*';
            targets--;
        }
    }
}

/* With a stock the mirrors go into it; without, they stay and lose their facing. Frees `layout`. */
static void write_layout(const char *path, struct layout *layout, uint32_t stock) {
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot write %s", path);
    if (stock)
        fprintf(file, "place: %u ?\n\n", stock);
    for (int32_t i = 0; i < layout->side * layout->side; i++) {
        char cell = layout->cells[i];
        if (cell == UNDRAWN)
            cell = draw_cell(layout, stock ? 0 : MIRROR_PERCENT);
        if (is_mirror(cell))
            cell = stock ? '.' : '?';
        fputc(cell, file);
        if ((i + 1) % layout->side == 0)
            fputc('\n', file);
    }
    if (fclose(file) != 0)
        die("cannot write %s", path);
    free(layout->cells);
    free(layout->drawn);
}

void write_turn_level(const char *path, int32_t side, uint64_t seed) {
    size_t area = (size_t)side * (size_t)side;
    struct layout layout = new_layout(side, seed);
    /* Most beams leave at once, so the end of one is drawn again until it lights half the floor.
     * Going back twice as far is half as likely. */
    for (uint32_t tries = 1; layout.drawn_count - layout.mirrors < area * 3 / 10; tries++) {
        uint32_t back = tries & -tries;
        redraw_beam(&layout, layout.drawn_count > back ? layout.drawn_count - back : 0,
                    MIRROR_PERCENT, UINT32_MAX);
    }
    add_targets(&layout, area * TARGET_PERCENT / 100);
    write_layout(path, &layout, 0);
}

void write_place_level(const char *path, int32_t side, uint64_t seed) {
    enum { TURN_PERCENT = 20, TRIES = 5000 };
    uint32_t stock = (uint32_t)side / 2 + 4;
    struct layout layout = new_layout(side, seed);
    /* Walls keep off the emitter's row, so that they cannot shut it in. */
    for (int32_t i = 0; i < side * side; i++)
        if (i / side != side / 2 && random_below(&layout.random, 100) < WALL_PERCENT)
            layout.cells[i] = '@';
    /* The longest of many beams that use up the stock. */
    uint64_t best_random = 0;
    for (uint32_t tries = 0, longest = 0; tries < TRIES || longest < 3 * stock; tries++) {
        uint64_t random = layout.random;
        redraw_beam(&layout, 0, TURN_PERCENT, stock);
        if (layout.mirrors == stock && layout.drawn_count > longest) {
            longest = layout.drawn_count;
            best_random = random;
        }
    }
    layout.random = best_random;
    redraw_beam(&layout, 0, TURN_PERCENT, stock);
    add_targets(&layout, stock + SPARE_TARGETS);
    write_layout(path, &layout, stock);
}
