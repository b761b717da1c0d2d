/* Clauses on their way to the SAT solver. A failure sticks, and is checked once. */
#ifndef GR_SOLVE_FORMULA_H
#define GR_SOLVE_FORMULA_H

#include "solve/job.h"

/* A literal is a variable or its negative. Variable 1 is always true. */
enum { GR_TRUE = 1, GR_FALSE = -1 };

typedef GR_LIST(int) gr_literals;

typedef struct gr_formula {
    gridray_context *context;
    gr_budget *budget; /* pays for each literal */
    int variables;
    gr_literals clauses; /* each ended by 0 */
    bool failed;
    bool too_large; /* it failed for no other reason */
} gr_formula;

int gr_new_variable(gr_formula *formula);
void gr_list_literal(gr_formula *formula, gr_literals *list, int literal);

/* Adds to the current clause; 0 ends it. */
void gr_add_literal(gr_formula *formula, int literal);

/* Give GR_FALSE for a literal that is not needed. */
void gr_add_clause(gr_formula *formula, int a, int b, int c);

/* A literal that is true exactly when both are. */
int gr_both(gr_formula *formula, int a, int b);

/* Replaces `literals` by a count of them in unary: item i is true exactly when more than i of them
 * are. It has at most `most` items. */
void gr_count_literals(gr_formula *formula, gr_literals *literals, size_t most);

/* From such a count, where `number` is at most its `most`. */
static inline int gr_at_least(const gr_literals *count, uint64_t number) {
    return number == 0 ? GR_TRUE : number > count->count ? GR_FALSE : count->items[number - 1];
}

/* Requires from `least` to `most` of the literals, and empties the list. */
void gr_require_between(gr_formula *formula, gr_literals *literals, uint64_t least, uint64_t most);

#endif
