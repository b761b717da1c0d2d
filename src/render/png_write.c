/* Writes PNG images, through libpng. */
#include "render/canvas.h"

#ifdef GRIDRAY_WITH_FORMATS

#include "base/buffer.h"

#include <png.h>

typedef struct png_writer {
    gr_buffer out;
    png_structp png;
    png_infop info;
} png_writer;

static void on_write_error(png_structp png, png_const_charp message) {
    const gr_buffer *out = png_get_error_ptr(png);
    if (!out->failed)
        gr_set_error(out->context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE, "libpng failed: %s",
                     message);
    png_longjmp(png, 1);
}

/* libpng's own handler would print. */
static void on_write_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate_for_writing(png_structp png, png_alloc_size_t size) {
    gr_buffer *out = png_get_mem_ptr(png);
    void *block = gr_alloc(out->context, size, 1);
    out->failed = out->failed || !block;
    return block;
}

static void release_after_writing(png_structp png, png_voidp block) {
    (void)png;
    gridray_free(block);
}

static void take_png_bytes(png_structp png, png_bytep bytes, size_t count) {
    gr_append(png_get_io_ptr(png), bytes, count);
}

/* Without this, libpng would take the buffer for a FILE. */
static void flush_nothing(png_structp png) {
    (void)png;
}

/* Whatever must outlive the jump is in `writer`, which belongs to the caller. */
static bool encode_canvas(png_writer *writer, const gr_canvas *canvas) {
    png_structp png = writer->png;
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, &writer->out, take_png_bytes, flush_nothing);
    png_set_IHDR(png, writer->info, (uint32_t)canvas->width, (uint32_t)canvas->height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    /* Flat colours repeat exactly, so filters would only cost time. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_write_info(png, writer->info);
    for (int32_t y = 0; y < canvas->height; y++)
        png_write_row(png, gr_pixel_at(canvas, 0, y));
    png_write_end(png, NULL);
    return true;
}

void *gr_encode_png(gridray_context *context, const gr_canvas *canvas, size_t *size) {
    png_writer writer = {.out = {.context = context}};
    writer.png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &writer.out, on_write_error,
                                           on_write_warning, &writer.out, allocate_for_writing,
                                           release_after_writing);
    if (!writer.png && !writer.out.failed)
        gr_set_error(context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                     "libpng is not the version that this build was made for");
    writer.info = png_create_info_struct(writer.png);
    if (!writer.info || !encode_canvas(&writer, canvas))
        writer.out.failed = true;
    png_destroy_write_struct(&writer.png, &writer.info);
    size_t count = writer.out.text.count;
    void *bytes = gr_buffer_finish(&writer.out);
    *size = bytes ? count : 0;
    return bytes;
}

#endif

#if defined(GRIDRAY_WITH_FORMATS) || defined(GRIDRAY_HOST_FORMATS)

void *gridray_picture_png(gridray_context *context, const gridray_picture *picture, uint32_t flags,
                          size_t *size) {
    if (!GR_GIVEN(context, picture) || !GR_GIVEN(context, size))
        return NULL;
    *size = 0;
    gr_scene scene;
    gr_canvas canvas = {0};
    bool painted =
        gr_scene_open(context, &scene, picture, flags) && gr_paint_scene(context, &canvas, &scene);
    gr_scene_close(&scene);
    void *bytes = painted ? gr_encode_png(context, &canvas, size) : NULL;
    gridray_free(canvas.pixels);
    return bytes;
}

#else

void *gridray_picture_png(gridray_context *context, const gridray_picture *picture, uint32_t flags,
                          size_t *size) {
    (void)picture;
    (void)flags;
    if (size)
        *size = 0;
    gr_set_error(context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                 "this build cannot write PNG images; it needs GRIDRAY_FORMATS");
    return NULL;
}

#endif
