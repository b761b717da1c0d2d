#include "base/sort.h"

#include <string.h>

enum { NARROW_DIGIT = 8, WIDE_DIGIT = 11, FEW_ITEMS = 40 };

static void insertion_sort(uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        size_t slot = i;
        for (; slot > 0 && gr_key_of(items[slot - 1]) > gr_key_of(item); slot--)
            items[slot] = items[slot - 1];
        items[slot] = item;
    }
}

static bool keys_ascend(const uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (gr_key_of(items[i - 1]) > gr_key_of(items[i]))
            return false;
    return true;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift,
                          size_t digits) {
    uint32_t starts[(1 << WIDE_DIGIT) + 1];
    memset(starts, 0, (digits + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[((from[i] >> shift) & (digits - 1)) + 1]++;
    for (size_t digit = 1; digit < digits; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) {
        size_t slot = starts[(from[i] >> shift) & (digits - 1)]++;
        /* There are more streams of writes than the processor can foresee. */
        __builtin_prefetch(&to[GR_MIN(slot + 8, count - 1)], 1);
        to[slot] = from[i];
    }
}

bool gr_sort_keyed(gridray_context *context, gr_keyed_list *list) {
    size_t count = list->count;
    if (count <= FEW_ITEMS) {
        insertion_sort(list->items, count);
        return true;
    }
    if (keys_ascend(list->items, count))
        return true;
    GR_ASSERT(count <= UINT32_MAX);
    if (!GR_RESERVE(context, *list, 2 * count))
        return false;
    uint64_t *from = list->items;
    uint64_t *to = list->items + count;
    uint64_t used_bits = 0;
    for (size_t i = 0; i < count; i++)
        used_bits |= from[i];
    unsigned bits = count >> WIDE_DIGIT ? WIDE_DIGIT : NARROW_DIGIT;
    for (unsigned shift = 32; shift < 64 && used_bits >> shift; shift += bits) {
        sort_by_digit(from, to, count, shift, (size_t)1 << bits);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != list->items)
        memcpy(list->items, from, count * sizeof *from);
    GR_ASSERT(keys_ascend(list->items, count));
    return true;
}
