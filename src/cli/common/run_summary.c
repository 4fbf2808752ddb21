#include "cli/common/run_summary.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/common/cli.h"

enum { SHOWN_FINDINGS = 20, SHOWN_FRAGILE = 3, MAX_LINE = 400 };

static G_GNUC_PRINTF(3, 4) void print_line(FILE *stream, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = lp_text_printable(text, MAX_LINE);
    fprintf(stream, "  %-8s %s\n", label, line);
}

static void print_finding(FILE *stream, const lp_finding *finding)
{
    g_autofree char *times =
        finding->count > 1 ? g_strdup_printf("  (%d times)", finding->count) : g_strdup("");
    print_line(stream, lp_finding_kind_name(finding->kind), "%s%s", finding->value, times);
    if (finding->kind == LP_HEALED)
        print_line(stream, "", "-> %s  (confidence %.2f)",
                   *finding->suggestion ? finding->suggestion : finding->element,
                   finding->confidence);
    print_line(stream, "", "%s", finding->reason);
    g_autofree char *warning = lp_finding_warning(finding);
    if (warning)
        print_line(stream, "", "%s", warning);
    if (finding->tests->len) {
        g_autofree char *others = g_strdup_printf(" and %u more", finding->tests->len - 1);
        print_line(stream, "", "in %s%s", ((lp_test *)finding->tests->pdata[0])->name,
                   finding->tests->len > 1 ? others : "");
    }
}

void lp_run_summary_print_findings(FILE *stream, const GPtrArray *findings, unsigned most)
{
    for (lp_finding_kind kind = LP_HEALED; kind <= LP_DRIFTED; kind++) {
        unsigned count = 0;
        for (unsigned i = 0; i < findings->len; i++) {
            const lp_finding *finding = findings->pdata[i];
            if (finding->kind == kind && (finding->may_have_failed_test || count++ < most))
                print_finding(stream, finding);
        }
        if (count > most)
            print_line(stream, "", "%u more were %s; 'limpet store' lists them all", count - most,
                       lp_finding_kind_name(kind));
    }
}

void lp_run_summary_print_fragile(const lp_run_summary *summary)
{
    unsigned count = summary->fragile->len;
    for (unsigned i = 0; i < MIN(count, SHOWN_FRAGILE); i++) {
        const lp_fragile *fragile = summary->fragile->pdata[i];
        print_line(stderr, "fragile", "%s  (%s)", fragile->locator, fragile->grade.reason);
    }
    if (count > SHOWN_FRAGILE)
        print_line(stderr, "", "%u more are likely to break; --summary lists them all",
                   count - SHOWN_FRAGILE);
}

void lp_run_summary_print(const lp_run_summary *summary)
{
    unsigned healed = lp_findings_count(summary->findings, LP_HEALED);
    g_autofree char *recorded =
        summary->new_locators ? g_strdup_printf("; %d new %s recorded", summary->new_locators,
                                                summary->new_locators == 1 ? "locator" : "locators")
                              : g_strdup("");
    g_autofree char *headline = lp_findings_headline(summary->findings);
    lp_cli_say("%s in %d %s%s", headline, summary->finds, summary->finds == 1 ? "find" : "finds",
               recorded);
    lp_run_summary_print_findings(stderr, summary->findings, SHOWN_FINDINGS);
    if (healed && summary->saved)
        lp_cli_say("'limpet report' shows the heals, and 'limpet fix' puts them in your source");
}

static json_object *describe(const lp_finding *finding)
{
    json_object *entry = lp_json_with("locator", finding->value), *tests = json_object_new_array();
    lp_json_set_string(entry, "strategy", finding->strategy);
    lp_json_set_int(entry, "count", finding->count);
    lp_json_set_string(entry, "suggestion", *finding->suggestion ? finding->suggestion : NULL);
    lp_json_set_number(entry, "confidence", finding->confidence);
    lp_json_set_string(entry, "element", *finding->element ? finding->element : NULL);
    lp_json_set_string(entry, "reason", finding->reason);
    g_autofree char *warning = lp_finding_warning(finding);
    lp_json_set_string(entry, "warning", warning);
    for (unsigned i = 0; i < finding->tests->len; i++) {
        const lp_test *test = finding->tests->pdata[i];
        json_object *item = lp_json_with("name", test->name);
        lp_json_set_string(item, "file", test->file);
        lp_json_set_int(item, "line", test->line);
        json_object_array_add(tests, item);
    }
    json_object_object_add(entry, "tests", tests);
    return entry;
}

static json_object *describe_fragile(const GPtrArray *locators)
{
    json_object *entries = json_object_new_array();
    for (unsigned i = 0; i < locators->len; i++) {
        const lp_fragile *fragile = locators->pdata[i];
        json_object *entry = lp_json_with("locator", fragile->locator);
        lp_json_set_number(entry, "risk", fragile->grade.risk);
        lp_json_set_string(entry, "reason", fragile->grade.reason);
        json_object_array_add(entries, entry);
    }
    return entries;
}

bool lp_run_summary_write(const lp_run_summary *summary, const char *path, lp_error *err)
{
    g_autoptr(json_object) object = json_object_new_object();
    for (lp_finding_kind kind = LP_HEALED; kind <= LP_DRIFTED; kind++)
        json_object_object_add(object, lp_finding_kind_name(kind), json_object_new_array());
    for (unsigned i = 0; i < summary->findings->len; i++) {
        const lp_finding *finding = summary->findings->pdata[i];
        json_object_array_add(lp_json_member(object, lp_finding_kind_name(finding->kind)),
                              describe(finding));
    }
    json_object_object_add(object, "fragile", describe_fragile(summary->fragile));
    lp_json_set_int(object, "finds", summary->finds);
    lp_json_set_int(object, "snapshots", summary->snapshots);
    g_autofree char *text = g_strconcat(lp_json_text(object), "\n", NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return lp_file_make_folder(folder, err) && lp_file_write(path, text, strlen(text), err);
}
