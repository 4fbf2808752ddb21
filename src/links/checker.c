#include "links/checker.h"

#include "links/crawl/graph.h"
#include "links/crawl/reachable.h"
#include "links/drift/default_method.h"
#include "links/drift/history.h"
#include "links/drift/llm_rating.h"
#include "links/drift/semlink.h"
#include "links/drift/suggestions.h"

struct lp_checker {
    const lp_link_options *options;
    lp_link_method method;
    lp_link_model *words; /* the default method's, whose word weights every method uses */
    lp_link_model *semlink;
    lp_word_weights *word_weights;
    lp_graph *graph;
    lp_site_names *names;
};

lp_link_options lp_link_defaults(void)
{
    return (lp_link_options){.max_concurrency = 64,
                             .host_concurrency = 6,
                             .max_redirects = 10,
                             .max_retries = 3,
                             .max_depth = 30,
                             .max_pages = 10000,
                             .timeout_s = 20,
                             .retry_wait_s = 1,
                             .max_cache_age_s = 24 * 3600};
}

lp_checker *lp_checker_new(const lp_link_options *options, lp_error *err)
{
    g_autoptr(lp_checker) checker = g_new0(lp_checker, 1);
    checker->options = options;
    if (!lp_link_method_named(options->method, &checker->method, err))
        return NULL;
    if (checker->method == LP_METHOD_LLM && !options->adviser) {
        lp_fail(err, LP_E_INPUT, "the method llm needs --llm-url");
        return NULL;
    }
    bool semlink = checker->method == LP_METHOD_SEMLINK;
    if (!(checker->words =
              lp_link_model_load(LP_METHOD_DEFAULT, semlink ? NULL : options->model, err)) ||
        (semlink &&
         !(checker->semlink = lp_link_model_load(LP_METHOD_SEMLINK, options->model, err))) ||
        !(checker->graph = lp_graph_new(options, semlink || options->adviser, err)))
        return NULL;
    checker->word_weights = lp_word_weights_new(checker->words->rarities);
    return g_steal_pointer(&checker);
}

void lp_checker_free(lp_checker *checker)
{
    if (!checker)
        return;
    lp_site_names_free(checker->names);
    lp_graph_free(checker->graph);
    lp_word_weights_free(checker->word_weights);
    lp_link_model_free(checker->words);
    lp_link_model_free(checker->semlink);
    g_free(checker);
}

bool lp_checker_add(lp_checker *checker, const char *input, lp_error *err)
{
    return lp_graph_add_input(checker->graph, input, err);
}

/* SemLink reads every picture. The default reads one only where nothing else speaks. */
static bool needs_ocr(const lp_checker *checker, const lp_link *link)
{
    if (!*link->image || checker->method != LP_METHOD_DEFAULT)
        return *link->image &&
               (checker->method == LP_METHOD_SEMLINK || checker->method == LP_METHOD_LLM);
    lp_expectation expectation;
    lp_expectation_of(checker->word_weights, link, &expectation);
    return expectation.kind == LP_EXPECT_NOTHING;
}

/* One that names its own file and no section goes nowhere, which a menu of HTML may mean to. */
static bool names_place_on_own_page(const lp_link *link)
{
    return lp_link_heading(link) || (link->source->format > LP_HTML && *link->result.href &&
                                     !strpbrk(link->result.href, "#?"));
}

static GPtrArray *list_links_within_pages(const lp_graph *graph)
{
    GPtrArray *links = g_ptr_array_new();
    for (unsigned i = 0; i < graph->links->len && !graph->options->no_fragments; i++) {
        lp_link *link = graph->links->pdata[i];
        if (link->target == link->source && link->result.status == LP_LINK_OK && *link->words &&
            names_place_on_own_page(link))
            g_ptr_array_add(links, link);
    }
    return links;
}

static bool judge(lp_checker *checker, const GPtrArray *links, lp_error *err)
{
    const lp_link_options *options = checker->options;
    g_autoptr(GPtrArray) pictured = g_ptr_array_new();
    for (unsigned i = 0; i < links->len; i++)
        if (needs_ocr(checker, links->pdata[i]))
            g_ptr_array_add(pictured, links->pdata[i]);
    if (!lp_graph_read_pictures(checker->graph, pictured, err))
        return false;
    if (checker->method == LP_METHOD_OVERLAP)
        lp_judge_by_overlap(links);
    if (checker->method == LP_METHOD_SEMLINK)
        return lp_judge_by_semlink(checker->semlink, links, options, err);
    if (checker->method == LP_METHOD_LLM)
        lp_judge_by_rating(links, options);
    if (checker->method != LP_METHOD_DEFAULT)
        return true;
    lp_link_lore lore = {checker->names, checker->word_weights, checker->words};
    g_autoptr(GPtrArray) within_pages = list_links_within_pages(checker->graph);
    lp_link_verdicts verdicts = lp_link_verdicts_load(LP_LINK_FEATURES);
    lp_judge_links(&lore, &verdicts, links, options);
    lp_judge_links(&lore, &verdicts, within_pages, options);
    lp_network_clear(&verdicts.network);
    if (options->adviser)
        lp_rate_unverified(links, options);
    return true;
}

const GPtrArray *lp_checker_run(lp_checker *checker, lp_error *err)
{
    const lp_link_options *options = checker->options;
    lp_graph *graph = checker->graph;
    if (!lp_graph_complete(graph, err) || !lp_graph_load_neighbours(graph, err))
        return NULL;
    g_autoptr(GPtrArray) to_pages = lp_graph_links_to_pages(graph);
    checker->names = lp_site_names_new(graph);
    if (!judge(checker, to_pages, err) ||
        (options->store &&
         !lp_compare_with_history(checker->word_weights, to_pages, options, err)) ||
        (graph->cache && !lp_link_cache_save(graph->cache, graph->links, err)))
        return NULL;
    for (unsigned i = 0; i < graph->links->len; i++) {
        lp_link *link = graph->links->pdata[i];
        link->result.text = lp_link_says(link);
        if (link->uncrawled &&
            (link->result.status == LP_LINK_OK || link->result.status == LP_LINK_UNVERIFIED))
            lp_link_settle(link, LP_LINK_UNVERIFIED, "%s", link->uncrawled);
        lp_suggest_address(checker->names, link);
    }
    G_STATIC_ASSERT(offsetof(lp_link, result) == 0);
    return graph->links;
}
