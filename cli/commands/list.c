#include "list.h"

#define SPEC_OF(name) &name##_command,
const command_spec *const commands[] = {FOR_EACH_COMMAND(SPEC_OF) NULL};
