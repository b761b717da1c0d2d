/* The files under tests/cases. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

/* The text of tests/cases/`name``suffix`, which the caller frees. Fails the test without it. */
char *read_case_file(const char *name, const char *suffix);

#endif
