/* Numbers as bytes that are the same on every platform: little-endian, without padding, and a
 * double as its IEEE 754 bits. A failure sticks, in the writer's buffer and in the reader alike. */
#ifndef GR_BASE_BYTES_H
#define GR_BASE_BYTES_H

#include "base/buffer.h"

void gr_write_u32(gr_buffer *out, uint32_t value);
void gr_write_u64(gr_buffer *out, uint64_t value);
void gr_write_double(gr_buffer *out, double value);
/* A count, then that many items of `size` bytes. An item is an integer of fixed width, a double, or
 * a struct of those that has no padding. */
void gr_write_array(gr_buffer *out, const void *items, size_t count, size_t size);

/* Reads bytes that nobody vouches for. Past their end it gives zeros, and `failed` is set. */
typedef struct gr_byte_reader {
    gridray_context *context;
    const uint8_t *at;
    size_t left;
    const char *fault; /* the message for bytes that are not as they must be */
    bool failed;       /* the context then has the error */
} gr_byte_reader;

/* Fails the reader unless a fact about what it read holds. True if it has not failed so far. */
bool gr_require(gr_byte_reader *in, bool holds);

/* Passes over `count` bytes, and gives the first, which may be unaligned. NULL on failure. */
const uint8_t *gr_read_bytes(gr_byte_reader *in, uint64_t count);
uint32_t gr_read_u32(gr_byte_reader *in);
uint64_t gr_read_u64(gr_byte_reader *in);
double gr_read_double(gr_byte_reader *in);
/* A new block with what gr_write_array wrote, or NULL and a count of 0 on failure. It is never
 * larger than the bytes that were left. The values are for the caller to check. */
void *gr_read_array(gr_byte_reader *in, size_t *count, size_t size);

/* Tells accidents apart, and is no defence against a forger. Saved files hold its values, so it
 * must never change. Pass one result as the seed of the next to hash several blocks. */
uint64_t gr_hash_bytes(uint64_t seed, const void *bytes, size_t count);

#endif
