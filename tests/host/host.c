// Loads, unloads and forks around a plugin that uses zipmap.
//   plugin_host SCENARIO ZIPMAP_PLUGIN REGIONS_PLUGIN THREADS
#include <dlfcn.h>
#include <float.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/plugins.h"
#include "support/census.h"

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static const char *plugin_path, *regions_path;
static int threads;
static void *plugin;

static void require(bool holds, const char *condition, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, line, condition);
    _exit(EXIT_FAILURE);
}

static void *open_plugin(const char *path) {
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle)
        require(false, dlerror(), __LINE__);
    return handle;
}

static void load(void) { plugin = open_plugin(plugin_path); }
static void unload(void) { REQUIRE(dlclose(plugin) == 0); }

static void run(void) {
    const zipmap_plugin *calls = dlsym(plugin, "zipmap_calls");
    REQUIRE(calls->run(threads));
}

/// Warms the pool with a region that is none of zipmap's.
static const regions_plugin *mark_threads(void) {
    const regions_plugin *calls = dlsym(open_plugin(regions_path), "regions_calls");
    calls->mark(threads);
    return calls;
}

static bool passes_in_child(void (*body)(void)) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(120); // ends a hang
        body();
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// Runs use a whole team, and the same one each time.
static void run_on_steady_team(void) {
    run();
    const census warm = take_census();
    REQUIRE(warm.count >= threads);
    run();
    REQUIRE(threads_are_as(warm));
}

static bool keeps_subnormals(void) {
    volatile float least_normal = FLT_MIN;
    volatile float half = least_normal / 2;
    return half * 2 == least_normal;
}

static void loading_changes_nothing(void) {
    REQUIRE(keeps_subnormals()); // this program is linked as the command is
    const census before = take_census();
    load();
    REQUIRE(keeps_subnormals() && threads_are_as(before) && !dlerror());
    run();
    REQUIRE(keeps_subnormals());
}

static void workers_outlive_the_plugin(void) {
    load();
    run();
    const census warm = take_census();
    for (int i = 0; i < 3; i++) {
        unload();
        REQUIRE(!dlopen(plugin_path, RTLD_NOW | RTLD_NOLOAD));
        load();
        run();
        // Workers that had lost their runtime would crash only once they woke, but be replaced now.
        REQUIRE(threads_are_as(warm));
    }
    unload();
}

static void do_nothing(void) {}

static void fork_after_unloading(void) {
    load();
    run();
    unload();
    REQUIRE(passes_in_child(do_nothing));
}

static void run_here_and_in_child(void) {
    run_on_steady_team();
    REQUIRE(passes_in_child(run_on_steady_team));
    run();
}

static void fork_after_the_hosts_regions(void) {
    load();
    const regions_plugin *regions = mark_threads();
    const census warm = take_census();
    REQUIRE(passes_in_child(run_here_and_in_child));
    REQUIRE(regions->are_marked(threads) && threads_are_as(warm));
}

static void load_run_and_reload(void) {
    load();
    run_on_steady_team();
    const census warm = take_census();
    unload();
    load();
    run();
    REQUIRE(threads_are_as(warm));
}

static void load_only_in_the_child(void) {
    const regions_plugin *regions = mark_threads();
    REQUIRE(passes_in_child(load_run_and_reload));
    REQUIRE(regions->are_marked(threads));
}

static void *run_and_fork(void *unused) {
    run();
    REQUIRE(passes_in_child(run_on_steady_team));
    return unused;
}

static void fork_from_another_thread(void) {
    load();
    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, run_and_fork, NULL) == 0);
    REQUIRE(pthread_join(other, NULL) == 0);
}

static void run_with_no_thread_to_be_had(void) {
    pthread_attr_t huge_stack;
    REQUIRE(pthread_attr_init(&huge_stack) == 0 &&
            pthread_attr_setstacksize(&huge_stack, (size_t)1 << 60) == 0 &&
            pthread_setattr_default_np(&huge_stack) == 0);
    run();
    REQUIRE(take_census().count == 1);
}

static void child_that_cannot_start_threads(void) {
    load();
    run();
    REQUIRE(passes_in_child(run_with_no_thread_to_be_had));
}

static void run_with_no_proxy(void) {
    run();
    REQUIRE(take_census().count == threads);
}

static void fork_with_one_thread(void) {
    load();
    REQUIRE(passes_in_child(run_with_no_proxy));
}

// CMakeLists.txt makes a test of each row.
static const struct {
    const char *name;
    void (*play)(void);
} scenarios[] = {
    {"loading_changes_nothing", loading_changes_nothing},
    {"workers_outlive_the_plugin", workers_outlive_the_plugin},
    {"fork_after_unloading", fork_after_unloading},
    {"fork_after_the_hosts_regions", fork_after_the_hosts_regions},
    {"load_only_in_the_child", load_only_in_the_child},
    {"fork_from_another_thread", fork_from_another_thread},
    {"child_that_cannot_start_threads", child_that_cannot_start_threads},
    {"fork_with_one_thread", fork_with_one_thread},
};

int main(int argc, char **argv) {
    REQUIRE(argc == 5);
    plugin_path = argv[2];
    regions_path = argv[3];
    threads = (int)strtol(argv[4], NULL, 10);
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].play();
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
