/* Prints what --explain found. */
#include "trace.h"

#include <stdio.h>

static const char *const kind_names[] = {
    [GRIDRAY_FINDING_TARGET_COUNT] = "target-count",
    [GRIDRAY_FINDING_DARK] = "dark",
    [GRIDRAY_FINDING_MARKED] = "marked",
    [GRIDRAY_FINDING_MINE] = "mine",
    [GRIDRAY_FINDING_LEAK] = "leak",
    [GRIDRAY_FINDING_UNPLACED] = "unplaced",
    [GRIDRAY_FINDING_UNTOUCHED] = "untouched",
    [GRIDRAY_FINDING_END_EDGE] = "edge",
    [GRIDRAY_FINDING_END_PIECE] = "piece",
    [GRIDRAY_FINDING_END_TARGET] = "target",
    [GRIDRAY_FINDING_END_LOOP] = "loop",
};

static bool is_end(const gridray_tracer *tracer, size_t index) {
    return gridray_finding_kind(tracer, index) >= GRIDRAY_FINDING_END_EDGE;
}

/* Findings of a kind come together, and ends count as one kind. */
static bool is_one_too_many(const gridray_tracer *tracer, size_t index) {
    if (index < FINDINGS_SHOWN)
        return false;
    size_t first = index - FINDINGS_SHOWN;
    return is_end(tracer, first) ||
           gridray_finding_kind(tracer, first) == gridray_finding_kind(tracer, index);
}

void print_findings(const gridray_tracer *tracer) {
    for (size_t i = 0; i < gridray_tracer_findings(tracer); i++)
        printf("  %s\n", is_one_too_many(tracer, i) ? "... and more like these"
                                                    : gridray_finding_text(tracer, i));
}

static json_t *json_cell(gridray_point at) {
    return at.x < 0 ? json_null() : json_pack("[i,i]", at.x, at.y);
}

void add_findings_json(json_t *result, const gridray_tracer *tracer) {
    json_t *faults = json_array();
    json_t *ends = json_array();
    bool truncated = false;
    for (size_t i = 0; i < gridray_tracer_findings(tracer); i++) {
        if (is_one_too_many(tracer, i)) {
            truncated = true;
            continue;
        }
        json_t *finding =
            json_pack("{s:s,s:o}", "kind", kind_names[gridray_finding_kind(tracer, i)], "at",
                      json_cell(gridray_finding_at(tracer, i)));
        if (is_end(tracer, i))
            json_object_set_new(finding, "from", json_cell(gridray_finding_source(tracer, i)));
        json_object_set_new(finding, "text", json_string(gridray_finding_text(tracer, i)));
        json_array_append_new(is_end(tracer, i) ? ends : faults, finding);
    }
    json_object_update_new(
        result, json_pack("{s:o,s:o,s:b}", "faults", faults, "ends", ends, "truncated", truncated));
}
