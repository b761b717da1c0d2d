#include "base/byteset.h"
#include "base/plane.h"

#include <string.h>

#ifdef GR_X86_64
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

gr_byteset gr_byteset_of(const char *members) {
    gr_byteset set = {0};
    for (; *members; members++)
        gr_byteset_add(&set, (uint8_t)*members);
    return set;
}

gr_byteset gr_byteset_complement(gr_byteset set) {
    for (size_t half = 0; half < 2; half++)
        for (size_t i = 0; i < 16; i++)
            set.bits[half][i] = (uint8_t)~set.bits[half][i];
    return set;
}

bool gr_byteset_is_empty(const gr_byteset *set) {
    const gr_byteset empty = {0};
    return memcmp(set, &empty, sizeof empty) == 0;
}

/* match_words fills as many of `count` whole words as this processor's vectors can. */
#ifdef GR_X86_64

__attribute__((target("avx2"))) static void match_avx2(const gr_byteset *set, const uint8_t *bytes,
                                                       size_t count, uint64_t *words) {
    const __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set->bits[0]));
    const __m256i high = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set->bits[1]));
    const __m256i powers = _mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201));
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        for (size_t half = 0; half < 2; half++) {
            __m256i in = _mm256_loadu_si256((const void *)(bytes + i * 64 + half * 32));
            /* A shuffle gives 0 for an index with its top bit set, which picks the table. */
            __m256i row = _mm256_or_si256(
                _mm256_shuffle_epi8(low, in),
                _mm256_shuffle_epi8(high, _mm256_xor_si256(in, _mm256_set1_epi8(INT8_MIN))));
            __m256i bit = _mm256_shuffle_epi8(
                powers, _mm256_and_si256(_mm256_srli_epi16(in, 4), _mm256_set1_epi8(7)));
            __m256i member = _mm256_cmpeq_epi8(_mm256_and_si256(row, bit), bit);
            word |= (uint64_t)(uint32_t)_mm256_movemask_epi8(member) << (half * 32);
        }
        words[i] = word;
    }
}

static size_t match_words(const gr_byteset *set, const uint8_t *bytes, size_t count,
                          uint64_t *words) {
    if (!__builtin_cpu_supports("avx2"))
        return 0;
    match_avx2(set, bytes, count, words);
    return count;
}

#elif defined(__aarch64__)

static size_t match_words(const gr_byteset *set, const uint8_t *bytes, size_t count,
                          uint64_t *words) {
    const uint8x16_t low = vld1q_u8(set->bits[0]);
    const uint8x16_t high = vld1q_u8(set->bits[1]);
    const uint8x16_t powers = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    for (size_t i = 0; i < count; i++) {
        uint8x16_t members[4];
        for (size_t part = 0; part < 4; part++) {
            uint8x16_t in = vld1q_u8(bytes + i * 64 + part * 16);
            uint8x16_t index = vandq_u8(in, vdupq_n_u8(15));
            uint8x16_t row = vbslq_u8(vcltq_u8(in, vdupq_n_u8(128)), vqtbl1q_u8(low, index),
                                      vqtbl1q_u8(high, index));
            members[part] = vandq_u8(vtstq_u8(row, vqtbl1q_u8(powers, vshrq_n_u8(in, 4))), powers);
        }
        uint8x16_t sums =
            vpaddq_u8(vpaddq_u8(members[0], members[1]), vpaddq_u8(members[2], members[3]));
        words[i] = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
    }
    return count;
}

#else
#define match_words(set, bytes, count, words) 0
#endif

void gr_byteset_match(const gr_byteset *set, const uint8_t *bytes, size_t count, uint64_t *words) {
    size_t done = match_words(set, bytes, count / 64, words);
    /* The last 64 bytes overlap what is done, but cost less than a few on their own. */
    if (done && count % 64 && match_words(set, bytes + count - 64, 1, &words[done])) {
        words[done] >>= 64 - count % 64;
        return;
    }
    for (size_t first = done * 64; first < count; first += 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < GR_MIN(64, count - first); i++)
            word |= (uint64_t)gr_byteset_has(set, bytes[first + i]) << i;
        words[first / 64] = word;
    }
}

size_t gr_byteset_span(const gr_byteset *set, const uint8_t *bytes, size_t count) {
    /* The chunks grow, so that a short span does not pay for a long one. */
    uint64_t words[32];
    size_t chunk = 64;
    for (size_t first = 0; first < count;) {
        size_t size = GR_MIN(chunk, count - first);
        gr_byteset_match(set, bytes + first, size, words);
        for (size_t i = 0; i * 64 < size; i++)
            if (words[i] != UINT64_MAX)
                return first + i * 64 + gr_lowest_bit(~words[i]);
        first += size;
        chunk = GR_MIN(chunk * 2, GR_COUNT(words) * 64);
    }
    return count;
}
