#include "base/lock.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/healing.h"
#include "cli/common/lab.h"
#include "cli/common/run_summary.h"
#include "os/signals.h"
#include "proxy/endpoint.h"

enum { DEFAULT_PORT = 4445 };

typedef struct {
    GMutex lock; /* keeps summaries apart */
    const lp_healing *healing;
    lp_run_record run;
} standing;

static void finish_session(lp_run *run, void *data)
{
    standing *proxy = data;
    LP_HOLD(&proxy->lock);
    g_autoptr(lp_run_summary) summary = lp_run_finish(run, LP_RESULT_UNKNOWN, proxy->run.started);
    proxy->run.ended = g_get_real_time();
    proxy->run.finds += summary->finds;
    if (summary->saved)
        lp_run_put_record(run, &proxy->run);
    if (summary->finds)
        lp_run_summary_print(summary, proxy->healing->review_options);
}

int lp_command_proxy(int argc, char **argv)
{
    g_auto(lp_healing) healing = {0};
    g_autofree char *listen = NULL;
    int port = DEFAULT_PORT;
    const GOptionEntry options[] = {
        LP_HEALING_OPTIONS(healing),
        {"port", 0, 0, G_OPTION_ARG_INT, &port, "Listen on this port (4445); 0 for any", "N"},
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &listen, "Listen on this address (127.0.0.1)",
         "IP"},
        {0},
    };
    const lp_usage usage = {"proxy", "--upstream URL",
                            "Serves WebDriver in front of a driver or Grid, and heals as it goes.",
                            .options = options};
    lp_error err;
    if (!lp_cli_parse(&usage, &argc, &argv, &err) ||
        !((healing.upstream && argc == 1) ||
          lp_fail(&err, LP_E_INPUT, "name a driver or Grid: limpet proxy --upstream URL")))
        return lp_cli_fail(&err);
    if (lp_lab_is_needed_for(healing.matcher_name))
        return LP_EXIT_NEEDS_LAB;
    sigset_t signals;
    lp_signals_take(&signals);
    standing proxy = {.healing = &healing,
                      .run = {g_get_real_time(), .command = "limpet proxy", .code = -1}};
    lp_endpoint_options wanted = {.upstream = healing.upstream,
                                  .address = listen ? listen : "127.0.0.1",
                                  .port = port,
                                  .run_options = &healing.run,
                                  .finish_run = finish_session,
                                  .data = &proxy};
    g_autoptr(lp_endpoint) endpoint =
        lp_healing_prepare(&healing, &err) ? lp_endpoint_start(&wanted, &err) : NULL;
    if (!endpoint || !lp_endpoint_check_upstream(endpoint, &err))
        return lp_cli_fail(&err);
    g_autofree char *url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, wanted.address,
                                      lp_endpoint_port(endpoint), "", NULL, NULL);
    lp_cli_say("listening on %s", url);
    for (int caught = SIGCHLD; caught == SIGCHLD;)
        sigwait(&signals, &caught);
    return LP_EXIT_CLEAN;
}
