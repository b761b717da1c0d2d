/* Follows beams from piece to piece. Where a beam turns cannot be predicted, and where it lands is
 * seldom in the cache, so beams move in batches, by steps with no branch: their waits overlap. */
#include "trace/step.h"

enum { BATCH = 512 };

typedef struct arrival {
    gr_beam beam;
    const uint8_t *code;
} arrival;

static void leave_board(gr_light *light, gr_beam beam) {
    light->leaked = true;
    gr_set_bit(gr_plane_line(&light->exits, gr_beam_direction(beam)), gr_beam_line(beam));
}

/* Moves each beam to the next piece or the end of its lane, and drops those whose way is already
 * lit, which is what ends a loop. Returns how many arrive. */
GR_INLINE size_t slide(gr_light *light, gr_record record, const gr_beam *beams, size_t count,
                       arrival *arrivals) {
    const int32_t width = light->board->width;
    const int32_t height = light->board->height;
    const uint8_t *codes = light->board->codes;
    const size_t tiles_across = light->tiles_across;
    gr_lane *lanes = light->lanes.items;
    gr_mark *marks = record == GR_RECORD_MARKS ? light->marks.items + light->marks.count : NULL;
    size_t arrived = 0;
    for (size_t i = 0; i < count; i++) {
        gr_beam beam = beams[i];
        gridray_point at = gr_beam_cell(beam);
        if (__builtin_expect(!gr_inside(at, width, height), false)) {
            leave_board(light, beam);
            if (record == GR_RECORD_ENDS)
                light->ends.items[light->ends.count++] = beam;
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
            light->ends.items[light->ends.count++] = beam;
        /* A beam that turns goes on in the lane that crosses here. */
        __builtin_prefetch(&lanes[(way.lane ^ GR_TILE) / GR_TILE * GR_TILE + way.stop], 1);
        at = gr_beam_cell(way.arrival);
        const uint8_t *code = codes + (at.y * width + at.x);
        __builtin_prefetch(code);
        arrivals[arrived] = (arrival){way.arrival, code};
        arrived += is_new;
    }
    if (record == GR_RECORD_MARKS)
        light->marks.count += arrived;
    return arrived;
}

/* Adds the beams that leave the cells of `arrivals` to the waiting ones. */
GR_INLINE void turn(gr_light *light, gr_record record, const arrival *arrivals, size_t count) {
    gr_beam *next = light->waiting.items + light->waiting.count;
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++) {
        gr_beam beam = arrivals[i].beam;
        unsigned passage = light->passages[*arrivals[i].code][gr_beam_direction(beam)];
        if (__builtin_expect(passage & GR_JUMPS, false))
            beam = gr_through_portal(light->board, beam);
        next = gr_depart(next, beam, passage & GR_WAYS);
        flags |= passage;
        if (record == GR_RECORD_ENDS && !(passage & GR_WAYS))
            light->stops.items[light->stops.count++] = beam;
    }
    light->waiting.count = (size_t)(next - light->waiting.items);
    light->leaked = light->leaked || (flags & GR_LEAKS);
}

GR_INLINE bool make_room(gridray_context *context, gr_light *light, gr_record record,
                         size_t count) {
    return GR_RESERVE(context, light->waiting, light->waiting.count + GR_DIRECTIONS * count) &&
           (record != GR_RECORD_MARKS ||
            GR_RESERVE(context, light->marks, light->marks.count + count)) &&
           (record != GR_RECORD_ENDS ||
            (GR_RESERVE(context, light->ends, light->ends.count + count) &&
             GR_RESERVE(context, light->stops, light->stops.count + count)));
}

/* The newest beams go first, as their tiles are the likeliest to be in the cache. */
GR_INLINE bool follow(gr_budget *budget, gr_light *light, gr_record record, uint64_t steps) {
    arrival arrivals[BATCH];
    for (uint64_t done = 0; light->waiting.count && done < steps;) {
        size_t count = GR_MIN(light->waiting.count, BATCH);
        if (!gr_spend(budget, count) || !make_room(budget->context, light, record, count))
            return false;
        done += count;
        light->waiting.count -= count;
        count = slide(light, record, light->waiting.items + light->waiting.count, count, arrivals);
        turn(light, record, arrivals, count);
    }
    return true;
}

GR_INLINE bool follow_as(gr_budget *budget, gr_light *light, gr_record record, uint64_t steps) {
    switch (record) {
    case GR_RECORD_NOTHING:
        return follow(budget, light, GR_RECORD_NOTHING, steps);
    case GR_RECORD_MARKS:
        return follow(budget, light, GR_RECORD_MARKS, steps);
    default:
        return follow(budget, light, GR_RECORD_ENDS, steps);
    }
}

GR_FAST_SHIFTS static bool follow_fast(gr_budget *budget, gr_light *light, gr_record record,
                                       uint64_t steps) {
    return follow_as(budget, light, record, steps);
}

bool gr_light_follow(gr_budget *budget, gr_light *light, gr_record record, uint64_t steps) {
    return gr_has_fast_shifts() ? follow_fast(budget, light, record, steps)
                                : follow_as(budget, light, record, steps);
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
static bool fire_chunk(gridray_context *context, gr_light *light, const uint64_t *words,
                       size_t count, gridray_point first) {
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    if (!any)
        return true;
    uint16_t places[CHUNK_WORDS * 64 + 1];
    size_t listed = list_bits(words, count, places);
    if (!GR_RESERVE(context, light->waiting, light->waiting.count + GR_DIRECTIONS * listed))
        return false;
    const gr_cell *cells = light->board->palette.cells;
    const uint8_t *codes = gr_board_row(light->board, first.y) + first.x;
    gr_beam *next = light->waiting.items + light->waiting.count;
    for (size_t i = 0; i < listed; i++)
        next = gr_depart(next, gr_beam_into(first, 0) + places[i],
                         cells[codes[places[i]]].optics.emits);
    light->waiting.count = (size_t)(next - light->waiting.items);
    return true;
}

bool gr_light_fire_all(gr_budget *budget, gr_light *light, const gr_plane *emitters) {
    for (size_t y = 0; y < emitters->lines; y++) {
        for (size_t word = 0; word < emitters->stride; word += CHUNK_WORDS) {
            if (!fire_chunk(budget->context, light, gr_plane_line(emitters, y) + word,
                            GR_MIN(CHUNK_WORDS, emitters->stride - word),
                            (gridray_point){(int32_t)word * 64, (int32_t)y}))
                return false;
            /* Only full batches are run, while there are emitters left to fill them. */
            while (light->waiting.count >= BATCH)
                if (!gr_light_follow(budget, light, GR_RECORD_NOTHING, 1))
                    return false;
        }
    }
    return gr_light_follow(budget, light, GR_RECORD_NOTHING, UINT64_MAX);
}
