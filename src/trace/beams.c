/* Follows beams from piece to piece. Where a beam turns cannot be predicted, and where it lands is
 * seldom in the cache, so beams move in batches, by steps with no branch: their waits overlap. */
#include "trace/step.h"

enum { BATCH = 512 };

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
        gr_slide way = gr_slide_of(lanes, tiles_across, beam);
        uint64_t *entered = &lanes[way.lane].entered[way.backward];
        uint64_t dark = ~*entered;
        *entered |= way.cells;
        size_t is_new = dark >> way.start & 1;
        if (record == GR_RECORD_MARKS)
            marks[arrived] = (gr_mark){way.cells & dark, (uint32_t)way.lane, way.backward};
        if (record == GR_RECORD_ENDS && !is_new)
            field->ends.items[field->ends.count++] = beam;
        /* A beam that turns goes on in the lane that crosses here. */
        __builtin_prefetch(&lanes[(way.lane ^ GR_TILE) / GR_TILE * GR_TILE + way.stop], 1);
        at = gr_beam_cell(way.arrival);
        const uint8_t *code = codes + (at.y * width + at.x);
        __builtin_prefetch(code);
        arrivals[arrived] = (arrival){way.arrival, code};
        arrived += is_new;
    }
    if (record == GR_RECORD_MARKS)
        field->marks.count += arrived;
    return arrived;
}

/* Adds the beams that leave the cells of `arrivals` to the waiting ones. */
GR_INLINE void turn(gr_field *field, gr_record record, const arrival *arrivals, size_t count) {
    gr_beam *next = field->waiting.items + field->waiting.count;
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++) {
        gr_beam beam = arrivals[i].beam;
        unsigned passage = field->passages[*arrivals[i].code][gr_beam_direction(beam)];
        if (__builtin_expect(passage & GR_JUMPS, false))
            beam = gr_through_portal(field->board, beam);
        next = gr_depart(next, beam, passage & GR_WAYS);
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

GR_FAST_SHIFTS static bool follow_fast(gr_budget *budget, gr_field *field, gr_record record,
                                       uint64_t steps) {
    return follow_as(budget, field, record, steps);
}

bool gr_field_follow(gr_budget *budget, gr_field *field, gr_record record, uint64_t steps) {
    return gr_has_fast_shifts() ? follow_fast(budget, field, record, steps)
                                : follow_as(budget, field, record, steps);
}

enum { CHUNK_WORDS = 16, BITS_AT_ONCE = 4 };

/* Lists the set bits of some words. It takes several from each word whether or not they are there,
 * since a loop that ends after the last is mispredicted. */
static size_t list_bits(const uint64_t *words, size_t count, uint16_t *places) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = words[i];
        do {
            for (size_t k = 0; k < BITS_AT_ONCE; k++, bits &= bits - 1) {
                places[listed] = (uint16_t)(i * 64 + gr_lowest_bit(bits | UINT64_C(1) << 63));
                listed += bits != 0;
            }
        } while (bits);
    }
    return listed;
}

/* Adds the beams of the emitters in `count` words of a row, which start at the cell `first`. */
static bool fire_chunk(gridray_context *context, gr_field *field, const uint64_t *words,
                       size_t count, gridray_point first) {
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    if (!any)
        return true;
    uint16_t places[CHUNK_WORDS * 64 + 1];
    size_t listed = list_bits(words, count, places);
    if (!GR_RESERVE(context, field->waiting, field->waiting.count + GR_DIRECTIONS * listed))
        return false;
    const gr_cell *cells = field->board->palette.cells;
    const uint8_t *codes = gr_board_row(field->board, first.y) + first.x;
    gr_beam *next = field->waiting.items + field->waiting.count;
    for (size_t i = 0; i < listed; i++)
        next = gr_depart(next, gr_beam_into(first, 0) + places[i],
                         cells[codes[places[i]]].optics.emits);
    field->waiting.count = (size_t)(next - field->waiting.items);
    return true;
}

bool gr_field_fire_all(gr_budget *budget, gr_field *field, const gr_plane *emitters) {
    for (size_t y = 0; y < emitters->lines; y++) {
        for (size_t word = 0; word < emitters->stride; word += CHUNK_WORDS) {
            if (!fire_chunk(budget->context, field, gr_plane_line(emitters, y) + word,
                            GR_MIN(CHUNK_WORDS, emitters->stride - word),
                            (gridray_point){(int32_t)word * 64, (int32_t)y}))
                return false;
            /* Only full batches are run, while there are emitters left to fill them. */
            while (field->waiting.count >= BATCH)
                if (!gr_field_follow(budget, field, GR_RECORD_NOTHING, 1))
                    return false;
        }
    }
    return gr_field_follow(budget, field, GR_RECORD_NOTHING, UINT64_MAX);
}
