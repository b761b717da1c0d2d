#include "plain_tracer.h"

#include <stdlib.h>
#include <string.h>

enum { UP = 1, RIGHT = 2, DOWN = 4, LEFT = 8 };

struct plain_tracer plain_tracer_new(const char *text, int32_t width, int32_t height) {
    int32_t bytes = (width + 1) * height;
    /* Only a splitter deepens the stack, twice at most, and few cells hold one. */
    return (struct plain_tracer){text, width + 1, bytes, allocate((size_t)bytes, 1),
                                 allocate((size_t)bytes / 2, sizeof(int32_t))};
}

void plain_tracer_free(struct plain_tracer *tracer) {
    free(tracer->entered);
    free(tracer->stack);
}

/* The set of headings in which a beam leaves a cell. */
static int exits(char cell, int heading) {
    switch (cell) {
    case '.':
    case '*':
        return 1 << heading;
    case '/':
        return 1 << (heading ^ 1);
    case '\\':
        return 1 << (3 - heading);
    case '|':
        return heading % 2 ? UP | DOWN : 1 << heading;
    case '-':
        return heading % 2 ? 1 << heading : LEFT | RIGHT;
    default:
        return 0;
    }
}

/* A beam on the stack is the offset of the cell that it enters, times 4, plus its heading. */
size_t plain_follow(struct plain_tracer *tracer, int32_t from, int heading) {
    const int32_t step[] = {-tracer->stride, 1, tracer->stride, -1};
    const char *text = tracer->text;
    uint8_t *entered = tracer->entered;
    size_t depth = 0;
    size_t cells = 0;
    tracer->stack[depth++] = (from + step[heading]) * 4 + heading;
    while (depth > 0) {
        heading = tracer->stack[--depth] & 3;
        int32_t at = (tracer->stack[depth] - heading) / 4;
        if (at < 0 || at >= tracer->bytes || text[at] == '\n' || entered[at] >> heading & 1)
            continue;
        cells += !entered[at];
        entered[at] |= (uint8_t)(1 << heading);
        int leaving = exits(text[at], heading);
        for (int next = 0; next < 4; next++)
            if (leaving >> next & 1)
                tracer->stack[depth++] = (at + step[next]) * 4 + next;
    }
    return cells;
}

char *scattered_board(int32_t side, const char *pieces, uint32_t percent, uint64_t seed) {
    size_t stride = (size_t)side + 1;
    char *text = allocate(stride * (size_t)side, 1);
    uint32_t kinds = (uint32_t)strlen(pieces);
    memset(text, '.', stride * (size_t)side);
    for (char *row = text; row < text + stride * (size_t)side; row += stride) {
        for (int32_t x = 0; x < side; x++) {
            uint32_t draw = random_below(&seed, kinds * 100 / percent);
            if (draw < kinds)
                row[x] = pieces[draw];
        }
        row[side] = '\n';
    }
    return text;
}
