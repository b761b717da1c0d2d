/* Solves a level of turnable mirrors by repairing a set of stretches (see weave.h) until it is
 * balanced, holds every target and hangs together. Wherever a loop then shares a mirror with
 * something else, turning that mirror splices the two, so one beam can light the whole set.
 *
 * The set starts as every stretch between two mirrors. That is right but for the rim of the board,
 * so there is little to repair. */
#include "solve/heuristics/weave.h"

#include <string.h>

typedef struct weaver {
    gr_job *job;
    gr_weave weave;
    gr_piece *setting;
    uint32_t *groups;  /* a forest of what hangs together: of sites, or in the end of ports */
    bool *must_join;   /* by group of sites */
    gr_indices faults; /* the nodes or ports that the current repair is to see to */
    gr_effort effort;
    gr_progress stopped; /* why, if it was */
} weaver;

typedef enum repair_result { WAS_SOUND, WAS_FAULTY, MUST_STOP } repair_result;

bool gr_weaving_applies(const gr_job *job) {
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

static bool pay_for_weaving(weaver *w, uint64_t work) {
    work += w->weave.work;
    w->weave.work = 0;
    return gr_job_may_go_on(w->job, work, &w->stopped);
}

static bool note_fault(weaver *w, uint32_t fault) {
    if (GR_PUSH(w->job->budget->context, w->faults, fault))
        return true;
    w->stopped = GR_BROKE_OFF;
    return false;
}

/* ---- Balance ---- */

static bool start_weave(weaver *w) {
    gr_weave *weave = &w->weave;
    uint32_t ports = weave->outside * GR_DIRECTIONS;
    for (uint32_t port = 0; port < ports; port++) {
        uint32_t other = weave->partner.items[port];
        if (other != GR_NO_INDEX && !(weave->flags.items[port] & GR_STRETCH_LOCKED) &&
            gr_stretch_is_lit(weave, port) != (other < ports))
            gr_toggle_stretch(weave, port);
    }
    w->faults.count = 0;
    for (uint32_t site = 0; site < weave->outside; site++)
        if (weave->excess[site] && !note_fault(w, site))
            return false;
    return pay_for_weaving(w, ports);
}

/* The outside needs no turn of its own: by parity, it is never the only node out of balance. */
static bool balance_mirrors(weaver *w) {
    enum { FIRST_PATIENCE = 64, MOST_DOUBLINGS = 24, PERCENT_A_ROUND = 10 };
    gr_weave *weave = &w->weave;
    gr_shuffle(&weave->random, w->faults.items, w->faults.count);
    for (unsigned round = 0; w->faults.count; round = GR_MIN(round + 1, MOST_DOUBLINGS)) {
        gr_effort effort = {(size_t)FIRST_PATIENCE << round, round * PERCENT_A_ROUND};
        size_t left = 0;
        for (size_t i = 0; i < w->faults.count; i++) {
            uint32_t site = w->faults.items[i];
            if (weave->excess[site])
                gr_balance_node(weave, site, effort);
            if (weave->excess[site])
                w->faults.items[left++] = site;
            if (!pay_for_weaving(w, 1))
                return false;
        }
        w->faults.count = left;
    }
    return true;
}

/* ---- Targets ---- */

/* A target that cannot be lit otherwise may darken others, which a later round then sees to. */
static repair_result light_dark_targets(weaver *w) {
    gr_weave *weave = &w->weave;
    gr_effort careful = {w->effort.patience, 0};
    repair_result result = WAS_SOUND;
    for (size_t i = 0; i < weave->targets.count; i++) {
        const uint32_t *through = weave->through[weave->targets.items[i]];
        if (gr_stretch_is_lit(weave, through[0]) || gr_stretch_is_lit(weave, through[1]))
            continue;
        result = WAS_FAULTY;
        uint32_t axis = gr_random_below(&weave->random, 2);
        for (uint32_t attempt = 0; attempt < 4; attempt++)
            if (gr_light_stretch(weave, through[(axis + attempt) % 2],
                                 attempt < 2 ? careful : w->effort))
                break;
        if (!pay_for_weaving(w, 1))
            return MUST_STOP;
    }
    return pay_for_weaving(w, weave->targets.count + 1) ? result : MUST_STOP;
}

/* ---- Hanging together ---- */

static uint32_t woven_group(weaver *w, uint32_t member) {
    while (w->groups[member] != member)
        member = w->groups[member] = w->groups[w->groups[member]];
    return member;
}

static void unite_woven(weaver *w, uint32_t one, uint32_t other) {
    one = woven_group(w, one);
    other = woven_group(w, other);
    w->groups[GR_MAX(one, other)] = GR_MIN(one, other);
}

static uint32_t group_at_port(weaver *w, uint32_t port) {
    return woven_group(w, gr_node_of(&w->weave, port));
}

/* Marks the groups with a target that the emitter's group leaves dark, and then that group too.
 * False if there are none. */
static bool find_strays(weaver *w) {
    const gr_weave *weave = &w->weave;
    for (uint32_t node = 0; node <= weave->outside; node++)
        w->groups[node] = node;
    for (uint32_t port = 0; port < weave->outside * GR_DIRECTIONS; port++)
        if (weave->partner.items[port] < port && gr_stretch_is_lit(weave, port))
            unite_woven(w, port / GR_DIRECTIONS, weave->partner.items[port] / GR_DIRECTIONS);
    memset(w->must_join, 0, weave->outside * sizeof *w->must_join);
    uint32_t beam = group_at_port(w, weave->source);
    for (size_t i = 0; i < weave->targets.count; i++) {
        const uint32_t *through = weave->through[weave->targets.items[i]];
        uint32_t group = GR_NO_INDEX;
        for (size_t axis = 0; axis < 2 && group != beam; axis++)
            if (gr_stretch_is_lit(weave, through[axis]))
                group = group_at_port(w, through[axis]);
        if (group != beam)
            w->must_join[group] = w->must_join[beam] = true;
    }
    return w->must_join[beam];
}

/* Lights one dark stretch that leaves each marked group. */
static repair_result join_strays(weaver *w) {
    gr_weave *weave = &w->weave;
    if (!find_strays(w))
        return WAS_SOUND;
    w->faults.count = 0;
    for (uint32_t port = 0; port < weave->outside * GR_DIRECTIONS; port++) {
        uint32_t other = weave->partner.items[port];
        if (other != GR_NO_INDEX && !gr_stretch_is_lit(weave, port) &&
            w->must_join[group_at_port(w, port)] &&
            group_at_port(w, port) != group_at_port(w, other) && !note_fault(w, port))
            return MUST_STOP;
    }
    gr_shuffle(&weave->random, w->faults.items, w->faults.count);
    for (size_t i = 0; i < w->faults.count; i++) {
        uint32_t port = w->faults.items[i];
        bool *must_join = &w->must_join[group_at_port(w, port)];
        if (*must_join && !gr_stretch_is_lit(weave, port))
            *must_join = !gr_light_stretch(weave, port, w->effort);
        if (!pay_for_weaving(w, 1))
            return MUST_STOP;
    }
    return pay_for_weaving(w, weave->partner.count) ? WAS_FAULTY : MUST_STOP;
}

/* ---- The solution ---- */

/* The port that the mirror's facing joins to this one. */
static uint32_t across_mirror(const weaver *w, uint32_t port) {
    const gr_optics *optics = gr_optics_of(w->job->level, w->setting[port / GR_DIRECTIONS]);
    unsigned side = port % GR_DIRECTIONS;
    return port - side + gr_lowest_bit(optics->out[gr_opposite(side)]);
}

static void splice_loops(weaver *w) {
    const gr_weave *weave = &w->weave;
    for (uint32_t port = 0; port < weave->outside * GR_DIRECTIONS; port++)
        w->groups[port] =
            gr_stretch_is_lit(weave, port) ? GR_MIN(port, weave->partner.items[port]) : port;
    for (size_t i = 0; i < weave->mirrors.count; i++) {
        uint32_t up = weave->mirrors.items[i] * GR_DIRECTIONS + GR_UP;
        if (gr_stretch_is_lit(weave, up) != gr_stretch_is_lit(weave, across_mirror(w, up)))
            w->setting[up / GR_DIRECTIONS].facing ^= 1;
        unite_woven(w, up, across_mirror(w, up));
        unite_woven(w, up + GR_DOWN, across_mirror(w, up + GR_DOWN));
    }
    for (size_t i = 0; i < weave->mirrors.count; i++) {
        uint32_t up = weave->mirrors.items[i] * GR_DIRECTIONS + GR_UP;
        if (gr_stretch_is_lit(weave, up) && gr_stretch_is_lit(weave, up + GR_DOWN) &&
            woven_group(w, up) != woven_group(w, up + GR_DOWN)) {
            w->setting[up / GR_DIRECTIONS].facing ^= 1;
            unite_woven(w, up, up + GR_DOWN);
        }
    }
}

/* False if there is no point in going on, as when a mine lies before the first mirror. */
static bool offer_weave(weaver *w) {
    gr_job *job = w->job;
    const gr_level *level = job->level;
    for (size_t site = 0; site < level->sites.count; site++)
        w->setting[site] = level->sites.items[site].piece;
    splice_loops(w);
    gridray_outcome outcome = gr_level_walk(job->budget->context, level, w->setting, job->walk);
    if (outcome == GRIDRAY_YES)
        gr_reset_untouched(level, job->walk, w->setting);
    if (outcome == GRIDRAY_FAILED ||
        (outcome == GRIDRAY_YES && !gr_job_offer(job, w->setting, gr_price_of(level, w->setting))))
        w->stopped = GR_BROKE_OFF;
    else if (gr_job_is_satisfied(job))
        w->stopped = GR_FINISHED;
    return outcome == GRIDRAY_YES && w->stopped == GR_PAUSED;
}

/* Most repairs are near at hand. Moving the beam's end takes a path across the board, so some
 * rounds are far more patient, and those are as much rarer. */
static repair_result repair_weave(weaver *w) {
    enum { ROUNDS = 255, LEAST_PATIENCE = 256 };
    repair_result result = WAS_FAULTY;
    for (unsigned round = 1; round <= ROUNDS && result == WAS_FAULTY; round++) {
        w->effort.patience = (size_t)LEAST_PATIENCE << 2 * gr_lowest_bit(round);
        w->effort.percent = gr_random_below(&w->weave.random, 100);
        result = light_dark_targets(w);
        if (result == WAS_SOUND)
            result = join_strays(w);
    }
    return result;
}

static void weave_solutions(weaver *w) {
    while (start_weave(w) && balance_mirrors(w)) {
        repair_result result = repair_weave(w);
        if (result == MUST_STOP || (result == WAS_SOUND && !offer_weave(w)))
            return;
    }
}

gr_progress gr_solve_by_weaving(gr_job *job) {
    gridray_context *context = job->budget->context;
    size_t sites = job->level->sites.count;
    weaver w = {.job = job,
                .weave = {.level = job->level, .random = {job->budget->work}},
                .stopped = GR_BROKE_OFF};
    w.setting = gr_alloc(context, sites, sizeof *w.setting);
    w.groups = gr_alloc(context, sites, GR_DIRECTIONS * sizeof *w.groups);
    w.must_join = gr_alloc(context, sites, sizeof *w.must_join);
    if (w.setting && w.groups && w.must_join && gr_weave_init(context, &w.weave)) {
        w.stopped = GR_PAUSED;
        if (w.weave.source != GR_NO_INDEX)
            weave_solutions(&w);
    }
    gr_weave_release(&w.weave);
    gridray_free(w.setting);
    gridray_free(w.groups);
    gridray_free(w.must_join);
    gridray_free(w.faults.items);
    return w.stopped;
}
