#include "report/report.h"

#include "base/markup.h"
#include "base/text.h"
#include "report/excerpt.h"
#include "report/html_page.h"
#include "report/page_drawing.h"

extern const char lp_report_style[], lp_report_script[];

enum { SHOWN_TESTS = 3 };

static bool holds(const lp_page *page, const lp_selection *selection)
{
    for (unsigned i = 0; page && i < selection->nodes->len; i++)
        if ((unsigned)g_array_index(selection->nodes, lp_node, i) >= (unsigned)page->count)
            return false;
    return page && page->has_layout;
}

static void add_pictures(GString *out, lp_store *store, const lp_finding *finding)
{
    const lp_selection *selections[] = {&finding->before, &finding->after};
    const char *captions[] = {"Recorded", finding->kind == LP_HEALED    ? "Healed to"
                                          : finding->kind == LP_DRIFTED ? "Finds now"
                                                                        : "The page now"};
    lp_rect around = {0};
    g_string_append(out, "<div class=pictures>");
    for (size_t i = 0; i < G_N_ELEMENTS(selections); i++) {
        g_autoptr(lp_page) page = lp_store_page(store, selections[i]->state, NULL);
        if (!holds(page, selections[i]))
            continue;
        g_autofree char *address = lp_text_printable(page->url, 60);
        lp_markup(out, "<figure><figcaption>%s <span>%s</span></figcaption>", captions[i], address);
        lp_page_draw(out, page, selections[i]->nodes, around);
        g_string_append(out, "</figure>");
        if (selections[i]->nodes->len)
            around = page->nodes[g_array_index(selections[i]->nodes, lp_node, 0)].rect;
    }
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

static void add_fixes(GString *out, const lp_fix *fix, const char *patch, const lp_finding *heal)
{
    for (unsigned i = 0; fix && i < fix->notes->len; i++) {
        const lp_fix_note *note = &g_array_index(fix->notes, lp_fix_note, i);
        if (!note->heal || !lp_text_equal(note->heal->value, heal->value) ||
            !lp_text_equal(note->heal->suggestion, heal->suggestion))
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

static void add_finding(GString *out, const lp_report *report, const char *patch,
                        const lp_finding *finding)
{
    const char *kind = lp_finding_kind_name(finding->kind);
    lp_markup(out, "<article class='%s'><h2><mark>%s</mark> <code>%s</code>", kind, kind,
              finding->value);
    if (*finding->suggestion)
        lp_markup(out, " → <code>%s</code>", finding->suggestion);
    g_string_append(out, "</h2>");
    if (report->pictures)
        add_pictures(out, report->pictures, finding);
    g_string_append(out, "<dl>");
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
    add_tests(out, finding->tests);
    if (finding->kind == LP_HEALED || finding->checks_absence)
        add_fixes(out, report->fix, patch, finding);
    g_string_append(out, "</dl></article>\n");
}

GString *lp_report_html(const lp_report *report)
{
    g_autofree char *headline = lp_findings_headline(report->findings);
    g_autofree char *title = g_strconcat("limpet: ", headline, NULL);
    GString *out = lp_html_page_begin(title, lp_report_style, lp_report_script);
    lp_markup(out,
              "<h1>%s</h1><nav><input type=search aria-label=Filter "
              "placeholder='Filter by locator, test or file'>",
              headline);
    for (lp_finding_kind kind = LP_HEALED; kind <= LP_DRIFTED; kind++)
        lp_markup(out, "<label><input type=checkbox checked value='%s'> %s</label>",
                  lp_finding_kind_name(kind), lp_finding_kind_name(kind));
    g_string_append(out, "</nav><main>\n");
    g_autoptr(GString) patch = report->fix ? lp_fix_diff(report->fix) : g_string_new("");
    for (unsigned i = 0; i < report->findings->len; i++)
        add_finding(out, report, patch->str, report->findings->pdata[i]);
    if (!report->findings->len)
        g_string_append(out, "<p>Every locator found what it meant.");
    g_string_append_printf(out,
                           "</main><footer><code>limpet fix --write</code> applies the patches. "
                           "<code>limpet store reject LOCATOR</code> stops a wrong heal, and "
                           "<code>limpet store accept</code> takes the rest as they are."
                           "</footer><script>%s</script>\n",
                           lp_report_script);
    return out;
}
