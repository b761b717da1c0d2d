/* Turns pixels into cells. */
#include "format/image.h"
#include "base/plane.h"

gr_shading gr_plain_shading(void) {
    gr_shading shading = {.clear_below = GR_OPAQUE / 2 + 1, .on_white = true, .needs_clear = true};
    for (unsigned shade = GR_WHITE / 2 + 1; shade <= GR_WHITE; shade++) {
        shading.cost[shade] = shading.cost[GR_CLEAR] = 1;
        gr_byteset_add(&shading.usual, (uint8_t)shade);
    }
    shading.doubtful = shading.usual;
    return shading;
}

static size_t words_in_row(const gr_picture_loader *loader) {
    return ((size_t)loader->width + 63) / 64;
}

static void choose_floor(gr_picture_loader *loader) {
    const gr_shading *shading = loader->shading;
    loader->floor = (gr_byteset){0};
    for (unsigned shade = 0; shade <= GR_WHITE; shade++)
        if (shading->cost[shade] > 0 &&
            !(loader->in_doubt && gr_byteset_has(&shading->doubtful, (uint8_t)shade)))
            gr_byteset_add(&loader->floor, (uint8_t)shade);
}

bool gr_begin_picture(gr_picture_loader *loader, int32_t width, int32_t height, bool has_alpha) {
    const gr_shading *shading = loader->shading;
    loader->width = width;
    loader->height = height;
    loader->own_cost = shading->doubtful_cost;
    for (unsigned shade = 0; shade <= GR_WHITE; shade++) {
        loader->has_costs |= shading->cost[shade] > 1;
        if (gr_byteset_has(&shading->doubtful, (uint8_t)shade))
            loader->own_cost = shading->cost[shade];
    }
    loader->in_doubt =
        loader->own_cost != shading->doubtful_cost && (has_alpha || !shading->needs_clear);
    choose_floor(loader);
    if (loader->in_doubt)
        loader->held =
            gr_zalloc(loader->context, words_in_row(loader) * (size_t)height, sizeof(uint64_t));
    if (loader->held || !loader->in_doubt)
        loader->map = gr_map_create(loader->context, width, height);
    return loader->map != NULL;
}

static bool load_cell(const gr_picture_loader *loader, gridray_point at, double cost) {
    if (loader->has_costs)
        return gr_map_load_cost(loader->context, loader->map, at, cost, GR_NOWHERE);
    if (cost > 0)
        gr_map_load_floor(loader->map, at);
    return true;
}

static unsigned shade_of_pixel(const gr_shading *shading, const uint8_t *pixel, size_t channels) {
    unsigned shade = channels < 3 ? pixel[0] : gr_shade_of_colour(pixel);
    unsigned alpha = channels % 2 ? GR_OPAQUE : pixel[channels - 1];
    if (alpha < shading->clear_below)
        return GR_CLEAR;
    if (alpha == GR_OPAQUE || !shading->on_white)
        return shade;
    return GR_WHITE - ((GR_WHITE - shade) * alpha + GR_OPAQUE / 2) / GR_OPAQUE;
}

bool gr_load_pixels(gr_picture_loader *loader, gridray_point at, int32_t step,
                    const uint8_t *pixels, size_t channels) {
    const gr_shading *shading = loader->shading;
    size_t width = (size_t)loader->width;
    uint64_t *held = loader->in_doubt ? loader->held + words_in_row(loader) * (size_t)at.y : NULL;
    if (channels == 1 && step == 1 && !loader->has_costs) {
        if (held && gr_byteset_span(&shading->usual, pixels, width) < width) {
            loader->in_doubt = false;
            choose_floor(loader);
        }
        if (loader->in_doubt)
            gr_byteset_match(&shading->doubtful, pixels, width, held);
        /* An earlier pass of an interlaced image never has a whole row. */
        gr_map_load_row(loader->map, at.y, &loader->floor, pixels);
        return true;
    }
    for (; at.x < loader->width; at.x += step, pixels += channels) {
        unsigned shade = shade_of_pixel(shading, pixels, channels);
        loader->has_clear |= shade == GR_CLEAR;
        if (held && shade != GR_CLEAR && !gr_byteset_has(&shading->usual, (uint8_t)shade)) {
            held = NULL;
            loader->in_doubt = false;
            choose_floor(loader);
        }
        if (held && shade != GR_CLEAR && gr_byteset_has(&shading->doubtful, (uint8_t)shade))
            gr_set_bit(held, (size_t)at.x);
        else if (!load_cell(loader, at, shading->cost[shade]))
            return false;
    }
    return true;
}

static bool load_held_pixels(const gr_picture_loader *loader) {
    bool usual = loader->in_doubt && (loader->has_clear || !loader->shading->needs_clear);
    double cost = usual ? loader->shading->doubtful_cost : loader->own_cost;
    size_t words = words_in_row(loader);
    for (size_t i = 0; loader->held && cost > 0 && i < words * (size_t)loader->height; i++)
        for (uint64_t bits = loader->held[i]; bits; bits &= bits - 1)
            if (!load_cell(loader,
                           (gridray_point){(int32_t)(i % words * 64 + gr_lowest_bit(bits)),
                                           (int32_t)(i / words)},
                           cost))
                return false;
    return true;
}

static gridray_map *finish_picture(const gr_picture_loader *loader, bool decoded) {
    bool ok = decoded && load_held_pixels(loader);
    gridray_free(loader->held);
    return gr_map_finish(loader->map, ok);
}

gridray_map *gr_parse_image(gridray_context *context, gr_lines lines, const gr_shading *shading) {
    gr_picture_loader loader = {.context = context, .shading = shading};
    gr_span all = {lines.text->data, lines.text->size, {0}};
    return finish_picture(&loader, gr_span_starts(all, "\x89PNG")
                                       ? gr_decode_png(&loader, all.text, all.length)
                                       : gr_decode_netpbm(&loader, lines));
}

gridray_map *gr_map_of_pixels(gridray_context *context, const gr_pixels *pixels,
                              const gr_shading *shading) {
    enum { CHANNELS = 4 };
    gr_picture_loader loader = {.context = context, .shading = shading};
    size_t row_bytes = (size_t)pixels->width * CHANNELS;
    bool ok = gr_check_size(context, GR_NOWHERE, pixels->width, pixels->height) &&
              gr_begin_picture(&loader, pixels->width, pixels->height, true);
    for (gridray_point at = {0, 0}; ok && at.y < pixels->height; at.y++)
        ok = gr_load_pixels(&loader, at, 1, pixels->rgba + (size_t)at.y * row_bytes, CHANNELS);
    return finish_picture(&loader, ok);
}
