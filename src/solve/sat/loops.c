/* What to do with a model whose beams run in loops that no emitter feeds. */
#include "solve/sat/encoding.h"

static void begin_groups(const gr_encoding *e, gr_model *model) {
    for (int beam = 0; beam <= e->beam_variables; beam++) {
        model->groups[beam] = (uint32_t)beam;
        model->real[beam] = false;
    }
}

static uint32_t group_of(gr_model *model, int beam) {
    uint32_t *groups = model->groups;
    uint32_t group = (uint32_t)beam;
    while (groups[group] != group)
        group = groups[group] = groups[groups[group]];
    return group;
}

static bool is_phantom(const gr_model *model, int beam) {
    return gr_holds(model, beam) && !model->real[beam];
}

/* Unites the beams, lit but not real, that the setting leads into each other. */
static void group_phantoms(const gr_encoding *e, gr_model *model) {
    for (size_t site = 0; site < e->level->sites.count; site++) {
        const gr_optics *optics = gr_optics_of(e->level, model->setting[site]);
        for (unsigned in = 0; in < GR_DIRECTIONS; in++) {
            int arriving = gr_arriving(e, site, in);
            for (unsigned out = optics->out[in]; out && is_phantom(model, arriving);
                 out &= out - 1) {
                int leaving = e->leaving[site][gr_lowest_bit(out)];
                if (is_phantom(model, leaving))
                    model->groups[group_of(model, arriving)] = group_of(model, leaving);
            }
        }
    }
}

/* When a loop uses one side of a mirror and something else the other, turning the mirror splices
 * the two into one, and the same stretches stay lit. */
void gr_join_loops(const gr_encoding *e, gr_model *model) {
    begin_groups(e, model);
    group_phantoms(e, model);
    bool *has_end = model->real;
    for (size_t index = 0; index < e->level->sites.count; index++) {
        const gr_site *site = &e->level->sites.items[index];
        for (unsigned side = 0; side < GR_DIRECTIONS; side++)
            if (gr_holds(model, e->leaving[index][side]) &&
                (site->next[side] == GR_NO_INDEX || gr_absorbs(e->level, site->piece)))
                has_end[group_of(model, e->leaving[index][side])] = true;
    }
    for (size_t site = 0; site < e->level->sites.count; site++) {
        const int *sides = e->leaving[site];
        if (!model->setting[site].turnable || !gr_holds(model, sides[GR_UP]) ||
            !gr_holds(model, sides[GR_DOWN]))
            continue;
        uint32_t upper = group_of(model, sides[GR_UP]);
        uint32_t lower = group_of(model, sides[GR_DOWN]);
        if (upper == lower || (has_end[upper] && has_end[lower]))
            continue;
        model->setting[site].facing ^= 1;
        model->groups[upper] = lower;
        has_end[lower] = has_end[lower] || has_end[upper];
    }
}

static void mark_real_beams(const gr_encoding *e, gr_model *model, const uint8_t *arrivals) {
    for (size_t site = 0; site < e->level->sites.count; site++) {
        const gr_optics *optics = gr_optics_of(e->level, model->setting[site]);
        unsigned out = optics->emits;
        for (unsigned in = 0; in < GR_DIRECTIONS; in++)
            out |= (arrivals[site] >> in) & 1 ? optics->out[in] : 0;
        for (; out; out &= out - 1)
            if (e->leaving[site][gr_lowest_bit(out)] != GR_FALSE)
                model->real[e->leaving[site][gr_lowest_bit(out)]] = true;
    }
}

/* Literals, keyed by a group: each is one way in which a real beam could get into it. */
typedef struct group_entries {
    gr_encoding *encoding;
    gr_model *model;
    gr_keyed_list list;
} group_entries;

static void add_entry(group_entries *entries, uint32_t group, int literal) {
    gr_formula *formula = &entries->encoding->formula;
    formula->failed = formula->failed ||
                      !GR_PUSH(formula->context, entries->list, gr_keyed(group, (uint32_t)literal));
}

static void list_entries(group_entries *entries, size_t site, unsigned out) {
    gr_encoding *e = entries->encoding;
    gr_model *model = entries->model;
    uint32_t group = group_of(model, e->leaving[site][out]);
    for (gr_option *option = gr_options_of(e, site); option < gr_options_of(e, site + 1);
         option++) {
        const gr_optics *optics = gr_optics_of(e->level, option->piece);
        if ((optics->emits >> out) & 1)
            add_entry(entries, group, option->literal);
        for (unsigned in = 0; in < GR_DIRECTIONS; in++) {
            int arriving = gr_arriving(e, site, in);
            if (!((optics->out[in] >> out) & 1) || arriving == GR_FALSE ||
                group_of(model, arriving) == group)
                continue;
            if (!option->taken_by[in])
                option->taken_by[in] = gr_both(&e->formula, option->literal, arriving);
            add_entry(entries, group, option->taken_by[in]);
        }
    }
}

/* In a solution, a group's beams are lit only if a beam enters the group from outside. */
size_t gr_rule_out_loops(gr_encoding *e, gr_model *model, const uint8_t *arrivals) {
    gr_formula *formula = &e->formula;
    begin_groups(e, model);
    mark_real_beams(e, model, arrivals);
    group_phantoms(e, model);
    group_entries entries = {e, model, {0}};
    for (size_t site = 0; site < e->level->sites.count; site++)
        for (unsigned out = 0; out < GR_DIRECTIONS; out++)
            if (is_phantom(model, e->leaving[site][out]))
                list_entries(&entries, site, out);
    int *entered = gr_zalloc(formula->context, (size_t)e->beam_variables + 1, sizeof *entered);
    formula->failed =
        formula->failed || !entered || !gr_sort_keyed(formula->context, &entries.list);
    size_t groups = 0;
    for (size_t i = 0; !formula->failed && i < entries.list.count;) {
        uint32_t group = gr_key_of(entries.list.items[i]);
        entered[group] = gr_new_variable(formula);
        gr_add_literal(formula, -entered[group]);
        for (; i < entries.list.count && gr_key_of(entries.list.items[i]) == group; i++)
            gr_add_literal(formula, (int)gr_index_of(entries.list.items[i]));
        gr_add_literal(formula, 0);
    }
    for (int beam = GR_TRUE + 1; !formula->failed && beam <= e->beam_variables; beam++) {
        if (!is_phantom(model, beam))
            continue;
        uint32_t group = group_of(model, beam);
        groups += group == (uint32_t)beam;
        gr_add_clause(formula, -beam, entered[group] ? entered[group] : GR_FALSE, GR_FALSE);
    }
    gridray_free(entered);
    gridray_free(entries.list.items);
    return groups;
}
