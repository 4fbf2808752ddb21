#include "webdriver/driver.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "net/port.h"
#include "os/machine.h"

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>

enum { QUESTION_SECONDS = 20, DOWNLOAD_SECONDS = 300, START_ATTEMPTS = 3 };

const lp_driver_kind lp_driver_kinds[] = {
    {"chromedriver",
     "chrome",
     {"SE_CHROMEDRIVER", "CHROMEDRIVER_PATH"},
     {"google-chrome", "chromium", "chromium-browser"}},
    {"geckodriver", "firefox", {"SE_GECKODRIVER", "GECKODRIVER_PATH"}, {"firefox", "firefox-esr"}},
    {"msedgedriver", "edge", {"SE_EDGEDRIVER", "EDGEDRIVER_PATH"}, {"microsoft-edge"}},
    {0},
};

const lp_driver_kind *lp_driver_kind_of(const char *driver)
{
    g_autofree char *name = g_path_get_basename(driver);
    for (const lp_driver_kind *kind = lp_driver_kinds; kind->program; kind++)
        if (strstr(name, kind->program))
            return kind;
    return lp_driver_kinds;
}

void lp_driver_free(lp_driver *driver)
{
    if (!driver)
        return;
    g_free(driver->path);
    g_free(driver->browser);
    g_free(driver);
}

static lp_driver *driver_at(const char *path, const char *source)
{
    if (!path)
        return NULL;
    lp_driver *driver = g_new(lp_driver, 1);
    *driver = (lp_driver){g_canonicalize_filename(path, NULL), source, NULL};
    return driver;
}

char *lp_driver_find_browser(const lp_driver_kind *kind, char **environment)
{
    char *path = NULL;
    for (const char *const *name = kind->browser_programs; *name && !path; name++)
        path = lp_process_find_program(*name, environment);
    return path;
}

int lp_driver_major_version(const char *program, char **environment)
{
    g_autofree char *text = lp_process_output((const char *[]){program, "--version", NULL},
                                              environment, QUESTION_SECONDS);
    return text ? (int)strtol(text + strcspn(text, "0123456789"), NULL, 10) : 0;
}

static bool is_later_version(const char *path, const char *other)
{
    g_autofree char *key = g_utf8_collate_key_for_filename(path, -1);
    g_autofree char *other_key = g_utf8_collate_key_for_filename(other, -1);
    return strcmp(key, other_key) > 0;
}

/* The newest in Selenium's cache with that major version, or with any if `major` is 0. */
static lp_driver *find_in_cache(const lp_driver_kind *kind, char **environment, int major)
{
    const char *chosen = g_environ_getenv(environment, "SE_CACHE_PATH");
    g_autofree char *cache =
        chosen ? g_strdup(chosen) : g_build_filename(g_get_home_dir(), ".cache/selenium", NULL);
    g_autofree char *version = major ? g_strdup_printf("%d.*", major) : g_strdup("*");
    g_autofree char *pattern = g_build_filename(
        cache, kind->program, LP_MACHINE_IN_SELENIUM_CACHE "*", version, kind->program, NULL);
    glob_t found = {0};
    const char *newest = NULL;
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (lp_process_is_program(found.gl_pathv[i]) &&
            (!newest || is_later_version(found.gl_pathv[i], newest)))
            newest = found.gl_pathv[i];
    lp_driver *driver = driver_at(newest, "Selenium's cache");
    globfree(&found);
    return driver;
}

static char *find_manager(char **environment)
{
    const char *chosen = g_environ_getenv(environment, "SE_MANAGER_PATH");
    char *path =
        chosen ? g_strdup(chosen) : lp_process_find_program("selenium-manager", environment);
    if (path)
        return path;
    static const char in_node[] =
        "node_modules/selenium-webdriver/bin/" LP_MACHINE_IN_SELENIUM_PACKAGE "/selenium-manager";
    if (lp_process_is_program(in_node))
        return g_strdup(in_node);
    static const char question[] =
        "from selenium.webdriver.common.selenium_manager import SeleniumManager as M;"
        "print(M._get_binary(), end='')";
    return lp_process_output((const char *[]){"python3", "-c", question, NULL}, environment,
                             QUESTION_SECONDS);
}

static lp_driver *ask_manager(const lp_driver_kind *kind, char **environment)
{
    g_autofree char *manager = find_manager(environment);
    if (!manager)
        return NULL;
    const char *argv[] = {manager, "--browser",     kind->browser, "--output",
                          "json",  "--avoid-stats", NULL};
    g_autofree char *output = lp_process_output(argv, environment, DOWNLOAD_SECONDS);
    g_autoptr(json_object) answer = output ? lp_json_parse(output, strlen(output), NULL) : NULL;
    json_object *result = lp_json_member(answer, "result");
    const char *path = lp_json_string(result, "driver_path");
    lp_driver *driver =
        path && lp_process_is_program(path) ? driver_at(path, "Selenium Manager") : NULL;
    if (driver)
        driver->browser = g_strdup(lp_json_string(result, "browser_path"));
    return driver;
}

lp_driver *lp_driver_find(const lp_driver_kind *kind, const char *chosen, char **environment,
                          lp_error *err)
{
    const char *source = "--driver";
    for (const char *const *name = kind->variables; *name && !(chosen && *chosen); name++)
        chosen = g_environ_getenv(environment, source = *name);
    if (chosen && *chosen) {
        g_autofree char *path = strchr(chosen, '/') || lp_process_is_program(chosen)
                                    ? g_strdup(chosen)
                                    : lp_process_find_program(chosen, environment);
        if (path && lp_process_is_program(path))
            return driver_at(path, source);
        lp_fail(err, LP_E_INPUT, "the driver %s, named by %s, is not a program", chosen, source);
        return NULL;
    }
    g_autofree char *on_path = lp_process_find_program(kind->program, environment);
    if (on_path)
        return driver_at(on_path, "PATH");

    g_autofree char *browser = lp_driver_find_browser(kind, environment);
    int major = browser ? lp_driver_major_version(browser, environment) : 0;
    lp_driver *driver = major ? find_in_cache(kind, environment, major) : NULL;
    driver = driver ? driver : ask_manager(kind, environment);
    driver = driver ? driver : find_in_cache(kind, environment, 0);
    if (!driver)
        lp_fail(err, LP_E_INPUT,
                "no %s on PATH, in Selenium's cache or from Selenium Manager; install it, or name "
                "it with --driver",
                kind->program);
    return driver;
}

static bool wait_until_listening(const lp_driver *driver, pid_t process, int port, lp_error *err)
{
    int64_t deadline = g_get_monotonic_time() + LP_MAX_DRIVER_START_SECONDS * G_TIME_SPAN_SECOND;
    for (int status; !lp_port_answers(port); g_usleep(2000)) {
        if (waitpid(process, &status, WNOHANG) == process)
            return lp_fail(err, LP_E_IO, "the driver %s ended as it started, with code %d",
                           driver->path, lp_process_exit_code(status));
        if (g_get_monotonic_time() > deadline) {
            kill(process, SIGKILL);
            waitpid(process, NULL, 0);
            return lp_fail(err, LP_E_LIMIT, "the driver %s did not listen within %d s",
                           driver->path, LP_MAX_DRIVER_START_SECONDS);
        }
    }
    return true;
}

pid_t lp_driver_start(const lp_driver *driver, const char *const *arguments, char **environment,
                      unsigned process_flags, int *port, lp_error *err)
{
    g_auto(GStrv) variables = g_strdupv(environment);
    if (driver->browser && *driver->browser) {
        /* A driver looks on PATH for a browser that the session does not name. */
        g_autofree char *folder = g_path_get_dirname(driver->browser);
        g_autofree char *search = g_strjoin(":", folder, g_environ_getenv(variables, "PATH"), NULL);
        variables = g_environ_setenv(variables, "PATH", search, true);
    }
    /* Another process may take the port first, and then the driver ends. */
    lp_error cause = {.code = LP_E_IO};
    for (int attempt = 0; attempt < START_ATTEMPTS && cause.code == LP_E_IO; attempt++) {
        *port = lp_port_find_free();
        g_autofree char *port_option = g_strdup_printf("--port=%d", *port);
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_add_many(builder, driver->path, port_option, NULL);
        if (arguments)
            g_strv_builder_addv(builder, (const char **)arguments);
        g_auto(GStrv) argv = g_strv_builder_end(builder);
        pid_t process = lp_process_start((const char **)argv, variables, process_flags, &cause);
        if (process && wait_until_listening(driver, process, *port, &cause))
            return process;
    }
    lp_fail(err, cause.code, "%s", cause.message);
    return 0;
}
