/* Toggling a path of stretches leaves a node on the way as it was, if one of its two toggles raises
 * the excess and the other lowers it. The search for such a path is breadth first. It keeps just
 * one way to each node, so it can miss a path; chance makes it miss different ones each time. */
#include "solve/heuristics/weave.h"

typedef struct path_search {
    gr_weave *weave;
    gr_effort effort;
    uint32_t start;
    uint32_t count; /* of the steps. Step 0 stands at the start, and has no port */
} path_search;

/* True if the way to `step` entered a node by this port, so that it cannot also leave by it. */
static bool came_in_by(const path_search *search, uint32_t step, uint32_t port) {
    gr_weave *weave = search->weave;
    uint32_t entry = weave->step_at[gr_node_of(weave, port)][gr_toggle_raises(weave, port)];
    if (!entry || weave->steps[entry].port != port)
        return false;
    for (; step > entry; weave->work++)
        step = weave->steps[step].previous;
    return step == entry;
}

/* True if the path can end where this takes it. */
static bool leave_by(path_search *search, uint32_t step, uint32_t port) {
    gr_weave *weave = search->weave;
    uint32_t arrival = weave->partner.items[port];
    uint32_t node = gr_node_of(weave, arrival);
    bool raises = gr_toggle_raises(weave, arrival);
    if (weave->step_at[node][raises] || (weave->flags.items[port] & GR_STRETCH_LOCKED) ||
        (node == search->start && raises == (weave->excess[node] > 0)) ||
        came_in_by(search, step, port) ||
        (gr_stretch_is_needed(weave, port) &&
         gr_random_below(&weave->random, 100) >= search->effort.percent))
        return false;
    weave->step_at[node][raises] = search->count;
    weave->steps[search->count++] = (gr_path_step){arrival, step};
    /* The path's first toggle has already made up for one of the start's. */
    return (raises ? -weave->excess[node] : weave->excess[node]) > (node == search->start);
}

static bool extend_path(path_search *search, uint32_t step) {
    gr_weave *weave = search->weave;
    uint32_t node = step ? gr_node_of(weave, weave->steps[step].port) : search->start;
    bool must_raise =
        step ? !gr_toggle_raises(weave, weave->steps[step].port) : weave->excess[node] < 0;
    uint32_t first = node * GR_DIRECTIONS;
    uint32_t ports =
        node == weave->outside ? (uint32_t)weave->partner.count - first : GR_DIRECTIONS;
    uint32_t side = gr_random_below(&weave->random, ports);
    weave->work += ports;
    for (uint32_t i = 0; i < ports; i++, side = side + 1 == ports ? 0 : side + 1)
        if (gr_toggle_raises(weave, first + side) == must_raise &&
            leave_by(search, step, first + side))
            return true;
    return false;
}

bool gr_balance_node(gr_weave *weave, uint32_t node, gr_effort effort) {
    path_search search = {weave, effort, node, 1};
    bool found = false;
    for (uint32_t step = 0; !found && step < GR_MIN(search.count, effort.patience); step++)
        found = extend_path(&search, step);
    for (uint32_t step = 1; step < search.count; step++) {
        uint32_t *step_at = weave->step_at[gr_node_of(weave, weave->steps[step].port)];
        step_at[false] = step_at[true] = 0;
    }
    for (uint32_t step = search.count - 1; found && step; step = weave->steps[step].previous)
        gr_toggle_stretch(weave, weave->steps[step].port);
    return found;
}

bool gr_light_stretch(gr_weave *weave, uint32_t port, gr_effort effort) {
    if (port == GR_NO_INDEX || (weave->flags.items[port] & GR_STRETCH_LOCKED))
        return false;
    uint32_t ports[2] = {port, weave->partner.items[port]};
    uint32_t node = gr_node_of(weave, ports[gr_random_below(&weave->random, 2)]);
    gr_toggle_stretch(weave, port);
    for (size_t i = 0; i < 2; i++)
        weave->flags.items[ports[i]] ^= GR_STRETCH_LOCKED;
    bool balanced = !weave->excess[node] || gr_balance_node(weave, node, effort);
    for (size_t i = 0; i < 2; i++)
        weave->flags.items[ports[i]] ^= GR_STRETCH_LOCKED;
    if (!balanced)
        gr_toggle_stretch(weave, port);
    return balanced;
}
