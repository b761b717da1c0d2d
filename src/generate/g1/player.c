/* The model player follows the beams breadth first, and tries every option of a cell when one first
 * enters it. It turns back when a rule is broken, or when the stock cannot cover the targets'
 * lines. A level's grade is the shape of that tree. */
#include "generate/g1/player.h"
#include "generate/g1/lines.h"
#include "solve/stock.h"

#include <string.h>

/* Where every piece is given and must be met, there can be no decoys, so wrong turns are scarcer.
 */
uint64_t gr_least_wrong_turns(const gr_rules *rules, int32_t difficulty) {
    static const uint64_t usual[GR_HARDEST + 1] = {0, 3, 10, 30, 100, 1000};
    static const uint64_t without_decoys[GR_HARDEST + 1] = {0, 3, 8, 16, 32, 1000};
    bool has_decoys = !rules->all_used || rules->stock_kinds;
    return has_decoys ? usual[difficulty - 1] : without_decoys[difficulty - 1];
}

/* What the player has in mind, and gets back by going back to a choice. */
typedef struct position {
    uint32_t sent, arrived; /* beams */
    uint32_t sources_seen;
    uint64_t placed, emitters_placed, moves;
    int64_t lit, dark, untouched;
    uint64_t uncovered;
} position;

/* A choice whose options are being tried. */
typedef struct open_choice {
    position before;
    uint32_t site, options_tried;
    uint32_t *taken_from;
    bool by_move; /* the option that led here turned or placed a piece */
    bool leads_to_solution;
    bool solved_by_move;
    uint64_t wrong_run; /* the longest run of wrong moves below it */
} open_choice;

typedef struct seen_site {
    gr_piece piece;
    uint8_t sent, arrived; /* sets of directions */
    bool undecided;
} seen_site;

typedef struct player {
    const gr_level *level;
    gr_grade *grade;
    gr_inventory stock; /* its supplies are those that are left */
    gr_lines_bound lines;
    seen_site *sites;
    uint32_t *beams;    /* site * 4 + direction, in the order sent */
    gr_indices sources; /* the sites that emit or might, which are decided before any beam moves */
    position now;
    GR_LIST(open_choice) choices;
} player;

/* ---- Following beams. Each step is false if it breaks a rule. ---- */

static bool shine_on(player *p, uint32_t from, unsigned ways) {
    for (unsigned way = 0; ways >> way; way++) {
        uint32_t to = p->level->sites.items[from].next[way];
        if (!(ways >> way & 1))
            continue;
        if (to == GR_NO_INDEX && p->level->rules.no_leaks)
            return false;
        if (to != GR_NO_INDEX && !(p->sites[to].sent >> way & 1)) {
            p->sites[to].sent |= (uint8_t)(1U << way);
            p->beams[p->now.sent++] = to * GR_DIRECTIONS + way;
        }
    }
    return true;
}

static bool follow_next_beam(player *p) {
    const gr_rules *rules = &p->level->rules;
    uint32_t beam = p->beams[p->now.arrived++];
    unsigned way = beam % GR_DIRECTIONS;
    seen_site *site = &p->sites[beam / GR_DIRECTIONS];
    const gr_optics *optics = gr_optics_of(p->level, site->piece);
    bool lights = (optics->lights >> way & 1) && !(optics->lights & site->arrived);
    p->now.untouched -= !site->arrived && gr_must_be_touched(p->level, site->piece);
    p->now.lit += lights;
    p->now.dark -= lights && gr_must_be_lit(p->level, site->piece);
    site->arrived |= (uint8_t)(1U << way);
    bool too_many =
        lights && rules->targets != GR_EVERY_TARGET && p->now.lit + p->now.dark > rules->targets;
    bool leaks = rules->no_leaks && (optics->leaks >> way & 1);
    return site->piece.kind != GR_MINE && !leaks && !too_many &&
           shine_on(p, beam / GR_DIRECTIONS, optics->out[way]);
}

static bool holds_emitters(const player *p) {
    return p->now.emitters_placed < p->stock.emitters;
}

typedef enum sight { SEES_LOSS, SEES_CHOICE, SEES_WIN } sight;

static sight look_on(player *p, uint32_t *site) {
    const gr_rules *rules = &p->level->rules;
    for (; p->now.sources_seen < p->sources.count; p->now.sources_seen++) {
        *site = p->sources.items[p->now.sources_seen];
        if (!gr_is_vacancy(p->level->sites.items[*site].piece) || holds_emitters(p))
            return SEES_CHOICE;
    }
    if (p->now.emitters_placed < p->stock.owed_emitters)
        return SEES_LOSS;
    bool holds_pieces = p->now.placed < p->stock.pieces;
    while (p->now.arrived < p->now.sent) {
        *site = p->beams[p->now.arrived] / GR_DIRECTIONS;
        if (p->sites[*site].undecided && (holds_pieces || !gr_is_vacancy(p->sites[*site].piece)))
            return SEES_CHOICE;
        if (!follow_next_beam(p))
            return SEES_LOSS;
    }
    bool lost = p->now.dark || p->now.untouched || p->now.placed < p->stock.owed ||
                (rules->targets != GR_EVERY_TARGET && rules->targets != p->now.lit);
    return lost ? SEES_LOSS : SEES_WIN;
}

/* ---- Making moves ---- */

static bool lines_suffice(const player *p) {
    uint64_t left = p->stock.pieces - p->now.placed;
    return holds_emitters(p) || gr_lines_can_cover(&p->lines, p->now.uncovered, left);
}

static void count_demands(player *p, gr_piece piece) {
    p->now.dark += gr_must_be_lit(p->level, piece);
    p->now.untouched += gr_must_be_touched(p->level, piece);
}

static bool settle_site(player *p, uint32_t site, gr_piece piece) {
    p->sites[site].piece = piece;
    p->sites[site].undecided = false;
    return shine_on(p, site, gr_optics_of(p->level, piece)->emits);
}

static bool put_down(player *p, open_choice *choice, gr_placement placement) {
    choice->taken_from = gr_source_of(p->stock.supplies, placement);
    if (!choice->taken_from)
        return false;
    --*choice->taken_from;
    p->now.placed++;
    p->now.emitters_placed += gr_optics_of(p->level, placement.piece)->emits != 0;
    count_demands(p, placement.piece);
    const uint64_t *on_line = p->lines.on_line[choice->site];
    p->now.uncovered &= ~(on_line[0] | on_line[1]);
    return lines_suffice(p) && settle_site(p, choice->site, placement.piece);
}

static void go_back_to(player *p, open_choice *choice) {
    for (uint32_t i = choice->before.arrived; i < p->now.sent; i++) {
        seen_site *site = &p->sites[p->beams[i] / GR_DIRECTIONS];
        uint8_t others = (uint8_t) ~(1U << p->beams[i] % GR_DIRECTIONS);
        site->arrived &= others;
        if (i >= choice->before.sent)
            site->sent &= others;
    }
    p->now = choice->before;
    p->sites[choice->site].piece = p->level->sites.items[choice->site].piece;
    p->sites[choice->site].undecided = true;
    if (choice->taken_from)
        ++*choice->taken_from;
    choice->taken_from = NULL;
}

/* Makes the choice's next option that breaks no rule at once; false if there is none. An empty cell
 * is first left empty, which among the sources only rules out an emitter. */
static bool try_another(player *p, open_choice *choice) {
    const gr_inventory *stock = &p->stock;
    bool is_source = choice->before.sources_seen < p->sources.count;
    const gr_placement *placements =
        stock->placements + (is_source ? 0 : stock->emitter_placements);
    size_t placeable =
        is_source ? stock->emitter_placements : stock->placement_count - stock->emitter_placements;
    for (bool made = false; !made;) {
        go_back_to(p, choice);
        gr_piece piece = p->sites[choice->site].piece;
        unsigned facings = p->level->facings[piece.kind];
        unsigned option = choice->options_tried++;
        if (option == (gr_is_vacancy(piece) ? 1 + placeable : facings))
            return false;
        p->now.sources_seen += is_source;
        p->now.moves += gr_is_vacancy(piece) ? option > 0 : piece.unset ? 1 : option;
        piece.facing = (uint8_t)((piece.facing + option) % facings);
        if (gr_is_vacancy(piece) && option)
            made = put_down(p, choice, placements[option - 1]);
        else
            made = (gr_is_vacancy(piece) && is_source) || settle_site(p, choice->site, piece);
    }
    return true;
}

/* ---- Grading ---- */

/* A wrong move is plausible if the beam gets as far as another choice. */
static void close_choices(player *p, size_t depth) {
    while (p->choices.count > depth) {
        open_choice closed = p->choices.items[--p->choices.count];
        open_choice none = {0};
        open_choice *above = p->choices.count ? &p->choices.items[p->choices.count - 1] : &none;
        if (closed.leads_to_solution) {
            p->grade->forced_moves += closed.solved_by_move && !closed.wrong_run;
            above->leads_to_solution = true;
            above->solved_by_move = closed.by_move;
        } else {
            p->grade->wrong_turns += closed.by_move;
            above->wrong_run = GR_MAX(above->wrong_run, closed.wrong_run + closed.by_move);
            p->grade->look_ahead = GR_MAX(p->grade->look_ahead, above->wrong_run);
        }
    }
}

static void count_solution(gr_grade *grade, uint64_t moves) {
    grade->moves = grade->solutions++ ? GR_MIN(grade->moves, moves) : moves;
}

/* The list of choices also holds, past `depth`, those that are done with but not yet graded. */
static bool play_through(gr_budget *budget, player *p, gr_patience patience) {
    gr_grade *grade = p->grade;
    uint64_t met = 0;
    size_t depth = 0;
    do {
        uint32_t site = 0;
        uint32_t arrived = p->now.arrived;
        sight seen = look_on(p, &site);
        if (!gr_spend(budget, 1 + p->now.arrived - arrived))
            return false;
        if (seen != SEES_LOSS) {
            close_choices(p, depth);
            bool by_move =
                depth && !gr_is_vacancy(p->sites[p->choices.items[depth - 1].site].piece);
            open_choice choice = {p->now, site, .by_move = by_move,
                                  .leads_to_solution = seen == SEES_WIN};
            if (!GR_PUSH(budget->context, p->choices, choice))
                return false;
            if (seen == SEES_WIN)
                count_solution(grade, p->now.moves);
            grade->cut_short = ++met > patience.choices || grade->solutions > patience.solutions ||
                               grade->wrong_turns > patience.wrong_turns;
            if (grade->cut_short)
                return true;
            depth += seen == SEES_CHOICE;
        }
        while (depth && !try_another(p, &p->choices.items[depth - 1]))
            depth--;
    } while (depth);
    close_choices(p, 0);
    return true;
}

static bool sit_down(gr_budget *budget, player *p) {
    const gr_level *level = p->level;
    p->sites = gr_alloc(budget->context, level->sites.count, sizeof *p->sites);
    p->beams = gr_alloc(budget->context, level->sites.count, GR_DIRECTIONS * sizeof *p->beams);
    if (!p->sites || !p->beams || (p->stock.pieces && !gr_lines_init(budget, &p->lines, level)))
        return false;
    p->now.uncovered = p->lines.off_open_lines;
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = level->sites.items[site].piece;
        p->sites[site] = (seen_site){piece, .undecided = piece.turnable || gr_is_vacancy(piece)};
        count_demands(p, piece);
        bool may_emit = gr_is_vacancy(piece) ? p->stock.emitters > 0
                                             : piece.turnable && gr_optics_of(level, piece)->emits;
        if (!gr_spend(budget, 1) || (may_emit && !GR_PUSH(budget->context, p->sources, site)))
            return false;
    }
    return true;
}

static bool switch_on(player *p) {
    for (uint32_t site = 0; site < p->level->sites.count; site++)
        if (!p->sites[site].undecided && !settle_site(p, site, p->sites[site].piece))
            return false;
    return lines_suffice(p);
}

bool gr_grade_level(gr_budget *budget, const gr_level *level, gr_patience patience,
                    gr_grade *grade) {
    player p = {.level = level, .grade = grade};
    *grade = (gr_grade){0};
    gr_take_inventory(level, &p.stock);
    bool ok = sit_down(budget, &p) && (!switch_on(&p) || play_through(budget, &p, patience));
    gr_lines_release(&p.lines);
    gridray_free(p.sites);
    gridray_free(p.beams);
    gridray_free(p.sources.items);
    gridray_free(p.choices.items);
    return ok;
}
