/* The first level with a new piece is a lesson: small, easy, and with no other extra piece. */
#ifndef GR_GENERATE_LESSONS_H
#define GR_GENERATE_LESSONS_H

#include "generate/recipe.h"

/* A set of the things that a player has to learn. */
typedef uint64_t gr_topics;

/* Adds a chapter to a campaign, with lessons on what is not yet `taught` as its first levels. The
 * campaign takes over the chapter's name and recipe, whether or not this succeeds. */
bool gr_add_chapter(gridray_context *context, gridray_recipe *campaign, gr_section chapter,
                    gr_topics *taught);

#endif
