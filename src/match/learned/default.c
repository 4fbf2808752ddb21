/* The default matcher. A search from an element compares only what is inside it, as if that were
 * the page: the test has chosen the row or card itself. */
#include "match/learned/ranking.h"
#include "match/learned/tie_break.h"
#include "match/learned/verdict.h"

extern const char lp_default_model[];

typedef struct {
    const lp_matcher *matcher;
    const lp_page *old_page, *new_page;
    lp_judge whole, scoped; /* aligned on first use; the second for the last scopes */
} comparison;

static void *prepare(const lp_matcher *matcher, const lp_page *old_page, const lp_page *new_page)
{
    comparison made = {.matcher = matcher, .old_page = old_page, .new_page = new_page};
    return g_memdup2(&made, sizeof made);
}

static void release(void *work)
{
    comparison *pages = work;
    lp_study_free(pages->whole.study);
    lp_study_free(pages->scoped.study);
    g_free(pages);
}

/* NULL, with a verdict, where an XPath led out of its scope. */
static lp_judge *judge_for(comparison *pages, const lp_query *query, lp_match *match)
{
    for (size_t i = 0; i < query->target_count; i++) {
        lp_node target = query->targets[i];
        if (target == query->old_scope || pages->old_page->nodes[target].kind != LP_ELEMENT ||
            !lp_page_contains(pages->old_page, query->old_scope, target)) {
            lp_match_decide(match, LP_AMBIGUOUS,
                            "the locator leads out of the element that the search starts from");
            return NULL;
        }
    }
    bool is_whole = query->old_scope == LP_ROOT && query->new_scope == LP_ROOT;
    lp_judge *judge = is_whole ? &pages->whole : &pages->scoped;
    if (!judge->study || judge->study->alignment->old->elements->node != query->old_scope ||
        judge->study->alignment->new->elements->node != query->new_scope) {
        lp_study_free(judge->study);
        *judge = (lp_judge){pages->matcher, lp_study_new(pages->old_page, query->old_scope,
                                                         pages->new_page, query->new_scope)};
    }
    return judge;
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    lp_judge *judge = judge_for(work, query, match);
    if (!judge)
        return;
    lp_judge_element(judge, query,
                     lp_profile_element(judge->study->alignment->old, query->targets[0]), match);
    lp_tie_break(judge, query, match);
}

static void match_list(void *work, const lp_query *query, lp_match *match)
{
    lp_judge *judge = judge_for(work, query, match);
    if (judge)
        lp_judge_list(judge, query, match);
}

static bool check_model(const lp_match_model *model, lp_error *err)
{
    for (unsigned i = 0; i < LP_STAGE_COUNT; i++)
        if (!lp_match_model_check(model, i, lp_stages[i].name, lp_stages[i].features,
                                  lp_stages[i].width, err))
            return false;
    return true;
}

const lp_method lp_method_default = {.name = "default",
                                     .takes_any_size = true,
                                     .model = lp_default_model,
                                     .check_model = check_model,
                                     .prepare = prepare,
                                     .release = release,
                                     .match = match_one,
                                     .match_list = match_list};
