/* Stands in for the parts of the C library that JavaScript has already. Its own conversions of
 * doubles, and its sine, would add 14 KB to the download. */
#include "imports.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each of these two is one instruction. */
void *memcpy(void *restrict dst, const void *restrict src, size_t n) {
    return __builtin_memcpy(dst, src, n);
}

void *memset(void *dst, int c, size_t n) {
    return __builtin_memset(dst, c, n);
}

double sin(double x) {
    return host_sin(x);
}

double cos(double x) {
    return host_cos(x);
}

/* The engine passes only whole texts, of digits and an exponent. */
double strtod(const char *text, char **end) {
    if (end)
        *end = strchr(text, '\0');
    return host_parse_double(text);
}

typedef struct sink {
    char *text;
    size_t size, length;
} sink;

typedef struct conversion {
    char padding;
    size_t width;
    size_t precision; /* SIZE_MAX if there is none */
    bool is_wide;     /* long long; a long and a size_t are as an int here */
} conversion;

static void put(sink *out, char c) {
    if (out->length + 1 < out->size)
        out->text[out->length] = c;
    out->length++;
}

static void put_padded(sink *out, const conversion *how, const char *text, size_t length) {
    for (size_t i = length; i < how->width; i++)
        put(out, how->padding);
    for (size_t i = 0; i < length; i++)
        put(out, text[i]);
}

static void put_integer(sink *out, const conversion *how, char letter, va_list *values) {
    unsigned long long value = 0;
    if (how->is_wide)
        value = va_arg(*values, unsigned long long);
    else
        value =
            letter == 'd' ? (unsigned long long)va_arg(*values, int) : va_arg(*values, unsigned);
    bool negative = letter == 'd' && (long long)value < 0;
    unsigned base = letter == 'x' ? 16 : 10;
    char digits[24];
    size_t first = sizeof digits;
    value = negative ? -value : value;
    do
        digits[--first] = "0123456789abcdef"[value % base];
    while (value /= base);
    if (negative)
        digits[--first] = '-';
    put_padded(out, how, digits + first, sizeof digits - first);
}

static size_t take_count(const char **format, va_list *values) {
    if (**format == '*') {
        ++*format;
        return (size_t)va_arg(*values, int);
    }
    size_t count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        count = count * 10 + (size_t)(**format - '0');
    return count;
}

/* Returns the rest of the format. test/libc.test.js checks that the engine uses no other. */
static const char *convert(sink *out, const char *format, va_list *values) {
    conversion how = {*format == '0' ? '0' : ' ', .precision = SIZE_MAX};
    how.width = take_count(&format, values);
    if (*format == '.') {
        format++;
        how.precision = take_count(&format, values);
    }
    how.is_wide = format[0] == 'l' && format[1] == 'l';
    format += strspn(format, "lz");
    char text[HOST_DOUBLE_SIZE] = "%";
    const char *shown = text;
    switch (*format) {
    case 'd':
    case 'u':
    case 'x':
        put_integer(out, &how, *format, values);
        return format + 1;
    case 'c':
        put(out, (char)va_arg(*values, int));
        return format + 1;
    case 'g':
        host_format_double(text, va_arg(*values, double), (int)how.precision);
        how.precision = SIZE_MAX;
        break;
    case 's':
        shown = va_arg(*values, const char *);
        break;
    default:
        break;
    }
    size_t length = 0;
    while (length < how.precision && shown[length])
        length++;
    put_padded(out, &how, shown, length);
    return format + 1;
}

int vsnprintf(char *text, size_t size, const char *format, va_list values) {
    sink out = {text, size, 0};
    while (*format) {
        if (*format == '%')
            format = convert(&out, format + 1, &values);
        else
            put(&out, *format++);
    }
    if (size)
        text[out.length < size ? out.length : size - 1] = '\0';
    return (int)out.length;
}
