/* The few cmocka calls that the tests use, for targets that it is not packaged for. The first
 * failure ends the program. */
#ifndef PORTABLE_CMOCKA_H
#define PORTABLE_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

static inline void stand_in_check(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, claim);
        exit(EXIT_FAILURE);
    }
}

static inline bool stand_in_between(uintmax_t value, uintmax_t least, uintmax_t most) {
    return least <= value && value <= most;
}

static inline int stand_in_run(const struct CMUnitTest *tests, size_t count,
                               int (*setup)(void **state), int (*teardown)(void **state)) {
    void *group_state = NULL;
    if (setup && setup(&group_state))
        return EXIT_FAILURE;
    for (size_t i = 0; i < count; i++) {
        void *state = group_state;
        fprintf(stderr, "%s\n", tests[i].name);
        tests[i].run(&state);
    }
    return teardown && teardown(&group_state) ? EXIT_FAILURE : EXIT_SUCCESS;
}

#define assert_true(claim) stand_in_check((claim), #claim, __FILE__, __LINE__)
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_in_range(value, least, most)                                                        \
    assert_true(stand_in_between((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most)))
#define fail() assert_true(false)
#define fail_msg(...) (fprintf(stderr, __VA_ARGS__), fail())
#define print_message(...) fprintf(stderr, __VA_ARGS__)
#define skip()                                                                                     \
    do {                                                                                           \
        fputs("skipped\n", stderr);                                                                \
        return;                                                                                    \
    } while (0)

#define cmocka_unit_test(function)                                                                 \
    { #function, function }
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    stand_in_run(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)

#endif
