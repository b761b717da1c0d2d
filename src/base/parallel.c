#if defined(GRIDRAY_WITH_THREADS) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* for sched_getaffinity and clock_gettime */
#endif

#include "base/parallel.h"
#include "base/memory.h"

#include <stdatomic.h>

#ifdef GRIDRAY_WITH_THREADS
#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>
#endif

typedef struct task_pool {
    const gr_tasks *tasks;
    gridray_context *caller;
    atomic_size_t next, done;
    atomic_size_t end; /* tasks from here on are given up */
#ifdef GRIDRAY_WITH_THREADS
    pthread_mutex_t lock;
    pthread_cond_t thread_ended;
    size_t threads_ended;
#endif
} task_pool;

typedef struct task_worker {
    task_pool *pool;
    gridray_context context;
    size_t index; /* of its current task */
    bool is_caller;
    bool failed, limited;
#ifdef GRIDRAY_WITH_THREADS
    pthread_t thread;
#endif
} task_worker;

static void give_up_from(task_pool *pool, size_t index) {
    size_t end = atomic_load(&pool->end);
    while (index < end && !atomic_compare_exchange_weak(&pool->end, &end, index))
        continue;
}

static bool worker_may_go_on(void *user, uint64_t work) {
    (void)work;
    task_worker *worker = user;
    task_pool *pool = worker->pool;
    const gridray_context *caller = pool->caller;
    if (worker->is_caller && caller && caller->progress &&
        !caller->progress(caller->progress_user, atomic_load(&pool->done)))
        give_up_from(pool, 0);
    return worker->index < atomic_load(&pool->end);
}

/* Tasks before one that fails still run, so the same error comes first on any number of threads. */
static void work_on_tasks(task_worker *worker) {
    task_pool *pool = worker->pool;
    const gr_tasks *tasks = pool->tasks;
    void *own = NULL;
    while (!worker->failed) {
        size_t first = worker->index = atomic_fetch_add(&pool->next, tasks->chunk);
        if (first >= tasks->count)
            break;
        if (!worker_may_go_on(worker, 0)) {
            worker->limited = true;
            break;
        }
        size_t end = GR_MIN(first + tasks->chunk, tasks->count);
        for (size_t index = first; index < end && !worker->failed; index++) {
            worker->index = index;
            gridray_outcome outcome = tasks->run(&worker->context, tasks->shared, &own, index);
            worker->failed = outcome == GRIDRAY_FAILED;
            worker->limited = worker->limited || outcome == GRIDRAY_LIMIT;
        }
        atomic_fetch_add(&pool->done, end - first);
    }
    if (worker->failed)
        give_up_from(pool, worker->index);
    tasks->release(own);
}

#ifdef GRIDRAY_WITH_THREADS

/* Those that this thread may run on, which taskset or a container can make fewer than exist. */
static long usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed[8]; /* room for the 8,192 that a kernel can be built for */
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
        return CPU_COUNT_S(sizeof allowed, allowed);
#endif
#ifdef _WIN32
    return pthread_num_processors_np();
#else
    return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

static size_t available_threads(int32_t wanted) {
    enum { MOST_THREADS = 256 };
    long count = wanted > 0 ? wanted : usable_cores();
    return (size_t)GR_MIN(GR_MAX(count, 1), MOST_THREADS);
}

static void *run_thread(void *user) {
    task_worker *worker = user;
    work_on_tasks(worker);
    pthread_mutex_lock(&worker->pool->lock);
    worker->pool->threads_ended++;
    pthread_cond_signal(&worker->pool->thread_ended);
    pthread_mutex_unlock(&worker->pool->lock);
    return NULL;
}

/* Only the calling thread hears of a cancellation, so it keeps asking while the others finish. */
static void await_threads(task_worker *caller, size_t count) {
    enum { SECOND = 1000000000, PAUSE = SECOND / 50 };
    task_pool *pool = caller->pool;
    pthread_mutex_lock(&pool->lock);
    while (pool->threads_ended < count) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + PAUSE) / SECOND;
        until.tv_nsec = (until.tv_nsec + PAUSE) % SECOND;
        if (pthread_cond_timedwait(&pool->thread_ended, &pool->lock, &until) != 0)
            worker_may_go_on(caller, 0);
    }
    pthread_mutex_unlock(&pool->lock);
}

/* A thread that cannot be started leaves its share to the others. */
static void run_workers(task_worker *workers, size_t count) {
    task_pool *pool = workers->pool;
    bool has_lock = pthread_mutex_init(&pool->lock, NULL) == 0;
    bool can_wait = has_lock && pthread_cond_init(&pool->thread_ended, NULL) == 0;
    size_t started = 1;
    while (can_wait && started < count &&
           pthread_create(&workers[started].thread, NULL, run_thread, &workers[started]) == 0)
        started++;
    work_on_tasks(workers);
    if (started > 1)
        await_threads(workers, started - 1);
    while (--started)
        pthread_join(workers[started].thread, NULL);
    if (can_wait)
        pthread_cond_destroy(&pool->thread_ended);
    if (has_lock)
        pthread_mutex_destroy(&pool->lock);
}

#else
#define available_threads(wanted) ((void)(wanted), (size_t)1)
#define run_workers(workers, count) work_on_tasks(workers)
#endif

gridray_outcome gr_run_tasks(gridray_context *context, const gr_tasks *tasks, int32_t threads) {
    GR_ASSERT(tasks->chunk > 0);
    size_t count = available_threads(threads);
    count = GR_MIN(count, (GR_MAX(tasks->count, 1) - 1) / tasks->chunk + 1);
    task_worker *workers = gr_zalloc(context, count, sizeof *workers);
    if (!workers)
        return GRIDRAY_FAILED;
    task_pool pool = {.tasks = tasks, .caller = context, .end = tasks->count};
    for (size_t i = 0; i < count; i++) {
        workers[i].pool = &pool;
        workers[i].is_caller = i == 0;
        if (context)
            workers[i].context = *context;
        gridray_context_on_progress(&workers[i].context, worker_may_go_on, &workers[i]);
        gridray_context_on_note(&workers[i].context, NULL, NULL);
    }
    run_workers(workers, count);
    gridray_outcome outcome = GRIDRAY_YES;
    const task_worker *first_failed = NULL;
    for (size_t i = 0; i < count; i++) {
        if (workers[i].limited)
            outcome = GRIDRAY_LIMIT;
        if (workers[i].failed && (!first_failed || workers[i].index < first_failed->index))
            first_failed = &workers[i];
    }
    if (first_failed) {
        gr_copy_error(context, &first_failed->context);
        outcome = GRIDRAY_FAILED;
    }
    gridray_free(workers);
    return outcome;
}
