/* The results of `limpet links` in the formats of lychee, GitHub Actions and SARIF 2.1.0. */
#include "base/json.h"
#include "base/text.h"
#include "report/links.h"

static json_object *add_member(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, value);
    return value;
}

static json_object *add_item(json_object *array, json_object *item)
{
    json_object_array_add(array, item);
    return item;
}

static void add_to_map(json_object *map, const char *source, json_object *item)
{
    json_object *list = lp_json_member(map, source);
    add_item(list ? list : add_member(map, source, json_object_new_array()), item);
}

static char *describe(const lp_link_result *link)
{
    return g_strconcat(link->href, *link->href ? ": " : "", link->reason,
                       link->suggestion ? "; did you mean " : NULL, link->suggestion, "?", NULL);
}

static json_object *lychee_entry(const lp_link_result *link)
{
    json_object *entry = lp_json_with("url", link->url);
    json_object *status = add_member(entry, "status", lp_json_with("text", link->reason));
    lp_json_set_string(status, "details", lp_link_status_name(link->status));
    if (g_str_has_prefix(link->reason, "HTTP "))
        lp_json_set_int(status, "code", g_ascii_strtoll(link->reason + strlen("HTTP "), NULL, 10));
    lp_json_set_int(add_member(entry, "span", json_object_new_object()), "line", link->line);
    return entry;
}

void lp_write_lychee_json(const lp_link_report *report, FILE *out)
{
    const size_t *counts = report->counts;
    g_autoptr(json_object) all = json_object_new_object();
    json_object *errors = json_object_new_object(), *suspects = json_object_new_object(),
                *suggestions = json_object_new_object();
    int64_t timeouts = 0;
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        if (!lp_link_is_finding(link) || link->is_known)
            continue;
        timeouts += g_str_has_prefix(link->reason, "timed out");
        add_to_map(lp_link_report_fails_on(report, link) ? errors : suspects, link->source,
                   lychee_entry(link));
        json_object *suggestion = link->suggestion ? lp_json_with("original", link->url) : NULL;
        if (suggestion) {
            lp_json_set_string(suggestion, "suggestion", link->suggestion);
            add_to_map(suggestions, link->source, suggestion);
        }
    }
    size_t total = report->results->len, excluded = counts[LP_LINK_EXCLUDED] + report->known;
    lp_json_set_int(all, "total", (int64_t)total);
    lp_json_set_int(all, "successful", (int64_t)counts[LP_LINK_OK]);
    lp_json_set_int(all, "unknown",
                    (int64_t)(total - counts[LP_LINK_OK] - excluded - report->failing));
    lp_json_set_int(all, "excludes", (int64_t)excluded);
    lp_json_set_int(all, "timeouts", timeouts);
    lp_json_set_int(all, "errors", (int64_t)report->failing - timeouts);
    add_member(all, "error_map", errors);
    add_member(all, "suspect_map", suspects);
    add_member(all, "suggestion_map", suggestions);
    fprintf(out, "%s\n", lp_json_text(all));
}

/* A line break would start another command. */
static void put_for_github(FILE *out, const char *text, const char *escaped)
{
    for (; *text; text++) {
        if (*text == '%' || g_ascii_iscntrl(*text) || strchr(escaped, *text))
            fprintf(out, "%%%02X", (unsigned)*text);
        else
            fputc(*text, out);
    }
}

void lp_write_github_annotations(const lp_link_report *report, FILE *out)
{
    for (unsigned i = 0; i < report->results->len; i++) {
        const lp_link_result *link = report->results->pdata[i];
        if (!lp_link_report_lists(report, link))
            continue;
        g_autofree char *message = describe(link);
        fprintf(out, "::%s file=",
                lp_link_report_fails_on(report, link) ? "error"
                : lp_link_is_finding(link)            ? "warning"
                                                      : "notice");
        put_for_github(out, link->source, ":,");
        fprintf(out, ",line=%d,title=%s link::", MAX(link->line, 1),
                lp_link_status_name(link->status));
        put_for_github(out, message, "");
        fputc('\n', out);
    }
}

static void add_sarif_result(json_object *results, const lp_link_report *report,
                             const lp_link_result *link)
{
    json_object *result =
        add_item(results, lp_json_with("ruleId", lp_link_status_name(link->status)));
    lp_json_set_string(result, "level",
                       lp_link_report_fails_on(report, link) ? "error"
                       : lp_link_is_finding(link)            ? "warning"
                                                             : "note");
    g_autofree char *message = describe(link);
    g_autofree char *uri =
        g_uri_escape_string(link->source, strstr(link->source, "://") ? "/:?&=%" : "/", false);
    add_member(result, "message", lp_json_with("text", message));
    json_object *location = add_item(add_member(result, "locations", json_object_new_array()),
                                     json_object_new_object());
    json_object *place = add_member(location, "physicalLocation", json_object_new_object());
    add_member(place, "artifactLocation", lp_json_with("uri", uri));
    lp_json_set_int(add_member(place, "region", json_object_new_object()), "startLine",
                    MAX(link->line, 1));
}

void lp_write_sarif(const lp_link_report *report, FILE *out)
{
    g_autoptr(json_object) all = lp_json_with("version", "2.1.0");
    json_object *run =
        add_item(add_member(all, "runs", json_object_new_array()), json_object_new_object());
    json_object *driver = add_member(add_member(run, "tool", json_object_new_object()), "driver",
                                     lp_json_with("name", "limpet"));
    lp_json_set_string(driver, "version", LP_VERSION);
    json_object *rules = add_member(driver, "rules", json_object_new_array());
    for (lp_link_status status = LP_LINK_BROKEN; status <= LP_LINK_UNVERIFIED; status++)
        add_item(rules, lp_json_with("id", lp_link_status_name(status)));
    json_object *results = add_member(run, "results", json_object_new_array());
    for (unsigned i = 0; i < report->results->len; i++)
        if (lp_link_report_lists(report, report->results->pdata[i]))
            add_sarif_result(results, report, report->results->pdata[i]);
    fprintf(out, "%s\n", lp_json_text(all));
}
