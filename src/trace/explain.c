/* Tells why a level is lost: the rules that are broken, and where each beam ends. */
#include "trace/tracer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NO_CELL ((gridray_point){-1, -1})

typedef struct explanation {
    gr_budget *budget;
    gridray_tracer *tracer;
    const gridray_board *board;
    size_t room; /* for more findings of the current kind */
    gridray_point source;
    bool failed;
} explanation;

static const char *const edges[GR_DIRECTIONS] = {"top", "right", "bottom", "left"};

/* Branches of a beam can end alike: a splitter that is met from both sides sends two more beams
 * down lit ways. Such ends come close together, so a short look back finds them. */
static bool is_told(const gridray_tracer *tracer, const gr_finding *finding) {
    enum { LOOK_BACK = 256 };
    size_t count = tracer->findings.count;
    for (size_t i = count - GR_MIN(count, LOOK_BACK); i < count; i++)
        if (gr_same_point(tracer->findings.items[i].at, finding->at) &&
            strcmp(tracer->findings.items[i].text, finding->text) == 0)
            return true;
    return false;
}

GR_PRINTF(4, 5)
static void add(explanation *e, gridray_finding kind, gridray_point at, const char *format, ...) {
    if (!e->room)
        return;
    gr_finding finding = {.kind = kind, .at = at, .source = e->source};
    va_list values;
    va_start(values, format);
    vsnprintf(finding.text, sizeof finding.text, format, values);
    va_end(values);
    if (is_told(e->tracer, &finding))
        return;
    e->failed = e->failed || !GR_PUSH(e->budget->context, e->tracer->findings, finding);
    e->room = e->failed ? 0 : e->room - 1;
}

static void begin_kind(explanation *e) {
    e->room = e->failed ? 0 : e->tracer->most_findings;
}

static const char *name_at(const explanation *e, gridray_point at) {
    return gr_palette_kind(&e->board->palette, gr_board_at(e->board, at)->piece.kind)->name;
}

/* Each finding reads "`before`the NAME at X,Y`after`". */
static void add_each(explanation *e, gridray_finding kind,
                     bool (*find)(gridray_tracer *tracer, gridray_point *at), const char *before,
                     const char *after) {
    begin_kind(e);
    for (gridray_point at = {0, 0}; e->room && find(e->tracer, &at); at.x++)
        add(e, kind, at, "%sthe %s at %d,%d%s", before, name_at(e, at), at.x, at.y, after);
}

static bool find_dark(gridray_tracer *tracer, gridray_point *at) {
    const gr_plane *dark = &tracer->dark;
    for (; (size_t)at->y < dark->lines; at->y++, at->x = 0) {
        at->x =
            (int32_t)gr_find_up(gr_plane_line(dark, (size_t)at->y), (size_t)at->x, dark->length);
        if ((size_t)at->x < dark->length)
            return true;
    }
    return false;
}

static void explain_targets(explanation *e) {
    const gridray_tracer *tracer = e->tracer;
    uint64_t wanted = gr_targets_wanted(tracer);
    begin_kind(e);
    if (e->board->rules.targets != GR_EVERY_TARGET && tracer->lit != wanted)
        add(e, GRIDRAY_FINDING_TARGET_COUNT, NO_CELL, "targets: exactly %llu must be lit, not %zu",
            (unsigned long long)wanted, tracer->lit);
    if (tracer->lit < wanted)
        add_each(e, GRIDRAY_FINDING_DARK, find_dark, "", " is dark");
    if (e->board->rules.targets != GR_EVERY_TARGET)
        add_each(e, GRIDRAY_FINDING_MARKED, gr_find_dark_marked, "",
                 " is marked, so it must be lit");
}

static bool can_leak(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.leaks != 0;
}

static gridray_point cell_at_edge(const gridray_board *board, unsigned edge, int32_t line) {
    if (gr_is_horizontal(edge))
        return (gridray_point){edge == GR_LEFT ? 0 : board->width - 1, line};
    return (gridray_point){line, edge == GR_UP ? 0 : board->height - 1};
}

static void explain_leaks(explanation *e) {
    const gr_light *light = &e->tracer->light;
    gr_byteset leaky = gr_palette_select(&e->board->palette, can_leak);
    begin_kind(e);
    for (gridray_point at = {0, 0}; e->room && gr_board_find(e->board, &leaky, &at); at.x++)
        if (gr_light_arrivals(light, at) & gr_board_at(e->board, at)->optics.leaks)
            add(e, GRIDRAY_FINDING_LEAK, at, "no-leaks: a beam stops at the %s at %d,%d",
                name_at(e, at), at.x, at.y);
    for (unsigned edge = 0; edge < GR_DIRECTIONS; edge++) {
        for (size_t line = 0; e->room && line < light->exits.length; line++) {
            gridray_point at = cell_at_edge(e->board, edge, (int32_t)line);
            if (gr_bit(gr_plane_line(&light->exits, edge), line))
                add(e, GRIDRAY_FINDING_LEAK, at, "no-leaks: a beam leaves by the %s edge at %d,%d",
                    edges[edge], at.x, at.y);
        }
    }
}

static void explain_rules(explanation *e) {
    const gr_rules *rules = &e->board->rules;
    add_each(e, GRIDRAY_FINDING_MINE, gr_find_entered_mine, "a beam enters ", "");
    if (rules->no_leaks && e->tracer->light.leaked)
        explain_leaks(e);
    uint64_t unplaced = gr_stock_owed(rules);
    begin_kind(e);
    if (unplaced)
        add(e, GRIDRAY_FINDING_UNPLACED, NO_CELL, "all-used: `place` still lists %llu piece%s",
            (unsigned long long)unplaced, unplaced == 1 ? "" : "s");
    add_each(e, GRIDRAY_FINDING_UNTOUCHED, gr_find_untouched, "all-used: no beam touches ", "");
}

static void add_stop(explanation *e, gr_beam beam) {
    gridray_point at = gr_beam_cell(beam);
    bool lights = gr_board_at(e->board, at)->optics.lights >> gr_beam_direction(beam) & 1;
    add(e, lights ? GRIDRAY_FINDING_END_TARGET : GRIDRAY_FINDING_END_PIECE, at,
        "the beam from %d,%d %s the %s at %d,%d", e->source.x, e->source.y,
        lights ? "ends in" : "stops at", name_at(e, at), at.x, at.y);
}

static void add_end(explanation *e, gr_beam beam) {
    gridray_point at = gr_beam_origin(beam);
    if (gr_inside(gr_beam_cell(beam), e->board->width, e->board->height))
        add(e, GRIDRAY_FINDING_END_LOOP, at, "the beam from %d,%d runs into its own path at %d,%d",
            e->source.x, e->source.y, at.x, at.y);
    else
        add(e, GRIDRAY_FINDING_END_EDGE, at, "the beam from %d,%d leaves by the %s edge at %d,%d",
            e->source.x, e->source.y, edges[gr_beam_direction(beam)], at.x, at.y);
}

/* Each source has the board to itself, as another's light would hide where its beam goes on to. */
static bool explain_source(explanation *e, gridray_point source, const gr_beam *extra) {
    gr_light *light = &e->tracer->light;
    gridray_context *context = e->budget->context;
    e->source = source;
    gr_light_darken(light);
    if (!gr_spend(e->budget, light->lanes.count / GR_TILE_LANES) ||
        (extra && !GR_PUSH(context, light->waiting, *extra)))
        return false;
    for (unsigned ways = extra ? 0 : gr_board_at(e->board, source)->optics.emits; ways;
         ways &= ways - 1)
        if (!GR_PUSH(context, light->waiting, gr_beam_from(source, gr_lowest_bit(ways))))
            return false;
    while (e->room && light->waiting.count) {
        light->ends.count = light->stops.count = 0;
        if (!gr_light_follow(e->budget, light, GR_RECORD_ENDS, 1))
            return false;
        for (size_t i = 0; i < light->ends.count; i++)
            add_end(e, light->ends.items[i]);
        for (size_t i = 0; i < light->stops.count; i++)
            add_stop(e, light->stops.items[i]);
    }
    return true;
}

bool gr_explain(gr_budget *budget, gridray_tracer *tracer, const gr_beam *extra) {
    explanation e = {budget, tracer, tracer->light.board, .source = NO_CELL};
    explain_targets(&e);
    explain_rules(&e);
    begin_kind(&e);
    if (extra && !explain_source(&e, gr_beam_cell(*extra), extra))
        return false;
    gr_byteset emitters = gr_palette_select(&e.board->palette, gr_is_emitter);
    for (gridray_point at = {0, 0}; e.room && gr_board_find(e.board, &emitters, &at); at.x++)
        if (!explain_source(&e, at, NULL))
            return false;
    return !e.failed;
}

void gridray_tracer_explain(gridray_tracer *tracer, size_t most) {
    if (tracer)
        tracer->most_findings = most;
}

size_t gridray_tracer_findings(const gridray_tracer *tracer) {
    return tracer ? tracer->findings.count : 0;
}

static const gr_finding *finding_of(const gridray_tracer *tracer, size_t index) {
    static const gr_finding none = {GRIDRAY_FINDING_NONE, {-1, -1}, {-1, -1}, ""};
    return index < gridray_tracer_findings(tracer) ? &tracer->findings.items[index] : &none;
}

gridray_finding gridray_finding_kind(const gridray_tracer *tracer, size_t index) {
    return finding_of(tracer, index)->kind;
}

gridray_point gridray_finding_at(const gridray_tracer *tracer, size_t index) {
    return finding_of(tracer, index)->at;
}

gridray_point gridray_finding_source(const gridray_tracer *tracer, size_t index) {
    return finding_of(tracer, index)->source;
}

const char *gridray_finding_text(const gridray_tracer *tracer, size_t index) {
    return finding_of(tracer, index)->text;
}
