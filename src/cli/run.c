#include "bridge/server.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/healing.h"
#include "cli/common/lab.h"
#include "cli/common/run_summary.h"
#include "cli/common/suite_command.h"
#include "heal/ending/drafts.h"
#include "launch/shim_registry.h"
#include "launch/suite_environment.h"
#include "os/process.h"
#include "os/signals.h"

#include <sys/wait.h>

static int await_suite(pid_t suite, const sigset_t *signals)
{
    int status = 0;
    while (waitpid(suite, &status, WNOHANG) == 0) {
        int caught = lp_signals_await_own(signals);
        if (caught && caught != SIGCHLD)
            kill(suite, caught);
    }
    return lp_process_exit_code(status);
}

/* For suites that dial a remote driver themselves. */
static lp_endpoint *open_remote(lp_suite_environment *prepared, const lp_endpoint_options *options,
                                lp_error *err)
{
    g_autoptr(lp_endpoint) endpoint = lp_endpoint_start(options, err);
    if (!endpoint || !lp_endpoint_check_upstream(endpoint, err))
        return NULL;
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d", lp_endpoint_port(endpoint));
    lp_suite_environment_set(prepared, "SELENIUM_REMOTE_URL", url);
    return g_steal_pointer(&endpoint);
}

/* The suite's exit code, or -1 if it could not start. */
static int run_suite(char **command, const char *driver, lp_endpoint_options options,
                     const sigset_t *signals, int *sessions, lp_error *err)
{
    g_auto(GStrv) environment = g_get_environ();
    g_autoptr(lp_suite_environment) prepared =
        lp_suite_environment_new(environment, driver, options.upstream, err);
    if (!prepared || !lp_running_tests_follow(options.running_tests, prepared->tests, err))
        return -1;
    g_autoptr(lp_endpoint) remote = options.upstream ? open_remote(prepared, &options, err) : NULL;
    g_autoptr(lp_bridge) bridge =
        remote || !options.upstream ? lp_bridge_start(&options, err) : NULL;
    if (!bridge)
        return -1;
    lp_gateway *gateway = lp_bridge_gateway(bridge);
    g_autoptr(lp_shim_registry) registry =
        lp_shim_registry_open(prepared->registry, &options, gateway, err);
    if (!registry)
        return -1;
    if (remote)
        lp_gateway_bypass(gateway, lp_endpoint_port(remote), options.upstream);
    lp_suite_environment_set(prepared, "LIMPET_CONTROL", lp_bridge_url(bridge));
    pid_t suite =
        lp_process_start((const char **)command, prepared->variables, LP_PROCESS_TIED, err);
    G_GNUC_UNUSED g_autoptr(lp_drafts) drafts = lp_drafts_start(options.run, options.running_tests);
    int code = suite ? await_suite(suite, signals) : -1;
    lp_running_tests_catch_up(options.running_tests);
    *sessions = lp_gateway_count_sessions(gateway);
    return code;
}

static void say_nothing_was_found(unsigned tests, int sessions)
{
    g_autofree char *started = g_strdup_printf("%u test%s", tests, tests == 1 ? "" : "s");
    const char *advice =
        sessions ? "a browser was driven, but only scripts looked for elements, if anything did"
        : tests  ? "if they use a browser, 'limpet doctor' lists what can hide it"
                : "if the suite runs in a container or clears its environment, see 'limpet doctor'";
    lp_cli_say("saw %s, and no WebDriver traffic or Playwright call with a locator in it, so "
               "nothing was recorded; %s",
               tests ? started : "no test runner", advice);
}

static bool has_contradicted_heal(const GPtrArray *findings)
{
    for (unsigned i = 0; i < findings->len; i++) {
        const lp_finding *finding = findings->pdata[i];
        if (finding->kind == LP_HEALED && finding->outcome == LP_CONTRADICTED)
            return true;
    }
    return false;
}

int lp_command_run(int argc, char **argv)
{
    g_auto(lp_healing) healing = {0};
    g_autofree char *summary_file = NULL, *driver = NULL;
    gboolean fail_on_heal = false;
    const GOptionEntry options[] = {
        LP_HEALING_OPTIONS(healing),
        {"summary", 0, 0, G_OPTION_ARG_FILENAME, &summary_file, "Write what happened as JSON",
         "FILE"},
        {"fail-on-heal", 0, 0, G_OPTION_ARG_NONE, &fail_on_heal,
         "Exit with 1 if the suite passed and something was healed", NULL},
        {"driver", 0, 0, G_OPTION_ARG_FILENAME, &driver, "The real driver to start", "PROGRAM"},
        {0},
    };
    const lp_usage usage = {"run", "-- COMMAND...",
                            "Runs a test suite, records its locators, and heals those that break.",
                            options, .options_first = true};
    lp_error err;
    if (!lp_cli_parse(&usage, &argc, &argv, &err) ||
        !(argc > 1 || lp_fail(&err, LP_E_INPUT, "name the suite's command: limpet run -- pytest")))
        return lp_cli_fail(&err);
    if (lp_lab_is_needed_for(healing.matcher_name))
        return LP_EXIT_NEEDS_LAB;
    sigset_t signals;
    lp_signals_take(&signals);
    if (!lp_healing_prepare(&healing, &err))
        return lp_cli_fail(&err);

    int64_t started = g_get_real_time();
    const char *upstream = healing.upstream ? healing.upstream : g_getenv("SELENIUM_REMOTE_URL");
    g_autoptr(lp_running_tests) running_tests = lp_running_tests_new();
    g_autoptr(lp_run) run = lp_run_new(&healing.run);
    lp_endpoint_options endpoints = {.upstream = upstream && *upstream ? upstream : NULL,
                                     .address = "127.0.0.1",
                                     .running_tests = running_tests,
                                     .run_options = &healing.run,
                                     .run = run};
    /* Only the run shows which arguments are passwords. */
    g_autofree char *program =
        lp_suite_command_mask((char *[]){argv[1], NULL}, healing.run.secrets);
    lp_run_put_record(run, &(lp_run_record){started, .command = program, .code = -1});
    int sessions = 0;
    int code = run_suite(argv + 1, driver, endpoints, &signals, &sessions, &err);
    if (code < 0)
        return lp_cli_fail(&err);

    g_autoptr(lp_run_summary) summary = lp_run_finish(run, code ? LP_FAILED : LP_PASSED, started);
    g_autofree char *command = lp_suite_command_mask(argv + 1, healing.run.secrets);
    if (summary->saved || !summary->finds)
        lp_run_put_record(
            run, &(lp_run_record){started, g_get_real_time(), command, code, summary->finds});
    if (summary->finds)
        lp_run_summary_print(summary, healing.review_options);
    else if (!summary->had_trouble)
        say_nothing_was_found(lp_running_tests_count(running_tests), sessions);
    if (!code && !summary->findings->len)
        lp_run_summary_print_fragile(summary);
    if (summary_file &&
        !lp_run_summary_write(summary, healing.review_options, summary_file, &err)) {
        lp_cli_fail(&err);
        return code ? code : LP_EXIT_FAILED;
    }
    if (code)
        return code;
    if (has_contradicted_heal(summary->findings)) {
        lp_cli_say(
            "the suite passed, but a heal is contradicted, so the run fails; see 'limpet review'");
        return LP_EXIT_FINDINGS;
    }
    bool objects = fail_on_heal && lp_findings_count(summary->findings, LP_HEALED);
    return objects ? LP_EXIT_FINDINGS : LP_EXIT_CLEAN;
}
