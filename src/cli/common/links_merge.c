/* Reads the output of shards back, to make one report of them. */
#include "base/json.h"
#include "base/text.h"
#include "report/links.h"

#include <errno.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static const char *kept(json_object *line, const char *key, GStringChunk *strings)
{
    const char *text = lp_json_string(line, key);
    return text ? g_string_chunk_insert_const(strings, text) : NULL;
}

static bool add_result(const char *text, GPtrArray *results, GStringChunk *strings)
{
    g_autoptr(json_object) line = lp_json_parse(text, strlen(text), NULL);
    lp_link_result link = {.source = kept(line, "source", strings),
                           .href = kept(line, "href", strings),
                           .url = kept(line, "url", strings),
                           .text = kept(line, "text", strings),
                           .reason = kept(line, "reason", strings),
                           .suggestion = kept(line, "suggestion", strings),
                           .score = (float)json_object_get_double(lp_json_member(line, "score")),
                           .rating = json_object_get_int(lp_json_member(line, "rating")),
                           .is_known = json_object_get_boolean(lp_json_member(line, "known")),
                           .line = json_object_get_int(lp_json_member(line, "line"))};
    while (link.status < LP_LINK_STATUSES &&
           !lp_text_equal(lp_link_status_name(link.status), lp_json_string(line, "status")))
        link.status++;
    if (!link.source || !link.href || !link.url || !link.text || !link.reason ||
        link.status == LP_LINK_STATUSES)
        return false;
    g_ptr_array_add(results, g_memdup2(&link, sizeof link));
    return true;
}

bool lp_link_results_read(const char *path, GPtrArray *results, GStringChunk *strings,
                          lp_error *err)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (size_t number = 1; file && getline(&line, &capacity, file) > 0; number++) {
        const char *text = g_strstrip(line + (g_str_has_prefix(line, "\xEF\xBB\xBF") ? 3 : 0));
        if (*text && !add_result(text, results, strings))
            return lp_fail(err, LP_E_SYNTAX,
                           "%s:%zu is not a line from 'limpet links --format jsonl'", path, number);
    }
    return (file && !ferror(file)) ||
           lp_fail(err, LP_E_IO, "cannot read %s: %s", path, g_strerror(errno));
}

static int by_place(const void *a, const void *b)
{
    const lp_link_result *first = *(lp_link_result *const *)a,
                         *second = *(lp_link_result *const *)b;
    int order = strcmp(first->source, second->source);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

void lp_link_results_sort(GPtrArray *results)
{
    g_ptr_array_sort(results, by_place);
}
