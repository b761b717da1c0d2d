/* Grades a maze by the cells that lure a player who heads for the goal: those through which the way
 * would be shorter than the real one, if no wall stood between them and the goal. */
#include <gridray/route.h>

#include "generate/g1/player.h"

#include <math.h>
#include <stdlib.h>

/* The steps rise with the area, or else a large maze would need its goal beside its start. On a
 * small or narrow board they follow the sides, which keeps them apart. */
uint64_t gr_least_wrong_cells(int32_t difficulty, int32_t width, int32_t height) {
    static const uint64_t at_nine_by_nine[GR_HARDEST] = {0, 2, 5, 9, 14};
    if (difficulty > GR_HARDEST)
        return UINT64_MAX;
    uint64_t cells = at_nine_by_nine[difficulty - 1];
    return GR_MAX(cells * (uint64_t)width * (uint64_t)height / 81,
                  (cells * (uint64_t)(width + height) + 17) / 18) +
           (width + height < 9 ? (uint64_t)difficulty - 1 : 0);
}

typedef struct maze_view {
    const gridray_board *board;
    gridray_field *from_start, *to_goal;
    const gridray_point *goals;
    size_t goal_count;
    double shortest;
} maze_view;

static double detour_through(const maze_view *maze, gridray_point at) {
    return gridray_field_cost(maze->from_start, at) + gridray_field_cost(maze->to_goal, at) -
           maze->shortest;
}

static bool is_on_the_way(const maze_view *maze, gridray_point at) {
    return detour_through(maze, at) <= maze->shortest * 1e-9;
}

static int32_t king_moves(gridray_point a, gridray_point b) {
    return GR_MAX(abs(a.x - b.x), abs(a.y - b.y));
}

static bool lures(const maze_view *maze, gridray_point at) {
    enum { GOALS_IN_MIND = 64 };
    double so_far = gridray_field_cost(maze->from_start, at);
    for (size_t i = 0; i < GR_MIN(maze->goal_count, GOALS_IN_MIND); i++)
        if (so_far + king_moves(at, maze->goals[i]) < maze->shortest)
            return !is_on_the_way(maze, at);
    return false;
}

static void count_lures(const maze_view *maze, gr_grade *grade) {
    for (gridray_point at = {0, 0}; at.y < maze->board->height; at.y++) {
        for (at.x = 0; at.x < maze->board->width; at.x++) {
            if (lures(maze, at)) {
                grade->wrong_turns++;
                double depth = GR_MIN(ceil(detour_through(maze, at) / 2), GRIDRAY_MAX_CELLS);
                grade->look_ahead = GR_MAX(grade->look_ahead, (uint64_t)depth);
            } else if (is_on_the_way(maze, at) && gridray_field_cost(maze->to_goal, at) > 0) {
                bool forced = true;
                for (int32_t i = 0; i < 9; i++)
                    forced =
                        forced && !lures(maze, (gridray_point){at.x + i % 3 - 1, at.y + i / 3 - 1});
                grade->forced_moves += forced;
            }
        }
    }
}

bool gr_grade_maze(gridray_context *context, const gridray_board *board, const gridray_map *map,
                   gridray_point start, const gridray_point *goals, size_t count, gr_grade *grade) {
    maze_view maze = {
        board, gridray_field_new(context, map), gridray_field_new(context, map), goals, count, 0};
    /* The caller pays for the maze as a whole, so that this never stops half-way. */
    gridray_context unlimited = context ? *context : (gridray_context){0};
    unlimited.max_work = 0;
    unlimited.progress = NULL;
    *grade = (gr_grade){0};
    bool ok = maze.from_start && maze.to_goal &&
              gridray_field_compute(&unlimited, maze.from_start, &start, 1) != GRIDRAY_FAILED &&
              gridray_field_compute(&unlimited, maze.to_goal, goals, count) != GRIDRAY_FAILED;
    if (!ok && maze.from_start && maze.to_goal)
        gr_copy_error(context, &unlimited);
    maze.shortest = ok ? gridray_field_cost(maze.to_goal, start) : INFINITY;
    grade->solutions = isfinite(maze.shortest) != 0;
    if (grade->solutions) {
        grade->moves = (uint64_t)GR_MIN(ceil(maze.shortest), UINT32_MAX);
        count_lures(&maze, grade);
    }
    gridray_field_free(maze.from_start);
    gridray_field_free(maze.to_goal);
    return ok;
}
