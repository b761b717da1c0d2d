/* The inside of a context, and how errors and notes get into it. */
#ifndef GR_BASE_CONTEXT_H
#define GR_BASE_CONTEXT_H

#include <gridray/context.h>

#if defined(__MINGW32__)
#define GR_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define GR_PRINTF(string, first) __attribute__((format(printf, string, first)))
#endif

/* For the few hot functions that are specialised by their constant arguments. GRIDRAY_SMALL does
 * without those copies, and some shortcuts for speed, for a build that is downloaded. */
#ifdef GRIDRAY_SMALL
#define GR_IS_SMALL true
#define GR_INLINE static inline
#else
#define GR_IS_SMALL false
#define GR_INLINE static inline __attribute__((always_inline))
#endif

/* GRIDRAY_SCALAR leaves out the code for AVX2 and BMI2, so that tests reach what others run. */
#if defined(__x86_64__) && !defined(GRIDRAY_SCALAR)
#define GR_X86_64
#endif

/* An invariant. Only GRIDRAY_CHECKS builds test it, as the library must never end its host. */
#ifdef GRIDRAY_CHECKS
#undef NDEBUG
#include <assert.h>
#define GR_ASSERT(condition) assert(condition)
#else
#define GR_ASSERT(condition) ((void)(false && (condition)))
#endif

#define GR_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GR_MAX(a, b) ((a) > (b) ? (a) : (b))

/* A place in a text, from 1. */
typedef struct gr_place {
    uint32_t line, column;
} gr_place;

#define GR_NOWHERE ((gr_place){0, 0})

enum { GR_MESSAGE_SIZE = 320 };

struct gridray_context {
    gridray_allocator allocator; /* NULL for the C library's */
    void *allocator_user;
    uint64_t max_work;
    gridray_progress_handler progress;
    void *progress_user;
    gridray_note_handler note;
    void *note_user;
    gridray_error error;
    gr_place error_place;
    char message[GR_MESSAGE_SIZE];
};

void gr_set_error(gridray_context *context, gridray_error code, gr_place place, const char *format,
                  ...) GR_PRINTF(4, 5);
void gr_note(gridray_context *context, uint32_t line, const char *format, ...) GR_PRINTF(3, 4);
void gr_copy_error(gridray_context *to, const gridray_context *from);

static inline bool gr_false(void) {
    return false;
}

/* These record an error and are false, in a way that static analysis can see. */
#define GR_FAIL(...) (gr_set_error(__VA_ARGS__), gr_false())
#define GR_BAD_INPUT(context, ...) GR_FAIL(context, GRIDRAY_ERROR_INPUT, __VA_ARGS__)
#define GR_BAD_ARGUMENT(context, ...)                                                              \
    GR_FAIL(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE, __VA_ARGS__)

/* Refuses NULL, so that a failed constructor's result is safe to pass on. */
#define GR_GIVEN(context, pointer)                                                                 \
    ((pointer) != NULL || GR_BAD_ARGUMENT(context, "%s is NULL", #pointer))

/* Refuses a grid that is empty or past the limits. */
bool gr_check_size(gridray_context *context, gr_place place, int64_t width, int64_t height);

static inline bool gr_inside(gridray_point at, int32_t width, int32_t height) {
    return (uint32_t)at.x < (uint32_t)width && (uint32_t)at.y < (uint32_t)height;
}

static inline bool gr_same_point(gridray_point a, gridray_point b) {
    return a.x == b.x && a.y == b.y;
}

/* Refuses a point off the grid. `what` names the point in the message. */
bool gr_check_point(gridray_context *context, const char *what, gridray_point at, int32_t width,
                    int32_t height);

#endif
