/* What a booklet holds, and where. All of it is known before the first page is written, as the
 * contents and the key come first. */
#ifndef GR_BOOKLET_PLAN_H
#define GR_BOOKLET_PLAN_H

#include <gridray/generate.h>

#include "base/budget.h"
#include "booklet/key.h"

/* The key, a chapter, or the solutions. */
typedef struct gr_book_section {
    const char *title;
    const char *remark;         /* under its heading, or NULL */
    size_t first_level, levels; /* of a chapter */
    size_t heading;             /* its block */
} gr_book_section;

typedef struct gr_planned_level {
    gr_topics news;  /* what no level before it has */
    size_t solution; /* its block */
} gr_planned_level;

typedef struct gr_booklet {
    gridray_context *context;
    const gridray_pack *pack;
    const char *title;
    uint64_t first;
    bool has_chapters; /* and so a cover, with the contents */
    bool all_unique;   /* no level of beams has a second solution */
    gr_key key;
    GR_LIST(gr_planned_level) levels;
    GR_LIST(gr_book_section) sections;
    gr_block_list blocks;
} gr_booklet;

/* Takes `context`, `pack`, `title` and `first`, and fills in the rest. Release it whatever this
 * returns. */
bool gr_plan_booklet(gr_budget *budget, gr_booklet *booklet);
void gr_booklet_release(gr_booklet *booklet);

#endif
