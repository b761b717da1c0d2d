/* Each writer puts one command, with its options, in the language of one tool. */
#ifndef CLI_MANUAL_DESCRIBE_H
#define CLI_MANUAL_DESCRIBE_H

#include "commands/list.h"

#include <stdbool.h>
#include <stdio.h>

void write_scdoc_command(FILE *out, const command_spec *command);
void write_bash_command(FILE *out, const command_spec *command);
void write_zsh_command(FILE *out, const command_spec *command);

/* A line for the list of commands. */
void write_scdoc_summary(FILE *out, const command_spec *command);
void write_bash_summary(FILE *out, const command_spec *command);
void write_zsh_summary(FILE *out, const command_spec *command);

#endif
