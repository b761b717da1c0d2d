/* Numbers in messages and pictures, which must not change with the host's locale. */
#ifndef GR_BASE_DECIMAL_H
#define GR_BASE_DECIMAL_H

#include <stdio.h>
#include <string.h>

typedef struct gr_decimal {
    char text[40];
} gr_decimal;

/* As %.*g, but with a point. printf writes the locale's mark, which may be several bytes long. */
static inline gr_decimal gr_decimal_of(double value, int digits) {
    gr_decimal decimal;
    snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, value);
    char *mark = decimal.text + strspn(decimal.text, "0123456789+-einfa");
    if (*mark) {
        const char *fraction = mark + strcspn(mark, "0123456789");
        memmove(mark + 1, fraction, strlen(fraction) + 1);
        *mark = '.';
    }
    return decimal;
}

#endif
