#include "reference/follow.h"

#include "reference/trace.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct following {
    const ref_level *level;
    ref_level setting;
    bool *decided;
    long enough;
    ref_effort effort;
} following;

static bool is_open(const following *run, int index) {
    ref_cell cell = run->level->cells[index];
    return !run->decided[index] &&
           (cell.turnable || (cell.kind == REF_EMPTY && run->setting.stock[0].count > 0));
}

/* A wall stands in for each open cell, so the beams end where a choice is due. -1 if at none. */
static int first_choice_reached(following *run) {
    int area = run->level->width * run->level->height;
    for (int i = 0; i < area; i++)
        if (!run->decided[i])
            run->setting.cells[i] =
                is_open(run, i) ? (ref_cell){.kind = REF_WALL} : run->level->cells[i];
    ref_trace trace = ref_trace_level(&run->setting, NULL);
    int reached = -1;
    for (int i = 0; reached < 0 && i < area; i++)
        if (trace.marks[i].entered && is_open(run, i))
            reached = i;
    ref_trace_free(&trace);
    return reached;
}

static void judge(following *run) {
    for (int i = 0; i < run->level->width * run->level->height; i++) {
        if (!is_open(run, i))
            continue;
        run->setting.cells[i] = run->level->cells[i];
        run->setting.cells[i].facing = 0;
    }
    ref_trace trace = ref_trace_level(&run->setting, NULL);
    if (trace.won && run->effort.solutions++ == 0)
        run->effort.steps_to_first = run->effort.steps;
    ref_trace_free(&trace);
}

static void follow(following *run);

static void try_cell(following *run, int index, ref_cell cell) {
    if (run->effort.solutions >= run->enough)
        return;
    run->effort.steps++;
    run->setting.cells[index] = cell;
    follow(run);
}

static void follow(following *run) {
    int index = first_choice_reached(run);
    if (index < 0) {
        judge(run);
        return;
    }
    ref_cell piece = run->level->cells[index];
    bool places = !piece.turnable;
    run->decided[index] = true;
    if (places) {
        try_cell(run, index, piece);
        piece = run->setting.stock[0].piece;
    }
    run->setting.stock[0].count -= places;
    for (piece.facing = 0; piece.facing < ref_facings(piece.kind); piece.facing++)
        try_cell(run, index, piece);
    run->setting.stock[0].count += places;
    run->decided[index] = false;
}

ref_effort ref_follow(const ref_level *level, long enough) {
    following run = {.level = level,
                     .enough = enough,
                     .setting = ref_level_copy(level),
                     .decided = must_allocate(level->width * level->height, sizeof(bool))};
    follow(&run);
    free(run.decided);
    ref_level_free(&run.setting);
    return run.effort;
}

static bool is_waypoint(ref_cell cell, int letter) {
    return cell.kind == REF_WAYPOINT && cell.facing == letter;
}

ref_effort ref_flood(const ref_level *maze) {
    enum { START, GOAL };
    int area = maze->width * maze->height;
    int *queue = must_allocate(area, sizeof *queue);
    bool *queued = must_allocate(area, sizeof *queued);
    int length = 0;
    for (int i = 0; i < area; i++) {
        queued[i] = is_waypoint(maze->cells[i], START);
        if (queued[i])
            queue[length++] = i;
    }
    ref_effort effort = {0};
    for (; !effort.solutions && effort.steps < length; effort.steps++) {
        int here = queue[effort.steps];
        effort.solutions = is_waypoint(maze->cells[here], GOAL);
        for (int around = 0; around < 9; around++) {
            int x = here % maze->width + around % 3 - 1;
            int y = here / maze->width + around / 3 - 1;
            if (!ref_level_has(maze, x, y) || ref_level_at(maze, x, y)->kind == REF_WALL ||
                queued[y * maze->width + x])
                continue;
            queued[y * maze->width + x] = true;
            queue[length++] = y * maze->width + x;
        }
    }
    effort.steps_to_first = effort.steps;
    free(queue);
    free(queued);
    return effort;
}
