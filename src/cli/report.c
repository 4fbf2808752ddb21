#include "report/report.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/last_run.h"
#include "report/wording.h"

#include <stdio.h>

/* The report is still worth having where the source cannot be read. */
static lp_fix *plan_fix(const lp_last_run *last, char **paths)
{
    lp_error err;
    const char *const here[] = {".", NULL};
    if (!lp_findings_count(last->findings, LP_HEALED))
        return NULL;
    lp_fix *fix = lp_fix_add_history(last->findings, last->store, &err)
                      ? lp_fix_plan(last->findings, last->store,
                                    *paths ? (const char *const *)paths : here, NULL, &err)
                      : NULL;
    if (!fix)
        lp_cli_say("the report has no patches: %s", err.message);
    return fix;
}

static char *headline_of_last_run(const GPtrArray *findings)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (unsigned i = 0; i < findings->len; i++)
        if (!((lp_finding *)findings->pdata[i])->is_earlier)
            g_ptr_array_add(own, findings->pdata[i]);
    g_autoptr(GPtrArray) groups = lp_findings_group(own);
    return lp_findings_headline(groups);
}

int lp_command_report(int argc, char **argv)
{
    g_auto(lp_last_run) last = {0};
    g_autofree char *output = NULL, *format = NULL;
    gboolean no_pictures = false;
    const GOptionEntry options[] = {
        LP_LAST_RUN_OPTIONS(last),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         "The file to write, or - (limpet-report.html; Markdown is printed)", "FILE"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "html (the default) or markdown",
         "FORMAT"},
        {"no-pictures", 0, 0, G_OPTION_ARG_NONE, &no_pictures, "Leave the pictures out", NULL},
        {0},
    };
    const lp_usage usage = {"report", "[PATH...]",
                            "Writes a report on the last run, with patches for the source in PATH.",
                            .options = options};
    lp_error err;
    if (!lp_cli_parse(&usage, &argc, &argv, &err) ||
        !lp_cli_check_format(format, "html markdown", &err) || !lp_last_run_open(&last, &err))
        return lp_cli_fail(&err);

    bool is_html = !lp_text_equal(format, "markdown");
    /* It says what the run did, whatever was decided since. */
    g_autofree char *headline = headline_of_last_run(last.findings);
    lp_last_run_decide(&last);
    g_autoptr(GPtrArray) groups = lp_findings_group(last.findings);
    g_ptr_array_sort(groups, lp_findings_by_urgency);
    g_autoptr(GPtrArray) runs = lp_store_last_runs(last.store);
    g_autoptr(lp_fix) fix = is_html ? plan_fix(&last, argv + 1) : NULL;
    g_autofree char *review_options = lp_review_options(last.folder, last.decisions_file);
    lp_report report = {
        headline,         runs, groups, fix, no_pictures ? NULL : last.store, review_options,
        g_get_real_time()};
    g_autoptr(GString) text = is_html ? lp_report_html(&report) : lp_report_markdown(&report);
    const char *path = output ? output : is_html ? "limpet-report.html" : "-";
    if (lp_text_equal(path, "-"))
        fputs(text->str, stdout);
    else if (lp_file_write(path, text->str, text->len, &err))
        lp_cli_say("wrote %s", path);
    else
        return lp_cli_fail(&err);
    return LP_EXIT_CLEAN;
}
