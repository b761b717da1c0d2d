#include "ball_cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_SIDE = 10, SMALL_CELLS = SMALL_SIDE * SMALL_SIDE, WALKS = 2000 };

/* In the order of the format's sides. */
static const gridray_point headings[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};

struct course snake_course(int32_t width, size_t triangles) {
    struct course course = {.width = width, .triangles = triangles};
    /* The last band is laid whole, and may run past the blue hole. */
    course.stops = allocate(triangles + 2 + 2 * (size_t)width, sizeof *course.stops);
    size_t count = 0;
    for (int32_t top = 0; count < triangles + 2; top += 2) {
        bool rightwards = top % 4 == 0;
        for (int32_t along = 0; along < width; along++) {
            int32_t x = rightwards ? along : width - 1 - along;
            bool at_edge = along == 0 || along == width - 1;
            course.stops[count++] = (gridray_point){x, at_edge || along % 2 ? top : top + 1};
            if (!at_edge)
                course.stops[count++] = (gridray_point){x, along % 2 ? top + 1 : top};
        }
        course.height = top + 2;
    }
    return course;
}

enum use { FREE, CROSSED, TAKEN };

/* Rolls `at` to the first free cell, and takes it. Returns false, with no change, if blocked. */
static bool roll(enum use uses[SMALL_SIDE][SMALL_SIDE], gridray_point *at, gridray_point heading) {
    gridray_point next = *at;
    do {
        next = (gridray_point){next.x + heading.x, next.y + heading.y};
        if (next.x < 0 || next.y < 0 || next.x >= SMALL_SIDE || next.y >= SMALL_SIDE)
            return false;
    } while (uses[next.y][next.x] == CROSSED);
    if (uses[next.y][next.x] == TAKEN)
        return false;
    uses[next.y][next.x] = TAKEN;
    *at = next;
    return true;
}

static size_t random_walk(gridray_point *stops, uint64_t *random) {
    enum use uses[SMALL_SIDE][SMALL_SIDE] = {{FREE}};
    /* Cells kept clear let the walk cross itself, and give it legs of several lengths. */
    for (int i = 0; i < SMALL_CELLS / 5; i++) {
        uint32_t cell = random_below(random, SMALL_CELLS);
        uses[cell / SMALL_SIDE][cell % SMALL_SIDE] = CROSSED;
    }
    int32_t first = (int32_t)random_below(random, SMALL_CELLS);
    gridray_point at = {first % SMALL_SIDE, first / SMALL_SIDE};
    uses[at.y][at.x] = TAKEN;
    size_t count = 0;
    for (uint32_t axis = random_below(random, 2);; axis ^= 1) {
        stops[count++] = at;
        uint32_t side = axis + 2 * random_below(random, 2);
        if (!roll(uses, &at, headings[side]) && !roll(uses, &at, headings[side ^ 2]))
            return count;
    }
}

struct course crowded_course(uint64_t *random) {
    struct course course = {SMALL_SIDE, SMALL_SIDE, allocate(SMALL_CELLS, sizeof(gridray_point)),
                            0};
    for (int walk = 0; walk < WALKS; walk++) {
        gridray_point stops[SMALL_CELLS];
        size_t count = random_walk(stops, random);
        if (count > course.triangles + 2) {
            course.triangles = count - 2;
            memcpy(course.stops, stops, count * sizeof *stops);
        }
    }
    return course;
}

static bool is_stop(const struct course *course, gridray_point at) {
    for (size_t i = 0; i < course->triangles + 2; i++)
        if (course->stops[i].x == at.x && course->stops[i].y == at.y)
            return true;
    return false;
}

void move_one_triangle(struct course *course, uint64_t *random) {
    gridray_point at;
    do {
        at.x = (int32_t)random_below(random, (uint32_t)course->width);
        at.y = (int32_t)random_below(random, (uint32_t)course->height);
    } while (is_stop(course, at));
    course->stops[1 + random_below(random, (uint32_t)course->triangles)] = at;
}

static void print_hole(FILE *stream, gridray_point hole, gridray_point faces) {
    int side = faces.y < hole.y ? 1 : 3;
    if (faces.y == hole.y)
        side = faces.x > hole.x ? 0 : 2;
    fprintf(stream, "%d %d %d\n", hole.y, hole.x, side);
}

char *course_text(const struct course *course, uint64_t *random, size_t *size) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    if (!stream)
        die("out of memory");
    size_t count = course->triangles;
    fprintf(stream, "1\n%d %d\n", course->height, course->width);
    print_hole(stream, course->stops[0], course->stops[1]);
    print_hole(stream, course->stops[count + 1], course->stops[count]);
    fprintf(stream, "%zu\n", count);

    gridray_point *unlisted = allocate(count, sizeof *unlisted);
    memcpy(unlisted, course->stops + 1, count * sizeof *unlisted);
    for (; count > 0; count--) {
        gridray_point *pick = &unlisted[random_below(random, (uint32_t)count)];
        fprintf(stream, "%d %d %u\n", pick->y, pick->x, 1 + random_below(random, 4));
        *pick = unlisted[count - 1];
    }
    free(unlisted);
    if (fclose(stream) != 0)
        die("out of memory");
    return text;
}
