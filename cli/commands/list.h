/* The commands, in the order of the help. The folder NAME defines NAME_command in its options.c,
 * and run_NAME, whose outcome is also the exit status. */
#ifndef CLI_LIST_H
#define CLI_LIST_H

#include "spec.h"

#include <gridray/gridray.h>

#define FOR_EACH_COMMAND(X)                                                                        \
    X(trace)                                                                                       \
    X(solve)                                                                                       \
    X(route)                                                                                       \
    X(prepare)                                                                                     \
    X(fleet)                                                                                       \
    X(generate)                                                                                    \
    X(pack)                                                                                        \
    X(render)

struct session;
#define DECLARE_COMMAND(name)                                                                      \
    extern const command_spec name##_command;                                                      \
    gridray_outcome run_##name(struct session *s);
FOR_EACH_COMMAND(DECLARE_COMMAND)

/* It ends with NULL. */
extern const command_spec *const commands[];

#endif
