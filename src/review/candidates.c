#include "review/candidates.h"

#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/locator.h"
#include "locator/write/suggest.h"
#include "page/role.h"
#include "review/word_search.h"

enum { MOST_OFFERED = 3, MAX_TEXT_BYTES = 200 };
/* The matcher ranks the whole page, so its last candidates are often just neighbours. */
static const double LEAST_OF_BEST = 0.01;

static bool is_element(const lp_page *page, lp_node node)
{
    return node > LP_ROOT && node < page->count && page->nodes[node].kind == LP_ELEMENT;
}

bool lp_selection_fits(const lp_selection *selection, const lp_page *page)
{
    for (unsigned i = 0; i < selection->nodes->len; i++)
        if (!is_element(page, g_array_index(selection->nodes, lp_node, i)))
            return false;
    return selection->scope >= LP_ROOT && selection->scope < page->count;
}

static bool is_same_kind(const lp_page *page, lp_node a, lp_node b)
{
    const lp_node_data *one = &page->nodes[a], *other = &page->nodes[b];
    const char *class = lp_page_attribute(page, a, "class");
    return lp_text_equal(one->tag, other->tag) && one->depth == other->depth &&
           one->tree == other->tree && !g_strcmp0(class, lp_page_attribute(page, b, "class")) &&
           (class || one->parent == other->parent);
}

static bool was_many(const lp_finding *refusal)
{
    return refusal->wants_list && refusal->before.nodes->len != 1;
}

GArray *lp_candidate_elements(const lp_finding *refusal, const lp_lead *lead, const lp_page *page)
{
    GArray *elements = g_array_new(false, false, sizeof(lp_node));
    if (!is_element(page, lead->node))
        return elements;
    if (!was_many(refusal))
        return g_array_append_val(elements, lead->node);
    lp_node scope = refusal->after.scope;
    for (lp_node at = scope + 1; at < page->nodes[scope].end; at++)
        if (is_same_kind(page, at, lead->node))
            g_array_append_val(elements, at);
    return elements;
}

static bool is_only_control(const lp_page *page, lp_node inner, lp_node outer)
{
    LP_EACH_ELEMENT (page, outer, element)
        if (element != inner && lp_role_is_control(lp_role_of(page, element)))
            return false;
    return lp_role_is_field(lp_role_of(page, inner));
}

/* A wrapper and what it wraps, or an element and its hidden copy. */
static bool look_like_one(const lp_page *page, const lp_lead *a, const lp_lead *b)
{
    if (!lp_page_contains(page, a->node, b->node) && !lp_page_contains(page, b->node, a->node))
        return (page->nodes[a->node].flags ^ page->nodes[b->node].flags) & LP_HIDDEN &&
               lp_text_equal(a->element, b->element);
    if (is_only_control(page, MAX(a->node, b->node), MIN(a->node, b->node)))
        return true;
    g_autofree char *one = lp_page_text(page, a->node, MAX_TEXT_BYTES);
    g_autofree char *other = lp_page_text(page, b->node, MAX_TEXT_BYTES);
    return lp_text_equal(one, other);
}

static int usefulness(const lp_page *page, const lp_lead *lead)
{
    return (page->nodes[lead->node].flags & LP_HIDDEN ? 0 : 2) +
           lp_role_is_control(lp_role_of(page, lead->node));
}

static void drop_repeats(const lp_finding *refusal, const lp_page *page)
{
    GPtrArray *leads = refusal->candidates;
    for (unsigned i = leads->len; i--;)
        if (!is_element(page, ((lp_lead *)leads->pdata[i])->node) ||
            ((lp_lead *)leads->pdata[i])->score <
                LEAST_OF_BEST * ((lp_lead *)leads->pdata[0])->score)
            g_ptr_array_remove_index(leads, i);
    for (unsigned i = leads->len; i--;) {
        lp_lead *lead = leads->pdata[i];
        for (unsigned j = 0; j < i; j++) {
            lp_lead *better = leads->pdata[j];
            if (!look_like_one(page, better, lead) &&
                !(was_many(refusal) && is_same_kind(page, better->node, lead->node)))
                continue;
            if (usefulness(page, lead) > usefulness(page, better)) {
                lead->score = better->score;
                leads->pdata[j] = lead;
                leads->pdata[i] = better;
            }
            g_ptr_array_remove_index(leads, i);
            break;
        }
    }
}

static void write_locator(const lp_finding *refusal, lp_lead *lead, const lp_page *page,
                          lp_lead_writer *write)
{
    bool is_chain = lp_text_equal(refusal->strategy, LP_CHAIN_STRATEGY);
    g_autoptr(GArray) elements = lp_candidate_elements(refusal, lead, page);
    if (elements->len > 1) {
        g_autofree char *all =
            lp_suggest(page, refusal->after.scope, (lp_node *)elements->data, elements->len,
                       is_chain ? LP_SYNTAX_PLAYWRIGHT : LP_SYNTAX_CSS);
        lp_text_take(&lead->locator, g_strdup(all ? all : ""));
        lp_text_take(&lead->strategy, g_strdup(is_chain ? LP_CHAIN_STRATEGY : "css selector"));
        lp_text_take(&lead->element,
                     g_strdup_printf("%s and %u more", lead->element, elements->len - 1));
    } else {
        write(lead, refusal->strategy, page, refusal->after.scope, lead->node);
    }
    /* The page is that of the element's frame, so the steps that lead there stay. */
    if (is_chain && *lead->locator)
        lp_text_take(&lead->locator,
                     g_strdup_printf("%.*s%s", (int)lp_playwright_frames_length(refusal->value),
                                     refusal->value, lead->locator));
}

void lp_candidates_finish(lp_finding *refusal, const lp_page *page, lp_lead_writer *write)
{
    GPtrArray *leads = refusal->candidates;
    if (!page) {
        g_ptr_array_set_size(leads, 0);
        return;
    }
    if (!leads->len)
        lp_word_search(leads, refusal->strategy, refusal->value, page, refusal->after.scope);
    drop_repeats(refusal, page);
    for (unsigned i = 0; i < leads->len;) {
        lp_lead *lead = leads->pdata[i];
        if (i < MOST_OFFERED && !*lead->locator)
            write_locator(refusal, lead, page, write);
        if (i < MOST_OFFERED && *lead->locator)
            i++;
        else
            g_ptr_array_remove_index(leads, i);
    }
}
