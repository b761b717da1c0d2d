/* Reads PNG images, through libpng. */
#include "format/image.h"

#include <string.h>

#ifdef GRIDRAY_WITH_FORMATS

#include <png.h>

typedef struct png_reader {
    gridray_context *context;
    gr_picture_loader *loader;
    const uint8_t *data;
    size_t size, offset;
    uint64_t last_offset; /* that the pixels could need; 0 until the header is read */
    bool out_of_memory;
    png_structp png;
    png_infop info;
    uint8_t *row;
} png_reader;

static void on_error(png_structp png, png_const_charp message) {
    const png_reader *reader = png_get_error_ptr(png);
    if (!reader->out_of_memory)
        gr_set_error(reader->context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                     "the PNG image is damaged at byte %zu: %s", reader->offset, message);
    png_longjmp(png, 1);
}

/* libpng's own handler would print. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    png_reader *reader = png_get_mem_ptr(png);
    void *block = gr_alloc(reader->context, size, 1);
    reader->out_of_memory = reader->out_of_memory || !block;
    return block;
}

static void release(png_structp png, png_voidp block) {
    (void)png;
    gridray_free(block);
}

static void supply(png_structp png, png_bytep bytes, size_t count) {
    png_reader *reader = png_get_io_ptr(png);
    if (count > reader->size - reader->offset)
        png_error(png, "it is cut short");
    if (reader->last_offset && reader->offset > reader->last_offset)
        png_error(png, "it has far more data than its pixels need");
    memcpy(bytes, reader->data + reader->offset, count);
    reader->offset += count;
}

static bool read_header(png_reader *reader) {
    enum { BEST_DEFLATE_RATIO = 1032, WORST_PACKING = 32, SPARE_BYTES = 1 << 16 };
    png_structp png = reader->png;
    png_set_read_fn(png, reader, supply);
    /* The size is checked below, with a better message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Text and colour profiles mean nothing here, and may unpack to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, reader->info);
    uint32_t width = png_get_image_width(png, reader->info);
    uint32_t height = png_get_image_height(png, reader->info);
    if (!gr_check_size(reader->context, GR_NOWHERE, width, height))
        return false;
    if ((uint64_t)png_get_rowbytes(png, reader->info) * height / BEST_DEFLATE_RATIO > reader->size)
        return GR_BAD_INPUT(reader->context, GR_NOWHERE,
                            "the image is cut short: %zu bytes cannot hold %ux%u pixels",
                            reader->size, width, height);
    /* libpng would unpack all that follows the last row, to no purpose. */
    reader->last_offset =
        reader->offset + SPARE_BYTES +
        (uint64_t)WORST_PACKING * (png_get_rowbytes(png, reader->info) + 1) * height;
    png_set_expand(png);
    png_set_scale_16(png);
    png_read_update_info(png, reader->info);
    reader->row = gr_alloc(reader->context, png_get_rowbytes(png, reader->info), 1);
    return reader->row && gr_begin_picture(reader->loader, (int32_t)width, (int32_t)height,
                                           png_get_channels(png, reader->info) % 2 == 0);
}

/* Opaque grey is loaded a vector at a time. False, with nothing changed, if the row is not opaque.
 */
static bool make_grey(uint8_t *row, size_t count, size_t channels) {
    for (size_t i = 1; channels % 2 == 0 && i <= count; i++)
        if (row[i * channels - 1] != GR_OPAQUE)
            return false;
    for (size_t i = 0; i < count; i++)
        row[i] = channels < 3 ? row[i * channels] : gr_shade_of_colour(row + i * channels);
    return true;
}

/* Reads every `step`th pixel of every `step`th row, from `first`. */
static bool read_pass(const png_reader *reader, gridray_point first, gridray_point step) {
    gr_picture_loader *loader = reader->loader;
    size_t channels = png_get_channels(reader->png, reader->info);
    size_t count = (size_t)((loader->width - first.x + step.x - 1) / step.x);
    for (gridray_point at = first; count && at.y < loader->height; at.y += step.y) {
        png_read_row(reader->png, reader->row, NULL);
        bool grey = channels == 1 || make_grey(reader->row, count, channels);
        if (!gr_load_pixels(loader, at, step.x, reader->row, grey ? 1 : channels))
            return false;
    }
    return true;
}

static bool read_pixels(const png_reader *reader) {
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE)
        return read_pass(reader, (gridray_point){0, 0}, (gridray_point){1, 1});
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
        if (!read_pass(reader, (gridray_point){PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                       (gridray_point){PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}))
            return false;
    return true;
}

/* Whatever must outlive the jump is in `reader`, which belongs to the caller. */
static bool decode(png_reader *reader) {
    if (setjmp(png_jmpbuf(reader->png)))
        return false;
    return read_header(reader) && read_pixels(reader);
}

bool gr_decode_png(gr_picture_loader *loader, const void *data, size_t size) {
    gridray_context *context = loader->context;
    png_reader reader = {.context = context, .loader = loader, .data = data, .size = size};
    reader.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning,
                                          &reader, allocate, release);
    if (!reader.png && !reader.out_of_memory)
        gr_set_error(context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                     "libpng is not the version that this build was made for");
    reader.info = png_create_info_struct(reader.png);
    bool loaded = reader.info && decode(&reader);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    gridray_free(reader.row);
    return loaded;
}

#elif !defined(GRIDRAY_HOST_FORMATS)

bool gr_decode_png(gr_picture_loader *loader, const void *data, size_t size) {
    (void)data;
    (void)size;
    return gr_refuse_format(loader->context, "PNG images");
}

#endif
