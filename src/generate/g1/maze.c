/* Mazes: a tree of passages between rooms, and a start and a goal that give the difficulty. */
#include "generate/g1/g1.h"
#include "generate/g1/player.h"

#include <stdlib.h>
#include <string.h>

typedef struct maze_maker {
    gridray_context *context;
    gr_random *random;
    gridray_board *board;
    uint8_t floor;
    gridray_point rooms; /* how many across and down */
    gridray_point wide;  /* on a side of even length, the wall before this room is doubled */
} maze_maker;

static gridray_point room_cell(const maze_maker *m, gridray_point room) {
    return (gridray_point){2 * room.x + (room.x >= m->wide.x), 2 * room.y + (room.y >= m->wide.y)};
}

static gridray_point random_room(maze_maker *m) {
    gridray_point room;
    room.x = (int32_t)gr_random_below(m->random, (size_t)m->rooms.x);
    room.y = (int32_t)gr_random_below(m->random, (size_t)m->rooms.y);
    return room;
}

static int32_t pick_wide_wall(maze_maker *m, int32_t side, int32_t rooms) {
    return side % 2 ? rooms : 1 + (int32_t)gr_random_below(m->random, (size_t)rooms - 1);
}

static uint8_t *maze_code(const maze_maker *m, gridray_point at) {
    return &gr_board_row(m->board, at.y)[at.x];
}

/* Digs from `room` to a neighbour that is still solid, if it has one. */
static bool dig_on(maze_maker *m, gridray_point *room) {
    uint32_t headings[] = {GR_UP, GR_RIGHT, GR_DOWN, GR_LEFT};
    gr_shuffle(m->random, headings, GR_COUNT(headings));
    for (size_t i = 0; i < GR_COUNT(headings); i++) {
        gridray_point next = gr_neighbour(*room, headings[i]);
        if (!gr_inside(next, m->rooms.x, m->rooms.y) ||
            *maze_code(m, room_cell(m, next)) == m->floor)
            continue;
        for (gridray_point at = room_cell(m, *room); !gr_same_point(at, room_cell(m, next));) {
            at = gr_neighbour(at, headings[i]);
            *maze_code(m, at) = m->floor;
        }
        *room = next;
        return true;
    }
    return false;
}

/* Going on from the newest room makes long passages, and from any other makes branches. */
static bool dig_passages(maze_maker *m) {
    uint32_t branching = 2 + gr_random_below(m->random, 7);
    gr_points open_ends = {0};
    gridray_point first = random_room(m);
    *maze_code(m, room_cell(m, first)) = m->floor;
    bool ok = GR_PUSH(m->context, open_ends, first);
    while (ok && open_ends.count) {
        size_t index = open_ends.count - 1;
        if (!gr_random_below(m->random, branching))
            index = gr_random_below(m->random, open_ends.count);
        gridray_point room = open_ends.items[index];
        if (dig_on(m, &room))
            ok = GR_PUSH(m->context, open_ends, room);
        else
            open_ends.items[index] = open_ends.items[--open_ends.count];
    }
    gridray_free(open_ends.items);
    return ok;
}

static bool build_maze(maze_maker *m) {
    gridray_board *board = m->board;
    gr_cell wall;
    gr_parse_cell(&board->palette, (gr_spelling){"X"}, &wall);
    m->floor = board->codes[0];
    memset(board->codes, gr_palette_add(m->context, &board->palette, &wall, GR_NOWHERE),
           (size_t)board->width * (size_t)board->height);
    m->rooms = (gridray_point){(board->width + 1) / 2, (board->height + 1) / 2};
    m->wide.x = pick_wide_wall(m, board->width, m->rooms.x);
    m->wide.y = pick_wide_wall(m, board->height, m->rooms.y);
    return dig_passages(m);
}

/* A room at most `reach` rooms from another, each way. */
static gridray_point room_near(maze_maker *m, gridray_point room, int32_t reach) {
    room.x += (int32_t)gr_random_below(m->random, 2 * (size_t)reach + 1) - reach;
    room.y += (int32_t)gr_random_below(m->random, 2 * (size_t)reach + 1) - reach;
    return (gridray_point){GR_MAX(0, GR_MIN(room.x, m->rooms.x - 1)),
                           GR_MAX(0, GR_MIN(room.y, m->rooms.y - 1))};
}

/* Tries goals that are far off first, and nearer ones while the maze is too hard. Even the easiest
 * must not be one straight passage. */
static gridray_outcome place_ends(gr_budget *budget, maze_maker *m, const gridray_map *map,
                                  int32_t difficulty) {
    enum { TRIES = 24 };
    int32_t width = m->board->width;
    int32_t height = m->board->height;
    int32_t reach = GR_MAX(m->rooms.x, m->rooms.y);
    gridray_point first = room_near(m, random_room(m), reach);
    gridray_point start = room_cell(m, first);
    for (size_t tries = 0; tries < TRIES; tries++) {
        gridray_point goal = room_cell(m, room_near(m, first, reach));
        gr_grade grade;
        bool in_line = goal.x == start.x || goal.y == start.y;
        if (abs(goal.x - start.x) + abs(goal.y - start.y) < GR_MIN(reach, 4) + 1 ||
            (in_line && difficulty == 1 && GR_MIN(m->rooms.x, m->rooms.y) > 1))
            continue;
        if (!gr_spend(budget, (uint64_t)width * (uint64_t)height) ||
            !gr_grade_maze(m->context, m->board, map, start, &goal, 1, &grade))
            return gr_interrupted(budget);
        if (grade.wrong_turns >= gr_least_wrong_cells(difficulty + 1, width, height))
            reach = GR_MAX(reach * 3 / 4, GR_MIN(reach, 5));
        else if (grade.wrong_turns >= gr_least_wrong_cells(difficulty, width, height))
            return gr_board_put(m->context, m->board, start, (gr_piece){.kind = GR_START}) &&
                           gr_board_put(m->context, m->board, goal, (gr_piece){.kind = GR_GOAL})
                       ? GRIDRAY_YES
                       : GRIDRAY_FAILED;
    }
    return GRIDRAY_NO;
}

gridray_outcome gr_make_maze(gr_budget *budget, const gridray_recipe *recipe, gr_random *random,
                             gridray_board **level) {
    maze_maker m = {.context = budget->context, .random = random};
    m.board = gr_board_blank(m.context, recipe->width, recipe->height);
    gridray_map *map =
        m.board && build_maze(&m) ? gridray_map_from_board(m.context, m.board) : NULL;
    gridray_outcome outcome =
        map ? place_ends(budget, &m, map, recipe->settings[GRIDRAY_SETTING_DIFFICULTY])
            : GRIDRAY_FAILED;
    gridray_map_free(map);
    *level = outcome == GRIDRAY_YES ? m.board : NULL;
    if (!*level)
        gridray_board_free(m.board);
    return outcome;
}
