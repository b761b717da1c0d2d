#include "reference/level_text.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

/* A cell is its kind's letter, if any, and then the character for its facing. */
static const struct spelling {
    const char *letter, *facings;
} spellings[REF_KINDS] = {
    [REF_EMPTY] = {"", "."},          [REF_RESERVED] = {"", "_"},
    [REF_WAYPOINT] = {"", "SGP"},     [REF_WALL] = {"", "@#X"},
    [REF_EMITTER] = {"E", "^>v<"},    [REF_TARGET] = {"", "*"},
    [REF_MINE] = {"", "!"},           [REF_MIRROR] = {"", "/\\"},
    [REF_PORTAL] = {"", "123456789"}, [REF_SPLITTER] = {"", "|-"},
    [REF_HALF_MIRROR] = {"B", "/\\"}, [REF_GATE] = {"C", "|-"},
    [REF_TRIANGLE] = {"A", "^>v<"},   [REF_RED_HOLE] = {"R", "^>v<"},
    [REF_BLUE_HOLE] = {"H", "^>v<"},  [REF_TARGET_MIRROR] = {"T", "^>v<"},
};

static const char *const triangle_glyphs[] = {"◤", "◥", "◢", "◣"};

static _Noreturn void refuse(const char *text) {
    fprintf(stderr, "the reference cannot read \"%s\"\n", text);
    abort();
}

ref_word ref_cell_word(ref_cell cell) {
    const struct spelling *spelling = &spellings[cell.kind];
    bool bare_arrow = cell.kind == REF_EMITTER && !cell.turnable;
    char facing[2] = "";
    if (cell.facing != REF_NO_FACING)
        facing[0] = spelling->facings[cell.facing];
    ref_word word;
    snprintf(word.text, sizeof word.text, "%s%s%s%s", bare_arrow ? "" : spelling->letter, facing,
             cell.turnable ? "?" : "", cell.marked ? "!" : "");
    return word;
}

static bool parse_as(ref_kind kind, const char *word, ref_cell *cell) {
    const struct spelling *spelling = &spellings[kind];
    size_t letter_size = strlen(spelling->letter);
    bool has_letter = strncmp(word, spelling->letter, letter_size) == 0;
    if (!has_letter && kind != REF_EMITTER)
        return false;
    const char *rest = has_letter ? word + letter_size : word;

    const char *facing = *rest ? strchr(spelling->facings, *rest) : NULL;
    if (facing)
        rest++;
    else if (*rest != '?' || !has_letter || ref_facings(kind) == 1)
        return false;

    *cell = (ref_cell){kind, facing ? (int)(facing - spelling->facings) : REF_NO_FACING,
                       .turnable = strchr(rest, '?'), .marked = strchr(rest, '!')};
    return strspn(rest, "?!") == strlen(rest);
}

ref_cell ref_cell_parse(const char *word) {
    if (strcmp(word, " ") == 0)
        return (ref_cell){.kind = REF_EMPTY};
    for (int facing = 0; facing < 4; facing++)
        if (strcmp(word, triangle_glyphs[facing]) == 0)
            return (ref_cell){.kind = REF_TRIANGLE, .facing = facing};
    ref_cell cell;
    for (int kind = 0; kind < REF_KINDS; kind++)
        if (parse_as((ref_kind)kind, word, &cell))
            return cell;
    refuse(word);
}

static void parse_stock(ref_level *level, char *list) {
    char *rest = NULL;
    for (char *entry = strtok_r(list, ",", &rest); entry; entry = strtok_r(NULL, ",", &rest)) {
        char *piece = NULL;
        int count = (int)strtol(entry, &piece, 10);
        level->stock[level->stock_entries++] = (ref_stock){ref_cell_parse(piece + 1), count};
    }
}

static void parse_header(ref_level *level, char *line) {
    char *value = line + strcspn(line, ":") + 1;
    if (strstr(line, "targets:")) {
        level->targets = (int)strtol(value, NULL, 10);
    } else if (strstr(line, "rules:")) {
        level->all_used = strstr(value, "all-used");
        level->no_leaks = strstr(value, "no-leaks");
    } else if (strstr(line, "place:")) {
        parse_stock(level, value);
    } else if (!strstr(line, "name:")) {
        refuse(line);
    }
}

/* Returns the number of cells. */
static int parse_row(ref_cell *cells, char *line) {
    int count = 0;
    if (strchr(line, ' ')) {
        char *rest = NULL;
        for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
            cells[count++] = ref_cell_parse(word);
    } else {
        for (; line[count]; count++) {
            ref_word word = {{line[count]}};
            cells[count] = ref_cell_parse(word.text);
        }
    }
    return count;
}

ref_level ref_level_parse(const char *text) {
    int size = (int)strlen(text);
    char *lines = must_allocate(size + 1, 1);
    memcpy(lines, text, (size_t)size + 1);

    /* No text holds more cells than characters. */
    ref_level level = ref_level_new(size, 1);
    level.height = 0;
    int cells = 0;
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strchr(line, ':')) {
            parse_header(&level, line);
        } else {
            level.width = parse_row(level.cells + cells, line);
            level.height++;
            cells += level.width;
        }
    }
    if (cells != level.width * level.height)
        refuse(text);
    free(lines);
    return level;
}

static void write_headers(FILE *out, const ref_level *level) {
    if (level->targets != REF_EVERY_TARGET)
        fprintf(out, "targets: %d\n", level->targets);
    if (level->all_used || level->no_leaks)
        fprintf(out, "rules:%s%s\n", level->all_used ? " all-used" : "",
                level->no_leaks ? " no-leaks" : "");
    for (int i = 0; i < level->stock_entries; i++)
        fprintf(out, "%s %d %s%s", i == 0 ? "place:" : ",", level->stock[i].count,
                ref_cell_word(level->stock[i].piece).text,
                i == level->stock_entries - 1 ? "\n" : "");
}

static bool has_glyph(ref_cell cell) {
    return cell.kind == REF_TRIANGLE && !cell.turnable;
}

static bool fits_compact(const ref_level *level) {
    for (int i = 0; i < level->width * level->height; i++) {
        ref_word word = ref_cell_word(level->cells[i]);
        if (word.text[1] != '\0' && !has_glyph(level->cells[i]))
            return false;
        /* A short row such as `*!` or `/?` would be taken for one spaced cell. */
        if (level->width <= 3 && strpbrk(word.text, "?!"))
            return false;
    }
    return true;
}

char *ref_level_write(const ref_level *level, bool prefer_compact) {
    bool compact = prefer_compact && fits_compact(level);
    text_builder builder;
    FILE *out = text_open(&builder);
    write_headers(out, level);
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            ref_cell cell = *ref_level_at(level, x, y);
            if (x > 0 && !compact)
                fputc(' ', out);
            if (compact && has_glyph(cell))
                fputs(triangle_glyphs[cell.facing], out);
            else
                fputs(ref_cell_word(cell).text, out);
        }
        fputc('\n', out);
    }
    return text_close(&builder);
}
