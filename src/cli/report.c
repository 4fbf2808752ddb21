#include "report/report.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"

#include <stdio.h>

/* The report is still worth having where the source cannot be read. */
static lp_fix *plan_fix(lp_store *store, char **paths)
{
    lp_error err;
    const char *const here[] = {".", NULL};
    g_autoptr(GPtrArray) findings = lp_store_findings(store, &err);
    if (findings && !lp_fix_add_history(findings, store, &err))
        return NULL;
    if (findings && !lp_findings_count(findings, LP_HEALED))
        return NULL;
    lp_fix *fix = findings ? lp_fix_plan(findings, store,
                                         *paths ? (const char *const *)paths : here, NULL, &err)
                           : NULL;
    if (!fix)
        lp_cli_say("the report has no patches: %s", err.message);
    return fix;
}

int lp_command_report(int argc, char **argv)
{
    g_autofree char *folder = NULL, *output = NULL, *format = NULL;
    gboolean no_pictures = false;
    const GOptionEntry options[] = {
        {"store", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Where recordings are kept (.limpet)",
         "DIR"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         "The file to write, or - (limpet-report.html; Markdown is printed)", "FILE"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "html (the default) or markdown",
         "FORMAT"},
        {"no-pictures", 0, 0, G_OPTION_ARG_NONE, &no_pictures, "Leave the pictures out", NULL},
        {0},
    };
    const lp_usage usage = {"report", "[PATH...]",
                            "Writes a report on the last run, with patches for the source in PATH.",
                            options, false};
    lp_error err;
    if (!lp_cli_parse(&usage, &argc, &argv, &err) ||
        !lp_cli_check_format(format, "html markdown", &err))
        return lp_cli_fail(&err);
    g_autoptr(lp_store) store = lp_store_open(folder ? folder : LP_DEFAULT_STORE, false, &err);
    g_autoptr(GPtrArray) findings = store ? lp_store_findings(store, &err) : NULL;
    if (!findings)
        return lp_cli_fail(&err);

    bool is_html = !lp_text_equal(format, "markdown");
    g_autoptr(GPtrArray) groups = lp_findings_group(findings);
    g_autoptr(lp_fix) fix = is_html ? plan_fix(store, argv + 1) : NULL;
    lp_report report = {groups, fix, no_pictures ? NULL : store};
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
