#include "report/report.h"

#include "report/escape.h"
#include "report/wording.h"

/* GitHub takes comments of up to 65,536 characters. */
enum { MAX_BYTES = 55000, MAX_CELL = 300, MAX_COMMAND = 1000, SHOWN_RUNS = 10 };

static void add_code(GString *out, const char *text)
{
    lp_escape(out, LP_AS_MARKDOWN_CODE, text, MAX_CELL);
}

/* Takes the text, and leaves the item out if it is NULL. */
static void add_item(GString *out, const char *words, char *text)
{
    if (text) {
        g_string_append_printf(out, "\n  - %s", words);
        add_code(out, text);
    }
    g_free(text);
}

static void add_command(GString *out, const lp_report *report, lp_decided verb,
                        const lp_finding *finding, const lp_lead *candidate)
{
    g_autofree char *command = lp_review_command(verb, finding, candidate, report->review_options);
    if (!command)
        return;
    g_string_append_printf(out, "%s%s: ", candidate ? ", " : "\n  - ",
                           verb == LP_TAKEN ? "to take it" : "to reject it");
    lp_escape(out, LP_AS_MARKDOWN_CODE, command, MAX_COMMAND);
}

static void add_finding(GString *out, const lp_report *report, const lp_finding *finding)
{
    bool is_heal = finding->kind == LP_HEALED;
    g_string_append_printf(out, "- **%s** ", lp_finding_badge(finding));
    add_code(out, finding->value);
    if (is_heal) {
        g_string_append(out, " → ");
        add_code(out, *finding->suggestion ? finding->suggestion : finding->element);
        g_string_append_printf(out, " (confidence %.2f)", finding->confidence);
    }
    for (unsigned i = 0; i < finding->steps->len; i++)
        add_item(out, i ? "then " : "first ", lp_step_sentence(finding->steps->pdata[i]));
    add_item(out, "", g_strdup(finding->reason));
    add_item(out, "", is_heal ? lp_outcome_sentence(finding) : NULL);
    add_item(out, "", lp_finding_warning(finding));
    if (finding->tests->len)
        add_item(out, "in ", g_strdup(((lp_test *)finding->tests->pdata[0])->name));
    if (finding->tests->len > 1)
        g_string_append_printf(out, " and %u more", finding->tests->len - 1);
    g_autofree char *age = lp_finding_age(finding, report->now);
    g_string_append_printf(out, "\n  - listed: %s", age);
    for (unsigned i = 0; finding->kind == LP_REFUSED && i < finding->candidates->len; i++) {
        const lp_lead *lead = finding->candidates->pdata[i];
        add_item(out, i ? "or " : "perhaps ", g_strdup(lead->element));
        add_command(out, report, LP_TAKEN, finding, lead);
    }
    add_command(out, report, LP_TAKEN, finding, NULL);
    add_command(out, report, LP_REJECTED, finding, NULL);
    g_string_append_c(out, '\n');
}

static void add_run(GString *out, const lp_run_record *run)
{
    g_autofree char *time = lp_time_text(run->started), *result = lp_run_result_text(run);
    g_string_append_printf(out, "%s: ", time);
    add_code(out, run->command);
    g_string_append_printf(out, " %s.\n\n", result);
}

GString *lp_report_markdown(const lp_report *report)
{
    GString *out = g_string_new("");
    g_string_printf(out, "### limpet: %s\n\n", report->headline);
    for (unsigned i = 0; i < MIN(report->runs->len, SHOWN_RUNS); i++)
        add_run(out, report->runs->pdata[i]);
    if (report->runs->len > SHOWN_RUNS)
        g_string_append_printf(out, "And %u more shards.\n\n", report->runs->len - SHOWN_RUNS);
    unsigned shown = 0;
    for (bool was_earlier = false; shown < report->findings->len && out->len < MAX_BYTES; shown++) {
        const lp_finding *finding = report->findings->pdata[shown];
        if (finding->is_earlier && !was_earlier)
            g_string_append_printf(out, "%s#### " LP_EARLIER_FINDINGS "\n\n", shown ? "\n" : "");
        was_earlier = finding->is_earlier;
        add_finding(out, report, finding);
    }
    if (shown < report->findings->len)
        g_string_append_printf(out, "\n%u more are in the HTML report.\n",
                               report->findings->len - shown);
    return out;
}
