#include "heal/judge.h"

#include "base/text.h"
#include "heal/loading.h"
#include "heal/outcome.h"
#include "heal/reaching.h"
#include "heal/unchanged.h"
#include "page/describe.h"
#include "page/keys.h"

enum { MAX_SIBLINGS = 50, MOST_CANDIDATES = 5, MOST_MISSES_READ = 3 };
static const double SAME_SCOPE_WORDS = 0.8, LEAST_CANDIDATE = 0.005, LIKELY_SAME = 0.7;

lp_finding *lp_judge_start_finding(const lp_observation *c, lp_finding_kind kind,
                                   const lp_recording *from)
{
    lp_finding *finding = lp_finding_new(kind);
    lp_selection_copy(&finding->after, c->now);
    if (from) {
        lp_selection_copy(&finding->before, &from->selection);
        lp_text_take(&finding->screen, g_strdup(from->screen));
    }
    return finding;
}

void lp_finding_refuse(lp_finding *finding, const char *cause)
{
    finding->kind = LP_REFUSED;
    lp_text_take(&finding->reason, g_strdup_printf("%s; but %s; it would be %s", finding->reason,
                                                   cause, finding->element));
    *finding->suggestion = *finding->new_strategy = '\0';
    g_array_set_size(finding->after.nodes, 0);
}

static lp_conditions *conditions_of(const lp_find *find)
{
    /* As the pages have them. */
    g_autofree char *text = lp_keys_hide_in_locator(find->claim ? find->claim : find->value);
    lp_conditions *conditions =
        lp_conditions_read(find->claim ? lp_locator_guess_strategy(text) : find->strategy, text);
    for (unsigned i = 0; conditions && i < conditions->parts->len; i++) {
        GArray *all = ((lp_locator_part *)conditions->parts->pdata[i])->conditions;
        for (unsigned k = 0; k < all->len; k++) {
            lp_condition *asked = &g_array_index(all, lp_condition, k);
            g_autofree char *hidden =
                asked->kind == LP_ASKS_VALUE && asked->literal && asked->sign == '='
                    ? lp_keys_hide_in_attribute(asked->attribute, asked->literal)
                    : NULL;
            if (hidden)
                asked->literal = g_string_chunk_insert(conditions->texts, hidden);
        }
    }
    return conditions;
}

/* Some locators pierce shadow roots. Moves the scopes down to the root that holds the target, one
 * host at a time. Returns the refusal if a host is not found. */
static lp_match *enter_shadow_roots(lp_comparison *comparison, const lp_page *old_page,
                                    const lp_page *new_page, lp_query *query)
{
    for (;;) {
        lp_node root = LP_NO_NODE;
        for (lp_node tree = old_page->nodes[*query->targets].tree; tree > query->old_scope;
             tree = old_page->nodes[old_page->nodes[tree].parent].tree)
            root = tree;
        if (root == LP_NO_NODE)
            return NULL;
        lp_node old_host = old_page->nodes[root].parent, host = query->new_scope;
        if (old_host != query->old_scope) {
            lp_query for_host = {&old_host, 1, .old_scope = query->old_scope, .new_scope = host};
            g_autoptr(lp_match) match = lp_comparison_match(comparison, &for_host);
            if (match->verdict != LP_FOUND)
                return g_steal_pointer(&match);
            host = lp_first_node(match->elements);
        }
        lp_node new_root = lp_page_shadow_root(new_page, host);
        query->old_scope = root;
        query->new_scope = new_root == LP_NO_NODE ? host : new_root;
    }
}

static lp_match *compare(const lp_observation *c, const lp_page *old_page, const lp_page *new_page,
                         lp_query query, bool enters_roots)
{
    lp_run_log_let_go(c->log);
    lp_comparison *comparison = lp_comparison_new(c->matcher, old_page, new_page);
    lp_match *match =
        enters_roots ? enter_shadow_roots(comparison, old_page, new_page, &query) : NULL;
    match = match ? match : lp_comparison_match(comparison, &query);
    lp_comparison_free(comparison);
    lp_run_log_take_back(c->log);
    return match;
}

lp_match *lp_judge_compare(const lp_observation *c, const lp_page *old_page,
                           const lp_page *new_page, lp_query query)
{
    return compare(c, old_page, new_page, query, false);
}

lp_element_use lp_judge_use(const lp_recording *hit)
{
    if (hit->flags & LP_ACTED_ON)
        return LP_USE_ACTION;
    if (hit->flags & LP_READ_FROM)
        return LP_USE_READ;
    return (hit->flags & LP_USE_FLAGS) == LP_USE_WATCHED ? LP_USE_PRESENCE : LP_USE_UNKNOWN;
}

static lp_follow_up follow_up_of(const lp_observation *c)
{
    const lp_walk *walk = g_hash_table_lookup(c->log->walks, c->find->test);
    if (!walk || !c->nearest.is_expected || c->was_altered)
        return LP_NOTHING_FOLLOWS;
    return lp_outcome_follow_up(walk, c->step, lp_judge_use(c->nearest.hit));
}

lp_match *lp_judge_match(const lp_observation *c, const lp_page *old_page, const lp_page *new_page,
                         lp_node new_scope, bool asks)
{
    const lp_recording *hit = c->nearest.hit;
    g_autoptr(lp_conditions) conditions = asks ? conditions_of(c->find) : NULL;
    lp_query query = {.targets = (lp_node *)hit->selection.nodes->data,
                      .target_count = hit->selection.nodes->len,
                      .wants_list = c->find->wants_list,
                      .old_scope = hit->selection.scope,
                      .new_scope = new_scope,
                      .conditions = conditions,
                      .use = lp_judge_use(hit),
                      .follow_up = asks ? follow_up_of(c) : LP_NOTHING_FOLLOWS,
                      .pierces = asks,
                      .named = c->named};
    return compare(c, old_page, new_page, query, true);
}

/* Whether the page on which the locator rightly missed had the candidate too. */
static bool was_there_at_miss(const lp_observation *c, const lp_page *old_page, const lp_page *page,
                              lp_node candidate)
{
    const lp_recording *miss = c->nearest.miss;
    const lp_page *missed_on = miss ? lp_selection_page(c->states, &miss->selection) : NULL;
    lp_observation then = *c;
    then.named = LP_ROOT;
    g_autoptr(lp_match) fooled =
        missed_on ? lp_judge_match(&then, old_page, missed_on, miss->selection.scope, true) : NULL;
    if (!fooled || fooled->verdict != LP_FOUND)
        return false;
    g_autoptr(lp_fingerprint) now = lp_fingerprint_new(page, candidate);
    g_autoptr(lp_fingerprint) decoy =
        lp_fingerprint_new(missed_on, lp_first_node(fooled->elements));
    const GArray *targets = c->nearest.hit->selection.nodes;
    g_autoptr(lp_fingerprint) target = lp_fingerprint_new(old_page, lp_first_node(targets));
    /* After a redesign all markup is far from all other, and only words can tell. */
    return lp_fingerprint_shared_words(now, decoy) >= lp_fingerprint_shared_words(now, target) &&
           lp_fingerprint_distance(now, decoy) <=
               lp_fingerprint_distance(now, target) -
                   lp_fingerprint_implied_distance(target, old_page, targets, c->find->value, now);
}

static bool lacks_class(const lp_conditions *conditions, const lp_page *old_page, lp_node target,
                        const lp_page *page, lp_node element)
{
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    LP_EACH_CONDITION ((lp_locator_part *)conditions->parts->pdata[0], condition)
        if (lp_text_equal(condition->attribute, "class") &&
            lp_condition_holds(condition, old_page, target, &budget) &&
            !lp_condition_holds(condition, page, element, &budget))
            return true;
    return false;
}

/* Whether the recorded release itself showed the element without the class that is asked for. */
static bool asks_for_state(const lp_observation *c, const lp_page *old_page,
                           const lp_conditions *conditions)
{
    const lp_selection *hit = &c->nearest.hit->selection;
    int left = MOST_MISSES_READ;
    for (unsigned i = 0; i < c->entry->recorded->len && left; i++) {
        const lp_recording *miss = c->entry->recorded->pdata[i];
        const lp_page *page = miss->selection.nodes->len ||
                                      !lp_screens_share_route(miss->screen, c->nearest.hit->screen)
                                  ? NULL
                                  : lp_selection_page(c->states, &miss->selection);
        if (!page)
            continue;
        left--;
        lp_query query = {(lp_node *)hit->nodes->data, 1, .old_scope = hit->scope,
                          .new_scope = miss->selection.scope};
        g_autoptr(lp_match) match = lp_judge_compare(c, old_page, page, query);
        lp_node same =
            match->candidates->len &&
                    g_array_index(match->candidates, lp_candidate, 0).score >= LIKELY_SAME
                ? g_array_index(match->candidates, lp_candidate, 0).node
                : LP_NO_NODE;
        if (same != LP_NO_NODE && !(page->nodes[same].flags & LP_HIDDEN) &&
            lacks_class(conditions, old_page, lp_first_node(hit->nodes), page, same))
            return true;
    }
    return false;
}

/* A row that was never recorded may simply lack what the others have. */
static bool works_in_other_rows(const lp_observation *c, const lp_page *old_page,
                                const lp_page *page, const lp_locator *locator)
{
    const lp_node_data *scope = &page->nodes[c->now->scope];
    if (!locator || scope->kind != LP_ELEMENT)
        return false;
    g_autoptr(lp_fingerprint) then = lp_fingerprint_new(old_page, c->nearest.hit->selection.scope);
    g_autoptr(lp_fingerprint) now = lp_fingerprint_new(page, c->now->scope);
    int left = lp_fingerprint_shared_words(then, now) < SAME_SCOPE_WORDS ? MAX_SIBLINGS : 0;
    LP_EACH_CHILD (page, scope->parent, sibling) {
        if (!lp_text_equal(page->nodes[sibling].tag, scope->tag) || left-- <= 0)
            continue;
        g_autoptr(GArray) found = lp_locator_find(locator, page, sibling, NULL);
        if (found && found->len)
            return true;
    }
    return false;
}

bool lp_judge_hit_was_unwanted(const lp_observation *c)
{
    const lp_recording *hit = c->nearest.hit;
    return c->find->wants_list && lp_judge_use(hit) == LP_USE_PRESENCE &&
           (hit->flags & (LP_ENDED_FAILURE | LP_TRUSTED)) == LP_ENDED_FAILURE;
}

/* What only a live run knows against any match. */
static const char *find_bar(const lp_observation *c, const lp_conditions *conditions)
{
    if (!conditions)
        return "limpet cannot read the locator, and so cannot check what it asks for";
    if (lp_judge_hit_was_unwanted(c))
        return "the test failed right after it last found this, so it may check for absence";
    if (lp_unchanged_one_run_saw_both(c))
        return "an earlier run saw this very page as well as the recorded one, so nothing was "
               "renamed";
    if (lp_unchanged_worked_here(c))
        return "the locator has worked on this screen in this run, so it was not renamed";
    return NULL;
}

/* And against this one. */
static const char *find_objection(const lp_observation *c, const lp_page *old_page,
                                  const lp_page *page, const lp_match *match,
                                  const lp_conditions *conditions)
{
    lp_node candidate = lp_first_node(match->elements);
    lp_node target = lp_first_node(c->nearest.hit->selection.nodes);
    g_autoptr(lp_locator) locator = lp_locator_parse(c->find->strategy, c->find->value, NULL);
    if (lp_loading_is_placeholder(old_page, target, page, candidate))
        return "the page seems to be still loading";
    if (lp_unchanged_but_for_rows(c, old_page, page, candidate, conditions))
        return "the markup is as recorded, and the list only has other rows";
    if (lp_unchanged_but_for_language(old_page, target, page, candidate, conditions))
        return "the locator asks for text, and the page is in another language";
    if (works_in_other_rows(c, old_page, page, locator))
        return "the locator still works in other rows, so this one seems to lack it";
    if (match->drops_class && conditions && conditions->parts->len &&
        asks_for_state(c, old_page, conditions))
        return "the class told a state when it was recorded, and nothing shows that state now";
    if (was_there_at_miss(c, old_page, page, candidate))
        return "the same look-alike was there when the locator rightly found nothing";
    return NULL;
}

static char *say_page_differs(const lp_observation *c, const lp_recording *recording)
{
    const lp_fingerprint *then = lp_state_cache_fingerprint(c->states, recording->selection.state);
    const lp_fingerprint *now = lp_state_cache_fingerprint(c->states, c->now->state);
    const char *old_heading = then ? lp_fingerprint_heading(then) : "";
    const char *heading = now ? lp_fingerprint_heading(now) : "";
    if (!*heading || lp_text_equal(heading, old_heading))
        return g_strdup("the page differs from the recorded one");
    return g_strdup_printf("the page differs from the recorded one: it is \"%s\"%s%s%s", heading,
                           *old_heading ? ", not \"" : "", old_heading, *old_heading ? "\"" : "");
}

lp_finding *lp_judge_other_page(const lp_observation *c, const GPtrArray *recorded)
{
    const lp_recording *hit = NULL;
    for (unsigned i = 0; i < recorded->len && !hit; i++)
        if (((lp_recording *)recorded->pdata[i])->selection.nodes->len)
            hit = recorded->pdata[i];
    lp_finding *finding = lp_judge_start_finding(c, LP_REFUSED, hit);
    lp_text_take(
        &finding->reason,
        hit ? say_page_differs(c, hit)
            : g_strdup("no recording of this locator finding anything; run the suite under "
                       "limpet once while it passes, with the same store"));
    return finding;
}

static void name_candidates(lp_finding *finding, const lp_page *page, const lp_match *match)
{
    bool found = match->verdict == LP_FOUND;
    finding->confidence = match->confidence;
    if (found)
        lp_text_take(&finding->element, lp_describe(page, lp_first_node(match->elements)));
    for (unsigned i = 0; i < MIN(match->candidates->len, MOST_CANDIDATES); i++) {
        lp_candidate candidate = g_array_index(match->candidates, lp_candidate, i);
        if (candidate.score < LEAST_CANDIDATE)
            continue;
        g_autofree char *element = lp_describe(page, candidate.node);
        lp_lead *lead = lp_leads_add(finding->candidates, LP_CANDIDATE, element);
        lead->node = candidate.node;
        lead->score = candidate.score;
    }
    if (match->runner_up)
        lp_text_take(&finding->runner_up, g_strdup(match->runner_up));
    for (unsigned i = 0; i < match->candidates->len && !*finding->runner_up; i++) {
        lp_node node = g_array_index(match->candidates, lp_candidate, i).node;
        bool is_answer = false;
        for (unsigned j = 0; found && j < match->elements->len; j++)
            is_answer |= g_array_index(match->elements, lp_node, j) == node;
        if (!is_answer)
            lp_text_take(&finding->runner_up, lp_describe(page, node));
    }
}

lp_finding *lp_judge_miss(const lp_observation *c, lp_judgement *judgement)
{
    const lp_recording *hit = c->nearest.hit;
    const lp_page *old_page = lp_selection_page(c->states, &hit->selection);
    const lp_page *page = lp_selection_page(c->states, c->now);
    *judgement = (lp_judgement){.is_final = true, .element = LP_NO_NODE};
    if (!old_page || !page)
        return NULL;
    g_autoptr(lp_conditions) conditions = conditions_of(c->find);
    const char *objection = c->was_altered ? NULL : find_bar(c, conditions);
    judgement->is_final = objection;
    g_autoptr(lp_match) match = lp_reaching_match(c, old_page, page, &judgement->reach);
    bool found = match->verdict == LP_FOUND;
    lp_finding *finding = lp_judge_start_finding(c, found ? LP_HEALED : LP_REFUSED, hit);
    finding->was_unusable = c->obstacles->failed->len;
    finding->is_on_trial = found && match->is_on_trial;
    name_candidates(finding, page, match);
    g_autofree char *differs =
        !found && !c->nearest.is_expected && c->nearest.likeness != LP_SAME_PAGE
            ? say_page_differs(c, hit)
            : NULL;
    lp_text_take(&finding->reason, differs ? g_strconcat(differs, "; ", match->reason, NULL)
                                           : g_strdup(match->reason));
    if (!found) {
        judgement->element =
            match->confidence > 0 ? lp_reaching_find_hidden(c, old_page, page, match) : LP_NO_NODE;
        judgement->reach = judgement->element == LP_NO_NODE ? LP_IN_REACH : LP_OUT_OF_SIGHT;
        lp_reaching_explain(finding, c, page, judgement);
        return finding;
    }
    judgement->element = lp_first_node(match->elements);
    if (!objection)
        objection = find_objection(c, old_page, page, match, conditions);
    judgement->is_final = objection;
    judgement->looks_changed = match->looks_changed;
    if (objection && judgement->reach == LP_IN_REACH) {
        lp_finding_refuse(finding, objection);
    } else if (judgement->reach == LP_IN_REACH) {
        g_array_append_vals(finding->after.nodes, match->elements->data, match->elements->len);
        lp_reaching_suggest(finding, c, page, match);
    }
    lp_reaching_explain(finding, c, page, judgement);
    return finding;
}
