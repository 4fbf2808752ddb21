#include "fix/agreement.h"

#include "fix/objections.h"
#include "locator/query/chain.h"
#include "locator/query/chain_find.h"
#include "locator/query/locator.h"
#include "store/recorded_locators.h"

/* Each try reads a page. */
enum { MOST_FINDINGS = 32, MOST_SUGGESTIONS = 4 };

/* Whether the suggestion finds the selection's elements, which may be none. */
static bool finds(lp_store *store, const lp_finding *heal, const lp_selection *wanted)
{
    g_autoptr(lp_page) page = *wanted->state ? lp_store_page(store, wanted->state, NULL) : NULL;
    if (!page || wanted->scope < 0 || wanted->scope >= page->count)
        return false;
    bool is_chain = lp_text_equal(heal->new_strategy, LP_CHAIN_STRATEGY);
    g_autoptr(lp_locator) locator =
        is_chain ? NULL : lp_locator_parse(heal->new_strategy, heal->suggestion, NULL);
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    g_autoptr(GArray) found =
        is_chain  ? lp_chain_find(heal->suggestion + lp_playwright_frames_length(heal->suggestion),
                                  page, wanted->scope, &budget)
        : locator ? lp_locator_find(locator, page, wanted->scope, NULL)
                  : NULL;
    guint count = wanted->nodes->len;
    bool takes_first = !is_chain && !heal->wants_list && count == 1;
    return found && (takes_first ? found->len > 0 : found->len == count) &&
           (!count || memcmp(found->data, wanted->nodes->data, count * sizeof(lp_node)) == 0);
}

static bool is_plain_heal(const lp_finding *finding)
{
    return finding->kind == LP_HEALED && !finding->steps->len;
}

static bool suits_all_heals(lp_store *store, const lp_finding *heal, const GPtrArray *kin)
{
    for (guint i = 0; i < kin->len; i++) {
        const lp_finding *other = kin->pdata[i];
        if (is_plain_heal(other) && !lp_text_equal(other->suggestion, heal->suggestion) &&
            !finds(store, heal, &other->after))
            return false;
    }
    return true;
}

static bool suits_where_it_works(lp_store *store, const lp_finding *heal)
{
    g_autoptr(GArray) seen = lp_store_current_selections(store, heal->value);
    bool suits = seen->len && seen->len <= MOST_FINDINGS;
    for (guint i = 0; i < seen->len && suits; i++)
        suits = finds(store, heal, &g_array_index(seen, lp_selection, i));
    return suits;
}

static void take_suggestion(lp_finding *finding, const lp_finding *heal)
{
    lp_text_take(&finding->new_strategy, g_strdup(heal->new_strategy));
    lp_text_take(&finding->suggestion, g_strdup(heal->suggestion));
}

static void agree_on(lp_store *store, const lp_finding *heal, const GPtrArray *kin)
{
    bool suits_elsewhere = heal->works_elsewhere && suits_where_it_works(store, heal);
    for (guint i = 0; i < kin->len; i++) {
        lp_finding *other = kin->pdata[i];
        /* A heal without a suggestion may have a claim that none keeps. */
        if (is_plain_heal(other)
                ? *other->suggestion
                : other->kind == LP_REFUSED && !other->checks_absence && !other->after.nodes->len &&
                      finds(store, heal, &other->after))
            take_suggestion(other, heal);
        if (suits_elsewhere && is_plain_heal(other)) {
            other->works_elsewhere = false;
            g_ptr_array_set_size(other->working_tests, 0);
        }
    }
}

static void seek_among(lp_store *store, const GPtrArray *kin)
{
    for (guint i = 0, tried = 0; i < kin->len && tried < MOST_SUGGESTIONS; i++) {
        const lp_finding *heal = kin->pdata[i];
        if (!is_plain_heal(heal) || lp_objection_to_heal(heal))
            continue;
        tried++;
        if (suits_all_heals(store, heal, kin)) {
            agree_on(store, heal, kin);
            return;
        }
    }
}

/* A locator's pieces, with what stands between two quotes at each odd index. */
static GStrv split_at_quotes(const char *locator)
{
    return g_strsplit_set(locator, "'\"", -1);
}

/* The heal's suggestion with the other's text, if their locators differ in only one quoted text and
 * the suggestion has that. */
static char *suggestion_for(const lp_finding *heal, const lp_finding *other)
{
    g_auto(GStrv) own = split_at_quotes(heal->value), theirs = split_at_quotes(other->value);
    guint differences = 0, at = 0;
    for (guint i = 0; own[i] && theirs[i]; i++)
        if (!lp_text_equal(own[i], theirs[i]) && !differences++)
            at = i;
    if (differences != 1 || !*own[at])
        return NULL;
    g_autoptr(GString) text = g_string_new(heal->suggestion);
    return g_string_replace(text, own[at], theirs[at], 0) == 1 ? g_strdup(text->str) : NULL;
}

/* Gives each sibling the heal's suggestion with its own text, if that suits them all. */
static bool lead_siblings(lp_store *store, const lp_finding *heal, const GPtrArray *alike)
{
    g_autoptr(GPtrArray) offers = g_ptr_array_new_with_free_func(g_free);
    bool has_offer = false;
    for (guint i = 0; i < alike->len; i++) {
        const lp_finding *other = alike->pdata[i];
        lp_finding offer = *heal;
        g_ptr_array_add(offers, offer.suggestion = suggestion_for(heal, other));
        has_offer |= offer.suggestion != NULL;
        if (offer.suggestion && !lp_text_equal(offer.suggestion, other->suggestion) &&
            !finds(store, &offer, &other->after))
            return false;
    }
    for (guint i = 0; i < alike->len; i++) {
        lp_finding offer = *heal;
        if ((offer.suggestion = offers->pdata[i]))
            take_suggestion(alike->pdata[i], &offer);
    }
    return has_offer;
}

static int compare_longest_first(const void *a, const void *b)
{
    return (int)strlen((*(lp_finding *const *)b)->suggestion) -
           (int)strlen((*(lp_finding *const *)a)->suggestion);
}

/* Locators that differ only in a quoted text may come from one template. The longest suggestion is
 * tried first, since it is the likeliest to keep what each of them claims. */
static void seek_among_templates(const GPtrArray *findings, lp_store *store)
{
    g_autoptr(GHashTable) by_shape =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < findings->len; i++) {
        lp_finding *heal = findings->pdata[i];
        if (!is_plain_heal(heal) || lp_objection_to_heal(heal))
            continue;
        g_auto(GStrv) pieces = split_at_quotes(heal->value);
        for (guint j = 0; pieces[j]; j++)
            pieces[j][j % 2 ? 0 : strlen(pieces[j])] = '\0';
        g_autofree char *shape = g_strjoinv("'", pieces);
        if (!g_hash_table_contains(by_shape, shape))
            g_hash_table_insert(by_shape, g_strdup(shape), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_shape, shape), heal);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_shape);
    for (void *list; g_hash_table_iter_next(&each, NULL, &list);) {
        GPtrArray *alike = list;
        g_ptr_array_sort(alike, compare_longest_first);
        for (guint i = 0; i < MIN(alike->len, MOST_SUGGESTIONS) && alike->len <= MOST_FINDINGS; i++)
            if (lead_siblings(store, alike->pdata[i], alike))
                break;
    }
}

void lp_findings_seek_agreement(const GPtrArray *findings, lp_store *store)
{
    seek_among_templates(findings, store);
    g_autoptr(GHashTable) by_locator = lp_findings_by_locator(findings);
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_locator);
    for (void *kin; g_hash_table_iter_next(&each, NULL, &kin);)
        if (((GPtrArray *)kin)->len <= MOST_FINDINGS)
            seek_among(store, kin);
}
