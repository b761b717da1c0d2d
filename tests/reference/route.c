#include "reference/route.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct visit {
    ref_length length;
    int cell;
} visit;

/* A binary heap with its root at 1. */
typedef struct visit_queue {
    visit *visits;
    int count;
} visit_queue;

static bool is_shorter(ref_length a, ref_length b) {
    return a.cost < b.cost || (a.cost == b.cost && a.diagonals < b.diagonals);
}

static void push(visit_queue *queue, visit added) {
    int hole = ++queue->count;
    for (; hole > 1 && is_shorter(added.length, queue->visits[hole / 2].length); hole /= 2)
        queue->visits[hole] = queue->visits[hole / 2];
    queue->visits[hole] = added;
}

static visit pop(visit_queue *queue) {
    visit *visits = queue->visits;
    visit first = visits[1];
    visit last = visits[queue->count--];
    int hole = 1;
    for (int child = 2; child <= queue->count; child = 2 * hole) {
        if (child < queue->count && is_shorter(visits[child + 1].length, visits[child].length))
            child++;
        if (!is_shorter(visits[child].length, last.length))
            break;
        visits[hole] = visits[child];
        hole = child;
    }
    visits[hole] = last;
    return first;
}

static void relax(const ref_map *map, ref_length *lengths, visit_queue *queue, ref_point from,
                  ref_point to) {
    ref_length move = ref_move(map, from, to);
    if (isinf(move.cost))
        return;
    ref_length so_far = lengths[ref_map_index(map, from)];
    visit next = {{so_far.cost + move.cost, so_far.diagonals + move.diagonals},
                  ref_map_index(map, to)};
    if (is_shorter(next.length, lengths[next.cell])) {
        lengths[next.cell] = next.length;
        push(queue, next);
    }
}

ref_length *ref_lengths_from(const ref_map *map, ref_point start) {
    int area = map->width * map->height;
    ref_length *lengths = must_allocate(area, sizeof *lengths);
    for (int i = 0; i < area; i++)
        lengths[i].cost = INFINITY;
    if (!ref_map_is_open(map, start))
        return lengths;

    /* Each cell is expanded once, and queues at most its eight neighbours and its twin. */
    visit_queue queue = {must_allocate(9 * area + 2, sizeof(visit)), 0};
    lengths[ref_map_index(map, start)].cost = 0;
    push(&queue, (visit){.cell = ref_map_index(map, start)});
    while (queue.count > 0) {
        visit here = pop(&queue);
        if (is_shorter(lengths[here.cell], here.length))
            continue;
        ref_point from = ref_map_point(map, here.cell);
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                relax(map, lengths, &queue, from, (ref_point){from.x + dx, from.y + dy});
        if (map->twins[here.cell] != REF_NO_TWIN)
            relax(map, lengths, &queue, from, ref_map_point(map, map->twins[here.cell]));
    }
    free(queue.visits);
    return lengths;
}

ref_length ref_nearest_goal(const ref_map *map, const ref_length *lengths, const ref_point *goals,
                            int count) {
    ref_length best = {INFINITY, 0};
    for (int i = 0; i < count; i++)
        if (is_shorter(lengths[ref_map_index(map, goals[i])], best))
            best = lengths[ref_map_index(map, goals[i])];
    return best;
}
