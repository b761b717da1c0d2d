/* Reads PBM, PGM and PPM images, in text (P1 to P3) and in binary (P4 to P6). */
#include "format/image.h"

typedef struct netpbm {
    gridray_context *context;
    gr_lines lines;
    gr_span rest; /* of the current line, without its comment */
    gr_span word; /* the last one taken */
    bool binary, bitmap;
    size_t channels;
    int64_t width, height, white;
    gr_place size_place;
    const uint8_t *bytes; /* the next sample of a binary image */
} netpbm;

static bool find_word(netpbm *image) {
    for (image->rest = gr_trim(image->rest); !image->rest.length;) {
        gr_span line;
        if (!gr_next_line(&image->lines, &line))
            return false;
        image->rest = gr_take_until(&line, '#');
    }
    return true;
}

static bool take_word(netpbm *image) {
    return find_word(image) && gr_take_word(&image->rest, &image->word);
}

bool gr_opens_netpbm(gr_span line) {
    gr_span word;
    line = gr_take_until(&line, '#');
    return gr_take_word(&line, &word) && word.length == 2 && gr_lower(word.text[0]) == 'p' &&
           word.text[1] >= '1' && word.text[1] <= '6';
}

static bool read_netpbm_number(netpbm *image, const char *what, int64_t *value) {
    if (!take_word(image))
        return GR_BAD_INPUT(image->context, gr_span_end(image->word), "the image's %s is missing",
                            what);
    return (gr_parse_integer(image->word, value) && *value >= 0) ||
           GR_BAD_INPUT(image->context, image->word.place, "expected the image's %s, not '%s'",
                        what, gr_excerpt_of(image->word).text);
}

static bool read_netpbm_header(netpbm *image) {
    if (!take_word(image) || !gr_opens_netpbm(image->word))
        return GR_BAD_INPUT(image->context, GR_START_OF_TEXT,
                            "this is no PNG, PBM, PGM or PPM image");
    int kind = image->word.text[1] - '1';
    image->binary = kind >= 3;
    image->bitmap = kind % 3 == 0;
    image->channels = kind % 3 == 2 ? 3 : 1;
    if (!read_netpbm_number(image, "width", &image->width))
        return false;
    image->size_place = image->word.place;
    return read_netpbm_number(image, "height", &image->height) &&
           gr_check_size(image->context, image->size_place, image->width, image->height) &&
           (image->bitmap || read_netpbm_number(image, "largest value", &image->white)) &&
           ((image->white >= 1 && image->white <= UINT16_MAX) ||
            GR_BAD_INPUT(image->context, image->word.place,
                         "the largest value must be from 1 to 65535"));
}

static size_t least_row_bytes(const netpbm *image) {
    size_t samples = (size_t)image->width * image->channels;
    if (!image->binary)
        return samples;
    return image->bitmap ? (samples + 7) / 8 : samples * (image->white > UINT8_MAX ? 2 : 1);
}

/* One blank ends the header, since the next byte may be a pixel that looks like another. */
static bool find_pixels(netpbm *image) {
    const char *end = image->lines.text->data + image->lines.text->size;
    const char *at = image->word.text + image->word.length;
    uint64_t needed = (uint64_t)least_row_bytes(image) * (uint64_t)image->height;
    if (at < end && *at == '#')
        while (at < end && *at != '\n' && *at != '\r')
            at++;
    if ((uint64_t)(end - at) >= needed + 2 && at[0] == '\r' && at[1] == '\n')
        at++;
    at += at < end;
    image->bytes = (const uint8_t *)at;
    return (uint64_t)(end - at) >= needed ||
           GR_BAD_INPUT(image->context, image->size_place,
                        "the image is cut short: %zu bytes cannot hold %lldx%lld pixels",
                        (size_t)(end - at), (long long)image->width, (long long)image->height);
}

static bool read_text_sample(netpbm *image, gridray_point at, int64_t *value) {
    if (!find_word(image))
        return GR_BAD_INPUT(image->context, gr_span_end(image->word),
                            "the image is cut short: it ends before pixel %d,%d", at.x, at.y);
    /* A bitmap needs no blanks between its pixels. */
    if (image->bitmap)
        image->word = gr_take(&image->rest, gr_character_size(image->rest));
    else
        gr_take_word(&image->rest, &image->word);
    return (gr_parse_integer(image->word, value) && *value >= 0 && *value <= image->white) ||
           GR_BAD_INPUT(image->context, image->word.place,
                        "a pixel is a whole number from 0 to %lld, not '%s'",
                        (long long)image->white, gr_excerpt_of(image->word).text);
}

static bool read_binary_sample(netpbm *image, gridray_point at, int64_t *value) {
    *value = *image->bytes++;
    if (image->white > UINT8_MAX)
        *value = *value << 8 | *image->bytes++;
    return *value <= image->white ||
           GR_BAD_INPUT(image->context, GR_NOWHERE,
                        "pixel %d,%d is %lld, but the header's largest value is %lld", at.x, at.y,
                        (long long)*value, (long long)image->white);
}

static bool read_shade(netpbm *image, gridray_point at, uint8_t *shade) {
    uint8_t samples[3] = {0};
    for (size_t i = 0; i < image->channels; i++) {
        int64_t value = 0;
        if (!(image->binary ? read_binary_sample : read_text_sample)(image, at, &value))
            return false;
        /* Rounding a half up keeps "darker than half" exact at every depth. */
        samples[i] =
            (uint8_t)(image->bitmap ? !value * GR_WHITE
                                    : (value * GR_WHITE + image->white / 2) / image->white);
    }
    *shade = image->channels == 1 ? samples[0] : gr_shade_of_colour(samples);
    return true;
}

/* The shades of row `y`, in `room` or in the file itself; NULL on failure. */
static const uint8_t *read_shades(netpbm *image, int32_t y, uint8_t *room) {
    const uint8_t *bytes = image->bytes;
    size_t width = (size_t)image->width;
    if (image->binary && image->channels == 1 && image->white == GR_WHITE) {
        image->bytes += width;
        return bytes;
    }
    if (image->binary && image->bitmap) {
        for (size_t x = 0; x < width; x++)
            room[x] = (bytes[x / 8] >> (7 - x % 8) & 1) ? 0 : GR_WHITE;
        image->bytes += least_row_bytes(image);
        return room;
    }
    for (gridray_point at = {0, y}; at.x < image->width; at.x++)
        if (!read_shade(image, at, &room[at.x]))
            return NULL;
    return room;
}

static bool read_rows(netpbm *image, gr_picture_loader *loader) {
    uint8_t *room = gr_alloc(image->context, (size_t)image->width, 1);
    bool ok = room != NULL;
    for (int32_t y = 0; ok && y < image->height; y++) {
        const uint8_t *shades = read_shades(image, y, room);
        ok = shades && gr_load_pixels(loader, (gridray_point){0, y}, 1, shades, 1);
    }
    gridray_free(room);
    return ok && (image->binary || !take_word(image) ||
                  GR_BAD_INPUT(image->context, image->word.place,
                               "the image has more pixels than its size, %lldx%lld",
                               (long long)image->width, (long long)image->height));
}

bool gr_decode_netpbm(gr_picture_loader *loader, gr_lines lines) {
    netpbm image = {.context = loader->context, .lines = lines, .white = 1};
    return read_netpbm_header(&image) && find_pixels(&image) &&
           gr_begin_picture(loader, (int32_t)image.width, (int32_t)image.height, false) &&
           read_rows(&image, loader);
}
