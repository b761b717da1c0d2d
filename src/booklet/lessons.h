/* What the key says of each built-in piece and rule, and the boards that show it. */
#ifndef GR_BOOKLET_LESSONS_H
#define GR_BOOKLET_LESSONS_H

#include "booklet/topics.h"

typedef enum gr_showing {
    GR_SHOW_BEAMS,   /* each board with its beams */
    GR_SHOW_VERDICT, /* the same, with whether it is won */
    GR_SHOW_SOLVING  /* the board as a puzzle, and then its solution */
} gr_showing;

enum { GR_MOST_EXAMPLES = 3 };

/* In a booklet about a ball, the word "beam" becomes "ball", and each `E` a red hole. */
typedef struct gr_lesson {
    unsigned topic;
    gr_showing showing;
    const char *name;
    const char *text;
    /* Each is one or more boards, with an empty line between them. The key shows the example that
     * has the fewest pieces which the booklet lacks. */
    const char *examples[GR_MOST_EXAMPLES];
} gr_lesson;

/* Those that one level brings keep this order in the key. It ends with one that has no name. */
extern const gr_lesson gr_lessons[];

#endif
