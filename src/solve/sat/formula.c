#include "solve/sat/formula.h"

#include <limits.h>
#include <string.h>

int gr_new_variable(gr_formula *formula) {
    if (formula->variables < INT_MAX - 1)
        return ++formula->variables;
    gr_set_error(formula->context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
    formula->failed = true;
    return GR_TRUE;
}

void gr_list_literal(gr_formula *formula, gr_literals *list, int literal) {
    formula->failed = formula->failed || !GR_PUSH(formula->context, *list, literal);
}

void gr_add_literal(gr_formula *formula, int literal) {
    /* CaDiCaL would need most of a gigabyte for more. The search needs next to nothing. */
    enum { MOST_LITERALS = 1 << 24 };
    if (literal == GR_FALSE || formula->failed)
        return;
    if (formula->clauses.count == MOST_LITERALS) {
        formula->too_large = true;
        formula->failed = true;
    } else {
        formula->failed =
            !gr_spend(formula->budget, 1) || !GR_PUSH(formula->context, formula->clauses, literal);
    }
}

void gr_add_clause(gr_formula *formula, int a, int b, int c) {
    if (a == GR_TRUE || b == GR_TRUE || c == GR_TRUE)
        return;
    gr_add_literal(formula, a);
    gr_add_literal(formula, b);
    gr_add_literal(formula, c);
    gr_add_literal(formula, 0);
}

int gr_both(gr_formula *formula, int a, int b) {
    if (a == GR_FALSE || b == GR_FALSE)
        return GR_FALSE;
    if (a == GR_TRUE || b == GR_TRUE)
        return a == GR_TRUE ? b : a;
    int both = gr_new_variable(formula);
    gr_add_clause(formula, -both, a, GR_FALSE);
    gr_add_clause(formula, -both, b, GR_FALSE);
    gr_add_clause(formula, both, -a, -b);
    return both;
}

/* A totalizer: counts each half in place, and adds the two. Returns the size of the count. */
static size_t count_range(gr_formula *formula, int *items, size_t size, size_t most) {
    if (size <= 1 || formula->failed)
        return GR_MIN(size, most);
    size_t half = size / 2;
    const gr_literals left = {items, count_range(formula, items, half, most), 0};
    const gr_literals right = {items + half, count_range(formula, items + half, size - half, most),
                               0};
    size_t total = GR_MIN(left.count + right.count, most);
    int before = formula->variables;
    for (size_t i = 0; i < total; i++)
        gr_new_variable(formula);
    for (size_t i = 0; i <= left.count && !formula->failed; i++) {
        for (size_t j = 0; j <= right.count && i + j <= total; j++) {
            int reached = before + (int)(i + j);
            if (i + j > 0)
                gr_add_clause(formula, -gr_at_least(&left, i), -gr_at_least(&right, j), reached);
            if (i + j < total)
                gr_add_clause(formula, gr_at_least(&left, i + 1), gr_at_least(&right, j + 1),
                              -(reached + 1));
        }
    }
    for (size_t i = 0; i < total && !formula->failed; i++)
        items[i] = before + 1 + (int)i;
    return total;
}

void gr_count_literals(gr_formula *formula, gr_literals *literals, size_t most) {
    literals->count = count_range(formula, literals->items, literals->count, most);
}

void gr_require_between(gr_formula *formula, gr_literals *literals, uint64_t least, uint64_t most) {
    bool limited = most < literals->count;
    if (least > literals->count) {
        gr_add_literal(formula, 0);
    } else if (least || limited) {
        gr_count_literals(formula, literals, (size_t)(limited ? most + 1 : least));
        gr_add_clause(formula, gr_at_least(literals, least), GR_FALSE, GR_FALSE);
        if (limited)
            gr_add_clause(formula, -gr_at_least(literals, most + 1), GR_FALSE, GR_FALSE);
    }
    literals->count = 0;
}
