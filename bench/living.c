/* A game's load: a cave whose doors open and close, with some goals that cannot be reached. */
#include "routers.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 512, CELLS = SIDE * SIDE, QUERIES = 1000, DOORS = 20 };

enum place { ROCK, POCKET, HALL, DOOR };

static gridray_point point_of(int32_t cell) {
    return (gridray_point){cell % SIDE, cell / SIDE};
}

static int rock_around(const struct workload *cave, gridray_point at) {
    int rock = 0;
    for (int32_t y = at.y - 1; y <= at.y + 1; y++)
        for (int32_t x = at.x - 1; x <= at.x + 1; x++)
            rock += !isfinite(cost_at(cave, x, y));
    return rock;
}

/* The usual automaton: 45% rock, then each cell takes the majority of its 3x3 block. */
static void grow_cave(struct workload *cave, uint64_t *random) {
    for (int32_t cell = 0; cell < CELLS; cell++)
        cave->costs[cell] = random_below(random, 100) < 45 ? INFINITY : 1;
    for (int generation = 0; generation < 5; generation++) {
        double *next = allocate(CELLS, sizeof *next);
        for (int32_t cell = 0; cell < CELLS; cell++)
            next[cell] = rock_around(cave, point_of(cell)) >= 5 ? INFINITY : 1;
        free(cave->costs);
        cave->costs = next;
    }
}

/* Marks the floor that can be reached from `first` as HALL, and returns its size. */
static int32_t flood(const struct workload *cave, enum place *places, int32_t first) {
    for (int32_t cell = 0; cell < CELLS; cell++)
        places[cell] = isfinite(cave->costs[cell]) ? POCKET : ROCK;
    if (places[first] == ROCK)
        return 0;
    int32_t *queue = allocate(CELLS, sizeof *queue);
    int32_t size = 0;
    queue[size++] = first;
    places[first] = HALL;
    for (int32_t head = 0; head < size; head++) {
        gridray_point at = point_of(queue[head]);
        for (int32_t side = 0; side < 9; side++) {
            gridray_point next = {at.x + side % 3 - 1, at.y + side / 3 - 1};
            int32_t cell = next.y * SIDE + next.x;
            if (isfinite(step_cost(cave, at, next)) && places[cell] == POCKET) {
                places[cell] = HALL;
                queue[size++] = cell;
            }
        }
    }
    free(queue);
    return size;
}

static gridray_point pick(const enum place *places, enum place wanted, uint64_t *random) {
    for (;;) {
        int32_t cell = (int32_t)random_below(random, CELLS);
        if (places[cell] == wanted)
            return point_of(cell);
    }
}

static bool is_gap(const struct workload *cave, gridray_point at) {
    bool left = isfinite(cost_at(cave, at.x - 1, at.y));
    bool right = isfinite(cost_at(cave, at.x + 1, at.y));
    bool above = isfinite(cost_at(cave, at.x, at.y - 1));
    bool below = isfinite(cost_at(cave, at.x, at.y + 1));
    return left == right && above == below && left != above;
}

/* Doors stand in gaps one cell wide, where closing them changes paths. */
static void hang_doors(struct workload *cave, enum place *places, uint64_t *random) {
    gridray_point doors[DOORS];
    for (int door = 0, tries = 0; door < DOORS; tries++) {
        if (tries == 100 * CELLS)
            die("the cave has too few gaps for its doors");
        gridray_point at = pick(places, HALL, random);
        if (is_gap(cave, at)) {
            places[at.y * SIDE + at.x] = DOOR;
            doors[door++] = at;
        }
    }
    cave->doors = allocate(QUERIES / QUERIES_PER_TOGGLE, sizeof *cave->doors);
    for (int toggle = 0; toggle < QUERIES / QUERIES_PER_TOGGLE; toggle++)
        cave->doors[toggle] = doors[random_below(random, DOORS)];
}

static struct workload make_cave(void) {
    uint64_t random = 6;
    struct workload cave = new_workload("cave", SIDE, SIDE, QUERIES);
    /* As on libtcod's own maps. */
    cave.corners = GRIDRAY_CORNERS_ANY;
    grow_cave(&cave, &random);
    enum place *places = allocate(CELLS, sizeof *places);
    while (flood(&cave, places, (int32_t)random_below(&random, CELLS)) < CELLS / 4)
        continue;
    hang_doors(&cave, places, &random);
    for (int query = 0; query < QUERIES; query++) {
        cave.from[query] = pick(places, HALL, &random);
        cave.to[query] = pick(places, query % 10 == 5 ? POCKET : HALL, &random);
    }
    free(places);
    return cave;
}

void bench_living(const struct settings *settings) {
    (void)settings;
    struct workload cave = make_cave();
    struct run ours = run_gridray(&cave, UNPREPARED);
    struct run peer = run_libtcod(&cave);
    struct label answers = compare_costs(&cave, ours.costs, peer.costs, same_cost);
    int unreachable = 0;
    for (int query = 0; query < QUERIES; query++)
        unreachable += !isfinite(ours.costs[query]);
    double ratio = peer.seconds / ours.seconds;
    puts("8 moves, octile, any corners. A door is toggled before every tenth query. Times are for "
         "one query, edits included.\n");
    start_table("| map | queries | unreachable | gridray | libtcod | ratio | answers |");
    printf("| %d×%d cave | %d | %d | %s | %s | %.1f× | %s |\n", SIDE, SIDE, QUERIES, unreachable,
           duration(ours.seconds).text, duration(peer.seconds).text, ratio, answers.text);
    free(ours.costs);
    free(peer.costs);
    free_workload(&cave);
}
