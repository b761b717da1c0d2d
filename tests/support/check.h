/* cmocka with the headers that it needs, and failures that can be reproduced. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Fails the running test, and shows the input at fault. */
_Noreturn void fail_on_input(const char *input, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The same for an input that was made from `seed`. */
_Noreturn void fail_on_seed(uint64_t seed, const char *input, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
