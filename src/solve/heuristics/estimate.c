#include "solve/heuristics/estimate.h"
#include "base/random.h"

#include <stdlib.h>

static bool is_in_the_way(const gr_level *level, gr_piece piece) {
    return !gr_optics_are_clear(gr_optics_of(level, piece));
}

static bool join_line(gridray_context *context, gr_plan_estimate *estimate, uint32_t site,
                      size_t axis) {
    uint32_t aim = estimate->aim_at[site];
    estimate->line_at[site][axis] = (uint32_t)estimate->lines.count + 1;
    if (!aim || estimate->aims.items[aim - 1].lines[axis] != GR_NO_INDEX)
        return true;
    estimate->aims.items[aim - 1].lines[axis] = (uint32_t)estimate->lines.count;
    return GR_PUSH(context, estimate->members, aim - 1);
}

/* Portals may close a line into a ring. An aim that is in the way ends the line that finds it. */
static bool add_line(gr_budget *budget, gr_plan_estimate *estimate, uint32_t origin,
                     unsigned axis) {
    const gr_level *level = estimate->level;
    const gr_site *sites = level->sites.items;
    gr_aim_line line = {.first = (uint32_t)estimate->members.count};
    bool ok = join_line(budget->context, estimate, origin, axis);
    for (unsigned way = axis; way < GR_DIRECTIONS; way += 2) {
        uint32_t site = origin;
        while (ok && !is_in_the_way(level, sites[site].piece) &&
               (site = sites[site].next[way]) != GR_NO_INDEX && site != origin) {
            gr_piece piece = sites[site].piece;
            const gr_optics *optics = gr_optics_of(level, piece);
            if (!piece.turnable && optics->lights == 1U << way && gr_must_be_lit(level, piece))
                line.end_aim = estimate->aim_at[site];
            bool is_wrong_side = !piece.turnable && optics->lights && !(optics->lights >> way & 1);
            ok = gr_spend(budget, 1) &&
                 (is_wrong_side || join_line(budget->context, estimate, site, axis));
        }
    }
    line.end = (uint32_t)estimate->members.count;
    line.dark = line.end - line.first;
    return ok && GR_PUSH(budget->context, estimate->lines, line);
}

static bool leads_to_dark_face(const gr_plan_estimate *estimate, const gr_aim *aim, size_t axis) {
    uint32_t end_aim = estimate->lines.items[aim->lines[axis]].end_aim;
    return end_aim && &estimate->aims.items[end_aim - 1] != aim &&
           !estimate->aims.items[end_aim - 1].beams;
}

static void update_company(gr_plan_estimate *estimate, gr_aim *aim) {
    const gr_aim_line *lines = estimate->lines.items;
    uint32_t company = GR_MAX(lines[aim->lines[0]].dark, lines[aim->lines[1]].dark);
    company = GR_MIN(company, GR_FULLEST_LINE);
    if (leads_to_dark_face(estimate, aim, 0) || leads_to_dark_face(estimate, aim, 1))
        company = GR_ON_THE_WAY;
    estimate->dark[aim->required][aim->company]--;
    aim->company = (uint8_t)(aim->beams ? 0 : company);
    estimate->dark[aim->required][aim->company]++;
}

/* Aims that are in the way come last, so that the lines that run into them have found them. */
static bool list_lines(gr_budget *budget, gr_plan_estimate *estimate, bool in_the_way) {
    const gr_level *level = estimate->level;
    for (uint32_t site = 0; site < level->sites.count; site++) {
        uint32_t aim = estimate->aim_at[site];
        if (!aim || is_in_the_way(level, level->sites.items[site].piece) != in_the_way)
            continue;
        for (unsigned axis = 0; axis < 2; axis++)
            if (estimate->aims.items[aim - 1].lines[axis] == GR_NO_INDEX &&
                !add_line(budget, estimate, site, axis))
                return false;
    }
    return true;
}

static bool list_aims(gr_budget *budget, gr_plan_estimate *estimate) {
    const gr_level *level = estimate->level;
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = level->sites.items[site].piece;
        bool is_target = gr_optics_of(level, piece)->lights != 0;
        gr_aim aim = {.lines = {GR_NO_INDEX, GR_NO_INDEX},
                      .at = level->sites.items[site].at,
                      .required = is_target ? gr_must_be_lit(level, piece)
                                            : gr_must_be_touched(level, piece),
                      .is_target = is_target};
        if (!gr_spend(budget, 1))
            return false;
        if (!aim.required && !(is_target && gr_counts_targets(level)))
            continue;
        if (!GR_PUSH(budget->context, estimate->aims, aim))
            return false;
        estimate->aim_at[site] = (uint32_t)estimate->aims.count;
        estimate->dark[aim.required][0]++;
        estimate->promised += aim.required && is_target;
    }
    return list_lines(budget, estimate, false) && list_lines(budget, estimate, true);
}

bool gr_estimate_init(gr_job *job, gr_plan_estimate *estimate) {
    const gr_level *level = estimate->level = job->level;
    for (size_t kind = 0; kind < level->kinds; kind++)
        for (unsigned way = 0; way < GR_DIRECTIONS; way++)
            estimate->splits[kind] |= gr_count_bits(level->optics[kind][0].out[way]) > 1;
    for (size_t i = 0; i < level->rules.stock_kinds; i++)
        if (estimate->splits[level->rules.stock[i].piece.kind])
            estimate->splitters += level->rules.stock[i].count;
    estimate->aim_at =
        gr_zalloc(job->budget->context, level->sites.count, sizeof *estimate->aim_at);
    estimate->line_at =
        gr_zalloc(job->budget->context, level->sites.count, sizeof *estimate->line_at);
    if (!estimate->aim_at || !estimate->line_at || !list_aims(job->budget, estimate))
        return false;
    for (size_t i = 0; i < estimate->aims.count; i++)
        update_company(estimate, &estimate->aims.items[i]);
    estimate->steers = job->inventory.pieces > 2 * estimate->aims.count;
    return true;
}

void gr_estimate_release(gr_plan_estimate *estimate) {
    gridray_free(estimate->aim_at);
    gridray_free(estimate->line_at);
    gridray_free(estimate->aims.items);
    gridray_free(estimate->lines.items);
    gridray_free(estimate->members.items);
}

void gr_estimate_vary(gr_plan_estimate *estimate, unsigned run) {
    enum { LINE = 192 };
    static const uint32_t for_each_aim[] = {96, 48, 160, 16};
    static const uint32_t for_splitter[] = {120, 180, 80};
    for (uint32_t company = 1; company <= GR_FULLEST_LINE; company++)
        estimate->costs[company] = for_each_aim[run % GR_COUNT(for_each_aim)] + LINE / company;
    estimate->costs[GR_ON_THE_WAY] = LINE / 12;
    estimate->splitter_cost = for_splitter[run % GR_COUNT(for_splitter)];
    /* Under no-leaks a plan that is stuck has got rid of a fault that going on brings back. */
    estimate->stuck_cost =
        estimate->costs[1] * 11 / 8 + (estimate->level->rules.no_leaks ? estimate->costs[1] : 0);
    estimate->detour_cost = LINE * 3 / 4;
}

void gr_count_event(gr_plan_estimate *estimate, uint32_t event, bool happens) {
    int32_t change = happens ? 1 : -1;
    if (event >= estimate->aims.count) {
        estimate->faults += event == GR_FAULT ? (uint32_t)change : 0;
        estimate->promised += event == GR_PLACED_TARGET ? change : 0;
        return;
    }
    gr_aim *aim = &estimate->aims.items[event];
    aim->beams += (uint32_t)change;
    if (aim->beams != happens)
        return;
    estimate->hash ^= gr_mix(~(uint64_t)event);
    estimate->promised += aim->required ? 0 : change;
    gr_aim_line *lines[2] = {&estimate->lines.items[aim->lines[0]],
                             &estimate->lines.items[aim->lines[1]]};
    lines[0]->dark -= (uint32_t)change;
    lines[1]->dark -= (uint32_t)change;
    update_company(estimate, aim);
    for (size_t axis = 0; axis < 2; axis++) {
        const gr_aim_line *line = lines[axis];
        for (uint32_t i = line->first;
             (line->dark <= GR_FULLEST_LINE || line->end_aim) && i < line->end; i++) {
            gr_aim *other = &estimate->aims.items[estimate->members.items[i]];
            if (other->company)
                update_company(estimate, other);
        }
    }
    estimate->work += 2;
}

uint32_t gr_estimate_rest(const gr_plan_estimate *estimate) {
    uint64_t rest = (uint64_t)estimate->faults * estimate->costs[1];
    for (size_t company = 1; company < GR_COMPANIES; company++)
        rest += (uint64_t)estimate->dark[true][company] * estimate->costs[company];
    if (gr_counts_targets(estimate->level)) {
        /* Of the targets that are free to choose, those in the fullest lines are the cheapest. */
        int64_t wanted = estimate->level->rules.targets - estimate->promised;
        for (size_t company = GR_ON_THE_WAY; company && wanted > 0; company--) {
            int64_t taken = GR_MIN(wanted, estimate->dark[false][company]);
            rest += (uint64_t)taken * estimate->costs[company];
            wanted -= taken;
        }
        rest += (uint64_t)llabs(wanted) * estimate->costs[1];
    }
    return (uint32_t)GR_MIN(rest, INT32_MAX);
}

uint32_t gr_estimate_remoteness(gr_plan_estimate *estimate, gridray_point at) {
    enum { AIMS_A_STEP = 16 };
    if (!estimate->steers)
        return 0;
    uint32_t nearest = estimate->costs[1] - 1;
    for (const gr_aim *aim = estimate->aims.items;
         aim < estimate->aims.items + estimate->aims.count; aim++)
        if (!aim->beams)
            nearest = GR_MIN(nearest, (uint32_t)(abs(aim->at.x - at.x) + abs(aim->at.y - at.y)));
    estimate->work += estimate->aims.count / AIMS_A_STEP;
    return nearest;
}
