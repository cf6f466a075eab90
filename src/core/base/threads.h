/** The few thread calls that the pool needs. C11's own are missing on macOS and MinGW. */
#ifndef KARST_CORE_BASE_THREADS_H
#define KARST_CORE_BASE_THREADS_H

#include <stdbool.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef near // It defines these two as nothing, and they are good names.
#undef far
typedef HANDLE thread;
typedef struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor;
#define MONITOR_INITIALIZER                                                                                            \
    { SRWLOCK_INIT, CONDITION_VARIABLE_INIT }
#define THREAD_RESULT DWORD WINAPI
static inline long core_count(void) {
    return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
static inline bool thread_start(thread *started, LPTHREAD_START_ROUTINE run, void *argument) {
    *started = CreateThread(NULL, 0, run, argument, 0, NULL);
    return *started != NULL;
}
static inline void thread_join(thread started) {
    WaitForSingleObject(started, INFINITE);
    CloseHandle(started);
}
static inline void monitor_init(monitor *m) {
    *m = (monitor)MONITOR_INITIALIZER;
}
static inline void monitor_destroy(monitor *m) {
    (void)m;
}
static inline void monitor_enter(monitor *m) {
    AcquireSRWLockExclusive(&m->lock);
}
static inline void monitor_leave(monitor *m) {
    ReleaseSRWLockExclusive(&m->lock);
}
static inline void monitor_wait(monitor *m) {
    SleepConditionVariableSRW(&m->changed, &m->lock, INFINITE, 0);
}
static inline void monitor_wake_all(monitor *m) {
    WakeAllConditionVariable(&m->changed);
}

#elif defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
typedef int thread;
typedef int monitor;
#define MONITOR_INITIALIZER 0
#define THREAD_RESULT void *
#define core_count() 1L
#define thread_start(started, run, argument) ((void)(started), (void)(run), (void)(argument), false)
#define thread_join(started) (void)(started)
#define monitor_init(m) (void)(m)
#define monitor_destroy(m) (void)(m)
#define monitor_enter(m) (void)(m)
#define monitor_leave(m) (void)(m)
#define monitor_wait(m) (void)(m)
#define monitor_wake_all(m) (void)(m)

#else
#include <pthread.h>
#include <unistd.h>

typedef pthread_t thread;
typedef struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor;
#define MONITOR_INITIALIZER                                                                                            \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }
#define THREAD_RESULT void *

static inline long core_count(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}
static inline bool thread_start(thread *started, void *(*run)(void *), void *argument) {
    return pthread_create(started, NULL, run, argument) == 0;
}
static inline void thread_join(thread started) {
    pthread_join(started, NULL);
}
static inline void monitor_init(monitor *m) {
    *m = (monitor)MONITOR_INITIALIZER;
}
static inline void monitor_destroy(monitor *m) {
    pthread_cond_destroy(&m->changed);
    pthread_mutex_destroy(&m->lock);
}
static inline void monitor_enter(monitor *m) {
    pthread_mutex_lock(&m->lock);
}
static inline void monitor_leave(monitor *m) {
    pthread_mutex_unlock(&m->lock);
}
static inline void monitor_wait(monitor *m) {
    pthread_cond_wait(&m->changed, &m->lock);
}
static inline void monitor_wake_all(monitor *m) {
    pthread_cond_broadcast(&m->changed);
}
#endif

/** For a karst_host's `thread_count`, in which 0 is one for each core. */
static inline long pool_thread_count(unsigned long asked) {
    return asked > 0 ? (long)asked : core_count();
}

#endif
