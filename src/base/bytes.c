#include "base/bytes.h"
#include "base/random.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(double) == sizeof(uint64_t),
               "numbers are saved as they lie in memory");

void gr_write_u32(gr_buffer *out, uint32_t value) {
    gr_append(out, &value, sizeof value);
}

void gr_write_u64(gr_buffer *out, uint64_t value) {
    gr_append(out, &value, sizeof value);
}

void gr_write_double(gr_buffer *out, double value) {
    gr_append(out, &value, sizeof value);
}

void gr_write_array(gr_buffer *out, const void *items, size_t count, size_t size) {
    gr_write_u64(out, count);
    if (count)
        gr_append(out, items, count * size);
}

bool gr_require(gr_byte_reader *in, bool holds) {
    if (!holds && !in->failed)
        in->failed = !GR_BAD_INPUT(in->context, GR_NOWHERE, "%s", in->fault);
    return !in->failed;
}

const uint8_t *gr_read_bytes(gr_byte_reader *in, uint64_t count) {
    if (!gr_require(in, count <= in->left))
        return NULL;
    in->at += count;
    in->left -= (size_t)count;
    return in->at - count;
}

static void copy_read_bytes(gr_byte_reader *in, void *value, size_t size) {
    const uint8_t *bytes = gr_read_bytes(in, size);
    if (bytes)
        memcpy(value, bytes, size);
}

uint32_t gr_read_u32(gr_byte_reader *in) {
    uint32_t value = 0;
    copy_read_bytes(in, &value, sizeof value);
    return value;
}

uint64_t gr_read_u64(gr_byte_reader *in) {
    uint64_t value = 0;
    copy_read_bytes(in, &value, sizeof value);
    return value;
}

double gr_read_double(gr_byte_reader *in) {
    double value = 0;
    copy_read_bytes(in, &value, sizeof value);
    return value;
}

void *gr_read_array(gr_byte_reader *in, size_t *count, size_t size) {
    uint64_t claimed = gr_read_u64(in);
    *count = 0;
    if (!gr_require(in, claimed <= in->left / size))
        return NULL;
    void *items = gr_alloc(in->context, (size_t)claimed, size);
    in->failed = !items;
    if (items) {
        *count = (size_t)claimed;
        copy_read_bytes(in, items, *count * size);
    }
    return items;
}

/* Each step is one to one in the lane and in the word, so a change within a word always shows. The
 * lanes let the multiplications overlap. */
uint64_t gr_hash_bytes(uint64_t seed, const void *bytes, size_t count) {
    enum { LANES = 4 };
    uint64_t lanes[LANES] = {1, 2, 3, 4};
    uint64_t words[LANES];
    for (size_t done = 0; done < count; done += sizeof words) {
        if (count - done >= sizeof words) {
            memcpy(words, (const uint8_t *)bytes + done, sizeof words);
        } else {
            memset(words, 0, sizeof words);
            memcpy(words, (const uint8_t *)bytes + done, count - done);
        }
        for (size_t i = 0; i < LANES; i++)
            lanes[i] = gr_mix(lanes[i] ^ words[i]);
    }
    uint64_t hash = gr_mix(seed) ^ count;
    for (size_t i = 0; i < LANES; i++)
        hash = gr_mix(hash) ^ lanes[i];
    return hash;
}
