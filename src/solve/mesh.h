/* With a stock every empty cell is a site, which on a huge board is far more than a solution needs.
 * A mesh picks some rows and columns, and pieces are placed only where those cross. */
#ifndef GR_SOLVE_MESH_H
#define GR_SOLVE_MESH_H

#include "base/budget.h"
#include "board/board.h"

typedef struct gr_mesh {
    uint8_t *lines[2]; /* flags for each column and each row, by gr_is_horizontal */
    size_t counts[2];
} gr_mesh;

enum { GR_LINE_HAS_PIECE = 1, GR_LINE_DIFFERS = 2, GR_LINE_PICKED = 4 };

/* Surveys the board. Release the mesh in any case. */
bool gr_mesh_init(gr_budget *budget, gr_mesh *mesh, const gridray_board *board);
void gr_mesh_release(gr_mesh *mesh);

/* Each of these picks anew, and returns the number of crossings. */

/* The lines with a piece other than a wall, and `spare` of the others after each. */
uint64_t gr_mesh_pick_some(gr_mesh *mesh, uint64_t spare);

/* Enough lines to keep the verdict, the least price, and whether there is a second solution.
 *
 * In a run of equal lines that hold only floor and walls, the pieces of a solution stand on at most
 * `pieces` lines. Moving those to the front of the run, in their order, changes nothing that a beam
 * meets. With one line more they can be moved in two ways, so no second solution is hidden. */
uint64_t gr_mesh_pick_enough(gr_mesh *mesh, uint64_t pieces);

static inline bool gr_mesh_has(const gr_mesh *mesh, gridray_point at) {
    return mesh->lines[false][at.x] & mesh->lines[true][at.y] & GR_LINE_PICKED;
}

#endif
