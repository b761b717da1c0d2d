#include "turn_levels.h"

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

/* The shared levels have mirrors on 40% of their cells, and targets on about 8%. */
enum { MIRROR_PERCENT = 40, TARGET_PERCENT = 8 };

struct layout {
    int32_t side;
    char *cells;
    bool *lit; /* the empty cells that the beam crosses */
};

/* Follows the beam of the emitter in the middle of the left edge; returns the cells it lights. */
static size_t light_cells(const struct layout *layout) {
    int32_t side = layout->side;
    size_t lit = 0;
    for (int32_t i = 0; i < side * side; i++)
        layout->lit[i] = false;
    for (int32_t x = 1, y = side / 2, dx = 1, dy = 0; x >= 0 && x < side && y >= 0 && y < side;
         x += dx, y += dy) {
        char cell = layout->cells[y * side + x];
        if (cell == '>')
            break;
        if (cell == '.') {
            lit += !layout->lit[y * side + x];
            layout->lit[y * side + x] = true;
        } else {
            int32_t sign = cell == '/' ? -1 : 1;
            int32_t turned_dx = sign * dy;
            dy = sign * dx;
            dx = turned_dx;
        }
    }
    return lit;
}

static void scatter_mirrors(const struct layout *layout, uint64_t *random) {
    for (int32_t i = 0; i < layout->side * layout->side; i++)
        layout->cells[i] =
            "./\\"[random_below(random, 100) < MIRROR_PERCENT ? 1 + random_below(random, 2) : 0];
    layout->cells[layout->side / 2 * layout->side] = '>';
}

void write_turn_level(const char *path, int32_t side, uint64_t seed) {
    size_t area = (size_t)side * (size_t)side;
    struct layout layout = {side, allocate(area, 1), allocate(area, sizeof(bool))};
    /* Most beams leave at once. One that lights a third of the floor makes a level of the board. */
    size_t lit = 0;
    while (lit < area / 5) {
        scatter_mirrors(&layout, &seed);
        lit = light_cells(&layout);
    }
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot write %s", path);
    for (size_t i = 0; i < area; i++) {
        char cell = layout.cells[i];
        if (layout.lit[i] && random_below(&seed, (uint32_t)lit) < area * TARGET_PERCENT / 100)
            cell = '*';
        fputc(cell == '/' || cell == '\\' ? '?' : cell, file);
        if ((i + 1) % (size_t)side == 0)
            fputc('\n', file);
    }
    if (fclose(file) != 0)
        die("cannot write %s", path);
    free(layout.cells);
    free(layout.lit);
}
