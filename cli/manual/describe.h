/* Each writer puts one command, with its options, in the language of one tool. */
#ifndef CLI_MANUAL_DESCRIBE_H
#define CLI_MANUAL_DESCRIBE_H

#include "option_table.h"

void write_scdoc_command(FILE *out, command_id command);
void write_bash_command(FILE *out, command_id command);
void write_zsh_command(FILE *out, command_id command);

/* A line for the list of commands. */
void write_scdoc_summary(FILE *out, command_id command);
void write_bash_summary(FILE *out, command_id command);
void write_zsh_summary(FILE *out, command_id command);

#endif
