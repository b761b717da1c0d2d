/* What Ctrl-C and the other signals do. They end the tool at once, except in two stretches: a
 * search may finish with what it has, and temporary files are removed first. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

/* Between these, the first Ctrl-C only sets pending_signal. From the first call on, Ctrl-C means
 * status 3. If nothing has heeded it by stop_catching, the tool ends there. */
void catch_interrupts(void);
void stop_catching(void);

/* Between these, every signal that asks the tool to end only sets pending_signal, and takes effect
 * on release. They may nest. */
void hold_signals(void);
void release_signals(void);

/* The signal that has been put off, or 0. */
int pending_signal(void);

/* True if Ctrl-C is pending. It is then for the caller to end with status 3. */
bool heed_interrupt(void);

#endif
