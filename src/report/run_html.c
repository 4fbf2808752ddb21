#include "report/report.h"

#include "base/markup.h"
#include "base/text.h"
#include "report/excerpt.h"
#include "report/html_page.h"
#include "report/page_drawing.h"
#include "report/wording.h"
#include "review/candidates.h"

extern const char lp_report_style[], lp_report_script[];

enum { SHOWN_TESTS = 3 };

/* Returns the box of the first element, or `around`. */
static lp_rect add_picture(GString *out, lp_store *store, const char *caption,
                           const lp_selection *selection, bool are_candidates, lp_rect around)
{
    g_autoptr(lp_page) page = lp_store_page(store, selection->state, NULL);
    if (!page || !page->has_layout || !lp_selection_fits(selection, page))
        return around;
    g_autofree char *path = g_strndup(page->url, strcspn(page->url, "?"));
    g_autofree char *address = lp_text_printable(path, 50);
    lp_markup(out, "<figure><figcaption>%s <span>%s</span></figcaption>", caption, address);
    lp_page_draw(out, page, selection->nodes, are_candidates, around);
    g_string_append(out, "</figure>");
    return selection->nodes->len ? page->nodes[g_array_index(selection->nodes, lp_node, 0)].rect
                                 : around;
}

static void add_pictures(GString *out, lp_store *store, const lp_finding *finding)
{
    g_string_append(out, "<div class=pictures>");
    lp_rect recorded = add_picture(out, store, "Recorded", &finding->before, false, (lp_rect){0});
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(lp_node));
    for (unsigned i = 0; i < finding->candidates->len; i++)
        g_array_append_val(candidates, ((lp_lead *)finding->candidates->pdata[i])->node);
    if (finding->kind == LP_REFUSED)
        add_picture(out, store, "The page now",
                    &(lp_selection){finding->after.state, finding->after.scope, candidates}, true,
                    recorded);
    else
        add_picture(out, store, finding->kind == LP_HEALED ? "Healed to" : "Finds now",
                    &finding->after, false, recorded);
    g_string_append(out, "</div>");
}

static void add_tests(GString *out, const GPtrArray *tests)
{
    if (!tests->len)
        return;
    g_string_append(out, "<dt>Tests<dd>");
    for (unsigned i = 0; i < tests->len; i++) {
        const lp_test *test = tests->pdata[i];
        if (i == SHOWN_TESTS)
            lp_markup(out, "<details><summary>%u more</summary>", tests->len - i);
        lp_markup(out, "<div>%s", test->name);
        if (*test->file)
            lp_markup(out, " <span>%s:%d</span>", test->file, test->line);
        lp_markup(out, test->result == LP_FAILED ? " <b>failed</b></div>" : "</div>");
    }
    if (tests->len > SHOWN_TESTS)
        g_string_append(out, "</details>");
}

/* For each locator, a list of the notes on its heals. */
static GHashTable *index_notes(const lp_fix *fix)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    for (unsigned i = 0; fix && i < fix->notes->len; i++) {
        lp_fix_note *note = &g_array_index(fix->notes, lp_fix_note, i);
        if (!note->heal)
            continue;
        if (!g_hash_table_contains(index, note->heal->value))
            g_hash_table_insert(index, note->heal->value, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(index, note->heal->value), note);
    }
    return index;
}

static void add_fixes(GString *out, const GQueue *notes, const lp_excerpts *patch,
                      const lp_finding *heal)
{
    for (const GList *item = notes ? notes->head : NULL; item; item = item->next) {
        const lp_fix_note *note = item->data;
        if (!lp_text_equal(note->heal->suggestion, heal->suggestion))
            continue;
        lp_markup(out, note->verdict == LP_FIX_MADE ? "<dt>Patch<dd>" : "<dt>No patch<dd>");
        if (note->path)
            lp_markup(out, "<span>%s:%zu</span> ", note->path, note->line);
        g_autofree char *before = NULL, *after = NULL;
        if (note->verdict != LP_FIX_MADE)
            lp_markup(out, "%s", note->reason);
        else if (note->path && lp_excerpt(patch, note->path, note->line, &before, &after))
            lp_markup(out, "<pre><del>- %s</del><ins>+ %s</ins></pre>", before, after);
    }
}

static void add_command(GString *out, const char *start, const lp_report *report, lp_decided verb,
                        const lp_finding *finding, const lp_lead *candidate)
{
    g_autofree char *command = lp_review_command(verb, finding, candidate, report->review_options);
    if (!command)
        return;
    g_string_append(out, start);
    lp_markup(out, "<kbd>%s</kbd>", command);
}

static void add_review(GString *out, const lp_report *report, const lp_finding *finding)
{
    for (unsigned i = 0; finding->kind == LP_REFUSED && i < finding->candidates->len; i++) {
        const lp_lead *lead = finding->candidates->pdata[i];
        lp_markup(out, "<dt>Candidate %u<dd>%s", i + 1, lead->element);
        add_command(out, "<br>", report, LP_TAKEN, finding, lead);
    }
    add_command(out, "<dt>To take<dd>", report, LP_TAKEN, finding, NULL);
    add_command(out, "<dt>To reject<dd>", report, LP_REJECTED, finding, NULL);
}

static void add_outcome(GString *out, const lp_finding *heal)
{
    g_autofree char *outcome = lp_outcome_sentence(heal);
    lp_markup(out, lp_finding_went_wrong(heal) ? "<dt>Outcome<dd><b>%s</b>" : "<dt>Outcome<dd>%s",
              outcome);
    for (unsigned i = 0; i < heal->steps->len; i++) {
        g_autofree char *step = lp_step_sentence(heal->steps->pdata[i]);
        lp_markup(out, "<dt>%s<dd>%s", i ? "Then" : "First", step);
    }
}

/* Only a heal that something vouches for is green. */
static const char *tone_of(const lp_finding *finding)
{
    if (finding->kind == LP_HEALED && !lp_finding_went_wrong(finding))
        return finding->outcome == LP_CONFIRMED ? "good" : "plain";
    return finding->kind == LP_DRIFTED ? "odd" : "bad";
}

static void add_finding(GString *out, const lp_report *report, GHashTable *notes,
                        const lp_excerpts *patch, const lp_finding *finding)
{
    lp_markup(out, "<article class='%s' data-tone=%s><h2><mark>%s</mark> <code>%s</code>",
              lp_finding_kind_name(finding->kind), tone_of(finding), lp_finding_badge(finding),
              finding->value);
    if (*finding->suggestion)
        lp_markup(out, " → <code>%s</code>", finding->suggestion);
    g_string_append(out, "</h2>");
    if (report->pictures)
        add_pictures(out, report->pictures, finding);
    g_string_append(out, "<dl>");
    if (finding->kind == LP_HEALED)
        add_outcome(out, finding);
    if (finding->kind == LP_HEALED)
        lp_markup(out, "<dt>Element<dd>%s, with confidence %.2f", finding->element,
                  finding->confidence);
    lp_markup(out, "<dt>%s<dd>%s", finding->kind == LP_HEALED ? "Evidence" : "Why",
              finding->reason);
    g_autofree char *warning = lp_finding_warning(finding);
    if (warning)
        lp_markup(out, "<dt>Warning<dd><b>%s</b>", warning);
    if (finding->kind == LP_HEALED)
        lp_markup(out, "<dt>Runner-up<dd>%s", *finding->runner_up ? finding->runner_up : "none");
    if (finding->count > 1)
        lp_markup(out, "<dt>Times<dd>%d", finding->count);
    g_autofree char *age = lp_finding_age(finding, report->now);
    lp_markup(out, "<dt>Listed<dd>%s", age);
    add_tests(out, finding->tests);
    if (finding->kind == LP_HEALED || finding->checks_absence)
        add_fixes(out, g_hash_table_lookup(notes, finding->value), patch, finding);
    add_review(out, report, finding);
    g_string_append(out, "</dl></article>\n");
}

/* Whether each of them got to its end, and made some find. */
static bool add_runs(GString *out, const GPtrArray *runs)
{
    bool are_whole = true;
    for (unsigned i = 0; i < runs->len; i++) {
        const lp_run_record *run = runs->pdata[i];
        g_autofree char *time = lp_time_text(run->started), *result = lp_run_result_text(run);
        lp_markup(out,
                  run->code > 0 || !run->finds ? "<p class=run>%s: <code>%s</code> <b>%s</b>.</p>"
                                               : "<p class=run>%s: <code>%s</code> %s.</p>",
                  time, run->command, result);
        are_whole &= run->finds > 0;
    }
    return are_whole;
}

GString *lp_report_html(const lp_report *report)
{
    g_autofree char *title = g_strconcat("limpet: ", report->headline, NULL);
    GString *out = lp_html_page_begin(title, lp_report_style, lp_report_script);
    lp_markup(out, "<h1>%s</h1>", report->headline);
    bool has_finds = add_runs(out, report->runs);
    g_string_append(out, "<nav><input type=search aria-label=Filter "
                         "placeholder='Filter by locator, test or file'>");
    for (lp_finding_kind kind = LP_HEALED; kind <= LP_DRIFTED; kind++)
        lp_markup(out, "<label><input type=checkbox checked value='%s'> %s</label>",
                  lp_finding_kind_name(kind), lp_finding_kind_name(kind));
    g_string_append(out, "</nav><main>\n");
    g_autoptr(GString) patch = report->fix ? lp_fix_diff(report->fix) : g_string_new("");
    g_autoptr(lp_excerpts) excerpts = lp_excerpts_new(patch->str);
    g_autoptr(GHashTable) notes = index_notes(report->fix);
    bool was_earlier = false;
    for (unsigned i = 0; i < report->findings->len; i++) {
        const lp_finding *finding = report->findings->pdata[i];
        if (finding->is_earlier && !was_earlier)
            g_string_append(out, "<h2 class=earlier>" LP_EARLIER_FINDINGS "</h2>\n");
        was_earlier = finding->is_earlier;
        add_finding(out, report, notes, excerpts, finding);
    }
    if (!report->findings->len && has_finds)
        g_string_append(out, "<p>Every locator found what it meant.");
    g_string_append_printf(out,
                           "</main><footer><code>limpet review</code> takes or rejects what is in "
                           "doubt, with one key each. <code>limpet fix --write</code> applies the "
                           "patches.</footer><script>%s</script>\n",
                           lp_report_script);
    return out;
}
