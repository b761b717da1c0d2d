#include "support/balls.h"

#include "reference/trace.h"
#include "support/memory.h"

#include <stdlib.h>

static ref_cell triangle_facing(int facing) {
    return (ref_cell){.kind = REF_TRIANGLE, .facing = facing, .turnable = true};
}

static ref_level empty_ball_level(grid_size size) {
    ref_level level = ref_level_new(size.width, size.height);
    level.all_used = true;
    return level;
}

/* The level must have one. */
static int random_index_of(test_rng *rng, const ref_level *level, ref_kind kind) {
    for (;;) {
        int index = rng_below(rng, level->width * level->height);
        if (level->cells[index].kind == kind)
            return index;
    }
}

static int put_anywhere(test_rng *rng, ref_level *level, ref_kind kind) {
    int index = random_index_of(rng, level, REF_EMPTY);
    level->cells[index] =
        (ref_cell){.kind = kind, .facing = rng_below(rng, 4), .turnable = kind == REF_TRIANGLE};
    return index;
}

ref_level scattered_ball(test_rng *rng, grid_size size, int max_triangles) {
    ref_level level = empty_ball_level(size);
    put_anywhere(rng, &level, REF_RED_HOLE);
    put_anywhere(rng, &level, REF_BLUE_HOLE);
    int room = size.width * size.height - 2;
    for (int left = rng_between(rng, 0, room < max_triangles ? room : max_triangles); left > 0;
         left--)
        put_anywhere(rng, &level, REF_TRIANGLE);
    return level;
}

typedef struct planting {
    test_rng *rng;
    ref_level level;
    bool *crossed; /* a triangle there would change the way so far */
    int triangles_left;
    int turn_percent;
    bool may_bounce, bounced;
    ref_beam last_free_step; /* the place for the blue hole; x is -1 without one */
} planting;

static bool leads_off_board(const ref_level *level, ref_beam ball, int direction) {
    return !ref_level_has(level, ball.x + ref_step_x(direction), ball.y + ref_step_y(direction));
}

static void maybe_add_triangle(planting *run, ref_beam ball) {
    bool at_edge = leads_off_board(&run->level, ball, ball.direction);
    if (run->triangles_left == 0 || !(at_edge || rng_percent(run->rng, run->turn_percent)))
        return;
    bool wants_flat_side = run->may_bounce && !run->bounced && run->triangles_left == 1;
    for (int attempt = 0; attempt < 8; attempt++) {
        ref_cell triangle = triangle_facing(rng_below(run->rng, 4));
        int onward = ref_meet(triangle, ball.direction).directions[0];
        if ((onward == ref_opposite(ball.direction)) == wants_flat_side &&
            !leads_off_board(&run->level, ball, onward)) {
            *ref_level_at(&run->level, ball.x, ball.y) = triangle;
            run->triangles_left--;
            return;
        }
    }
}

static void roll_and_plant(planting *run, ref_beam ball) {
    ref_level *level = &run->level;
    for (int steps = 4 * level->width * level->height; steps > 0; steps--) {
        if (leads_off_board(level, ball, ball.direction))
            return;
        ball.x += ref_step_x(ball.direction);
        ball.y += ref_step_y(ball.direction);
        int index = ball.y * level->width + ball.x;
        ref_cell *cell = &level->cells[index];
        if (cell->kind == REF_EMPTY && !run->crossed[index])
            maybe_add_triangle(run, ball);
        run->crossed[index] = true;

        if (cell->kind == REF_EMPTY && run->bounced == run->may_bounce) {
            run->last_free_step = ball;
            if ((run->bounced || run->triangles_left == 0) && rng_percent(run->rng, 20))
                return;
        }
        ref_effect effect = ref_meet(*cell, ball.direction);
        if (effect.exits == 0)
            return;
        if (effect.directions[0] == ref_opposite(ball.direction))
            run->bounced = true;
        ball.direction = effect.directions[0];
    }
}

/* Returns whether the level is then won. */
static bool drop_triangles_past_the_hole(ref_level *level) {
    ref_trace trace = ref_trace_level(level, NULL);
    for (int i = 0; i < level->width * level->height; i++)
        if (level->cells[i].kind == REF_TRIANGLE && !trace.marks[i].entered)
            level->cells[i] = (ref_cell){.kind = REF_EMPTY};
    bool reached_hole = trace.lit == 1;
    ref_trace_free(&trace);
    return reached_hole;
}

bool plant_ball(test_rng *rng, grid_size size, int max_triangles, bool bounce, ref_level *level) {
    planting run = {.rng = rng,
                    .level = empty_ball_level(size),
                    .crossed = must_allocate(size.width * size.height, sizeof(bool)),
                    .triangles_left = max_triangles,
                    .turn_percent = rng_between(rng, 10, 80),
                    .may_bounce = bounce,
                    .last_free_step = {.x = -1}};
    int red = put_anywhere(rng, &run.level, REF_RED_HOLE);
    roll_and_plant(&run,
                   (ref_beam){red % size.width, red / size.width, run.level.cells[red].facing});
    free(run.crossed);

    ref_beam end = run.last_free_step;
    if (end.x >= 0) {
        *ref_level_at(&run.level, end.x, end.y) =
            (ref_cell){.kind = REF_BLUE_HOLE, .facing = ref_opposite(end.direction)};
        if (drop_triangles_past_the_hole(&run.level)) {
            *level = run.level;
            return true;
        }
    }
    ref_level_free(&run.level);
    return false;
}

int scramble_triangles(test_rng *rng, ref_level *level) {
    int clicks = 0;
    for (int i = 0; i < level->width * level->height; i++) {
        ref_cell *cell = &level->cells[i];
        if (cell->kind == REF_TRIANGLE) {
            int winning = cell->facing;
            cell->facing = rng_below(rng, 4);
            clicks += ref_clicks(*cell, winning);
        }
    }
    return clicks;
}

void disturb_ball(test_rng *rng, ref_level *level) {
    int area = level->width * level->height;
    int one = rng_below(rng, area);
    while (level->cells[one].kind == REF_EMPTY)
        one = rng_below(rng, area);

    ref_cell moved = level->cells[one];
    if (moved.kind != REF_TRIANGLE && rng_percent(rng, 70)) {
        level->cells[one].facing = rng_below(rng, 4);
        return;
    }
    int other = rng_below(rng, area);
    level->cells[one] = level->cells[other];
    level->cells[other] = moved;
}

int *shuffled_triangles(test_rng *rng, const ref_level *level, int *count) {
    int *triangles = must_allocate(level->width * level->height, sizeof(int));
    *count = 0;
    for (int i = 0; i < level->width * level->height; i++) {
        if (level->cells[i].kind == REF_TRIANGLE) {
            int slot = rng_below(rng, *count + 1);
            triangles[(*count)++] = triangles[slot];
            triangles[slot] = i;
        }
    }
    return triangles;
}

int shape_of_facing(int facing) {
    static const int shapes[] = {[REF_UP] = 3, [REF_RIGHT] = 4, [REF_DOWN] = 1, [REF_LEFT] = 2};
    return shapes[facing];
}

static void write_hole(FILE *out, const ref_level *level, ref_kind kind) {
    static const int sides[] = {[REF_RIGHT] = 0, [REF_UP] = 1, [REF_LEFT] = 2, [REF_DOWN] = 3};
    for (int i = 0; i < level->width * level->height; i++)
        if (level->cells[i].kind == kind)
            fprintf(out, "%d %d %d\n", i / level->width, i % level->width,
                    sides[level->cells[i].facing]);
}

char *write_ball(const ref_level *level, const int *triangles, int count) {
    text_builder builder;
    FILE *out = text_open(&builder);
    fprintf(out, "1\n%d %d\n", level->height, level->width);
    write_hole(out, level, REF_RED_HOLE);
    write_hole(out, level, REF_BLUE_HOLE);
    fprintf(out, "%d\n", count);
    for (int i = 0; i < count; i++)
        fprintf(out, "%d %d %d\n", triangles[i] / level->width, triangles[i] % level->width,
                shape_of_facing(level->cells[triangles[i]].facing));
    return text_close(&builder);
}
