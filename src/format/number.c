#include "format/text.h"

#include <stdio.h>
#include <stdlib.h>

static bool take_sign(gr_span *span) {
    if (!span->length || (span->text[0] != '-' && span->text[0] != '+'))
        return false;
    span->length--;
    return *span->text++ == '-';
}

bool gr_parse_integer(gr_span span, int64_t *value) {
    bool negative = take_sign(&span);
    int64_t magnitude = 0;
    for (size_t i = 0; i < span.length; i++) {
        if (!gr_is_digit(span.text[i]))
            return false;
        magnitude = magnitude >= INT64_MAX / 10 ? INT64_MAX : magnitude * 10 + (span.text[i] - '0');
    }
    *value = negative ? -magnitude : magnitude;
    return span.length > 0;
}

/* strtod rounds correctly but takes its decimal mark from the locale, so it gets the digits alone
 * and an exponent. */
bool gr_parse_decimal(gr_span span, char decimal_mark, double *value) {
    enum { MOST_DIGITS = 40, HUGE_EXPONENT = 100000 };
    char plain[MOST_DIGITS + 32] = "0";
    size_t digits = 1;
    int64_t exponent = 0;
    bool negative = take_sign(&span);
    bool in_fraction = false;
    size_t i = 0;
    for (; i < span.length && gr_lower(span.text[i]) != 'e'; i++) {
        char c = span.text[i];
        if (c == decimal_mark && !in_fraction) {
            in_fraction = true;
            continue;
        }
        if (!gr_is_digit(c))
            return false;
        if (digits == MOST_DIGITS)
            exponent++;
        else if (digits > 1 || c != '0')
            plain[digits++] = c;
        exponent -= in_fraction;
    }
    int64_t written = 0;
    if (i == (size_t)in_fraction ||
        (i < span.length &&
         !gr_parse_integer((gr_span){span.text + i + 1, span.length - i - 1, span.place},
                           &written)))
        return false;
    exponent += GR_MAX(-HUGE_EXPONENT, GR_MIN(written, HUGE_EXPONENT));
    if (exponent)
        snprintf(plain + digits, sizeof plain - digits, "e%lld", (long long)exponent);
    *value = negative ? -strtod(plain, NULL) : strtod(plain, NULL);
    return true;
}
