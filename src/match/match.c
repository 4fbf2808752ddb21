#include "match/match.h"

#include "base/limits.h"
#include "base/text.h"
#include "match/method.h"

#include <stdarg.h>

struct lp_comparison {
    const lp_method *method;
    const lp_page *old_page;
    void *work; /* NULL if the pages are too large */
};

#define METHOD_ADDRESS(name) &lp_method_##name,
static const lp_method *const methods[] = {LP_METHODS(METHOD_ADDRESS)};

static const lp_method *method_named(const lp_method *const *more, const char *name, lp_error *err)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (!name || lp_text_equal(name, methods[i]->name))
            return methods[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", methods[i]->name);
    }
    for (; more && *more; more++) {
        if (lp_text_equal(name, (*more)->name))
            return *more;
        g_string_append_printf(names, ", %s", (*more)->name);
    }
    lp_fail(err, LP_E_INPUT, "there is no matcher '%s'; choose one of %s", name, names->str);
    return NULL;
}

bool lp_matcher_is_in_library(const char *name)
{
    return method_named(NULL, name, NULL);
}

lp_matcher *lp_matcher_new(const char *name, lp_error *err)
{
    return lp_matcher_new_among(NULL, name, err);
}

lp_matcher *lp_matcher_new_among(const lp_method *const *more, const char *name, lp_error *err)
{
    const lp_method *method = method_named(more, name, err);
    if (!method)
        return NULL;
    g_autoptr(lp_matcher) matcher = g_new0(lp_matcher, 1);
    matcher->method = method;
    if (method->model &&
        !lp_matcher_use_model(matcher, method->model, strlen(method->model), err)) {
        lp_error_prefix(err, "the built-in model of '%s'", method->name);
        return NULL;
    }
    return g_steal_pointer(&matcher);
}

bool lp_matcher_use_model(lp_matcher *matcher, const char *text, size_t length, lp_error *err)
{
    const lp_method *method = matcher->method;
    if (!method->check_model)
        return lp_fail(err, LP_E_INPUT, "the matcher '%s' takes no model", method->name);
    g_autoptr(lp_match_model) model = lp_match_model_read(text, length, err);
    if (!model)
        return false;
    if (!lp_text_equal(model->matcher, method->name))
        return lp_fail(err, LP_E_INPUT, "it is a model for the matcher '%s', not '%s'",
                       model->matcher, method->name);
    if (!method->check_model(model, err))
        return false;
    lp_match_model_free(matcher->model);
    matcher->model = g_steal_pointer(&model);
    return true;
}

static lp_encoder *open_encoder(const char *name, lp_error *err)
{
    g_autofree char *folder = lp_model_find(name, err);
    return folder ? lp_encoder_open(folder, NULL, err) : NULL;
}

bool lp_matcher_open_encoders(lp_matcher *matcher, const char *name, lp_error *err)
{
    if (!matcher->method->needs_encoder)
        return true;
    g_clear_pointer(&matcher->encoder, lp_encoder_free);
    if (name && !lp_text_equal(name, "none"))
        return (matcher->encoder = open_encoder(name, err));
    return (!name && (matcher->encoder = open_encoder(LP_MODEL_ENGLISH, NULL))) ||
           lp_fail(err, LP_E_INPUT,
                   "the matcher '%s' needs a sentence encoder; run 'limpet models fetch'",
                   matcher->method->name);
}

bool lp_matcher_missed_encoder(const lp_matcher *matcher G_GNUC_UNUSED)
{
    return false;
}

void lp_matcher_free(lp_matcher *matcher)
{
    if (!matcher)
        return;
    lp_encoder_free(matcher->encoder);
    lp_match_model_free(matcher->model);
    g_free(matcher);
}

lp_comparison *lp_comparison_new(const lp_matcher *matcher, const lp_page *old_page,
                                 const lp_page *new_page)
{
    lp_comparison *comparison = g_new(lp_comparison, 1);
    comparison->method = matcher->method;
    comparison->old_page = old_page;
    bool fits = matcher->method->takes_any_size ||
                MAX(old_page->count, new_page->count) <= LP_MAX_BASELINE_NODES;
    comparison->work = fits ? matcher->method->prepare(matcher, old_page, new_page) : NULL;
    return comparison;
}

void lp_comparison_free(lp_comparison *comparison)
{
    if (!comparison)
        return;
    if (comparison->work)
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
    if (!comparison->work) {
        lp_match_decide(match, LP_AMBIGUOUS,
                        "a page has more than %d nodes, the limit of the matcher '%s'",
                        LP_MAX_BASELINE_NODES, comparison->method->name);
        return match;
    }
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

bool lp_comparison_find(lp_comparison *comparison, const char *locator, lp_answer *answer,
                        lp_error *err)
{
    g_autoptr(lp_locator) parsed =
        lp_locator_parse(lp_locator_guess_strategy(locator), locator, err);
    g_autoptr(GArray) targets =
        parsed ? lp_locator_find(parsed, comparison->old_page, LP_ROOT, err) : NULL;
    if (!targets)
        return false;
    if (targets->len == 0)
        return lp_fail(err, LP_E_INPUT, "'%.200s' finds no element of the old page", locator);
    g_autoptr(lp_conditions) conditions =
        lp_conditions_read(lp_locator_guess_strategy(locator), locator);
    lp_query query = {.targets = &g_array_index(targets, lp_node, 0),
                      .target_count = targets->len,
                      .conditions = conditions};
    g_autoptr(lp_match) match = lp_comparison_match(comparison, &query);
    *answer = (lp_answer){
        .verdict = match->verdict, .element = LP_NO_NODE, .confidence = match->confidence};
    if (match->candidates->len)
        answer->element = g_array_index(match->candidates, lp_candidate, 0).node;
    g_autofree char *reason = lp_match_explanation(match);
    const char *end;
    g_utf8_validate(reason, (gssize)strnlen(reason, sizeof answer->reason - 1), &end);
    memcpy(answer->reason, reason, (size_t)(end - reason));
    return true;
}

lp_match *lp_match_new(void)
{
    lp_match *match = g_new0(lp_match, 1);
    match->verdict = LP_GONE;
    match->candidates = g_array_new(false, false, sizeof(lp_candidate));
    match->elements = g_array_new(false, false, sizeof(lp_node));
    return match;
}

char *lp_match_explanation(const lp_match *match)
{
    return g_strconcat(match->reason, match->runner_up ? "; the runner-up is " : NULL,
                       match->runner_up, NULL);
}

void lp_match_free(lp_match *match)
{
    if (!match)
        return;
    g_array_unref(match->candidates);
    g_array_unref(match->elements);
    g_free(match->reason);
    g_free(match->runner_up);
    lp_kept_conditions_free(match->kept);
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
    g_array_set_size(match->candidates, MIN(match->candidates->len, LP_KEPT_CANDIDATES));
}

bool lp_match_promote(lp_match *match, lp_node node)
{
    for (guint i = 0; i < match->candidates->len; i++) {
        lp_candidate candidate = g_array_index(match->candidates, lp_candidate, i);
        if (candidate.node == node) {
            g_array_prepend_val(g_array_remove_index(match->candidates, i), candidate);
            return true;
        }
    }
    return false;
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
           (query->pierces || data->tree == new_page->nodes[query->new_scope].tree);
}

const char *lp_verdict_name(lp_verdict verdict)
{
    return verdict == LP_FOUND ? "found" : verdict == LP_AMBIGUOUS ? "ambiguous" : "gone";
}
