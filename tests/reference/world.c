#include "reference/world.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

ref_world ref_world_new(int width, int height) {
    ref_world world = {.width = width, .height = height};
    world.costs = must_allocate(width * height, sizeof *world.costs);
    world.grounds = must_allocate(width * height, sizeof *world.grounds);
    world.forbidden = must_allocate(width * height, sizeof *world.forbidden);
    for (int i = 0; i < width * height; i++)
        world.costs[i] = 1;
    return world;
}

void ref_world_free(ref_world *world) {
    free(world->costs);
    free(world->grounds);
    free(world->forbidden);
}

int ref_cell_at(const ref_world *world, int x, int y) {
    if (world->wrap_x)
        x = (x % world->width + world->width) % world->width;
    if (world->wrap_y)
        y = (y % world->height + world->height) % world->height;
    return x < 0 || y < 0 || x >= world->width || y >= world->height ? -1 : y * world->width + x;
}

ref_point ref_point_of(const ref_world *world, int cell) {
    return (ref_point){cell % world->width, cell / world->width};
}

typedef struct centre {
    double x, y;
} centre;

static centre centre_of(const ref_world *world, int x, int y) {
    double pitch = sqrt(3) / 2;
    switch (world->layout) {
    case REF_ODD_R:
    case REF_EVEN_R:
        return (centre){x + ((y % 2 != 0) == (world->layout == REF_ODD_R) ? 0.5 : 0), y * pitch};
    case REF_ODD_Q:
    case REF_EVEN_Q:
        return (centre){x * pitch, y + ((x % 2 != 0) == (world->layout == REF_ODD_Q) ? 0.5 : 0)};
    default:
        return (centre){x, y};
    }
}

static centre offset_to(const ref_world *world, ref_point from, int x, int y) {
    centre a = centre_of(world, from.x, from.y);
    centre b = centre_of(world, x, y);
    return (centre){b.x - a.x, b.y - a.y};
}

int ref_neighbour(const ref_world *world, int cell, int dx, int dy) {
    ref_point at = ref_point_of(world, cell);
    centre offset = offset_to(world, at, at.x + dx, at.y + dy);
    if ((!dx && !dy) ||
        (world->layout != REF_SQUARE && offset.x * offset.x + offset.y * offset.y > 1.1))
        return -1;
    return ref_cell_at(world, at.x + dx, at.y + dy);
}

double ref_distance(const ref_world *world, int one, int other) {
    ref_point to = ref_point_of(world, other);
    double least = INFINITY;
    for (int down = -world->wrap_y; down <= world->wrap_y; down++) {
        for (int across = -world->wrap_x; across <= world->wrap_x; across++) {
            centre offset = offset_to(world, ref_point_of(world, one), to.x + across * world->width,
                                      to.y + down * world->height);
            least = fmin(least, offset.x * offset.x + offset.y * offset.y);
        }
    }
    return sqrt(round(least)); /* its square is whole, among hexes too */
}

static int covered_cell(const ref_graph *graph, int position, int index) {
    ref_point at = ref_point_of(graph->world, position);
    return ref_cell_at(graph->world, at.x + index % graph->rules.width,
                       at.y + index / graph->rules.width);
}

static int covered_count(const ref_graph *graph) {
    return graph->rules.width * graph->rules.height;
}

bool ref_covers(const ref_graph *graph, int position, int cell) {
    for (int i = 0; i < covered_count(graph); i++)
        if (covered_cell(graph, position, i) == cell)
            return true;
    return false;
}

static bool has_thin_wall(const ref_world *world, int cell, int dx, int dy) {
    int other = ref_neighbour(world, cell, dx, dy);
    return other >= 0 && world->forbidden[cell][1 + dy][1 + dx] &&
           world->forbidden[other][1 - dy][1 - dx];
}

/* `cell_costs` are those of single cells to this traveller. */
static double position_cost(const ref_graph *graph, const double *cell_costs, int position) {
    const ref_world *world = graph->world;
    const ref_rules *rules = &graph->rules;
    if (rules->width > world->width || rules->height > world->height)
        return INFINITY;
    double cost = 0;
    double distance = INFINITY;
    for (int i = 0; i < covered_count(graph); i++) {
        int cell = covered_cell(graph, position, i);
        if (cell < 0 || isinf(cell_costs[cell]) ||
            (i % rules->width + 1 < rules->width && has_thin_wall(world, cell, 1, 0)) ||
            (i / rules->width + 1 < rules->height && has_thin_wall(world, cell, 0, 1)))
            return INFINITY;
        cost = fmax(cost, cell_costs[cell]);
        for (int wall = 0;
             rules->radius + rules->clearance > 0 && wall < world->width * world->height; wall++)
            if (isinf(cell_costs[wall]))
                distance = fmin(distance, ref_distance(world, cell, wall));
    }
    if (distance <= rules->radius)
        return INFINITY;
    return distance < rules->clearance
               ? cost * (1 + rules->penalty * (1 - distance / rules->clearance))
               : cost;
}

bool ref_can_stand(const ref_graph *graph, int position) {
    return isfinite(graph->costs[position]) || graph->afloat[position];
}

static bool may_enter(const ref_graph *graph, int from, int to) {
    return to >= 0 && (isfinite(graph->costs[to]) || (graph->afloat[to] && graph->afloat[from]));
}

static bool is_forbidden(const ref_graph *graph, int position, int dx, int dy) {
    for (int i = 0; position >= 0 && i < covered_count(graph); i++) {
        int cell = covered_cell(graph, position, i);
        if (cell >= 0 && graph->world->forbidden[cell][1 + dy][1 + dx])
            return true;
    }
    return false;
}

static bool may_cut_corner(const ref_graph *graph, int from, int dx, int dy) {
    int beside = ref_neighbour(graph->world, from, dx, 0);
    int below = ref_neighbour(graph->world, from, 0, dy);
    return graph->rules.moves == 8 &&
           !may_enter(graph, from, beside) + !may_enter(graph, from, below) <=
               graph->rules.corner_walls &&
           !is_forbidden(graph, from, dx, 0) && !is_forbidden(graph, beside, 0, dy) &&
           !is_forbidden(graph, from, 0, dy) && !is_forbidden(graph, below, dx, 0);
}

static double standing_cost(const ref_graph *graph, int position) {
    return graph->afloat[position] ? graph->world->costs[position] : graph->costs[position];
}

static int add_step(ref_graph *graph, int count, int from, int dx, int dy) {
    const ref_world *world = graph->world;
    int to = ref_neighbour(world, from, dx, dy);
    bool diagonal = dx && dy && world->layout == REF_SQUARE;
    if (!ref_can_stand(graph, from) || !may_enter(graph, from, to) ||
        is_forbidden(graph, from, dx, dy) || (diagonal && !may_cut_corner(graph, from, dx, dy)))
        return count;
    ref_point at = ref_point_of(world, from);
    centre offset = offset_to(world, at, at.x + dx, at.y + dy);
    int heading = ((int)lround(atan2(offset.x, -offset.y) * 45 / atan(1)) + 360) % 360;
    double cost = standing_cost(graph, to);
    if (graph->rules.mean)
        cost = cost / 2 + standing_cost(graph, from) / 2;
    graph->arcs[count] =
        (ref_arc){to, heading, {diagonal && graph->rules.octile ? cost * sqrt(2) : cost, diagonal}};
    return count + 1;
}

static void list_arcs(ref_graph *graph) {
    const ref_world *world = graph->world;
    int count = 0;
    for (int from = 0; from < world->width * world->height; from++) {
        for (int i = 0; i < 9; i++)
            count = add_step(graph, count, from, i % 3 - 1, i / 3 - 1);
        for (const ref_link *link = world->links; link < world->links + world->link_count; link++)
            if (link->from == from && isfinite(graph->costs[from]) &&
                isfinite(graph->costs[link->to]))
                graph->arcs[count++] = (ref_arc){link->to, REF_NO_HEADING, {link->cost, 0}};
        graph->first_arc[from + 1] = count;
    }
}

ref_graph ref_graph_new(const ref_world *world, const ref_rules *rules, const bool *avoided) {
    int area = world->width * world->height;
    ref_graph graph = {world,
                       *rules,
                       must_allocate(area, sizeof(double)),
                       must_allocate(area, sizeof(bool)),
                       must_allocate(area + 1, sizeof(int)),
                       must_allocate(8 * area + REF_MOST_LINKS, sizeof(ref_arc))};
    double *cell_costs = must_allocate(area, sizeof *cell_costs);
    for (int cell = 0; cell < area; cell++) {
        double own = avoided && avoided[cell] ? INFINITY : world->costs[cell];
        double factor = rules->ground_costs[world->grounds[cell]];
        cell_costs[cell] = isnan(factor) ? INFINITY : own * factor;
        graph.afloat[cell] =
            isnan(factor) && isfinite(own) && covered_count(&graph) == 1 && rules->radius < 1;
    }
    for (int position = 0; position < area; position++)
        graph.costs[position] = position_cost(&graph, cell_costs, position);
    free(cell_costs);
    list_arcs(&graph);
    return graph;
}

void ref_graph_free(ref_graph *graph) {
    free(graph->costs);
    free(graph->afloat);
    free(graph->first_arc);
    free(graph->arcs);
}

/* A state is a position and a heading. Every heading is a multiple of 15 degrees, or none. */
enum { DEGREES = 15, STATES = 360 / DEGREES + 1 };

static int state_of(const ref_graph *graph, int heading) {
    return heading == REF_NO_HEADING || graph->rules.turn_cost == 0 ? STATES - 1
                                                                    : heading / DEGREES;
}

static bool is_cheaper(ref_length a, ref_length b) {
    return a.cost < b.cost || (a.cost == b.cost && a.diagonals < b.diagonals);
}

/* Takes an arc from a state, and returns the state at its end if that has gained; else -1. */
static int take_arc(const ref_graph *graph, ref_length so_far, int state, const ref_arc *arc,
                    ref_length ends[STATES]) {
    int next = arc->heading == REF_NO_HEADING ? state : state_of(graph, arc->heading);
    int turn = state == STATES - 1 ? 0 : abs(next - state) * DEGREES;
    ref_length through = {so_far.cost + arc->length.cost +
                              graph->rules.turn_cost * fmin(turn, 360 - turn) / 90,
                          so_far.diagonals + arc->length.diagonals};
    if (!is_cheaper(through, ends[next]))
        return -1;
    ends[next] = through;
    return next;
}

static ref_length *new_states(int positions) {
    ref_length *states = must_allocate(positions * STATES, sizeof *states);
    for (int i = 0; i < positions * STATES; i++)
        states[i].cost = INFINITY;
    return states;
}

static ref_length best_state(const ref_length states[STATES]) {
    ref_length best = states[0];
    for (int i = 1; i < STATES; i++)
        best = is_cheaper(states[i], best) ? states[i] : best;
    return best;
}

/* Dijkstra's algorithm, with a list to pick the cheapest from. */
ref_length *ref_search(const ref_graph *graph, const double *start_costs, int facing) {
    int area = graph->world->width * graph->world->height;
    ref_length *states = new_states(area);
    int *waiting = must_allocate(area * STATES, sizeof *waiting);
    bool *was_listed = must_allocate(area * STATES, sizeof *was_listed);
    int count = 0;
    for (int position = 0; position < area; position++) {
        if (isinf(start_costs[position]) || !ref_can_stand(graph, position))
            continue;
        waiting[count] = position * STATES + state_of(graph, facing);
        states[waiting[count]].cost = start_costs[position];
        was_listed[waiting[count++]] = true;
    }
    while (count) {
        int cheapest = 0;
        for (int i = 1; i < count; i++)
            cheapest = is_cheaper(states[waiting[i]], states[waiting[cheapest]]) ? i : cheapest;
        int from = waiting[cheapest];
        waiting[cheapest] = waiting[--count];
        for (int i = graph->first_arc[from / STATES]; i < graph->first_arc[from / STATES + 1];
             i++) {
            int first = graph->arcs[i].to * STATES;
            int next =
                take_arc(graph, states[from], from % STATES, &graph->arcs[i], states + first);
            if (next >= 0 && !was_listed[first + next]) {
                was_listed[first + next] = true;
                waiting[count++] = first + next;
            }
        }
    }
    ref_length *lengths = must_allocate(area, sizeof *lengths);
    for (int position = 0; position < area; position++)
        lengths[position] = best_state(states + position * STATES);
    free(states);
    free(waiting);
    free(was_listed);
    return lengths;
}

ref_length ref_length_of_path(const ref_graph *graph, const int *path, int count, int facing) {
    ref_length *states = new_states(count);
    if (ref_can_stand(graph, path[0]))
        states[state_of(graph, facing)].cost = 0;
    for (int i = 0; i + 1 < count; i++)
        for (int arc = graph->first_arc[path[i]]; arc < graph->first_arc[path[i] + 1]; arc++)
            for (int state = 0; graph->arcs[arc].to == path[i + 1] && state < STATES; state++)
                if (isfinite(states[i * STATES + state].cost))
                    take_arc(graph, states[i * STATES + state], state, &graph->arcs[arc],
                             states + (i + 1) * STATES);
    ref_length total = best_state(states + (count - 1) * STATES);
    free(states);
    return total;
}

char *ref_world_describe(const ref_world *world, const ref_rules *rules) {
    text_builder builder;
    FILE *out = text_open(&builder);
    fprintf(out,
            "layout %d, wrap %d %d, moves %d, corners %d, octile %d, mean %d, footprint %dx%d\n",
            world->layout, world->wrap_x, world->wrap_y, rules->moves, rules->corner_walls,
            rules->octile, rules->mean, rules->width, rules->height);
    fprintf(out, "radius %g, clearance %g by %g, turns %g, grounds %g %g %g %g\n", rules->radius,
            rules->clearance, rules->penalty, rules->turn_cost, rules->ground_costs[0],
            rules->ground_costs[1], rules->ground_costs[2], rules->ground_costs[3]);
    for (const ref_link *link = world->links; link < world->links + world->link_count; link++)
        fprintf(out, "link %d,%d to %d,%d for %g\n", link->from % world->width,
                link->from / world->width, link->to % world->width, link->to / world->width,
                link->cost);
    for (int i = 0; i < world->width * world->height * 9; i++)
        if (world->forbidden[i / 9][i % 9 / 3][i % 3])
            fprintf(out, "forbid %d,%d by %d,%d\n", i / 9 % world->width, i / 9 / world->width,
                    i % 3 - 1, i % 9 / 3 - 1);
    for (int i = 0; i < world->width * world->height; i++)
        fprintf(out, "%4g%c%s", world->costs[i], " abw"[world->grounds[i]],
                (i + 1) % world->width ? "" : "\n");
    return text_close(&builder);
}
