#include "booklet/words.h"

#include "booklet/maze.h"

#include <string.h>

void gr_append_words(gr_buffer *out, const char *text, gr_topics topics) {
    for (const char *beam; gr_is_about_a_ball(topics) && (beam = strstr(text, "beam"));) {
        gr_append(out, text, (size_t)(beam - text));
        gr_append_text(out, "ball");
        text = beam + strlen("beam");
    }
    gr_append_text(out, text);
}

static void write_held_item(gr_series *series, const char *joint) {
    gr_append_text(series->out, series->count > 1 ? joint : "");
    gr_append_text(series->out, series->count ? series->held : "");
}

void gr_series_add(gr_series *series, const char *item) {
    write_held_item(series, ", ");
    series->held = item;
    series->count++;
}

void gr_series_end(gr_series *series) {
    write_held_item(series, series->last_joint);
}

static const char *moves_of(const gr_rules *rules, gr_topics topics) {
    gr_topics rings = topics & GR_ANY_RING;
    if (!rings && rules->stock_kinds == 1 && rules->stock[0].piece.kind == GR_MIRROR)
        return "Place mirrors";
    if (rules->stock_kinds)
        return rings ? "Fill in the rings and place pieces" : "Place pieces";
    if (rings == GR_TOPIC(GR_TOPIC_MIRROR_RING))
        return "Draw mirrors in the rings";
    if (rings == GR_TOPIC(GR_TOPIC_TRIANGLE_RING))
        return "Draw triangles in the rings";
    return rings ? "Fill in the rings" : "Follow the beam";
}

static void write_aim(gr_buffer *out, const gr_rules *rules, gr_topics topics) {
    gr_topics targets = topics & (GR_TOPIC(GR_TARGET) | GR_TOPIC(GR_BLUE_HOLE) |
                                  GR_TOPIC(GR_TARGET_MIRROR) | GR_TOPIC(GR_TOPIC_OWN_TARGET));
    if (rules->targets != GR_EVERY_TARGET)
        gr_append_format(out, " to light exactly <b>%lld</b> target%s", (long long)rules->targets,
                         rules->targets == 1 ? "" : "s");
    else if (targets == GR_TOPIC(GR_BLUE_HOLE) && gr_is_about_a_ball(topics))
        gr_append_text(out, " to roll the ball into the blue hole");
    else if (targets)
        gr_append_text(out, " to light every target");
    if (rules->targets > 0 && gr_has_topic(topics, GR_TOPIC_MARK))
        gr_append_text(out, ", with every marked one among them");
    gr_append_char(out, '.');
}

void gr_write_goal(gr_buffer *out, const gridray_board *level, const gr_level_survey *survey) {
    gr_topics topics = survey->topics;
    if (gr_has_topic(topics, GR_TOPIC_MAZE)) {
        gr_write_maze_goal(out, level, survey);
        return;
    }
    gr_append_words(out, moves_of(&level->rules, topics), topics);
    write_aim(out, &level->rules, topics);
    gr_append_text(out, gr_has_topic(topics, GR_MINE) ? " Touch no mine." : "");
    gr_append_text(out, level->rules.all_used ? " Use every piece." : "");
    gr_append_text(out, level->rules.no_leaks ? " No leaks." : "");
}

static const char *const way_names[GR_DIRECTIONS] = {"up", "right", "down", "left"};

static void write_ways(gr_buffer *out, unsigned ways) {
    gr_series series = {.out = out, .last_joint = " and "};
    for (; ways; ways &= ways - 1)
        gr_series_add(&series, way_names[gr_lowest_bit(ways)]);
    gr_series_end(&series);
}

static void write_fate(gr_buffer *out, const gr_optics *optics, unsigned direction) {
    unsigned ways = optics->out[direction];
    bool lights = optics->lights >> direction & 1;
    gr_append_text(out, lights ? "lights it and " : "");
    if (!ways) {
        bool leaks = optics->leaks >> direction & 1;
        gr_append_text(out, lights  ? "ends"
                            : leaks ? "meets a dead end"
                                    : "is taken in, which is no leak");
    } else if (ways == 1U << direction) {
        gr_append_text(out, "goes straight on");
    } else if (ways == 1U << gr_opposite(direction)) {
        gr_append_text(out, "is sent back");
    } else {
        gr_append_text(out, ways & (ways - 1) ? "splits to go " : "turns to go ");
        write_ways(out, ways);
    }
}

void gr_write_optics(gr_buffer *out, const gr_optics *optics, gr_topics topics) {
    static const char *const sides[GR_DIRECTIONS] = {"below", "the left", "above", "the right"};
    gr_append_text(out, "As it faces here, ");
    if (optics->emits) {
        gr_append_text(out, "it sends a beam ");
        write_ways(out, optics->emits);
        gr_append_text(out, ". Then ");
    }
    for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++) {
        gr_append_words(out, direction ? "; one" : "a beam", topics);
        gr_append_format(out, " from %s ", sides[direction]);
        write_fate(out, optics, direction);
    }
    gr_append_text(out, ". When the piece is turned, all this turns with it.");
}

const char *gr_title_for(gr_topics topics) {
    gr_topics moves = topics & GR_ANY_MOVE;
    if (gr_has_topic(topics, GR_TOPIC_MAZE))
        return topics & GR_BEAM_TOPICS ? "Puzzles" : "Mazes";
    if (gr_is_about_a_ball(topics))
        return "Roll the ball";
    if (moves == GR_TOPIC(GR_TOPIC_MIRROR_RING))
        return "Turn the mirrors";
    return moves == GR_TOPIC(GR_TOPIC_STOCK) ? "Place the pieces" : "Beam puzzles";
}
