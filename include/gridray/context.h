/* What every job shares: errors, limits on work, and memory. */
#ifndef GRIDRAY_CONTEXT_H
#define GRIDRAY_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GRIDRAY_VERSION "1.0.0"

/* The largest board or map. */
#define GRIDRAY_MAX_SIDE 1000000
#define GRIDRAY_MAX_CELLS 268435456

#ifndef GRIDRAY_API
#if defined(__GNUC__) && !defined(_WIN32)
#define GRIDRAY_API __attribute__((visibility("default")))
#else
#define GRIDRAY_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridray_point {
    int32_t x, y;
} gridray_point;

/* How a job ended. The values are the command line's exit statuses, so always compare by name. */
typedef enum gridray_outcome {
    GRIDRAY_YES = 0,    /* won, solved, found */
    GRIDRAY_NO = 1,     /* proven not so */
    GRIDRAY_FAILED = 2, /* no answer: the context has the error */
    GRIDRAY_LIMIT = 3   /* no answer: out of work, or cancelled */
} gridray_outcome;

typedef enum gridray_error {
    GRIDRAY_ERROR_NONE = 0,
    GRIDRAY_ERROR_INPUT = 1,       /* malformed text or data */
    GRIDRAY_ERROR_TOO_LARGE = 2,   /* past a documented limit */
    GRIDRAY_ERROR_ARGUMENT = 3,    /* for example a point off the map, or a NULL handle */
    GRIDRAY_ERROR_MEMORY = 4,      /* every handle is still valid */
    GRIDRAY_ERROR_UNSUPPORTED = 5, /* left out of this build */
    GRIDRAY_ERROR_INTERNAL = 6     /* an answer failed its own check: please report it */
} gridray_error;

/* One thread's settings and last error. Handles do not refer to it, and may outlive it. */
typedef struct gridray_context gridray_context;

/* Works as realloc does, and frees `block` when `size` is 0. */
typedef void *(*gridray_allocator)(void *user, void *block, size_t size);

/* Called during long work with the units done so far. Return false to cancel. */
typedef bool (*gridray_progress_handler)(void *user, uint64_t work);

/* Receives a remark that is no error, such as a skipped title. */
typedef void (*gridray_note_handler)(void *user, uint32_t line, const char *message);

/* The version of the library that is linked. */
GRIDRAY_API const char *gridray_version(void);

/* Both return NULL when memory runs out. Memory goes back to the allocator that it came from. */
GRIDRAY_API gridray_context *gridray_context_new(void);
GRIDRAY_API gridray_context *gridray_context_with_allocator(gridray_allocator allocator,
                                                            void *user);
GRIDRAY_API void gridray_context_free(gridray_context *context);

/* Each later call ends with GRIDRAY_LIMIT rather than do more than `work` units; 0 lifts the
 * limit. A unit is one step of a search, whatever the machine. */
GRIDRAY_API void gridray_context_set_max_work(gridray_context *context, uint64_t work);
GRIDRAY_API void gridray_context_on_progress(gridray_context *context,
                                             gridray_progress_handler handler, void *user);
GRIDRAY_API void gridray_context_on_note(gridray_context *context, gridray_note_handler handler,
                                         void *user);

/* The last failure. Lines and columns count from 1, and are 0 when it has no place in a text. */
GRIDRAY_API gridray_error gridray_error_code(const gridray_context *context);
GRIDRAY_API const char *gridray_error_message(const gridray_context *context);
GRIDRAY_API uint32_t gridray_error_line(const gridray_context *context);
GRIDRAY_API uint32_t gridray_error_column(const gridray_context *context);

/* Frees text or bytes that the library returned through a pointer that is not const. */
GRIDRAY_API void gridray_free(void *block);

#ifdef __cplusplus
}
#endif
#endif
