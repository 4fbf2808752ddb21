#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "embed/catalog.h"
#include "launch/adapters.h"
#include "store/upkeep.h"
#include "webdriver/driver.h"
#include "webdriver/protocol.h"

#include <stdio.h>

typedef enum { FINE, NOTE, PROBLEM } finding;

/* Returns whether it is a problem. */
static G_GNUC_PRINTF(2, 3) bool tell(finding kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = lp_text_printable(text, 1000);
    printf("%-8s%s\n", kind == FINE ? "ok" : kind == NOTE ? "note" : "problem", line);
    return kind == PROBLEM;
}

/* `*usable` is set if this kind of browser can be driven. */
static bool check_browser(const lp_driver_kind *kind, const char *chosen, char **environment,
                          bool *usable)
{
    g_autofree char *browser = lp_driver_find_browser(kind, environment);
    if (!browser && !chosen)
        return tell(NOTE, "%s: not on PATH", kind->browser);
    lp_error err;
    g_autoptr(lp_driver) driver = lp_driver_find(kind, chosen, environment, &err);
    if (!driver)
        return tell(chosen ? PROBLEM : NOTE, "%s: %s", kind->browser, err.message);
    int version = browser ? lp_driver_major_version(browser, environment) : 0;
    int driver_version = lp_driver_major_version(driver->path, environment);
    /* geckodriver has versions of its own, which start with 0. */
    if (version && driver_version && version != driver_version)
        return tell(PROBLEM,
                    "%s: the browser is version %d, but %s (from %s) is %d; install the "
                    "matching driver, or name it with --driver",
                    kind->browser, version, driver->path, driver->source, driver_version);
    *usable = true;
    return tell(FINE, "%s: %s, with %s from %s", kind->browser,
                browser ? browser : "its own browser", driver->path, driver->source);
}

static bool check_browsers(const char *chosen)
{
    /* A diagnosis downloads nothing. */
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "SE_OFFLINE", "true", true);
    bool failed = false, usable = false;
    for (const lp_driver_kind *kind = lp_driver_kinds; kind->program; kind++)
        failed |= check_browser(kind, chosen && kind == lp_driver_kind_of(chosen) ? chosen : NULL,
                                environment, &usable);
    if (!usable && !failed)
        return tell(PROBLEM, "no browser with a driver, which Selenium suites need; on Debian: apt "
                             "install chromium chromium-driver");
    return failed;
}

static bool check_upstream(const char *url)
{
    lp_error err;
    g_autoptr(lp_client) client = lp_client_new(url, &err);
    g_autoptr(json_object) answer =
        client ? lp_webdriver_send(client, "GET", "/status", NULL, &err) : NULL;
    if (!answer)
        return tell(PROBLEM, "upstream: %s", err.message);
    bool ready = json_object_get_boolean(lp_json_member(lp_json_member(answer, "value"), "ready"));
    return tell(ready ? FINE : NOTE, "upstream: %s is %s", lp_client_name(client),
                ready ? "ready" : "there, with no free browser");
}

static bool check_store(const char *folder)
{
    lp_error err;
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return tell(NOTE,
                    "store: none in %s yet; run the suite once, while it passes, with "
                    "'limpet run -- COMMAND'",
                    folder);
    g_autoptr(lp_store) store = lp_store_open(folder, false, &err);
    int locators = store ? lp_store_check(store, &err) : -1;
    return locators < 0 ? tell(PROBLEM, "store: %s", err.message)
                        : tell(FINE, "store: %s is whole, and has %d locators", folder, locators);
}

static void check_java(void)
{
    for (const lp_adapter_file *file = lp_adapter_files; file->path; file++)
        if (lp_text_equal(file->path, LP_JAVA_AGENT))
            return;
    tell(NOTE, "Java: this limpet was built without a JDK, so it knows no test's name, and sees "
               "only a driver that is on PATH");
}

static void check_encoders(void)
{
    for (const lp_model *model = lp_models; model->name; model++)
        if (lp_model_is_fetched(model))
            tell(FINE, "encoder: %s", model->name);
        else if (model->is_default)
            tell(NOTE,
                 "encoder: %s is missing, which healing does not need; 'limpet models fetch' gets "
                 "it",
                 model->name);
}

int lp_command_doctor(int argc, char **argv)
{
    g_autofree char *folder = NULL, *driver = NULL, *upstream = NULL;
    const GOptionEntry options[] = {
        {"store", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Where recordings are kept (.limpet)",
         "DIR"},
        {"driver", 0, 0, G_OPTION_ARG_FILENAME, &driver, "The driver to check", "PROGRAM"},
        {"upstream", 0, 0, G_OPTION_ARG_FILENAME, &upstream, "The Grid to check instead", "URL"},
        {0},
    };
    const lp_usage usage = {"doctor", "", "Says what is set up for healing, and what is missing.",
                            .options = options};
    lp_error err;
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    const char *remote = upstream ? upstream : g_getenv("SELENIUM_REMOTE_URL");
    bool failed = remote && *remote ? check_upstream(remote) : check_browsers(driver);
    failed |= check_store(folder ? folder : LP_DEFAULT_STORE);
    check_java();
    check_encoders();
    puts("\nIf 'limpet run' sees no traffic:\n"
         "  - It runs in a container or on another machine: run limpet in there, or point\n"
         "    Selenium at 'limpet proxy'.\n"
         "  - Something sets or clears PYTHONPATH, NODE_OPTIONS, JAVA_TOOL_OPTIONS or LIMPET_*\n"
         "    on the way to the tests: keep what limpet put there.\n"
         "  - It is in Ruby or .NET: put the driver on PATH or name it with --driver. For a\n"
         "    Grid, pass --upstream URL and have the suite dial SELENIUM_REMOTE_URL.");
    return failed ? LP_EXIT_FINDINGS : LP_EXIT_CLEAN;
}
