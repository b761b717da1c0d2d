#include "base/context.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *gridray_version(void) {
    return GRIDRAY_VERSION;
}

gridray_context *gridray_context_new(void) {
    return gridray_context_with_allocator(NULL, NULL);
}

gridray_context *gridray_context_with_allocator(gridray_allocator allocator, void *user) {
    gridray_context initial = {.allocator = allocator, .allocator_user = user};
    gridray_context *context = gr_alloc(&initial, 1, sizeof *context);
    if (context)
        *context = initial;
    return context;
}

void gridray_context_free(gridray_context *context) {
    gridray_free(context);
}

void gridray_context_set_max_work(gridray_context *context, uint64_t work) {
    if (context)
        context->max_work = work;
}

void gridray_context_on_progress(gridray_context *context, gridray_progress_handler handler,
                                 void *user) {
    if (context) {
        context->progress = handler;
        context->progress_user = user;
    }
}

void gridray_context_on_note(gridray_context *context, gridray_note_handler handler, void *user) {
    if (context) {
        context->note = handler;
        context->note_user = user;
    }
}

gridray_error gridray_error_code(const gridray_context *context) {
    return context ? context->error : GRIDRAY_ERROR_NONE;
}

const char *gridray_error_message(const gridray_context *context) {
    return context ? context->message : "";
}

uint32_t gridray_error_line(const gridray_context *context) {
    return context ? context->error_place.line : 0;
}

uint32_t gridray_error_column(const gridray_context *context) {
    return context ? context->error_place.column : 0;
}

void gr_set_error(gridray_context *context, gridray_error code, gr_place place, const char *format,
                  ...) {
    if (!context)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    context->error = code;
    context->error_place = place;
}

void gr_note(gridray_context *context, uint32_t line, const char *format, ...) {
    if (!context || !context->note)
        return;
    char message[GR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context->note(context->note_user, line, message);
}

void gr_copy_error(gridray_context *to, const gridray_context *from) {
    gr_set_error(to, from->error, from->error_place, "%s", from->message);
}

bool gr_check_size(gridray_context *context, gr_place place, int64_t width, int64_t height) {
    if (width < 1 || height < 1)
        return GR_FAIL(context, place.line ? GRIDRAY_ERROR_INPUT : GRIDRAY_ERROR_ARGUMENT, place,
                       "a grid of %lldx%lld has no cells", (long long)width, (long long)height);
    if (width > GRIDRAY_MAX_SIDE || height > GRIDRAY_MAX_SIDE || width * height > GRIDRAY_MAX_CELLS)
        return GR_FAIL(
            context, GRIDRAY_ERROR_TOO_LARGE, place,
            "a grid of %lldx%lld is too large: the limit is %d cells a side and %d in all",
            (long long)width, (long long)height, GRIDRAY_MAX_SIDE, GRIDRAY_MAX_CELLS);
    return true;
}

bool gr_check_point(gridray_context *context, const char *what, gridray_point at, int32_t width,
                    int32_t height) {
    return gr_inside(at, width, height) ||
           GR_BAD_ARGUMENT(context, "%s %d,%d is off the map, which is %dx%d (width x height)",
                           what, at.x, at.y, width, height);
}
