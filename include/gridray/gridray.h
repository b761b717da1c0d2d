/* gridray: beams, puzzles and shortest paths on a 2D grid.
 *
 * The whole API follows four rules:
 *  - A call that can fail takes a context first, which then says why. NULL is a valid context.
 *  - Handles are opaque. Each has a _free function that accepts NULL.
 *  - Threads may share a handle that they only pass as const.
 *  - x is the column and y the row, from 0 at the top left.
 */
#ifndef GRIDRAY_GRIDRAY_H
#define GRIDRAY_GRIDRAY_H

#include "any_angle.h"
#include "board.h"
#include "booklet.h"
#include "context.h"
#include "fleet.h"
#include "frame.h"
#include "generate.h"
#include "map.h"
#include "play.h"
#include "query.h"
#include "read.h"
#include "render.h"
#include "route.h"
#include "solve.h"
#include "tables.h"
#include "trace.h"
#include "traveller.h"

#endif
