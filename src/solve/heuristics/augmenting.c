/* Solves a level of one beam and turnable mirrors as a problem of flows (see stretches.h).
 *
 * A mirror joins a stretch in its row to one in its column, so the stretches that a beam lights are
 * balanced at every mirror. Conversely a balanced set falls apart into one beam and some loops, and
 * where a loop shares a mirror with something else, turning that mirror splices the two, as in
 * Hierholzer's construction of an Euler tour. So it is enough to find a balanced, connected set
 * that holds every target, with no thought for the order in which the beam will take it.
 *
 * The set starts as every stretch between two mirrors, which is right but for the rim of the board.
 * Augmenting paths mend the rest. */
#include "solve/heuristics/stretches.h"

#include <string.h>

/* ---- Augmenting paths ----
 *
 * A mirror's excess is its lit stretches along the row less those along the column. Toggling a
 * stretch changes the excess at both its ends by one. Along a path that enters each mirror by a
 * toggle that raises the excess and leaves by one that lowers it, or the other way round, only the
 * two ends change. So such a path between two unbalanced nodes mends both, as in a matching.
 *
 * The search for one is breadth first. It does not shrink odd cycles as Edmonds' algorithm would,
 * so it can miss a path; chance makes it miss different ones each time. */

typedef struct path_effort {
    size_t patience;  /* the most steps to look at */
    unsigned percent; /* the chance that a stretch may be darkened although it is needed */
} path_effort;

typedef struct path_search {
    gr_stretches *set;
    path_effort effort;
    uint32_t start;
    uint32_t count; /* of the steps. Step 0 stands at the start, and has no port */
} path_search;

/* True if the way to `step` entered a node by this port, so that it cannot also leave by it. */
static bool came_in_by(const path_search *search, uint32_t step, uint32_t port) {
    gr_stretches *set = search->set;
    uint32_t entry = set->step_at[gr_node_of(set, port)][gr_toggle_raises(set, port)];
    if (!entry || set->steps[entry].port != port)
        return false;
    for (; step > entry; set->work++)
        step = set->steps[step].previous;
    return step == entry;
}

/* True if the path can end where this takes it. */
static bool leave_by(path_search *search, uint32_t step, uint32_t port) {
    gr_stretches *set = search->set;
    uint32_t arrival = set->partner.items[port];
    uint32_t node = gr_node_of(set, arrival);
    bool raises = gr_toggle_raises(set, arrival);
    if (set->step_at[node][raises] || (set->flags.items[port] & GR_STRETCH_LOCKED) ||
        (node == search->start && raises == (set->excess[node] > 0)) ||
        came_in_by(search, step, port) ||
        (gr_stretch_is_needed(set, port) &&
         gr_random_below(&set->random, 100) >= search->effort.percent))
        return false;
    set->step_at[node][raises] = search->count;
    set->steps[search->count++] = (gr_path_step){arrival, step};
    /* The path's first toggle has already made up for one of the start's. */
    return (raises ? -set->excess[node] : set->excess[node]) > (node == search->start);
}

static bool extend_path(path_search *search, uint32_t step) {
    gr_stretches *set = search->set;
    uint32_t node = step ? gr_node_of(set, set->steps[step].port) : search->start;
    bool must_raise = step ? !gr_toggle_raises(set, set->steps[step].port) : set->excess[node] < 0;
    uint32_t first = node * GR_DIRECTIONS;
    uint32_t ports = node == set->outside ? (uint32_t)set->partner.count - first : GR_DIRECTIONS;
    uint32_t side = gr_random_below(&set->random, ports);
    set->work += ports;
    for (uint32_t i = 0; i < ports; i++, side = side + 1 == ports ? 0 : side + 1)
        if (gr_toggle_raises(set, first + side) == must_raise &&
            leave_by(search, step, first + side))
            return true;
    return false;
}

/* Brings an unbalanced node and some other one nearer to balance, by toggling a path between them.
 * False, with nothing changed, if it finds none. */
static bool balance_node(gr_stretches *set, uint32_t node, path_effort effort) {
    path_search search = {set, effort, node, 1};
    bool found = false;
    for (uint32_t step = 0; !found && step < GR_MIN(search.count, effort.patience); step++)
        found = extend_path(&search, step);
    for (uint32_t step = 1; step < search.count; step++) {
        uint32_t *step_at = set->step_at[gr_node_of(set, set->steps[step].port)];
        step_at[false] = step_at[true] = 0;
    }
    for (uint32_t step = search.count - 1; found && step; step = set->steps[step].previous)
        gr_toggle_stretch(set, set->steps[step].port);
    return found;
}

/* Lights a dark stretch of a balanced set, which stays balanced. False if it finds no way. */
static bool light_stretch(gr_stretches *set, uint32_t port, path_effort effort) {
    if (port == GR_NO_INDEX || (set->flags.items[port] & GR_STRETCH_LOCKED))
        return false;
    uint32_t ports[2] = {port, set->partner.items[port]};
    uint32_t node = gr_node_of(set, ports[gr_random_below(&set->random, 2)]);
    gr_toggle_stretch(set, port);
    for (size_t i = 0; i < 2; i++)
        set->flags.items[ports[i]] ^= GR_STRETCH_LOCKED;
    bool balanced = !set->excess[node] || balance_node(set, node, effort);
    for (size_t i = 0; i < 2; i++)
        set->flags.items[ports[i]] ^= GR_STRETCH_LOCKED;
    if (!balanced)
        gr_toggle_stretch(set, port);
    return balanced;
}

/* ---- The engine ---- */

typedef struct augmenter {
    gr_job *job;
    gr_stretches set;
    gr_piece *setting;
    uint32_t *groups;  /* a forest of what hangs together: of sites, or in the end of ports */
    bool *must_join;   /* by group of sites */
    gr_indices faults; /* the nodes or ports that the current repair is to see to */
    path_effort effort;
    gr_progress stopped; /* why, if it was */
} augmenter;

typedef enum repair_result { WAS_SOUND, WAS_FAULTY, MUST_STOP } repair_result;

/* It heeds no prices, and may offer a solution twice. */
static bool augmenting_applies(const gr_job *job) {
    if (job->goal != GR_FIND_ONE && job->goal != GR_FIND_TWO)
        return false;
    const gr_level *level = job->level;
    size_t emitters = 0;
    for (size_t i = 0; i < level->sites.count; i++) {
        gr_piece piece = level->sites.items[i].piece;
        if (!gr_is_plain(piece))
            return false;
        emitters += piece.kind == GR_EMITTER;
    }
    return emitters == 1 && !job->inventory.pieces && level->rules.targets == GR_EVERY_TARGET &&
           !level->rules.all_used && !level->rules.no_leaks;
}

static bool pay_for_paths(augmenter *a, uint64_t work) {
    work += a->set.work;
    a->set.work = 0;
    return gr_job_may_go_on(a->job, work, &a->stopped);
}

static bool note_fault(augmenter *a, uint32_t fault) {
    if (GR_PUSH(a->job->budget->context, a->faults, fault))
        return true;
    a->stopped = GR_BROKE_OFF;
    return false;
}

/* ---- Balance ---- */

static bool start_set(augmenter *a) {
    gr_stretches *set = &a->set;
    uint32_t ports = set->outside * GR_DIRECTIONS;
    for (uint32_t port = 0; port < ports; port++) {
        uint32_t other = set->partner.items[port];
        if (other != GR_NO_INDEX && !(set->flags.items[port] & GR_STRETCH_LOCKED) &&
            gr_stretch_is_lit(set, port) != (other < ports))
            gr_toggle_stretch(set, port);
    }
    a->faults.count = 0;
    for (uint32_t site = 0; site < set->outside; site++)
        if (set->excess[site] && !note_fault(a, site))
            return false;
    return pay_for_paths(a, ports);
}

/* The outside needs no turn of its own: by parity, it is never the only node out of balance. */
static bool balance_mirrors(augmenter *a) {
    enum { FIRST_PATIENCE = 64, MOST_DOUBLINGS = 24, PERCENT_A_ROUND = 10 };
    gr_stretches *set = &a->set;
    gr_shuffle(&set->random, a->faults.items, a->faults.count);
    for (unsigned round = 0; a->faults.count; round = GR_MIN(round + 1, MOST_DOUBLINGS)) {
        path_effort effort = {(size_t)FIRST_PATIENCE << round, round * PERCENT_A_ROUND};
        size_t left = 0;
        for (size_t i = 0; i < a->faults.count; i++) {
            uint32_t site = a->faults.items[i];
            if (set->excess[site])
                balance_node(set, site, effort);
            if (set->excess[site])
                a->faults.items[left++] = site;
            if (!pay_for_paths(a, 1))
                return false;
        }
        a->faults.count = left;
    }
    return true;
}

/* ---- Targets ---- */

/* A target that cannot be lit otherwise may darken others, which a later round then sees to. */
static repair_result light_dark_targets(augmenter *a) {
    gr_stretches *set = &a->set;
    path_effort careful = {a->effort.patience, 0};
    repair_result result = WAS_SOUND;
    for (size_t i = 0; i < set->targets.count; i++) {
        const uint32_t *through = set->through[set->targets.items[i]];
        if (gr_stretch_is_lit(set, through[0]) || gr_stretch_is_lit(set, through[1]))
            continue;
        result = WAS_FAULTY;
        uint32_t axis = gr_random_below(&set->random, 2);
        for (uint32_t attempt = 0; attempt < 4; attempt++)
            if (light_stretch(set, through[(axis + attempt) % 2],
                              attempt < 2 ? careful : a->effort))
                break;
        if (!pay_for_paths(a, 1))
            return MUST_STOP;
    }
    return pay_for_paths(a, set->targets.count + 1) ? result : MUST_STOP;
}

/* ---- Hanging together ---- */

static uint32_t linked_group(augmenter *a, uint32_t member) {
    while (a->groups[member] != member)
        member = a->groups[member] = a->groups[a->groups[member]];
    return member;
}

static void unite_linked(augmenter *a, uint32_t one, uint32_t other) {
    one = linked_group(a, one);
    other = linked_group(a, other);
    a->groups[GR_MAX(one, other)] = GR_MIN(one, other);
}

static uint32_t group_at_port(augmenter *a, uint32_t port) {
    return linked_group(a, gr_node_of(&a->set, port));
}

/* Marks the groups with a target that the emitter's group leaves dark, and then that group too.
 * False if there are none. */
static bool find_strays(augmenter *a) {
    const gr_stretches *set = &a->set;
    for (uint32_t node = 0; node <= set->outside; node++)
        a->groups[node] = node;
    for (uint32_t port = 0; port < set->outside * GR_DIRECTIONS; port++)
        if (set->partner.items[port] < port && gr_stretch_is_lit(set, port))
            unite_linked(a, port / GR_DIRECTIONS, set->partner.items[port] / GR_DIRECTIONS);
    memset(a->must_join, 0, set->outside * sizeof *a->must_join);
    uint32_t beam = group_at_port(a, set->source);
    for (size_t i = 0; i < set->targets.count; i++) {
        const uint32_t *through = set->through[set->targets.items[i]];
        uint32_t group = GR_NO_INDEX;
        for (size_t axis = 0; axis < 2 && group != beam; axis++)
            if (gr_stretch_is_lit(set, through[axis]))
                group = group_at_port(a, through[axis]);
        if (group != beam)
            a->must_join[group] = a->must_join[beam] = true;
    }
    return a->must_join[beam];
}

/* Lights one dark stretch that leaves each marked group. */
static repair_result join_strays(augmenter *a) {
    gr_stretches *set = &a->set;
    if (!find_strays(a))
        return WAS_SOUND;
    a->faults.count = 0;
    for (uint32_t port = 0; port < set->outside * GR_DIRECTIONS; port++) {
        uint32_t other = set->partner.items[port];
        if (other != GR_NO_INDEX && !gr_stretch_is_lit(set, port) &&
            a->must_join[group_at_port(a, port)] &&
            group_at_port(a, port) != group_at_port(a, other) && !note_fault(a, port))
            return MUST_STOP;
    }
    gr_shuffle(&set->random, a->faults.items, a->faults.count);
    for (size_t i = 0; i < a->faults.count; i++) {
        uint32_t port = a->faults.items[i];
        bool *must_join = &a->must_join[group_at_port(a, port)];
        if (*must_join && !gr_stretch_is_lit(set, port))
            *must_join = !light_stretch(set, port, a->effort);
        if (!pay_for_paths(a, 1))
            return MUST_STOP;
    }
    return pay_for_paths(a, set->partner.count) ? WAS_FAULTY : MUST_STOP;
}

/* ---- The solution ---- */

/* The port that the mirror's facing joins to this one. */
static uint32_t across_mirror(const augmenter *a, uint32_t port) {
    const gr_optics *optics = gr_optics_of(a->job->level, a->setting[port / GR_DIRECTIONS]);
    unsigned side = port % GR_DIRECTIONS;
    return port - side + gr_lowest_bit(optics->out[gr_opposite(side)]);
}

static void splice_loops(augmenter *a) {
    const gr_stretches *set = &a->set;
    for (uint32_t port = 0; port < set->outside * GR_DIRECTIONS; port++)
        a->groups[port] =
            gr_stretch_is_lit(set, port) ? GR_MIN(port, set->partner.items[port]) : port;
    for (size_t i = 0; i < set->mirrors.count; i++) {
        uint32_t up = set->mirrors.items[i] * GR_DIRECTIONS + GR_UP;
        if (gr_stretch_is_lit(set, up) != gr_stretch_is_lit(set, across_mirror(a, up)))
            a->setting[up / GR_DIRECTIONS].facing ^= 1;
        unite_linked(a, up, across_mirror(a, up));
        unite_linked(a, up + GR_DOWN, across_mirror(a, up + GR_DOWN));
    }
    for (size_t i = 0; i < set->mirrors.count; i++) {
        uint32_t up = set->mirrors.items[i] * GR_DIRECTIONS + GR_UP;
        if (gr_stretch_is_lit(set, up) && gr_stretch_is_lit(set, up + GR_DOWN) &&
            linked_group(a, up) != linked_group(a, up + GR_DOWN)) {
            a->setting[up / GR_DIRECTIONS].facing ^= 1;
            unite_linked(a, up, up + GR_DOWN);
        }
    }
}

/* False if there is no point in going on, as when a mine lies before the first mirror. */
static bool offer_set(augmenter *a) {
    gr_job *job = a->job;
    const gr_level *level = job->level;
    for (size_t site = 0; site < level->sites.count; site++)
        a->setting[site] = level->sites.items[site].piece;
    GR_ASSERT(!a->set.excess[a->set.outside]);
    splice_loops(a);
    gridray_outcome outcome = gr_job_try(job, a->setting);
    if (outcome > GRIDRAY_NO)
        a->stopped = GR_BROKE_OFF;
    else if (gr_job_is_satisfied(job))
        a->stopped = GR_FINISHED;
    else if (outcome == GRIDRAY_NO)
        a->stopped = GR_GAVE_UP;
    return a->stopped == GR_PAUSED;
}

/* Most repairs are near at hand. Moving the beam's end takes a path across the board, so some
 * rounds are far more patient, and those are as much rarer. */
static repair_result repair_set(augmenter *a) {
    enum { ROUNDS = 255, LEAST_PATIENCE = 256 };
    repair_result result = WAS_FAULTY;
    for (unsigned round = 1; round <= ROUNDS && result == WAS_FAULTY; round++) {
        a->effort.patience = (size_t)LEAST_PATIENCE << 2 * gr_lowest_bit(round);
        a->effort.percent = gr_random_below(&a->set.random, 100);
        result = light_dark_targets(a);
        if (result == WAS_SOUND)
            result = join_strays(a);
    }
    return result;
}

static void find_sets(augmenter *a) {
    while (start_set(a) && balance_mirrors(a)) {
        repair_result result = repair_set(a);
        if (result == MUST_STOP || (result == WAS_SOUND && !offer_set(a)))
            return;
    }
}

static bool prepare_augmenting(gr_job *job, augmenter *a) {
    gridray_context *context = job->budget->context;
    size_t sites = job->level->sites.count;
    a->job = job;
    a->set.level = job->level;
    a->setting = gr_alloc(context, sites, sizeof *a->setting);
    a->groups = gr_alloc(context, sites, GR_DIRECTIONS * sizeof *a->groups);
    a->must_join = gr_alloc(context, sites, sizeof *a->must_join);
    return a->setting && a->groups && a->must_join && gr_stretches_init(job->budget, &a->set);
}

/* A set that is not mended soon seldom ever is, so each turn starts with a fresh one, and lasts
 * long enough for that. */
static gr_progress run_augmenting(gr_job *job, void *state) {
    enum { WORK_A_SITE = 1000 };
    augmenter *a = state;
    if (!a->job && !prepare_augmenting(job, a))
        return GR_BROKE_OFF;
    if (a->set.source == GR_NO_INDEX)
        return GR_GAVE_UP;
    job->pause_at =
        GR_MAX(job->pause_at, job->budget->work + WORK_A_SITE * (uint64_t)job->level->sites.count);
    a->stopped = GR_PAUSED;
    find_sets(a);
    return a->stopped;
}

static void release_augmenting(void *state) {
    augmenter *a = state;
    gr_stretches_release(&a->set);
    gridray_free(a->setting);
    gridray_free(a->groups);
    gridray_free(a->must_join);
    gridray_free(a->faults.items);
}

const gr_engine gr_augmenting = {sizeof(augmenter), augmenting_applies, run_augmenting,
                                 release_augmenting};
