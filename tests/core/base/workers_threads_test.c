#include "core/base/host.h"
#include "core/base/workers.h"
#include "support/testing.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { TASKS = 10000 };

static bool count_visit(void *job, uint32_t index) {
    ((int *)job)[index]++;
    return true;
}

static bool fail_one(void *job, uint32_t index) {
    return index != *(uint32_t *)job;
}

static void run_backwards(void *user, karst_task *task, void *job, uint32_t count) {
    *(uint32_t *)user += count;
    while (count-- > 0) {
        task(job, count);
    }
}

static bool stop_halfway(void *user, const char *step, double fraction) {
    *(double *)user = fraction;
    return strcmp(step, "counting") == 0 && fraction < 0.5;
}

static karst_status run(const karst_host *given, karst_work *work, void *job, karst_error *error) {
    karst_host host;
    assert_ok(karst_host_read(&host, given, error), error);
    karst_workers workers = {.host = &host};
    const karst_status status = karst_workers_run(&workers, "counting", work, job, TASKS, error);
    karst_workers_stop(&workers);
    return status;
}

static void assert_each_task_runs_once(const karst_host *host) {
    int visits[TASKS] = {0};
    assert_ok(run(host, count_visit, visits, NULL), NULL);
    for (int i = 0; i < TASKS; i++) {
        assert_int_equal(visits[i], 1);
    }
}

TEST(pool_runs_each_task_once) {
    karst_host host = karst_host_default();
    for (host.thread_count = 0; host.thread_count < 6; host.thread_count++) {
        assert_each_task_runs_once(&host);
    }
}

TEST(host_runner_replaces_the_pool) {
    uint32_t handed_over = 0;
    karst_host host = karst_host_default();
    host.user = &handed_over;
    host.run_tasks = run_backwards;
    assert_each_task_runs_once(&host);
    assert_int_equal(handed_over, TASKS);
}

TEST(progress_can_cancel) {
    double last = 0;
    int visits[TASKS] = {0};
    karst_error error;
    karst_host host = karst_host_default();
    host.user = &last;
    host.progress = stop_halfway;
    assert_int_equal(run(&host, count_visit, visits, &error), KARST_CANCELLED);
    assert_string_equal(error.code, "KST-0004");
    assert_true(last >= 0.5 && last < 0.54);
    assert_int_equal(visits[TASKS - 1], 0);
}

typedef struct task_counts {
    atomic_int started;
    int reports, started_at_cancel;
    atomic_bool is_cancelled;
    pthread_t caller;
} task_counts;

/** The pool's own threads stay in their first task until the host has cancelled. */
static bool wait_unless_caller(void *job, uint32_t index) {
    task_counts *counts = job;
    (void)index;
    counts->started++;
    while (!pthread_equal(pthread_self(), counts->caller) && !counts->is_cancelled) {
        sched_yield();
    }
    return true;
}

static bool cancel_third_report(void *user, const char *step, double fraction) {
    task_counts *counts = user;
    (void)step, (void)fraction;
    assert_true(pthread_equal(pthread_self(), counts->caller) && !counts->is_cancelled);
    counts->started_at_cancel = counts->started;
    counts->is_cancelled = ++counts->reports == 3;
    return !counts->is_cancelled;
}

TEST(cancelling_is_noticed_between_single_tasks) {
    karst_host host = karst_host_default();
    host.progress = cancel_third_report;
    for (host.thread_count = 1; host.thread_count <= 4; host.thread_count++) {
        task_counts counts = {.caller = pthread_self()};
        host.user = &counts;
        assert_int_equal(run(&host, wait_unless_caller, &counts, NULL), KARST_CANCELLED);
        assert_in_range(counts.started_at_cancel, 3, 2 + host.thread_count);
        assert_true(host.thread_count > 1 || counts.started == 3);
    }
}

TEST(a_failed_task_fails_the_run) {
    uint32_t failing = 7777;
    assert_int_equal(run(NULL, fail_one, &failing, NULL), KARST_OUT_OF_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pool_runs_each_task_once), cmocka_unit_test(host_runner_replaces_the_pool),
        cmocka_unit_test(progress_can_cancel), cmocka_unit_test(cancelling_is_noticed_between_single_tasks),
        cmocka_unit_test(a_failed_task_fails_the_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
