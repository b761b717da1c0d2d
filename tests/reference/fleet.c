#include "reference/fleet.h"

#include "support/memory.h"

#include <stdlib.h>

static bool is_move(const ref_graph *graph, int from, int to) {
    for (int arc = graph->first_arc[from]; arc < graph->first_arc[from + 1]; arc++)
        if (graph->arcs[arc].to == to)
            return true;
    return from == to;
}

static const char *clash_with_earlier(const int *before, const int *after, int one) {
    for (int other = 0; other < one; other++) {
        if (after[one] == after[other])
            return "two share a cell";
        if (after[one] == before[other] && after[other] == before[one])
            return "two swap cells";
    }
    return NULL;
}

const char *ref_step_fault(const ref_graph *graph, const int *before, const int *after, int count) {
    for (int one = 0; one < count; one++) {
        const char *clash = clash_with_earlier(before, after, one);
        if (clash || !is_move(graph, before[one], after[one]))
            return clash ? clash : "there is no such move";
    }
    return NULL;
}

typedef struct joint_search {
    const ref_graph *graph;
    int count;
    size_t area;
    bool *seen;
    size_t *queue;
    size_t queued;
    int before[REF_MOST_SEARCHED], after[REF_MOST_SEARCHED];
} joint_search;

static size_t joint_number(const joint_search *search, const int *positions) {
    size_t number = 0;
    for (int i = search->count; i-- > 0;)
        number = number * search->area + (size_t)positions[i];
    return number;
}

static void reach_joint(joint_search *search, const int *positions) {
    size_t number = joint_number(search, positions);
    if (!search->seen[number])
        search->queue[search->queued++] = number;
    search->seen[number] = true;
}

static void try_all_moves(joint_search *search, int one) {
    if (one == search->count || one == REF_MOST_SEARCHED) {
        reach_joint(search, search->after);
        return;
    }
    int from = search->before[one];
    const ref_graph *graph = search->graph;
    for (int arc = graph->first_arc[from]; arc <= graph->first_arc[from + 1]; arc++) {
        search->after[one] = arc < graph->first_arc[from + 1] ? graph->arcs[arc].to : from;
        if (!clash_with_earlier(search->before, search->after, one))
            try_all_moves(search, one + 1);
    }
}

bool ref_fleet_can_arrive(const ref_graph *graph, const int *starts, const int *goals, int count) {
    joint_search search = {.graph = graph,
                           .count = count,
                           .area = (size_t)graph->world->width * (size_t)graph->world->height};
    size_t joints = 1;
    for (int i = 0; i < count; i++)
        joints *= search.area;
    search.seen = must_allocate((int)joints, sizeof *search.seen);
    search.queue = must_allocate((int)joints, sizeof *search.queue);
    reach_joint(&search, starts);
    size_t wanted = joint_number(&search, goals);
    for (size_t head = 0; head < search.queued && !search.seen[wanted]; head++) {
        size_t number = search.queue[head];
        for (int i = 0; i < count; i++, number /= search.area)
            search.before[i] = (int)(number % search.area);
        try_all_moves(&search, 0);
    }
    bool arrives = search.seen[wanted];
    free(search.seen);
    free(search.queue);
    return arrives;
}

int ref_fewest_moves(const ref_graph *graph, int start, int goal) {
    size_t area = (size_t)graph->world->width * (size_t)graph->world->height;
    int *visits = must_allocate((int)area, sizeof *visits); /* moves plus 1 */
    int *queue = must_allocate((int)area, sizeof *queue);
    visits[queue[0] = start] = 1;
    for (int head = 0, queued = 1; head < queued; head++)
        for (int arc = graph->first_arc[queue[head]]; arc < graph->first_arc[queue[head] + 1];
             arc++)
            if (!visits[graph->arcs[arc].to])
                visits[queue[queued++] = graph->arcs[arc].to] = visits[queue[head]] + 1;
    int moves = visits[goal] - 1;
    free(visits);
    free(queue);
    return moves;
}
