#include "match/published/repath.h"

#include "base/text.h"
#include "text/distance.h"

#include <math.h>
#include <stdlib.h>

enum { POOL_SIZE = 1000, FALLBACK_SIZE = 25, SHORTLIST_SIZE = 25, POOL_LISTS = 3 };

extern const char lp_repath_model[];

static double text_score(const char *a, const char *b)
{
    return fmax(lp_sequence_ratio(a, b), lp_repath_jaccard(a, b, 1));
}

static size_t family_of(const char *tag)
{
    static const char *const families[] = {"input textarea select button option",
                                           "a",
                                           "img svg picture canvas video audio i",
                                           "h1 h2 h3 h4 h5 h6 p span label strong em small b bdi",
                                           "li ul ol menu",
                                           "td th tr table thead tbody",
                                           "div section article main aside header footer nav form"};
    size_t family = 0;
    while (family < G_N_ELEMENTS(families) && !lp_text_has_word(families[family], tag))
        family++;
    return family + (strchr(tag, '-') != NULL);
}

static double size_score(lp_rect a, lp_rect b)
{
    if (!(a.width > 0 && b.width > 0))
        return 0;
    return (MIN(a.width, b.width) / MAX(a.width, b.width) +
            MIN(a.height, b.height) / MAX(a.height, b.height)) /
           2;
}

static double retrieval_score(const lp_group *old, const lp_group *new)
{
    double attribute = 0;
    for (lp_group_text i = LP_G_ID; i <= LP_G_PLACEHOLDER; i++)
        if (*old->texts[i] && *new->texts[i])
            attribute = fmax(attribute, text_score(old->texts[i], new->texts[i]));
    double tag =
        lp_text_equal(old->tag, new->tag) ? 1 : 0.65 * (family_of(old->tag) == family_of(new->tag));
    double role =
        *old->texts[LP_G_ROLE] && lp_text_equal(old->texts[LP_G_ROLE], new->texts[LP_G_ROLE])
            ? 1
            : 0.5 * (old->has_interactive_role && new->has_interactive_role);
    double path = lp_repath_jaccard(old->texts[LP_G_XPATH], new->texts[LP_G_XPATH], 1);
    return 0.35 * text_score(old->texts[LP_G_FULL], new->texts[LP_G_FULL]) + 0.2 * attribute +
           0.1 * (tag + role + path + size_score(old->rect, new->rect)) +
           0.05 / (1 + log1p(abs(old->index - new->index)));
}

/* POOL_LISTS for those that only the fallback can bring in. */
static int list_of(const lp_group *group)
{
    glong length = g_utf8_strlen(group->texts[LP_G_ACCESSIBLE], -1);
    if (group->is_interactive)
        return 0;
    if (group->children->len > 0)
        return POOL_LISTS;
    if (length >= 2 && length <= 150)
        return 1;
    return group->parent && group->parent->is_interactive ? 2 : POOL_LISTS;
}

static bool is_protected(const lp_group *old, const lp_group *new)
{
    for (lp_group_text i = LP_G_ID; i <= LP_G_NAME; i++)
        if (*old->texts[i] && lp_text_equal(old->texts[i], new->texts[i]))
            return true;
    return g_utf8_strlen(old->texts[LP_G_ACCESSIBLE], -1) >= 2 &&
           lp_text_equal(old->texts[LP_G_ACCESSIBLE], new->texts[LP_G_ACCESSIBLE]);
}

typedef struct {
    lp_group *group;
    double score;
} entry;

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    return a->score != b->score ? (a->score < b->score ? 1 : -1)
                                : a->group->index - b->group->index;
}

static GArray *pool_for(const lp_group *target, const lp_group_tree *tree, const lp_query *query)
{
    GArray *pool = g_array_new(false, false, sizeof(entry));
    g_autoptr(GArray) fallback = g_array_new(false, false, sizeof(entry));
    for (int list = 0; list <= POOL_LISTS; list++) {
        for (guint i = 0; i < tree->groups->len && pool->len < POOL_SIZE; i++) {
            lp_group *group = tree->groups->pdata[i];
            if (list_of(group) != list || !lp_query_reaches(query, tree->page, group->inner))
                continue;
            entry added = {group, retrieval_score(target, group)};
            if (list < POOL_LISTS || added.score >= 0.15)
                g_array_append_val(list < POOL_LISTS ? pool : fallback, added);
        }
    }
    g_array_sort(fallback, compare_entries);
    return g_array_append_vals(pool, fallback->data,
                               MIN(MIN(fallback->len, FALLBACK_SIZE), POOL_SIZE - pool->len));
}

GPtrArray *lp_repath_shortlist(const lp_group_tree *old, const lp_group_tree *new,
                               const lp_query *query)
{
    GPtrArray *shortlist = g_ptr_array_new();
    const lp_group *target = old->by_node[query->targets[0]];
    g_autoptr(GArray) pool = target ? pool_for(target, new, query) : NULL;
    if (!pool || pool->len == 0)
        return shortlist;
    g_autoptr(GArray) ranked = g_array_copy(pool);
    g_array_sort(ranked, compare_entries);
    const entry *last = &g_array_index(ranked, entry, MIN(ranked->len, SHORTLIST_SIZE) - 1);
    for (guint i = 0; i < pool->len; i++) {
        const entry *at = &g_array_index(pool, entry, i);
        if (compare_entries(at, last) <= 0 || is_protected(target, at->group))
            g_ptr_array_add(shortlist, at->group);
    }
    return shortlist;
}

lp_node lp_repath_member(const lp_group_tree *tree, const lp_group *group, const char *tag,
                         const lp_query *query)
{
    lp_node outermost = group->inner, alike = LP_NO_NODE;
    for (lp_node at = group->inner; at >= group->outer; at = tree->page->nodes[at].parent) {
        if (!lp_query_reaches(query, tree->page, at))
            continue;
        outermost = at;
        alike = lp_text_equal(tree->page->nodes[at].tag, tag) ? at : alike;
    }
    return alike == LP_NO_NODE ? outermost : alike;
}

typedef struct {
    const lp_matcher *matcher;
    lp_group_tree *old, *new;
} comparison;

static void *prepare(const lp_matcher *matcher, const lp_page *old_page, const lp_page *new_page)
{
    comparison made = {matcher, lp_group_tree_new(old_page), lp_group_tree_new(new_page)};
    return g_memdup2(&made, sizeof made);
}

static void release(void *work)
{
    comparison *pages = work;
    lp_group_tree_free(pages->old);
    lp_group_tree_free(pages->new);
    g_free(pages);
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    const comparison *pages = work;
    g_autoptr(GPtrArray) shortlist = lp_repath_shortlist(pages->old, pages->new, query);
    lp_lap(pages->matcher->stopwatch, LP_T_SHORTLIST);
    if (shortlist->len == 0)
        return;
    g_autofree float *rows = g_new(float, shortlist->len *LP_REPATH_FEATURES);
    lp_error err = {.message = "this matcher needs a sentence encoder"};
    lp_encoder *encoder = pages->matcher->encoder;
    if (!encoder ||
        !lp_repath_features(pages->old, pages->old->by_node[query->targets[0]], pages->new,
                            shortlist, encoder, pages->matcher->stopwatch, rows, &err)) {
        lp_match_decide(match, LP_AMBIGUOUS, "%s", err.message);
        return;
    }
    lp_lap(pages->matcher->stopwatch, LP_T_FEATURES);
    const lp_forest *ranker = pages->matcher->model->forests->pdata[0];
    const char *tag = pages->old->page->nodes[query->targets[0]].tag;
    for (guint i = 0; i < shortlist->len; i++)
        lp_match_add(match, lp_repath_member(pages->new, shortlist->pdata[i], tag, query),
                     lp_forest_score(ranker, rows + i * LP_REPATH_FEATURES));
    lp_match_rank(match);
    const lp_candidate *ranked = &g_array_index(match->candidates, lp_candidate, 0);
    double margin = shortlist->len > 1 ? ranked[0].score - ranked[1].score : 0;
    match->confidence = tanh(margin); /* only so that it runs from 0 to 1 */
    lp_match_decide(match, margin >= ranker->threshold ? LP_FOUND : LP_AMBIGUOUS,
                    "the best candidate leads by %.2f, where %.2f is enough", margin,
                    ranker->threshold);
}

static bool check_model(const lp_match_model *model, lp_error *err)
{
    return lp_match_model_check(model, 0, "ranker", lp_repath_feature_names, LP_REPATH_FEATURES,
                                err);
}

const lp_method lp_method_repath = {.name = "repath",
                                    .model = lp_repath_model,
                                    .check_model = check_model,
                                    .needs_encoder = true,
                                    .prepare = prepare,
                                    .release = release,
                                    .match = match_one};
