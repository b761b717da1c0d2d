/* The file of saved tables: a header, tagged sections, and a checksum. docs/tables.md gives the
 * layout. A section's meaning never changes: a new kind of table takes a new tag. */
#include <gridray/tables.h>

#include "route/anyangle/labels.h"
#include "route/tables/fingerprint.h"
#include "route/tables/prepared.h"

/* As in PNG, a transfer that changes line ends or high bits spoils this at once. */
static const char tables_magic[8] = {'\x89', 'G', 'R', 'T', '\r', '\n', '\x1a', '\n'};

enum { TABLES_VERSION = 1 };

#define DAMAGED_TABLES "the tables are damaged or cut short; prepare them again"

typedef enum section_tag {
    SECTION_HUBS = 1,
    SECTION_HIERARCHY = 2, /* empty: it asks the loader to build one */
    SECTION_JUMP_LANDMARKS = 3,
    SECTION_LANDMARKS = 4,
    SECTION_ANY_ANGLE = 5
} section_tag;

/* Returns where its bytes begin, for end_section. */
static size_t begin_section(gr_buffer *out, section_tag tag) {
    gr_write_u32(out, tag);
    gr_write_u64(out, 0);
    return out->text.count;
}

static void end_section(gr_buffer *out, size_t begun) {
    uint64_t size = out->text.count - begun;
    if (!out->failed)
        memcpy(out->text.items + begun - sizeof size, &size, sizeof size);
}

static void write_sections(gr_buffer *out, const gridray_traveller *t, const gr_prepared *tables) {
    if (tables->hubs) {
        size_t begun = begin_section(out, SECTION_HUBS);
        gr_write_hubs(out, tables->hubs);
        end_section(out, begun);
    }
    if (tables->hierarchy)
        begin_section(out, SECTION_HIERARCHY);
    if (tables->jump_landmarks) {
        size_t begun = begin_section(out, SECTION_JUMP_LANDMARKS);
        gr_write_jump_landmarks(out, tables->jump_landmarks, t);
        end_section(out, begun);
    }
    if (tables->landmarks) {
        size_t begun = begin_section(out, SECTION_LANDMARKS);
        gr_write_landmarks(out, tables->landmarks, t);
        end_section(out, begun);
    }
    if (tables->any_angle) {
        size_t begun = begin_section(out, SECTION_ANY_ANGLE);
        gr_corner_labels_write(out, tables->any_angle);
        end_section(out, begun);
    }
}

static void write_tables(gr_buffer *out, const gridray_traveller *t, const gr_prepared *tables) {
    gr_append(out, tables_magic, sizeof tables_magic);
    gr_write_u32(out, TABLES_VERSION);
    gr_write_u64(out, gr_map_fingerprint(t->map));
    gr_write_u64(out, gr_rules_fingerprint(t));
    write_sections(out, t, tables);
    gr_write_u64(out, gr_hash_bytes(0, out->text.items, out->text.count));
}

gridray_outcome gridray_tables_build(gridray_context *context, const gridray_traveller *traveller,
                                     uint32_t flags, int32_t threads, void **bytes, size_t *size) {
    if (!GR_GIVEN(context, bytes) || !GR_GIVEN(context, size))
        return GRIDRAY_FAILED;
    *bytes = NULL;
    *size = 0;
    if (!GR_GIVEN(context, traveller) ||
        !(threads >= 0 || GR_BAD_ARGUMENT(context, "the number of threads is negative")) ||
        !(flags <= GRIDRAY_TABLES_ANY_ANGLE ||
          GR_BAD_ARGUMENT(context, "unknown flags for tables")) ||
        (flags && !gr_check_plane(context, traveller)))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_prepared *tables = gr_prepared_new(context, traveller);
    gr_buffer out = {.context = context};
    if (tables && gr_build_fastest_tables(&budget, traveller, threads, tables) &&
        (!flags || (tables->any_angle =
                        gr_corner_labels_build(&budget, traveller, threads, false)) != NULL)) {
        write_tables(&out, traveller, tables);
        *size = out.failed ? 0 : out.text.count;
        *bytes = gr_buffer_finish(&out);
    }
    gr_prepared_free(tables);
    return *bytes ? GRIDRAY_YES : gr_interrupted(&budget);
}

static bool rebuild_hierarchy(gridray_context *context, const gridray_traveller *t,
                              gr_prepared *tables) {
    gr_budget unlimited = {context, .limit = UINT64_MAX, .checkpoint = UINT64_MAX};
    return gr_build_hierarchy(&unlimited, t, &tables->hierarchy);
}

static bool read_section(gr_byte_reader *in, uint32_t tag, const gridray_traveller *t,
                         gr_prepared *tables) {
    /* Any table for jumps would give wrong answers on other grids. */
    bool is_flat = !gr_is_hex(&t->grid) && !t->grid.wrap;
    switch (tag) {
    case SECTION_HUBS:
        return gr_require(in, is_flat) && (tables->hubs = gr_read_hubs(in, t)) != NULL;
    case SECTION_HIERARCHY:
        return gr_require(in, is_flat) && rebuild_hierarchy(in->context, t, tables);
    case SECTION_JUMP_LANDMARKS:
        return gr_require(in, is_flat) &&
               (tables->jump_landmarks = gr_read_jump_landmarks(in, t)) != NULL;
    case SECTION_LANDMARKS:
        return (tables->landmarks = gr_read_landmarks(in, t)) != NULL;
    case SECTION_ANY_ANGLE:
        return gr_require(in, gr_check_plane(NULL, t)) &&
               (tables->any_angle = gr_corner_labels_read(in, t)) != NULL;
    default:
        /* One from a later release. Without it, answers only take longer. */
        return gr_read_bytes(in, in->left) != NULL;
    }
}

static bool read_sections(gr_byte_reader *in, const gridray_traveller *t, gr_prepared *tables) {
    for (uint32_t last = 0; in->left;) {
        uint32_t tag = gr_read_u32(in);
        uint64_t size = gr_read_u64(in);
        gr_byte_reader section = {in->context, gr_read_bytes(in, size), (size_t)size, in->fault,
                                  false};
        if (!gr_require(in, tag > last) || !read_section(&section, tag, t, tables) ||
            !gr_require(&section, section.left == 0))
            return false;
        last = tag;
    }
    return true;
}

/* Leaves the reader with the sections. */
static bool read_tables_header(gr_byte_reader *in, const gridray_traveller *t) {
    const uint8_t *first = in->at;
    size_t size = in->left;
    uint64_t checksum;
    if (size < sizeof tables_magic ||
        memcmp(gr_read_bytes(in, sizeof tables_magic), tables_magic, sizeof tables_magic) != 0)
        return GR_BAD_INPUT(in->context, GR_NOWHERE,
                            "these are not tables that `gridray prepare` saved");
    uint32_t version = gr_read_u32(in);
    uint64_t map = gr_read_u64(in);
    uint64_t rules = gr_read_u64(in);
    if (!gr_require(in, in->left >= sizeof checksum))
        return false;
    in->left -= sizeof checksum;
    memcpy(&checksum, in->at + in->left, sizeof checksum);
    if (!gr_require(in, checksum == gr_hash_bytes(0, first, size - sizeof checksum)))
        return false;
    if (version != TABLES_VERSION)
        return GR_BAD_INPUT(in->context, GR_NOWHERE,
                            "the tables are of version %lu, and this gridray reads only version %d",
                            (unsigned long)version, TABLES_VERSION);
    if (map != gr_map_fingerprint(t->map))
        return GR_BAD_INPUT(
            in->context, GR_NOWHERE,
            "the tables are for another map: its cells, layout, links or forbidden steps differ");
    return rules == gr_rules_fingerprint(t) ||
           GR_BAD_INPUT(in->context, GR_NOWHERE, "the tables are for other rules of movement");
}

bool gridray_traveller_load_tables(gridray_context *context, gridray_traveller *traveller,
                                   const void *bytes, size_t size) {
    gr_byte_reader in = {context, bytes, size, DAMAGED_TABLES, false};
    if (!GR_GIVEN(context, traveller) || (size && !GR_GIVEN(context, bytes)) ||
        !read_tables_header(&in, traveller))
        return false;
    gr_prepared *tables = gr_prepared_new(context, traveller);
    if (!tables || !read_sections(&in, traveller, tables)) {
        gr_prepared_free(tables);
        return false;
    }
    gr_prepared_free(traveller->prepared);
    traveller->prepared = tables;
    return true;
}
