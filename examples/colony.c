/* A colony on one world of 512x512 cells, with houses, doors that open and shut, and ponds. Its 200
 * units come in two sizes, and walk or swim. They wait in line for routes, and each frame has a
 * budget for those: an amount of work, or with an argument, that many milliseconds. */
#include <gridray/gridray.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 512, PLOT = 32, PLOTS = SIDE / PLOT, UNITS = 200, KINDS = 4, FRAMES = 600 };
enum { LAND, WATER };
enum { SLICE = 100, SLICES_A_FRAME = 100, DOORS_A_FRAME = 4, REST = 30, LONGEST_PATH = 2048 };

typedef struct unit {
    int kind;
    gridray_point at, goal;
    gridray_point path[LONGEST_PATH];
    size_t next, length;
    int waits_since; /* the frame; -1 while it walks */
    int rests_until;
} unit;

typedef struct colony {
    gridray_context *context;
    gridray_map *map;
    gridray_traveller *kinds[KINDS];
    gridray_router *routers[KINDS];
    gridray_rectangle doors[PLOTS * PLOTS];
    int door_count;
    unit units[UNITS];
    int line[UNITS], first_in_line, waiting;
    uint32_t random;
    int frame, routes, longest_wait, arrivals;
    double frame_ms, slowest_ms;
} colony;

static void require(const colony *c, bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", gridray_error_message(c->context));
        exit(EXIT_FAILURE);
    }
}

static int32_t roll(colony *c, int32_t limit) {
    c->random = c->random * 1664525 + 1013904223;
    return (int32_t)((c->random >> 8) % (uint32_t)limit);
}

static double milliseconds(void) {
#ifdef _WIN32
    /* MinGW has no timespec_get, and its clock counts elapsed time. */
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
#else
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
#endif
}

static void fill(colony *c, gridray_rectangle cells, double cost) {
    require(c, gridray_map_fill_costs(c->context, c->map, cells, cost));
}

static void build_house(colony *c, gridray_point corner) {
    int32_t width = 10 + roll(c, 16);
    int32_t height = 10 + roll(c, 16);
    fill(c, (gridray_rectangle){corner.x, corner.y, width, height}, INFINITY);
    fill(c, (gridray_rectangle){corner.x + 1, corner.y + 1, width - 2, height - 2}, 1);
    /* A narrow door lets only the small units in. */
    gridray_rectangle door = {corner.x + 3, corner.y, 1 + roll(c, 2), 1};
    fill(c, c->doors[c->door_count++] = door, 1);
}

static void dig_pond(colony *c, gridray_point centre) {
    int32_t radius = 4 + roll(c, 11);
    for (int32_t y = -radius; y <= radius; y++)
        for (int32_t x = -radius; x <= radius; x++)
            if (x * x + y * y <= radius * radius)
                require(c,
                        gridray_map_set_ground(c->context, c->map,
                                               (gridray_point){centre.x + x, centre.y + y}, WATER));
}

static void build_world(colony *c) {
    require(c, (c->map = gridray_map_new(c->context, SIDE, SIDE, NULL)) != NULL);
    for (int32_t plot = 0; plot < PLOTS * PLOTS; plot++) {
        gridray_point corner = {plot % PLOTS * PLOT, plot / PLOTS * PLOT};
        if (roll(c, 4))
            build_house(c, (gridray_point){corner.x + 3, corner.y + 3});
        else
            dig_pond(c, (gridray_point){corner.x + PLOT / 2, corner.y + PLOT / 2});
    }
    for (int kind = 0; kind < KINDS; kind++) {
        int32_t size = 1 + kind % 2;
        double water = kind / 2 ? 2 : INFINITY;
        gridray_traveller *t = c->kinds[kind] = gridray_traveller_new(c->context, c->map);
        require(c, t && gridray_traveller_set_footprint(c->context, t, size, size) &&
                       gridray_traveller_set_ground_cost(c->context, t, WATER, water));
        require(c, (c->routers[kind] = gridray_router_for(c->context, t)) != NULL);
    }
}

static gridray_point open_place(colony *c, int kind) {
    for (;;) {
        gridray_point at = {roll(c, SIDE), 0};
        at.y = roll(c, SIDE);
        if (isfinite(gridray_traveller_cost(c->kinds[kind], at)))
            return at;
    }
}

static void join_line(colony *c, int index) {
    c->units[index].waits_since = c->frame;
    c->line[(c->first_in_line + c->waiting++) % UNITS] = index;
}

/* One slice for the first unit in line. A search that is stopped goes on when it is asked again. */
static void serve_line(colony *c) {
    unit *u = &c->units[c->line[c->first_in_line]];
    gridray_router *router = c->routers[u->kind];
    gridray_outcome outcome =
        gridray_route_to_any(c->context, router, u->at, &u->goal, 1, GRIDRAY_ROUTE_ESCAPE);
    require(c, outcome != GRIDRAY_FAILED);
    if (outcome == GRIDRAY_LIMIT)
        return;
    size_t length = gridray_router_cells(router, u->path, LONGEST_PATH);
    u->length = length < LONGEST_PATH ? length : LONGEST_PATH;
    u->next = 1;
    u->waits_since = -1;
    u->rests_until = outcome == GRIDRAY_NO ? c->frame + REST : 0;
    c->first_in_line = (c->first_in_line + 1) % UNITS;
    c->waiting--;
    c->routes++;
}

/* A unit whose way has been shut asks again. One that is there picks a new goal, and so does one
 * that has no way, after a rest. */
static void move_unit(colony *c, int index) {
    unit *u = &c->units[index];
    if (c->frame < u->rests_until)
        return;
    if (u->waits_since >= 0) {
        if (c->frame - u->waits_since > c->longest_wait)
            c->longest_wait = c->frame - u->waits_since;
    } else if (u->next >= u->length) {
        c->arrivals += u->length > 0;
        u->goal = open_place(c, u->kind);
        join_line(c, index);
    } else if (isfinite(gridray_traveller_cost(c->kinds[u->kind], u->path[u->next]))) {
        u->at = u->path[u->next++];
    } else {
        join_line(c, index);
    }
}

static void play_frame(colony *c) {
    double began = milliseconds();
    /* One edit serves all four kinds. */
    for (int i = 0; i < DOORS_A_FRAME; i++)
        fill(c, c->doors[roll(c, c->door_count)], roll(c, 4) ? 1 : INFINITY);
    for (int slice = 0; c->waiting && (c->frame_ms > 0 ? milliseconds() - began < c->frame_ms
                                                       : slice < SLICES_A_FRAME);
         slice++)
        serve_line(c);
    c->slowest_ms = fmax(c->slowest_ms, milliseconds() - began);
    for (int i = 0; i < UNITS; i++)
        move_unit(c, i);
}

int main(int argc, char **argv) {
    static colony c;
    c.context = gridray_context_new();
    c.frame_ms = argc > 1 ? strtod(argv[1], NULL) : 0;
    build_world(&c);
    for (int i = 0; i < UNITS; i++) {
        unit *u = &c.units[i];
        u->kind = i % KINDS;
        u->at = open_place(&c, u->kind);
        u->goal = open_place(&c, u->kind);
        join_line(&c, i);
    }
    gridray_context_set_max_work(c.context, SLICE);
    int first_wait = 0;
    for (; c.frame < FRAMES; c.frame++) {
        play_frame(&c);
        /* At the start all units ask at once, so that wait is told apart. */
        if (!first_wait && !c.waiting) {
            first_wait = c.longest_wait;
            c.longest_wait = 0;
        }
    }
    if (c.frame_ms > 0)
        printf("%d routes in %d frames; longest wait %d frames at the start, and %d after; slowest "
               "frame %.2f ms\n",
               c.routes, FRAMES, first_wait, c.longest_wait, c.slowest_ms);
    else
        printf("%s, and %s\n",
               first_wait && c.longest_wait < 30 ? "no unit starved" : "some unit starved",
               c.arrivals > UNITS ? "they got about" : "they stood about");
    for (int kind = 0; kind < KINDS; kind++) {
        gridray_router_free(c.routers[kind]);
        gridray_traveller_free(c.kinds[kind]);
    }
    gridray_map_free(c.map);
    gridray_context_free(c.context);
    return 0;
}
