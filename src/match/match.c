#include "match/match.h"

#include "base/text.h"
#include "match/method.h"

#include <stdarg.h>

enum { KEPT_CANDIDATES = 25 };

struct lp_matcher {
    const lp_method *method;
};

struct lp_comparison {
    const lp_method *method;
    void *work;
};

#define METHOD_ADDRESS(name) &lp_method_##name,
static const lp_method *const methods[] = {LP_METHODS(METHOD_ADDRESS)};

lp_matcher *lp_matcher_new(const char *name, lp_error *err)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (!name || lp_text_equal(name, methods[i]->name))
            return g_memdup2(&(lp_matcher){methods[i]}, sizeof(lp_matcher));
        g_string_append_printf(names, "%s%s", i ? ", " : "", methods[i]->name);
    }
    lp_fail(err, LP_E_INPUT, "there is no matcher '%s'; choose one of %s", name, names->str);
    return NULL;
}

void lp_matcher_free(lp_matcher *matcher)
{
    g_free(matcher);
}

lp_comparison *lp_comparison_new(const lp_matcher *matcher, const lp_page *old_page,
                                 const lp_page *new_page)
{
    lp_comparison *comparison = g_new(lp_comparison, 1);
    comparison->method = matcher->method;
    comparison->work = matcher->method->prepare(matcher, old_page, new_page);
    return comparison;
}

void lp_comparison_free(lp_comparison *comparison)
{
    if (!comparison)
        return;
    comparison->method->release(comparison->work);
    g_free(comparison);
}

static int compare_nodes(const void *a, const void *b)
{
    return *(const lp_node *)a - *(const lp_node *)b;
}

static void match_each(lp_comparison *comparison, const lp_query *query, lp_match *match)
{
    for (size_t i = 1; i < query->target_count; i++) {
        lp_query one = *query;
        one.targets += i;
        one.target_count = 1;
        g_autoptr(lp_match) member = lp_comparison_match(comparison, &one);
        if (member->verdict != LP_FOUND)
            continue;
        lp_node *node = &g_array_index(member->elements, lp_node, 0);
        if (!g_array_binary_search(match->elements, node, compare_nodes, NULL)) {
            g_array_append_vals(match->elements, node, 1);
            g_array_sort(match->elements, compare_nodes);
        }
    }
}

lp_match *lp_comparison_match(lp_comparison *comparison, const lp_query *query)
{
    g_assert(query->target_count > 0);
    lp_match *match = lp_match_new();
    if (query->wants_list && comparison->method->match_list) {
        comparison->method->match_list(comparison->work, query, match);
        return match;
    }
    comparison->method->match(comparison->work, query, match);
    if (!match->reason)
        lp_match_decide(match, LP_GONE, "it seems gone: the page has no candidate");
    if (match->verdict == LP_FOUND) {
        g_array_append_val(match->elements, g_array_index(match->candidates, lp_candidate, 0).node);
        if (query->wants_list)
            match_each(comparison, query, match);
    }
    return match;
}

lp_match *lp_match_new(void)
{
    lp_match *match = g_new0(lp_match, 1);
    match->verdict = LP_GONE;
    match->candidates = g_array_new(false, false, sizeof(lp_candidate));
    match->elements = g_array_new(false, false, sizeof(lp_node));
    return match;
}

void lp_match_free(lp_match *match)
{
    if (!match)
        return;
    g_array_unref(match->candidates);
    g_array_unref(match->elements);
    g_free(match->reason);
    g_free(match);
}

void lp_match_add(lp_match *match, lp_node node, double score)
{
    lp_candidate candidate = {node, score};
    g_array_append_val(match->candidates, candidate);
}

static int compare_candidates(const void *left, const void *right)
{
    const lp_candidate *a = left, *b = right;
    return a->score != b->score ? (a->score < b->score ? 1 : -1) : a->node - b->node;
}

void lp_match_rank(lp_match *match)
{
    g_array_sort(match->candidates, compare_candidates);
    g_array_set_size(match->candidates, MIN(match->candidates->len, KEPT_CANDIDATES));
}

void lp_match_decide(lp_match *match, lp_verdict verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(match->reason);
    match->reason = reason;
    match->verdict = verdict;
}

bool lp_query_reaches(const lp_query *query, const lp_page *new_page, lp_node node)
{
    const lp_node_data *data = &new_page->nodes[node];
    return data->kind == LP_ELEMENT && !(data->flags & LP_PLACEHOLDER) &&
           node != query->new_scope && lp_page_contains(new_page, query->new_scope, node) &&
           data->tree == new_page->nodes[query->new_scope].tree;
}

const char *lp_verdict_name(lp_verdict verdict)
{
    return verdict == LP_FOUND ? "found" : verdict == LP_AMBIGUOUS ? "ambiguous" : "gone";
}
