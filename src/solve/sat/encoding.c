#include "solve/sat/encoding.h"

enum { EVERY_DIRECTION = 15 };

void gr_encoding_release(gr_encoding *encoding) {
    gridray_free(encoding->formula.clauses.items);
    gridray_free(encoding->leaving);
    gridray_free(encoding->options.items);
    gridray_free(encoding->first_option);
    gridray_free(encoding->scratch.items);
}

/* With many emitters, counting the ends of their beams would cost more than directions do. */
static bool is_undirected(const gr_encoding *e) {
    enum { MOST_EMITTERS = 16 };
    size_t emitters = 0;
    for (size_t site = 0; site < e->level->sites.count; site++) {
        if (!gr_is_plain(e->level->sites.items[site].piece))
            return false;
        emitters += e->level->sites.items[site].piece.kind == GR_EMITTER;
    }
    return !e->inventory->pieces && emitters <= MOST_EMITTERS;
}

/* ---- Variables ---- */

static bool lets_beams_through(const gr_encoding *e, size_t site) {
    gr_piece piece = e->level->sites.items[site].piece;
    return !piece.turnable && !gr_is_vacancy(piece) &&
           gr_optics_are_clear(gr_optics_of(e->level, piece));
}

/* One variable serves a beam as far as the next site that could change it. */
static void name_beam(gr_encoding *e, uint32_t site, unsigned direction) {
    int variable = gr_new_variable(&e->formula);
    do {
        e->leaving[site][direction] = variable;
        site = e->level->sites.items[site].next[direction];
        if (site != GR_NO_INDEX && e->undirected)
            e->leaving[site][gr_opposite(direction)] = variable;
    } while (site != GR_NO_INDEX && lets_beams_through(e, site));
}

static void name_beams(gr_encoding *e) {
    size_t sites = e->level->sites.count;
    for (size_t site = 0; site < sites; site++)
        for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++)
            e->leaving[site][direction] = GR_FALSE;
    for (uint32_t site = 0; site < sites; site++)
        for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++)
            if (e->leaving[site][direction] == GR_FALSE && !lets_beams_through(e, site))
                name_beam(e, site, direction);
    e->beam_variables = e->formula.variables;
}

static bool list_options(gr_encoding *e, gr_piece piece) {
    gridray_context *context = e->formula.context;
    size_t first = e->options.count;
    gr_piece pieces[1 + GR_MAX_PLACEMENTS];
    size_t count = gr_list_options(e->level, e->inventory, piece, pieces);
    if (!gr_spend(e->formula.budget, 1) || !GR_RESERVE(context, e->options, first + count + 1))
        return false;
    gr_option *options = e->options.items + first;
    for (size_t i = 0; i < count; i++)
        options[i] = (gr_option){.piece = pieces[i]};
    e->options.count += count;
    if (count <= 2) {
        options[0].literal = count == 1 ? GR_TRUE : gr_new_variable(&e->formula);
        options[1].literal = -options[0].literal;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        options[i].literal = gr_new_variable(&e->formula);
        for (size_t j = 0; j < i; j++)
            gr_add_clause(&e->formula, -options[i].literal, -options[j].literal, GR_FALSE);
    }
    for (size_t i = 0; i <= count; i++)
        gr_add_literal(&e->formula, i < count ? options[i].literal : 0);
    return true;
}

/* ---- Pieces ---- */

/* Ends the current clause with "or a beam arrives in one of these directions". */
static void or_arrival(gr_encoding *e, size_t site, unsigned directions) {
    for (; directions; directions &= directions - 1)
        gr_add_literal(&e->formula, gr_arriving(e, site, gr_lowest_bit(directions)));
    gr_add_literal(&e->formula, 0);
}

static void encode_optics(gr_encoding *e, size_t site, gr_option option) {
    gr_formula *formula = &e->formula;
    const gr_optics *optics = gr_optics_of(e->level, option.piece);
    for (unsigned out = 0; out < GR_DIRECTIONS; out++) {
        int leaving = e->leaving[site][out];
        if ((optics->emits >> out) & 1) {
            gr_add_clause(formula, -option.literal, leaving, GR_FALSE);
            continue;
        }
        unsigned causes = 0;
        for (unsigned in = 0; in < GR_DIRECTIONS; in++) {
            if ((optics->out[in] >> out) & 1) {
                causes |= 1U << in;
                gr_add_clause(formula, -option.literal, -gr_arriving(e, site, in), leaving);
            }
        }
        if (!e->undirected) {
            gr_add_literal(formula, -option.literal);
            gr_add_literal(formula, -leaving);
            or_arrival(e, site, causes);
        }
    }
}

/* True exactly when the option is taken and a beam lights it. */
static int lit_literal(gr_encoding *e, size_t site, gr_option option) {
    int dark = GR_TRUE;
    for (unsigned left = gr_optics_of(e->level, option.piece)->lights; left; left &= left - 1)
        dark = gr_both(&e->formula, dark, -gr_arriving(e, site, gr_lowest_bit(left)));
    return gr_both(&e->formula, option.literal, -dark);
}

static void encode_rules(gr_encoding *e, size_t site, gr_option option) {
    const gr_level *level = e->level;
    const gr_optics *optics = gr_optics_of(level, option.piece);
    unsigned forbidden = level->rules.no_leaks ? optics->leaks : 0;
    if (option.piece.kind == GR_MINE)
        forbidden = EVERY_DIRECTION;
    for (; forbidden; forbidden &= forbidden - 1)
        gr_add_clause(&e->formula, -option.literal, -gr_arriving(e, site, gr_lowest_bit(forbidden)),
                      GR_FALSE);
    bool placed = option.piece.kind != level->sites.items[site].piece.kind;
    bool must_be_lit = gr_must_be_lit(level, option.piece);
    if (must_be_lit || gr_must_be_touched(level, option.piece) || (placed && !optics->emits)) {
        gr_add_literal(&e->formula, -option.literal);
        or_arrival(e, site, must_be_lit ? optics->lights : EVERY_DIRECTION);
    }
    if (optics->lights && gr_counts_targets(level))
        gr_list_literal(&e->formula, &e->scratch, lit_literal(e, site, option));
}

static void encode_sites(gr_encoding *e) {
    const gr_level *level = e->level;
    for (size_t site = 0; site < level->sites.count && !e->formula.failed; site++) {
        for (const gr_option *option = gr_options_of(e, site); option < gr_options_of(e, site + 1);
             option++) {
            if (!lets_beams_through(e, site))
                encode_optics(e, site, *option);
            encode_rules(e, site, *option);
        }
        for (unsigned out = 0; level->rules.no_leaks && out < GR_DIRECTIONS; out++)
            if (level->sites.items[site].next[out] == GR_NO_INDEX)
                gr_add_clause(&e->formula, -e->leaving[site][out], GR_FALSE, GR_FALSE);
    }
    if (gr_counts_targets(level))
        gr_require_between(&e->formula, &e->scratch, (uint64_t)level->rules.targets,
                           (uint64_t)level->rules.targets);
}

/* Without directions, a lit stretch could run from wall to wall; but each emitter has one end. */
static void limit_beam_ends(gr_encoding *e) {
    uint64_t emitters = 0;
    for (size_t index = 0; index < e->level->sites.count; index++) {
        const gr_site *site = &e->level->sites.items[index];
        unsigned emits = gr_optics_of(e->level, site->piece)->emits;
        emitters += emits != 0;
        for (unsigned side = 0; side < GR_DIRECTIONS; side++) {
            if (site->next[side] == GR_NO_INDEX)
                gr_list_literal(&e->formula, &e->scratch, e->leaving[index][side]);
            if (gr_absorbs(e->level, site->piece) && !((emits >> side) & 1))
                gr_list_literal(&e->formula, &e->scratch, e->leaving[index][side]);
        }
    }
    gr_require_between(&e->formula, &e->scratch, 0, emitters);
}

/* ---- The stock ---- */

static void list_placed(gr_encoding *e, size_t supply, unsigned facings) {
    for (size_t site = 0; site < e->level->sites.count; site++) {
        if (!gr_is_vacancy(e->level->sites.items[site].piece))
            continue;
        for (size_t i = 0; i < e->inventory->placement_count; i++) {
            gr_placement placement = e->inventory->placements[i];
            if (placement.supply == supply && ((facings >> placement.piece.facing) & 1))
                gr_list_literal(&e->formula, &e->scratch, gr_options_of(e, site)[1 + i].literal);
        }
    }
}

/* Hall's condition: no set of facings takes more than its fixed pieces and all turnable ones. */
static void encode_supply(gr_encoding *e, size_t index) {
    const gr_supply *supply = &e->inventory->supplies[index];
    for (unsigned facings = 1; facings <= EVERY_DIRECTION; facings++) {
        uint64_t most = supply->turnable;
        bool implied = false;
        for (unsigned facing = 0; facing < GR_DIRECTIONS; facing++) {
            if ((facings >> facing) & 1)
                most += supply->fixed[facing];
            else
                implied = implied || !supply->fixed[facing];
        }
        if (implied)
            continue;
        list_placed(e, index, facings);
        gr_require_between(&e->formula, &e->scratch, facings == EVERY_DIRECTION ? supply->owed : 0,
                           most < e->vacancies ? most : UINT64_MAX);
    }
    /* Beside a stock without limit, the total no longer forces each fixed piece onto the board. */
    for (unsigned facing = 0; supply->owed && facing < GR_DIRECTIONS; facing++) {
        if (!supply->fixed[facing] || supply->fixed[facing] == GRIDRAY_UNLIMITED)
            continue;
        list_placed(e, index, 1U << facing);
        gr_require_between(&e->formula, &e->scratch, supply->fixed[facing], UINT64_MAX);
    }
}

bool gr_encode_level(gr_encoding *e) {
    size_t sites = e->level->sites.count;
    e->leaving = gr_alloc(e->formula.context, sites, sizeof *e->leaving);
    e->first_option = gr_zalloc(e->formula.context, sites + 1, sizeof *e->first_option);
    if (!e->leaving || !e->first_option)
        return false;
    gr_add_literal(&e->formula, gr_new_variable(&e->formula));
    gr_add_literal(&e->formula, 0);
    e->undirected = is_undirected(e);
    name_beams(e);
    for (size_t site = 0; site < sites; site++) {
        if (e->formula.failed || !list_options(e, e->level->sites.items[site].piece))
            return false;
        e->vacancies += gr_is_vacancy(e->level->sites.items[site].piece);
        e->first_option[site + 1] = (uint32_t)e->options.count;
    }
    encode_sites(e);
    if (e->undirected)
        limit_beam_ends(e);
    for (size_t supply = 0; supply < e->inventory->supply_count; supply++)
        encode_supply(e, supply);
    return !e->formula.failed;
}
