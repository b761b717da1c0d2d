/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "spec.h"

#include <stdio.h>

void print_overview(FILE *out);
void print_command_help(const command_spec *command);

#endif
