#include "cli/common/run_summary.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "report/wording.h"
#include "review/answers.h"

enum { SHOWN_FINDINGS = 20, SHOWN_FRAGILE = 3, MAX_LINE = 1000 };

void lp_print_line(FILE *stream, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = lp_text_printable(text, MAX_LINE);
    fprintf(stream, "  %-8s %s\n", label, line);
}

void lp_print_finding(FILE *stream, const lp_finding *finding)
{
    g_autofree char *times =
        finding->count > 1 ? g_strdup_printf("  (%d times)", finding->count) : g_strdup("");
    lp_print_line(stream, lp_finding_label(finding), "%s%s%s", finding->value, times,
                  finding->is_earlier ? "  (in an earlier run)" : "");
    if (finding->kind == LP_HEALED)
        lp_print_line(stream, "", "-> %s  (confidence %.2f)",
                      *finding->suggestion ? finding->suggestion : finding->element,
                      finding->confidence);
    for (unsigned i = 0; i < finding->steps->len; i++) {
        g_autofree char *step = lp_step_sentence(finding->steps->pdata[i]);
        lp_print_line(stream, "", "%s %s", i ? "then" : "first", step);
    }
    lp_print_line(stream, "", "%s", finding->reason);
    g_autofree char *outcome = finding->kind == LP_HEALED ? lp_outcome_sentence(finding) : NULL;
    if (outcome)
        lp_print_line(stream, "", "%s", outcome);
    g_autofree char *warning = lp_finding_warning(finding);
    if (warning)
        lp_print_line(stream, "", "%s", warning);
    if (finding->tests->len) {
        g_autofree char *others = g_strdup_printf(" and %u more", finding->tests->len - 1);
        lp_print_line(stream, "", "in %s%s", ((lp_test *)finding->tests->pdata[0])->name,
                      finding->tests->len > 1 ? others : "");
    }
}

static const lp_lead *best_candidate(const lp_finding *finding)
{
    return finding->kind == LP_REFUSED && finding->candidates->len ? finding->candidates->pdata[0]
                                                                   : NULL;
}

static void print_way_on(FILE *stream, const lp_finding *finding, const char *review_options)
{
    for (unsigned i = 0; best_candidate(finding) && i < finding->candidates->len; i++) {
        const lp_lead *lead = finding->candidates->pdata[i];
        lp_print_line(stream, "", "%s %s  %s", i ? "or" : "perhaps", lead->locator, lead->element);
    }
    g_autofree char *command =
        lp_review_command(lp_finding_went_wrong(finding) ? LP_REJECTED : LP_TAKEN, finding,
                          best_candidate(finding), review_options);
    if (command)
        lp_print_line(stream, "", "%s", command);
}

void lp_run_summary_print_findings(FILE *stream, const GPtrArray *findings, unsigned most,
                                   const char *review_options)
{
    for (lp_finding_kind kind = LP_HEALED; kind <= LP_DRIFTED; kind++) {
        unsigned count = 0;
        for (unsigned i = 0; i < findings->len; i++) {
            const lp_finding *finding = findings->pdata[i];
            bool is_urgent = finding->may_have_failed_test || lp_finding_went_wrong(finding);
            if (finding->kind != kind || !(is_urgent || count++ < most))
                continue;
            lp_print_finding(stream, finding);
            print_way_on(stream, finding, review_options);
        }
        if (count > most)
            lp_print_line(stream, "", "%u more were %s; 'limpet store' lists them all",
                          count - most, lp_finding_kind_name(kind));
    }
}

void lp_run_summary_print_fragile(const lp_run_summary *summary)
{
    unsigned count = summary->fragile->len;
    for (unsigned i = 0; i < MIN(count, SHOWN_FRAGILE); i++) {
        const lp_fragile *fragile = summary->fragile->pdata[i];
        lp_print_line(stderr, "fragile", "%s  (%s)", fragile->locator, fragile->grade.reason);
    }
    if (count > SHOWN_FRAGILE)
        lp_print_line(stderr, "", "%u more are likely to break; --summary lists them all",
                      count - SHOWN_FRAGILE);
}

void lp_run_summary_print(const lp_run_summary *summary, const char *review_options)
{
    unsigned healed = lp_findings_count(summary->findings, LP_HEALED);
    g_autofree char *recorded =
        summary->new_locators ? g_strdup_printf("; %d new %s recorded", summary->new_locators,
                                                summary->new_locators == 1 ? "locator" : "locators")
                              : g_strdup("");
    g_autofree char *headline = lp_findings_headline(summary->findings);
    lp_cli_say("%s in %d %s%s", headline, summary->finds, summary->finds == 1 ? "find" : "finds",
               recorded);
    lp_run_summary_print_findings(stderr, summary->findings, SHOWN_FINDINGS, review_options);
    if (healed && summary->saved)
        lp_cli_say("'limpet report' shows the heals, and 'limpet fix' puts them in your source");
    unsigned open = 0;
    for (unsigned i = 0; i < summary->findings->len; i++)
        open += lp_finding_is_open(summary->findings->pdata[i]);
    if (open && summary->saved)
        lp_cli_say("'limpet review%s' takes or rejects what is in doubt, with one key each",
                   review_options);
}

static json_object *describe_lead(const lp_lead *lead)
{
    json_object *item = lp_json_with("element", lead->element);
    lp_json_set_string(item, "locator", *lead->locator ? lead->locator : NULL);
    lp_json_set_string(item, "strategy", *lead->locator ? lead->strategy : NULL);
    return item;
}

static void set_command(json_object *entry, lp_decided verb, const lp_finding *finding,
                        const lp_lead *candidate, const char *review_options)
{
    g_autofree char *command = lp_review_command(verb, finding, candidate, review_options);
    lp_json_set_string(entry, verb == LP_TAKEN ? "take" : "reject", command);
}

static void add_leads(json_object *entry, const lp_finding *finding, const char *review_options)
{
    json_object *steps = json_object_new_array(), *candidates = json_object_new_array();
    for (unsigned i = 0; i < finding->steps->len; i++) {
        json_object *item = describe_lead(finding->steps->pdata[i]);
        lp_json_set_string(item, "kind", lp_step_name(finding->steps->pdata[i]));
        json_object_array_add(steps, item);
    }
    for (unsigned i = 0; best_candidate(finding) && i < finding->candidates->len; i++) {
        const lp_lead *lead = finding->candidates->pdata[i];
        json_object *item = describe_lead(lead);
        lp_json_set_number(item, "score", lead->score);
        set_command(item, LP_TAKEN, finding, lead, review_options);
        json_object_array_add(candidates, item);
    }
    json_object_object_add(entry, "steps", steps);
    json_object_object_add(entry, "candidates", candidates);
}

static json_object *describe(const lp_finding *finding, const char *review_options)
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
    lp_json_set_string(entry, "outcome",
                       finding->kind == LP_HEALED ? lp_outcome_name(finding->outcome) : NULL);
    lp_json_set_string(entry, "outcome_reason",
                       *finding->outcome_reason ? finding->outcome_reason : NULL);
    add_leads(entry, finding, review_options);
    set_command(entry, LP_TAKEN, finding, best_candidate(finding), review_options);
    set_command(entry, LP_REJECTED, finding, NULL, review_options);
    for (unsigned i = 0; i < finding->tests->len; i++) {
        const lp_test *test = finding->tests->pdata[i];
        json_object *item = lp_json_with("name", test->name);
        lp_json_set_string(item, "file", test->file);
        lp_json_set_int(item, "line", test->line);
        lp_json_set_string(item, "result",
                           test->result == LP_PASSED   ? "passed"
                           : test->result == LP_FAILED ? "failed"
                                                       : "unknown");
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

bool lp_run_summary_write(const lp_run_summary *summary, const char *review_options,
                          const char *path, lp_error *err)
{
    g_autoptr(json_object) object = json_object_new_object();
    for (lp_finding_kind kind = LP_HEALED; kind <= LP_DRIFTED; kind++)
        json_object_object_add(object, lp_finding_kind_name(kind), json_object_new_array());
    for (unsigned i = 0; i < summary->findings->len; i++) {
        const lp_finding *finding = summary->findings->pdata[i];
        json_object_array_add(lp_json_member(object, lp_finding_kind_name(finding->kind)),
                              describe(finding, review_options));
    }
    json_object_object_add(object, "fragile", describe_fragile(summary->fragile));
    lp_json_set_int(object, "finds", summary->finds);
    lp_json_set_int(object, "snapshots", summary->snapshots);
    g_autofree char *text = g_strconcat(lp_json_text(object), "\n", NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return lp_file_make_folder(folder, err) && lp_file_write(path, text, strlen(text), err);
}
