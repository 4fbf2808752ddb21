#include "report/wording.h"

#include "base/text.h"
#include "review/decisions.h"

bool lp_finding_went_wrong(const lp_finding *finding)
{
    return finding->kind == LP_HEALED && finding->outcome > LP_CONFIRMED;
}

const char *lp_finding_label(const lp_finding *finding)
{
    return lp_finding_went_wrong(finding) ? lp_outcome_name(finding->outcome)
                                          : lp_finding_kind_name(finding->kind);
}

const char *lp_finding_badge(const lp_finding *finding)
{
    return finding->decided == LP_TAKEN      ? "taken"
           : finding->decided == LP_REJECTED ? "rejected"
                                             : lp_finding_label(finding);
}

int lp_findings_by_urgency(const void *left, const void *right)
{
    const lp_finding *a = *(lp_finding *const *)left, *b = *(lp_finding *const *)right;
    int order = a->is_earlier - b->is_earlier;
    order = order ? order : lp_finding_went_wrong(b) - lp_finding_went_wrong(a);
    order = order ? order : (int)a->kind - (int)b->kind;
    return order ? order : strcmp(a->value, b->value);
}

char *lp_outcome_sentence(const lp_finding *heal)
{
    return g_strconcat(lp_outcome_name(heal->outcome), *heal->outcome_reason ? ": " : "",
                       heal->outcome_reason, NULL);
}

static const struct {
    const char *name, *verb;
} steps[] = {
    [LP_CANDIDATE] = {"candidate", "use"},
    [LP_STEP_OPEN] = {"open", "open"},
    [LP_STEP_DISMISS] = {"dismiss", "dismiss with"},
    [LP_STEP_FRAME] = {"frame", "switch to the frame"},
    [LP_STEP_SHADOW] = {"shadow", "enter the shadow root of"},
};

const char *lp_step_name(const lp_lead *step)
{
    return steps[step->kind].name;
}

char *lp_step_sentence(const lp_lead *step)
{
    return g_strconcat(steps[step->kind].verb, " ", step->element, *step->locator ? " at " : "",
                       step->locator, NULL);
}

char *lp_time_text(int64_t microseconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(microseconds / G_USEC_PER_SEC);
    return time ? g_date_time_format(time, "%F %H:%M UTC") : g_strdup("an unknown time");
}

char *lp_finding_age(const lp_finding *finding, int64_t now)
{
    if (finding->first_listed == finding->last_listed && !finding->is_earlier)
        return g_strdup("new in this run");
    g_autofree char *first = lp_time_text(finding->first_listed);
    g_autofree char *last = lp_time_text(finding->last_listed);
    int days = (int)(now / G_TIME_SPAN_DAY - finding->first_listed / G_TIME_SPAN_DAY);
    GString *text = g_string_new("");
    if (days > 0)
        g_string_printf(text, "for %d %s, ", days, days == 1 ? "day" : "days");
    g_string_append_printf(text, "since %s", first);
    if (finding->is_earlier)
        g_string_append_printf(text, "; last seen by an earlier run, at %s", last);
    return g_string_free(text, false);
}

char *lp_run_result_text(const lp_run_record *run)
{
    if (!run->ended)
        return g_strdup("has no recorded end: it could not start, was killed, is still going, or "
                        "could not write the store");
    g_autofree char *result = run->code > 0 ? g_strdup_printf("failed with exit code %d", run->code)
                              : run->code   ? g_strdup("served")
                                            : g_strdup("passed");
    if (!run->finds)
        return g_strconcat(result, " before its first find", NULL);
    return g_strdup_printf("%s%s %d %s", result,
                           run->code < 0 ? ""
                           : run->code   ? " after"
                                         : ", with",
                           run->finds, run->finds == 1 ? "find" : "finds");
}

static void add_option(GString *out, const char *name, const char *value)
{
    g_autofree char *quoted = value ? lp_quote(value) : NULL;
    if (quoted)
        g_string_append_printf(out, " --%s %s", name, quoted);
}

char *lp_review_options(const char *store, const char *decisions)
{
    GString *out = g_string_new("");
    add_option(out, "store", store);
    add_option(out, "decisions", decisions);
    return g_string_free(out, false);
}

char *lp_review_command(lp_decided verb, const lp_finding *finding, const lp_lead *candidate,
                        const char *options)
{
    bool is_heal = finding->kind == LP_HEALED;
    if (finding->kind == LP_DRIFTED || finding->checks_absence || finding->decided == verb ||
        (verb == LP_TAKEN && (is_heal ? finding->outcome == LP_CONFIRMED : !candidate)))
        return NULL;
    GString *out = g_string_new("limpet review");
    g_string_append(out, options);
    add_option(out, verb == LP_TAKEN ? "take" : "reject", finding->value);
    add_option(out, "as",
               candidate                         ? candidate->locator
               : is_heal && *finding->suggestion ? finding->suggestion
                                                 : NULL);
    return g_string_free(out, false);
}
