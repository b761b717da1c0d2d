#include "solve/reach.h"

enum { ALL_WAYS = (1 << GR_DIRECTIONS) - 1 };

typedef struct surveyor {
    gr_job *job;
    const gr_site *sites;
    gr_prospect *prospects;
    gr_indices stack;
} surveyor;

/* What a piece may do, if beams are safe to leave it only in the directions `exits`. */
static gr_prospect prospect_of(const gr_job *job, gr_piece piece, unsigned exits) {
    gr_piece options[1 + GR_MAX_PLACEMENTS];
    gr_prospect prospect = {.safe = 0};
    for (size_t i = gr_list_options(job->level, &job->inventory, piece, options); i-- > 0;) {
        const gr_optics *optics = gr_optics_of(job->level, options[i]);
        unsigned leaks = job->level->rules.no_leaks ? optics->leaks : 0;
        if (options[i].kind == GR_MINE || (optics->emits & ~exits))
            continue;
        prospect.emits |= optics->emits;
        for (unsigned in = 0; in < GR_DIRECTIONS; in++) {
            if ((leaks >> in & 1) || (optics->out[in] & ~exits))
                continue;
            prospect.out[in] |= optics->out[in];
            prospect.lights |= (uint8_t)(optics->lights & 1U << in);
            prospect.safe |= (uint8_t)(1U << in);
        }
    }
    return prospect;
}

static unsigned safe_exits(const surveyor *s, uint32_t site) {
    unsigned exits = 0;
    for (unsigned way = 0; way < GR_DIRECTIONS; way++) {
        uint32_t next = s->sites[site].next[way];
        bool safe = next == GR_NO_INDEX ? !s->job->level->rules.no_leaks
                                        : s->prospects[next].safe >> way & 1;
        exits |= (unsigned)safe << way;
    }
    return exits;
}

/* Every arrival starts as safe, and loses that when it must; so loops stay safe. */
static bool rule_out_unsafe(surveyor *s, uint32_t first) {
    gridray_context *context = s->job->budget->context;
    bool ok = GR_PUSH(context, s->stack, first);
    while (ok && s->stack.count) {
        uint32_t site = s->stack.items[--s->stack.count];
        unsigned exits = safe_exits(s, site);
        unsigned lost = s->prospects[site].safe;
        if (exits != ALL_WAYS)
            s->prospects[site] = prospect_of(s->job, s->sites[site].piece, exits);
        ok = gr_spend(s->job->budget, 1);
        for (lost &= ~(unsigned)s->prospects[site].safe; ok && lost; lost &= lost - 1) {
            uint32_t before = s->sites[site].next[gr_opposite(gr_lowest_bit(lost))];
            ok = before == GR_NO_INDEX || GR_PUSH(context, s->stack, before);
        }
    }
    return ok;
}

static bool spread_from(surveyor *s, uint32_t site) {
    for (unsigned ways = s->prospects[site].emits;;) {
        for (; ways; ways &= ways - 1) {
            unsigned way = gr_lowest_bit(ways);
            uint32_t next = s->sites[site].next[way];
            if (next == GR_NO_INDEX || (s->prospects[next].reached >> way & 1))
                continue;
            GR_ASSERT(s->prospects[next].safe >> way & 1);
            s->prospects[next].reached |= (uint8_t)(1U << way);
            if (!GR_PUSH(s->job->budget->context, s->stack, next * GR_DIRECTIONS + way))
                return false;
        }
        if (!gr_spend(s->job->budget, 1))
            return false;
        if (!s->stack.count)
            return true;
        uint32_t beam = s->stack.items[--s->stack.count];
        site = beam / GR_DIRECTIONS;
        ways = s->prospects[site].out[beam % GR_DIRECTIONS];
    }
}

static bool survey_level(surveyor *s) {
    const gr_level *level = s->job->level;
    /* By kind and facing; the last is for a turnable piece. */
    gr_prospect usual[GR_MAX_KINDS][GR_DIRECTIONS + 1] = {0};
    bool has_hazards = level->rules.no_leaks;
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = s->sites[site].piece;
        gr_prospect *known = &usual[piece.kind][piece.turnable ? GR_DIRECTIONS : piece.facing];
        if (!known->safe)
            *known = prospect_of(s->job, piece, ALL_WAYS);
        s->prospects[site] = *known;
        has_hazards |= known->safe != ALL_WAYS;
        if (!gr_spend(s->job->budget, 1))
            return false;
    }
    for (uint32_t site = 0; has_hazards && site < level->sites.count; site++)
        if (!rule_out_unsafe(s, site))
            return false;
    for (uint32_t site = 0; site < level->sites.count; site++)
        if (s->prospects[site].emits && !spread_from(s, site))
            return false;
    return true;
}

gr_prospect *gr_find_reach(gr_job *job) {
    surveyor s = {.job = job, .sites = job->level->sites.items};
    s.prospects = gr_alloc(job->budget->context, job->level->sites.count, sizeof *s.prospects);
    bool ok = s.prospects && survey_level(&s);
    gridray_free(s.stack.items);
    if (!ok)
        gridray_free(s.prospects);
    return ok ? s.prospects : NULL;
}
