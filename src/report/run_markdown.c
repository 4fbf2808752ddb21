#include "report/report.h"

#include "report/escape.h"

/* GitHub takes comments of up to 65,536 characters. */
enum { MAX_BYTES = 60000, MAX_CELL = 300 };

static void add_code(GString *out, const char *text)
{
    lp_escape(out, LP_AS_MARKDOWN_CODE, text, MAX_CELL);
}

static void add_finding(GString *out, const lp_finding *finding)
{
    g_string_append_printf(out, "- **%s** ", lp_finding_kind_name(finding->kind));
    add_code(out, finding->value);
    if (finding->kind == LP_HEALED) {
        g_string_append(out, " → ");
        add_code(out, *finding->suggestion ? finding->suggestion : finding->element);
        g_string_append_printf(out, " (confidence %.2f)", finding->confidence);
    }
    g_string_append(out, "\n  - ");
    add_code(out, finding->reason);
    g_autofree char *warning = lp_finding_warning(finding);
    if (warning) {
        g_string_append(out, "\n  - ");
        add_code(out, warning);
    }
    if (finding->tests->len) {
        g_string_append(out, "\n  - in ");
        add_code(out, ((lp_test *)finding->tests->pdata[0])->name);
    }
    if (finding->tests->len > 1)
        g_string_append_printf(out, " and %u more", finding->tests->len - 1);
    g_string_append_c(out, '\n');
}

GString *lp_report_markdown(const lp_report *report)
{
    g_autofree char *headline = lp_findings_headline(report->findings);
    GString *out = g_string_new("");
    g_string_printf(out, "### limpet: %s\n\n", headline);
    unsigned shown = 0;
    for (; shown < report->findings->len && out->len < MAX_BYTES; shown++)
        add_finding(out, report->findings->pdata[shown]);
    if (shown < report->findings->len)
        g_string_append_printf(out, "\n%u more are in the HTML report.\n",
                               report->findings->len - shown);
    return out;
}
