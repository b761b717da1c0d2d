/* Follows beams from piece to piece. Where a beam turns cannot be predicted, and where it lands is
 * seldom in the cache, so beams move in batches, by steps with no branch: their waits overlap. */
#include "trace/field.h"

enum { BATCH = 256 };

/* A lane's cells are 0 to 63, and a scan for a piece ends at the last in either direction. */
#define FIRST_CELL UINT64_C(1)
#define LAST_CELL (UINT64_C(1) << (GR_TILE - 1))

#define HEADING(direction) ((uint64_t)(direction) << GR_BEAM_DIRECTION_SHIFT)

/* Added to a cell, these give the beam that leaves it. */
#define U (HEADING(GR_UP) - (UINT64_C(1) << 32))
#define R (HEADING(GR_RIGHT) + 1)
#define D (HEADING(GR_DOWN) + (UINT64_C(1) << 32))
#define L (HEADING(GR_LEFT) - 1)

/* For each set of directions. */
static const uint64_t departures[GR_WAYS + 1][GR_DIRECTIONS] = {
    {0}, {U},    {R},    {U, R},    {D},    {U, D},    {R, D},    {U, R, D},
    {L}, {U, L}, {R, L}, {U, R, L}, {D, L}, {U, D, L}, {R, D, L}, {U, R, D, L}};
static const uint8_t departure_counts[GR_WAYS + 1] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                      1, 2, 2, 3, 2, 3, 3, 4};

#undef U
#undef R
#undef D
#undef L

/* Writes four beams whatever `ways` holds, and returns the end of those that count. */
GR_INLINE gr_beam *depart(gr_beam *next, gr_beam in_cell, unsigned ways) {
    for (size_t i = 0; i < GR_DIRECTIONS; i++)
        next[i] = (in_cell & ~HEADING(GR_DIRECTIONS - 1)) + departures[ways][i];
    return next + departure_counts[ways];
}

typedef struct arrival {
    gr_beam beam;
    const uint8_t *code;
} arrival;

static void leave_board(gr_field *field, gr_beam beam) {
    field->leaked = true;
    gr_set_bit(gr_plane_line(&field->exits, gr_beam_direction(beam)), gr_beam_line(beam));
}

/* Moves each beam to the next piece or the end of its lane, and drops those whose way is already
 * lit, which is what ends a loop. Returns how many arrive. */
GR_INLINE size_t slide(gr_field *field, gr_record record, const gr_beam *beams, size_t count,
                       arrival *arrivals) {
    const int32_t width = field->board->width;
    const int32_t height = field->board->height;
    const uint8_t *codes = field->board->codes;
    const size_t tiles_across = field->tiles_across;
    gr_lane *lanes = field->lanes.items;
    gr_mark *marks = record == GR_RECORD_MARKS ? field->marks.items + field->marks.count : NULL;
    size_t arrived = 0;
    for (size_t i = 0; i < count; i++) {
        gr_beam beam = beams[i];
        gridray_point at = gr_beam_cell(beam);
        if (__builtin_expect(!gr_inside(at, width, height), false)) {
            leave_board(field, beam);
            if (record == GR_RECORD_ENDS)
                field->ends.items[field->ends.count++] = beam;
            continue;
        }
        unsigned across = gr_is_horizontal(gr_beam_direction(beam)) * 32U;
        unsigned along = across ^ 32;
        unsigned backward = gr_is_backward(gr_beam_direction(beam));
        size_t index = gr_tile_of(tiles_across, at) + 2 * across + (beam >> across) % GR_TILE;
        gr_lane *lane = &lanes[index];
        unsigned cell = (beam >> along) % GR_TILE;
        /* Both scans are made, and the one against the beam finds a piece at once. */
        uint64_t against = -(uint64_t)backward;
        unsigned high = gr_lowest_bit((lane->pieces | against | LAST_CELL) & UINT64_MAX << cell);
        unsigned low =
            gr_highest_bit((lane->pieces | ~against | FIRST_CELL) & ~((UINT64_MAX - 1) << cell));
        uint64_t run = (UINT64_C(2) << high) - (UINT64_C(1) << low);
        uint64_t dark = ~lane->entered[backward];
        lane->entered[backward] |= run;
        size_t is_new = dark >> cell & 1;
        if (record == GR_RECORD_MARKS)
            marks[arrived] = (gr_mark){run & dark, (uint32_t)index, backward};
        if (record == GR_RECORD_ENDS && !is_new)
            field->ends.items[field->ends.count++] = beam;
        unsigned stop = high + low - cell;
        __builtin_prefetch(&lanes[((index ^ GR_TILE) & ~(size_t)(GR_TILE - 1)) + stop], 1);
        beam += ((uint64_t)stop - cell) << along;
        at = gr_beam_cell(beam);
        const uint8_t *code = codes + (at.y * width + at.x);
        __builtin_prefetch(code);
        arrivals[arrived] = (arrival){beam, code};
        arrived += is_new;
    }
    if (record == GR_RECORD_MARKS)
        field->marks.count += arrived;
    return arrived;
}

static gr_beam jump(const gridray_board *board, gr_beam beam) {
    gridray_point at = gr_beam_cell(beam);
    at = gr_portal_twin(&board->portals[gr_board_at(board, at)->piece.portal], at);
    return gr_beam_into(at, gr_beam_direction(beam));
}

/* Adds the beams that leave the cells of `arrivals` to the waiting ones. */
GR_INLINE void turn(gr_field *field, gr_record record, const arrival *arrivals, size_t count) {
    gr_beam *next = field->waiting.items + field->waiting.count;
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++) {
        gr_beam beam = arrivals[i].beam;
        unsigned passage = field->passages[*arrivals[i].code][gr_beam_direction(beam)];
        if (__builtin_expect(passage & GR_JUMPS, false))
            beam = jump(field->board, beam);
        next = depart(next, beam, passage & GR_WAYS);
        flags |= passage;
        if (record == GR_RECORD_ENDS && !(passage & GR_WAYS))
            field->stops.items[field->stops.count++] = beam;
    }
    field->waiting.count = (size_t)(next - field->waiting.items);
    field->leaked = field->leaked || (flags & GR_LEAKS);
}

GR_INLINE bool make_room(gridray_context *context, gr_field *field, gr_record record,
                         size_t count) {
    return GR_RESERVE(context, field->waiting, field->waiting.count + GR_DIRECTIONS * count) &&
           (record != GR_RECORD_MARKS ||
            GR_RESERVE(context, field->marks, field->marks.count + count)) &&
           (record != GR_RECORD_ENDS ||
            (GR_RESERVE(context, field->ends, field->ends.count + count) &&
             GR_RESERVE(context, field->stops, field->stops.count + count)));
}

/* The newest beams go first, as their tiles are the likeliest to be in the cache. */
GR_INLINE bool follow(gr_budget *budget, gr_field *field, gr_record record, uint64_t steps) {
    arrival arrivals[BATCH];
    for (uint64_t done = 0; field->waiting.count && done < steps;) {
        size_t count = GR_MIN(field->waiting.count, BATCH);
        if (!gr_spend(budget, count) || !make_room(budget->context, field, record, count))
            return false;
        done += count;
        field->waiting.count -= count;
        count = slide(field, record, field->waiting.items + field->waiting.count, count, arrivals);
        turn(field, record, arrivals, count);
    }
    return true;
}

GR_INLINE bool follow_as(gr_budget *budget, gr_field *field, gr_record record, uint64_t steps) {
    switch (record) {
    case GR_RECORD_NOTHING:
        return follow(budget, field, GR_RECORD_NOTHING, steps);
    case GR_RECORD_MARKS:
        return follow(budget, field, GR_RECORD_MARKS, steps);
    default:
        return follow(budget, field, GR_RECORD_ENDS, steps);
    }
}

#if defined(__x86_64__)
/* A step is mostly shifts by a variable, which cost a third as much with BMI2. */
__attribute__((target("bmi,bmi2"))) static bool follow_bmi2(gr_budget *budget, gr_field *field,
                                                            gr_record record, uint64_t steps) {
    return follow_as(budget, field, record, steps);
}
#endif

bool gr_field_follow(gr_budget *budget, gr_field *field, gr_record record, uint64_t steps) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
        return follow_bmi2(budget, field, record, steps);
#endif
    return follow_as(budget, field, record, steps);
}

bool gr_field_fire_all(gr_budget *budget, gr_field *field, const gr_plane *emitters) {
    gr_beams *waiting = &field->waiting;
    for (size_t y = 0; y < emitters->lines; y++) {
        const uint64_t *line = gr_plane_line(emitters, y);
        for (size_t word = 0; word < emitters->stride; word++) {
            if (!line[word])
                continue;
            if (!GR_RESERVE(budget->context, *waiting, waiting->count + GR_TILE * GR_DIRECTIONS))
                return false;
            gr_beam *next = waiting->items + waiting->count;
            for (uint64_t bits = line[word]; bits; bits &= bits - 1) {
                gridray_point at = {(int32_t)(word * 64 + gr_lowest_bit(bits)), (int32_t)y};
                next =
                    depart(next, gr_beam_into(at, 0), gr_board_at(field->board, at)->optics.emits);
            }
            waiting->count = (size_t)(next - waiting->items);
            /* Only full batches are run, while there are emitters left to fill them. */
            while (waiting->count >= BATCH)
                if (!gr_field_follow(budget, field, GR_RECORD_NOTHING, 1))
                    return false;
        }
    }
    return gr_field_follow(budget, field, GR_RECORD_NOTHING, UINT64_MAX);
}
