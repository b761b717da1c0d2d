/* Prints what --beams found. */
#include "trace.h"

#include <stdio.h>

const char *const direction_names[4] = {"up", "right", "down", "left"};

static const char *const ending_names[] = {
    [GRIDRAY_BEAM_ONWARD] = "onward", [GRIDRAY_BEAM_PORTAL] = "portal",
    [GRIDRAY_BEAM_EDGE] = "edge",     [GRIDRAY_BEAM_PIECE] = "piece",
    [GRIDRAY_BEAM_TARGET] = "target", [GRIDRAY_BEAM_LOOP] = "loop",
    [GRIDRAY_BEAM_JOIN] = "join",
};

void print_beams(const gridray_tracer *tracer) {
    for (size_t i = 0; i < gridray_tracer_beams(tracer); i++) {
        gridray_point from = gridray_beam_from(tracer, i);
        gridray_point to = gridray_beam_to(tracer, i);
        printf("  %d,%d %s to %d,%d: %s\n", from.x, from.y,
               direction_names[gridray_beam_direction(tracer, i)], to.x, to.y,
               ending_names[gridray_beam_end(tracer, i)]);
    }
}

void print_beams_json(const gridray_tracer *tracer) {
    fputs(",\"beams\":[", stdout);
    for (size_t i = 0; i < gridray_tracer_beams(tracer); i++) {
        gridray_point from = gridray_beam_from(tracer, i);
        gridray_point to = gridray_beam_to(tracer, i);
        gridray_point emitter = gridray_beam_emitter(tracer, i);
        printf("%s{\"from\":[%d,%d],\"to\":[%d,%d],\"direction\":\"%s\",\"emitter\":[%d,%d],",
               i ? "," : "", from.x, from.y, to.x, to.y,
               direction_names[gridray_beam_direction(tracer, i)], emitter.x, emitter.y);
        if (gridray_beam_follows(tracer, i) < 0)
            fputs("\"follows\":null", stdout);
        else
            printf("\"follows\":%lld", (long long)gridray_beam_follows(tracer, i));
        printf(",\"end\":\"%s\"}", ending_names[gridray_beam_end(tracer, i)]);
    }
    putchar(']');
}
