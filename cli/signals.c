#include "signals.h"
#include "spec.h"

#include <gridray/gridray.h>

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* The handler may run on any of the library's threads. */
static atomic_int pending, holds;
static atomic_bool catching, has_searched, heeded;

static void end_by(int number) {
    static const char message[] = "gridray: stopped by Ctrl-C before the output was complete\n";
    if (number == SIGINT && has_searched) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(GRIDRAY_LIMIT);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number) {
    if (!holds && !(number == SIGINT && catching && !pending))
        end_by(number);
    else if (number != SIGINT || !pending)
        pending = number;
}

/* A signal that is ignored, as under nohup, or that a profiler has taken, is left so. */
static void handle(int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action = (struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void act_on_pending(void) {
    int number = pending;
    if (!number || holds || (number == SIGINT && (catching || heeded)))
        return;
    fflush(stdout);
    end_by(number);
}

void catch_interrupts(void) {
    catching = has_searched = true;
    handle(SIGINT);
}

void stop_catching(void) {
    catching = false;
    act_on_pending();
}

void hold_signals(void) {
    static const int ending[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE,   SIGALRM, SIGTERM,
                                 SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF};
    holds++;
    for (size_t i = 0; i < COUNT_OF(ending); i++)
        handle(ending[i]);
    /* Past `ulimit -f` a write then fails, and the user is told of the file. */
    signal(SIGXFSZ, SIG_IGN);
}

void release_signals(void) {
    holds--;
    act_on_pending();
}

int pending_signal(void) {
    return pending;
}

bool heed_interrupt(void) {
    heeded = pending == SIGINT;
    return heeded;
}
