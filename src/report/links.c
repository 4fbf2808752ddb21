#include "report/links.h"

#include "base/json.h"
#include "base/text.h"
#include "report/escape.h"
#include "report/html_page.h"

#include <math.h>

enum { SHOWN_CHARACTERS = 300, SHOWN_REASONS = 8 };

bool lp_link_report_fails_on(const lp_link_report *report, const lp_link_result *link)
{
    return lp_link_is_finding(link) && !link->is_known &&
           (link->status != LP_LINK_SUSPECT || report->fails_on_suspect);
}

bool lp_link_report_lists(const lp_link_report *report, const lp_link_result *link)
{
    return lp_link_is_finding(link)
               ? report->verbose || !link->is_known
               : link->status == LP_LINK_UNVERIFIED && (report->verbose || !*link->href);
}

lp_link_report lp_link_report_of(const GPtrArray *results, bool verbose, bool fails_on_suspect)
{
    lp_link_report report = {
        .results = results, .verbose = verbose, .fails_on_suspect = fails_on_suspect};
    for (unsigned i = 0; i < results->len; i++) {
        const lp_link_result *link = results->pdata[i];
        report.counts[link->status]++;
        report.known += link->is_known;
        report.failing += lp_link_report_fails_on(&report, link);
    }
    return report;
}

static void put(FILE *out, lp_escaping way, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    lp_escape(line, way, text, SHOWN_CHARACTERS);
    fputs(line->str, out);
}

static void put_place(FILE *out, lp_escaping way, const lp_link_result *link)
{
    put(out, way, link->source);
    if (link->line)
        fprintf(out, ":%d", link->line);
}

static void put_reason(FILE *out, lp_escaping way, const lp_link_result *link)
{
    put(out, way, link->reason);
    if (!link->suggestion)
        return;
    fputs("; did you mean ", out);
    put(out, way, link->suggestion);
    fputc('?', out);
}

static void put_totals(FILE *out, const lp_link_report *report)
{
    fprintf(out, "%u link%s:", report->results->len, report->results->len == 1 ? "" : "s");
    for (lp_link_status status = 0; status < LP_LINK_STATUSES; status++)
        fprintf(out, "%s %zu %s", status ? "," : "", report->counts[status],
                lp_link_status_name(status));
    if (report->known)
        fprintf(out, "; the baseline has %zu of the findings", report->known);
}

static int by_count(const void *a, const void *b, void *counts)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, *(void *const *)b)) -
           GPOINTER_TO_INT(g_hash_table_lookup(counts, *(void *const *)a));
}

static void put_unverified_reasons(FILE *out, const lp_link_report *report)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        if (link->status != LP_LINK_UNVERIFIED || lp_link_report_lists(report, link))
            continue;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, link->reason));
        if (g_hash_table_insert(counts, (void *)link->reason, GINT_TO_POINTER(count + 1)))
            g_ptr_array_add(reasons, (void *)link->reason);
    }
    g_ptr_array_sort_with_data(reasons, by_count, counts);
    if (reasons->len)
        fputs("Unverified (--verbose lists them):\n", out);
    for (unsigned i = 0; i < MIN(reasons->len, SHOWN_REASONS); i++) {
        fprintf(out, "%7d  ", GPOINTER_TO_INT(g_hash_table_lookup(counts, reasons->pdata[i])));
        put(out, LP_AS_PLAIN, reasons->pdata[i]);
        fputc('\n', out);
    }
}

static void write_text(const lp_link_report *report, FILE *out)
{
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        if (!lp_link_report_lists(report, link))
            continue;
        put_place(out, LP_AS_PLAIN, link);
        fprintf(out, ": %s: ", lp_link_status_name(link->status));
        put(out, LP_AS_PLAIN, link->href);
        fputs(*link->href ? ": " : "", out);
        put_reason(out, LP_AS_PLAIN, link);
        fputc('\n', out);
    }
    put_unverified_reasons(out, report);
    put_totals(out, report);
    fputc('\n', out);
}

static void write_json_lines(const lp_link_report *report, FILE *out)
{
    static const char *const cues[LP_CUES] = {"anchor", "side", "attributes", "ocr"};
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        g_autoptr(json_object) line = json_object_new_object();
        lp_json_set_string(line, "source", link->source);
        lp_json_set_int(line, "line", link->line);
        lp_json_set_string(line, "href", link->href);
        lp_json_set_string(line, "url", link->url);
        lp_json_set_string(line, "text", link->text);
        lp_json_set_string(line, "status", lp_link_status_name(link->status));
        lp_json_set_string(line, "reason", link->reason);
        lp_json_set_string(line, "suggestion", link->suggestion);
        if (link->score > 0)
            lp_json_set_number(line, "score", link->score);
        if (link->is_known)
            json_object_object_add(line, "known", json_object_new_boolean(true));
        if (link->evidence) {
            json_object *evidence = json_object_new_array();
            for (const float *number = link->evidence; !isnan(*number); number++)
                json_object_array_add(evidence, json_object_new_int((int)lroundf(1000 * *number)));
            json_object_object_add(line, "evidence", evidence);
        }
        if (link->rating)
            lp_json_set_int(line, "rating", link->rating);
        if (link->scores) {
            json_object *scores = json_object_new_object();
            for (size_t n = 0; n < LP_CUES; n++)
                lp_json_set_number(scores, cues[n], link->scores[n]);
            json_object_object_add(line, "scores", scores);
        }
        fprintf(out, "%s\n", lp_json_text(line));
    }
}

static void write_junit(const lp_link_report *report, FILE *out)
{
    const size_t *counts = report->counts;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "<testsuite name=\"limpet links\" tests=\"%u\" failures=\"%zu\" skipped=\"%zu\">\n",
            report->results->len, report->failing,
            report->results->len - counts[LP_LINK_OK] - report->failing);
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        fputs("<testcase classname=\"", out);
        put(out, LP_AS_XML, link->source);
        fprintf(out, "\" name=\"line %d: ", link->line);
        put(out, LP_AS_XML, link->href);
        fputs("\">", out);
        if (link->status != LP_LINK_OK) {
            fprintf(out, "<%s message=\"%s: ",
                    lp_link_report_fails_on(report, link) ? "failure" : "skipped",
                    lp_link_status_name(link->status));
            put_reason(out, LP_AS_XML, link);
            fputs("\"/>", out);
        }
        fputs("</testcase>\n", out);
    }
    fputs("</testsuite>\n</testsuites>\n", out);
}

static void write_rows(const lp_link_report *report, FILE *out, lp_escaping way, const char *start,
                       const char *between, const char *end)
{
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        if (!lp_link_report_lists(report, link))
            continue;
        fprintf(out, "%s%s%s", start, lp_link_status_name(link->status), between);
        put_place(out, way, link);
        fputs(between, out);
        put(out, way, link->text);
        fputs(between, out);
        put(out, way, link->href);
        fputs(between, out);
        put_reason(out, way, link);
        fputs(end, out);
    }
}

static void write_markdown(const lp_link_report *report, FILE *out)
{
    fputs("# Links\n\n", out);
    put_totals(out, report);
    fputs("\n\n| Status | Where | Text | Address | Why |\n|---|---|---|---|---|\n", out);
    write_rows(report, out, LP_AS_MARKDOWN, "| ", " | ", " |\n");
}

static void write_html(const lp_link_report *report, FILE *out)
{
    static const char style[] =
        ":root{color-scheme:light dark}body{font:15px/1.4 system-ui,sans-serif;margin:2em}"
        "table{border-collapse:collapse;width:100%}"
        "td,th{border-top:1px solid #8885;padding:.4em .8em .4em 0;text-align:left;"
        "vertical-align:top}td+td{overflow-wrap:anywhere}td:first-child{font-weight:600}";
    g_autoptr(GString) head = lp_html_page_begin("Links", style, NULL);
    fprintf(out, "%s<h1>Links</h1>\n<p>", head->str);
    put_totals(out, report);
    fputs("</p>\n<table>\n<tr><th>Status<th>Where<th>Text<th>Address<th>Why\n", out);
    write_rows(report, out, LP_AS_XML, "<tr><td>", "<td>", "\n");
    fputs("</table>\n", out);
}

lp_link_writer *lp_link_writer_named(const char *format, lp_error *err)
{
    static const struct {
        const char *names;
        lp_link_writer *write;
    } formats[] = {{"text compact detailed", write_text},
                   {"json", lp_write_lychee_json},
                   {"github", lp_write_github_annotations},
                   {"sarif", lp_write_sarif},
                   {"jsonl", write_json_lines},
                   {"junit", write_junit},
                   {"markdown", write_markdown},
                   {"html", write_html}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (!format || lp_text_has_word(formats[i].names, format))
            return formats[i].write;
    lp_fail(err, LP_E_INPUT,
            "the formats are text, json, jsonl, junit, markdown, html, github and sarif, not '%s'",
            format);
    return NULL;
}
