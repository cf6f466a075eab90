/**
 * The calls of POSIX threads that core makes, on Node's Workers. Emscripten's need its JavaScript runtime.
 *
 * A Worker is slow to start, so each stays and takes one thread's work after another.
 */
#include "node.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's --wrap chooses these names.

enum { STACK_BYTES = 4 << 20, STACK_ALIGNMENT = 64 };
enum { UNLOCKED, LOCKED, AWAITED };

typedef struct job {
    void *(*run)(void *);
    void *argument;
    struct job *next;
    bool done;
} job;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /**< Guards the rest, and each job. */
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static job *waiting;
static int helper_count, unfinished_count;

/** It is exported for test/threads.test.js. */
int NODE_EXPORT(__wrap_pthread_mutex_lock)(pthread_mutex_t *mutex) {
    atomic_int *state = (atomic_int *)mutex;
    if (!atomic_compare_exchange_strong(state, &(int){UNLOCKED}, LOCKED)) {
        while (atomic_exchange(state, AWAITED) != UNLOCKED) {
            node_wait(state, AWAITED);
        }
    }
    return 0;
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t *mutex) {
    if (atomic_exchange((atomic_int *)mutex, UNLOCKED) == AWAITED) {
        node_wake(mutex, 1);
    }
    return 0;
}

/** A condition is the count of its broadcasts. */
int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    const int count = atomic_load((atomic_int *)condition);
    __wrap_pthread_mutex_unlock(mutex);
    node_wait(condition, count);
    return __wrap_pthread_mutex_lock(mutex);
}

int __wrap_pthread_cond_broadcast(pthread_cond_t *condition) {
    atomic_fetch_add((atomic_int *)condition, 1);
    node_wake(condition, INT_MAX);
    return 0;
}

void NODE_EXPORT(node_help)(void) {
    pthread_mutex_lock(&lock);
    for (;;) {
        job *taken = waiting;
        if (!taken) {
            pthread_cond_wait(&changed, &lock);
            continue;
        }
        waiting = taken->next;
        pthread_mutex_unlock(&lock);
        taken->run(taken->argument);
        pthread_mutex_lock(&lock);
        taken->done = true;
        pthread_cond_broadcast(&changed);
    }
}

static bool add_helper(void) {
    char *stack = aligned_alloc(STACK_ALIGNMENT, STACK_BYTES + (__builtin_wasm_tls_size() | (STACK_ALIGNMENT - 1)) + 1);
    if (stack) {
        node_start_helper(stack + STACK_BYTES,
                          stack + STACK_BYTES); // The one grows down from there, the other lies above.
        helper_count++;
    }
    return stack != NULL;
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    (void)attributes;
    job *added = malloc(sizeof *added);
    pthread_mutex_lock(&lock);
    const bool has_helper = added && (helper_count > unfinished_count || add_helper());
    if (has_helper) {
        *added = (job){.run = run, .argument = argument, .next = waiting};
        waiting = added;
        unfinished_count++;
        *thread = (pthread_t)added;
        pthread_cond_broadcast(&changed);
    } else {
        free(added);
    }
    pthread_mutex_unlock(&lock);
    return has_helper ? 0 : EAGAIN;
}

/** Work that no Worker has taken yet runs here, so that a short task does not wait for one to start. */
int __wrap_pthread_join(pthread_t thread, void **result) {
    (void)result;
    job *joined = (job *)thread, **link = &waiting;
    pthread_mutex_lock(&lock);
    while (*link && *link != joined) {
        link = &(*link)->next;
    }
    const bool untaken = *link != NULL;
    if (untaken) {
        *link = joined->next;
    }
    while (!untaken && !joined->done) {
        pthread_cond_wait(&changed, &lock);
    }
    unfinished_count--;
    pthread_mutex_unlock(&lock);
    if (untaken) {
        joined->run(joined->argument);
    }
    free(joined);
    return 0;
}

long __wrap_sysconf(int name) {
    return name == _SC_NPROCESSORS_ONLN ? node_core_count() : name == _SC_PAGESIZE ? 1 << 16 : -1;
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
