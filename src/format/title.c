/* Tells a title above the data from a mistyped row. In doubt it is a row, and so an error:
 * a skipped row would give a wrong answer. */
#include "format/text.h"

#include <string.h>

typedef struct line_makeup {
    size_t characters, native_characters, foreign_letters;
    size_t words, native_words;
    bool has_real_word;
} line_makeup;

static bool is_word_character(gr_span character) {
    bool triangle = character.length == 3 && memcmp(character.text, "◢", 2) == 0;
    return gr_is_letter(character.text[0]) || ((uint8_t)character.text[0] >= 0x80 && !triangle);
}

static void add_word(line_makeup *makeup, gr_span word, const gr_byteset *native) {
    gr_span first_foreign = {0};
    size_t foreign_bytes = 0; /* both of the current run of letters */
    size_t native_bytes = 0;
    bool varied = false;
    bool all_native = true;
    bool run_counts = true;
    while (word.length) {
        gr_span character = gr_take(&word, gr_character_size(word));
        bool is_native = gr_byteset_has(native, (uint8_t)character.text[0]);
        makeup->native_characters += is_native;
        all_native = all_native && is_native;
        if (!is_word_character(character)) {
            /* Letters in the middle of cells, as in `S.foo.G`, are no word. */
            run_counts = !is_native || strchr("#-_*,;", character.text[0]);
            first_foreign.length = foreign_bytes = native_bytes = 0;
            varied = false;
            continue;
        }
        *(is_native ? &native_bytes : &foreign_bytes) += character.length;
        if (!is_native) {
            makeup->foreign_letters++;
            if (!first_foreign.length)
                first_foreign = character;
            varied = varied || character.length != first_foreign.length ||
                     memcmp(character.text, first_foreign.text, character.length) != 0;
        }
        makeup->has_real_word = makeup->has_real_word ||
                                (run_counts && varied && foreign_bytes >= GR_MAX(native_bytes, 3));
    }
    makeup->words++;
    makeup->native_words += all_native;
}

static line_makeup makeup_of(gr_span line, const gr_byteset *native) {
    line_makeup makeup = {.characters = gr_count_characters(line)};
    for (gr_span word; gr_take_word(&line, &word);)
        add_word(&makeup, word, native);
    return makeup;
}

gr_byteset gr_row_characters(const char *legend) {
    gr_byteset set = gr_byteset_of("._@#Xx^>v<*!/\\123456789|-?SsGgP");
    for (; legend && *legend; legend++)
        gr_byteset_add(&set, (uint8_t)*legend);
    return set;
}

/* As `Maze` or `Example`, which no slip of the hand makes of a row. */
static bool is_capitalised_word(gr_span line, line_makeup makeup, const gr_byteset *native) {
    for (size_t i = 0; i < line.length; i++)
        if (!gr_is_letter(line.text[i]) || (gr_lower(line.text[i]) == line.text[i]) != (i > 0))
            return false;
    return !gr_byteset_has(native, (uint8_t)line.text[0]) &&
           makeup.foreign_letters >= 3 * makeup.native_characters;
}

bool gr_is_title(gr_span line, gr_span next, const gr_byteset *native) {
    enum { LONGEST_TITLE = 500 };
    if (line.length > LONGEST_TITLE)
        return false;
    line_makeup title = makeup_of(line, native);
    if (!title.has_real_word ||
        title.foreign_letters * (title.words > 1 ? 3 : 1) < title.native_characters)
        return false;
    if (is_capitalised_word(line, title, native))
        return true;
    line_makeup row = makeup_of(next, native);
    if (title.characters == row.characters &&
        (title.words == 1 || title.native_characters >= title.foreign_letters))
        return false;
    return title.words != row.words || title.native_words * 2 <= title.words;
}

void gr_note_title(gridray_context *context, gr_span line) {
    gr_note(context, line.place.line, "skipped the title '%s'", gr_excerpt_of(line).text);
}

void gr_skip_title(gridray_context *context, gr_lines *lines, const gr_byteset *native) {
    gr_lines after = *lines;
    gr_span line;
    if (!gr_next_line(&after, &line))
        return;
    gr_lines ahead = after;
    gr_span next;
    if (gr_next_line(&ahead, &next) && gr_is_title(line, next, native)) {
        gr_note_title(context, line);
        *lines = after;
    }
}
