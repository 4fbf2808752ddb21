#include "review/rulings.h"

#include "base/pattern.h"
#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/conditions.h"
#include "locator/query/locator.h"
#include "locator/write/playwright_chain.h"
#include "page/describe.h"
#include "recall/page_fingerprint.h"
#include "review/candidates.h"
#include "review/selectors.h"

#define TAKEN_IN_REVIEW "it was taken in review"

/* Numbers, ids and tokens differ between runs, and do not belong in a repository. */
static char *generalise(const char *text)
{
    static lp_pattern varies = {
        .text =
            "^<\\w+>(*SKIP)(*FAIL)|[\\w.%+-]+@[\\w.-]+|" LP_MASK "(\\d{5}\\b)?"
            "|(?<![\\w%-])([\\w%-]*\\d[\\w%-]*|[\\w-]*[A-Z][\\w-]{19,}|[\\w-]*[a-z]{20}[\\w-]*)"};
    g_autofree char *squeezed = lp_text_squeeze(text);
    return g_regex_replace_literal(lp_pattern_regex(&varies), squeezed, -1, 0, "*", 0, NULL);
}

/* A fragment that is a path is a single-page application's route. */
static char *route_of(const lp_page *page)
{
    const char *url = page->url, *fragment = strstr(url, "#/");
    fragment = fragment ? fragment : "";
    g_autofree char *path = g_strdup_printf("%.*s%.*s", (int)strcspn(url, "?#;"), url,
                                            (int)strcspn(fragment, "?;"), fragment);
    return *path ? generalise(path) : NULL;
}

static char *heading_of(const lp_page *page)
{
    g_autoptr(lp_fingerprint) fingerprint = lp_fingerprint_new(page, LP_ROOT);
    const char *heading = lp_fingerprint_heading(fingerprint);
    return *heading ? generalise(heading) : NULL;
}

static bool says(const char *written, const char *text)
{
    g_autofree char *a = written && text ? generalise(written) : NULL;
    g_autofree char *b = a ? generalise(text) : NULL;
    return lp_text_equal(a, b);
}

static bool is_on_screen(const lp_decision *decision, const lp_page *page)
{
    g_autofree char *route = page && decision->route ? route_of(page) : NULL;
    if (decision->route && !says(decision->route, route))
        return false;
    g_autofree char *heading = page && decision->heading ? heading_of(page) : NULL;
    return !decision->heading || says(decision->heading, heading);
}

static bool is_chain(const char *strategy)
{
    return lp_text_equal(strategy, LP_CHAIN_STRATEGY);
}

static lp_page *read_page(lp_store *store, const lp_selection *selection)
{
    g_autoptr(lp_page) page = lp_store_page(store, selection->state, NULL);
    return page && lp_selection_fits(selection, page) ? g_steal_pointer(&page) : NULL;
}

static void name_screen(lp_decision *decision, const lp_page *then, const lp_page *now)
{
    decision->route = route_of(now);
    decision->heading = heading_of(now);
    /* One that differs from the recorded heading may be data, which the next run will not show. */
    g_autofree char *recorded = then ? heading_of(then) : NULL;
    if (then && !lp_text_equal(recorded, decision->heading))
        g_clear_pointer(&decision->heading, g_free);
}

/* The elements that limpet itself offered under this locator, or NULL. */
static GArray *find_offered(const lp_finding *finding, const char *locator, const lp_page *page)
{
    if (finding->kind == LP_HEALED && lp_text_equal(finding->suggestion, locator))
        return g_array_copy(finding->after.nodes);
    for (unsigned i = 0; i < finding->candidates->len; i++) {
        const lp_lead *lead = finding->candidates->pdata[i];
        if (lp_text_equal(lead->locator, locator))
            return lp_candidate_elements(finding, lead, page);
    }
    return NULL;
}

static char *wrap_for_playwright(const char *old_chain, const char *selector)
{
    bool is_xpath = lp_text_equal(lp_locator_guess_strategy(selector), "xpath");
    g_autofree char *step =
        lp_playwright_wrap(selector, is_xpath ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS);
    return g_strdup_printf("%.*s%s", (int)lp_playwright_frames_length(old_chain), old_chain, step);
}

static bool name_replacement(lp_decision *decision, const lp_finding *finding, const char *locator,
                             const lp_page *page, lp_error *err)
{
    g_autoptr(GArray) elements = find_offered(finding, locator, page);
    bool is_offered = elements;
    if (!is_offered) {
        g_autoptr(lp_locator) own =
            lp_locator_parse(lp_locator_guess_strategy(locator), locator, err);
        elements = own ? lp_locator_find(own, page, finding->after.scope, err) : NULL;
        if (!elements)
            return lp_error_prefix(err, "'%s' is not a candidate, nor CSS or XPath", locator);
    }
    if (!elements->len || (elements->len > 1 && !is_offered && !finding->wants_list))
        return lp_fail(err, LP_E_INPUT, "'%s' finds %u elements on the page where '%s' broke",
                       locator, elements->len, finding->value);
    g_autofree char *element = lp_describe(page, g_array_index(elements, lp_node, 0));
    decision->element = generalise(element);
    bool needs_selector = is_chain(finding->strategy);
    decision->replacement = needs_selector && !is_offered
                                ? wrap_for_playwright(finding->value, locator)
                                : g_strdup(locator);
    if (needs_selector && decision->verb == LP_TAKEN)
        decision->selector = is_offered ? lp_selector_write(page, finding->after.scope, elements)
                                        : g_strdup(locator);
    return true;
}

lp_decision *lp_ruling_word(lp_decided verb, const lp_finding *finding, const char *replacement,
                            lp_store *store, lp_error *err)
{
    g_autoptr(lp_page) then = read_page(store, &finding->before);
    g_autoptr(lp_page) page = read_page(store, &finding->after);
    g_autoptr(lp_decision) decision = g_new0(lp_decision, 1);
    decision->verb = verb;
    decision->locator = lp_text_squeeze(finding->value);
    bool is_heal = finding->kind == LP_HEALED;
    bool is_as_made = is_heal && (!replacement || lp_text_equal(replacement, finding->suggestion));
    /* A wrong heal is wrong wherever the locator is used. */
    if (page && (verb == LP_TAKEN || !(is_heal || replacement)))
        name_screen(decision, then, page);
    if (is_as_made) {
        decision->replacement = *finding->suggestion ? g_strdup(finding->suggestion) : NULL;
        decision->element = *finding->element ? generalise(finding->element) : NULL;
        if (verb == LP_TAKEN && page && decision->replacement && is_chain(finding->strategy))
            decision->selector =
                lp_selector_write(page, finding->after.scope, finding->after.nodes);
        if (verb == LP_TAKEN && finding->outcome > LP_CONFIRMED)
            decision->despite = g_strdup(lp_outcome_name(finding->outcome));
    } else if (replacement && !page) {
        lp_fail(err, LP_E_INPUT, "the page where '%s' broke was not kept; run its test again",
                finding->value);
        return NULL;
    } else if (replacement && !name_replacement(decision, finding, replacement, page, err)) {
        return NULL;
    }
    return g_steal_pointer(&decision);
}

static bool has_verb(const GPtrArray *list, lp_decided verb)
{
    for (unsigned i = 0; list && i < list->len; i++)
        if (((lp_decision *)list->pdata[i])->verb == verb)
            return true;
    return false;
}

bool lp_ruling_may_heal(const lp_decisions *decisions, const char *locator)
{
    return has_verb(lp_decisions_on(decisions, locator), LP_TAKEN);
}

/* With no replacement and no element, whether all that the locator could become is rejected. */
static bool is_rejected(const GPtrArray *list, const char *replacement, const char *element,
                        const lp_page *page)
{
    for (unsigned i = 0; list && i < list->len; i++) {
        const lp_decision *decision = list->pdata[i];
        bool covers = (!decision->replacement && !decision->element) ||
                      lp_text_equal(decision->replacement, replacement) ||
                      says(decision->element, element);
        if (decision->verb == LP_REJECTED && covers && (!page || is_on_screen(decision, page)))
            return true;
    }
    return false;
}

static const lp_decision *find_take_of(const GPtrArray *list, const lp_finding *heal,
                                       const lp_page *page)
{
    const lp_decision *found = NULL;
    for (unsigned i = 0; i < list->len && !(found && found->despite); i++) {
        const lp_decision *take = list->pdata[i];
        bool is_same = take->replacement ? lp_text_equal(take->replacement, heal->suggestion)
                                         : says(take->element, heal->element);
        if (take->verb == LP_TAKEN && is_same && is_on_screen(take, page))
            found = take;
    }
    return found;
}

bool lp_ruling_rejects(const lp_decisions *decisions, const lp_finding *heal, const lp_page *page)
{
    const GPtrArray *list = lp_decisions_on(decisions, heal->value);
    /* What was taken by its locator may read like a twin that was rejected. */
    const lp_decision *take = list ? find_take_of(list, heal, page) : NULL;
    return is_rejected(list, heal->suggestion, take && take->replacement ? NULL : heal->element,
                       page);
}

static bool has_twin(const GPtrArray *leads, const lp_lead *lead)
{
    for (unsigned i = 0; i < leads->len; i++)
        if (leads->pdata[i] != lead && says(((lp_lead *)leads->pdata[i])->element, lead->element))
            return true;
    return false;
}

static void drop_rejected(GPtrArray *candidates, const GPtrArray *list, const lp_page *page)
{
    g_autoptr(GPtrArray) rejected = g_ptr_array_new();
    for (unsigned i = 0; i < candidates->len; i++) {
        lp_lead *lead = candidates->pdata[i];
        if (is_rejected(list, lead->locator, has_twin(candidates, lead) ? NULL : lead->element,
                        page))
            g_ptr_array_add(rejected, lead);
    }
    for (unsigned i = 0; i < rejected->len; i++)
        g_ptr_array_remove(candidates, rejected->pdata[i]);
}

/* A selector stands in for a chain, and may outlast the text that the chain asks for. */
static bool has_text_of_chain(const char *chain, const lp_page *page, lp_node element)
{
    g_autoptr(lp_conditions) conditions = lp_conditions_read(LP_CHAIN_STRATEGY, chain);
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    for (unsigned i = 0; conditions && i < conditions->parts->len; i++) {
        const lp_locator_part *part = conditions->parts->pdata[i];
        LP_EACH_CONDITION (part, condition)
            if (part->place == LP_PART_TARGET && condition->kind == LP_ASKS_TEXT &&
                !condition->is_alternative &&
                !lp_condition_holds(condition, page, element, &budget))
                return false;
    }
    return true;
}

static GArray *find_taken(const lp_decision *take, const lp_failed_find *find)
{
    bool for_chain = is_chain(find->strategy);
    const char *selector = for_chain ? take->selector : take->replacement;
    if (take->verb != LP_TAKEN || !take->replacement || !selector ||
        !is_on_screen(take, find->page))
        return NULL;
    g_autoptr(GArray) found = lp_selector_find(selector, find->page, find->now->scope);
    if (!found->len || (found->len > 1 && !find->wants_list))
        return NULL;
    lp_node first = g_array_index(found, lp_node, 0);
    g_autofree char *element = lp_describe(find->page, first);
    /* In another state of the screen, a position holds another element. */
    if (take->element && lp_selector_is_fragile(selector) && !says(take->element, element))
        return NULL;
    return !for_chain || has_text_of_chain(take->replacement, find->page, first)
               ? g_steal_pointer(&found)
               : NULL;
}

static void heal_to(lp_finding *finding, const lp_decision *take, const lp_failed_find *find,
                    GArray *elements)
{
    lp_text_take(&finding->reason,
                 finding->kind == LP_REFUSED && *finding->reason
                     ? g_strconcat(TAKEN_IN_REVIEW ", after this refusal: ", finding->reason, NULL)
                     : g_strdup(TAKEN_IN_REVIEW));
    finding->kind = LP_HEALED;
    finding->confidence = 1;
    finding->outcome = LP_UNCONFIRMED;
    lp_selection_copy(&finding->after,
                      &(lp_selection){find->now->state, find->now->scope, elements});
    lp_text_take(&finding->element, lp_describe(find->page, g_array_index(elements, lp_node, 0)));
    lp_text_take(&finding->suggestion, g_strdup(take->replacement));
    lp_text_take(&finding->new_strategy,
                 g_strdup(is_chain(find->strategy) ? LP_CHAIN_STRATEGY
                                                   : lp_locator_guess_strategy(take->replacement)));
    g_ptr_array_set_size(finding->steps, 0);
}

bool lp_ruling_heal(const lp_decisions *decisions, const lp_failed_find *find, lp_finding **finding)
{
    const GPtrArray *list = find->page ? lp_decisions_on(decisions, find->locator) : NULL;
    if (!list ||
        (*finding && (*finding)->kind == LP_HEALED && find_take_of(list, *finding, find->page)))
        return false;
    const lp_decision *chosen = NULL;
    g_autoptr(GArray) elements = NULL;
    for (unsigned i = 0; i < list->len; i++) {
        g_autoptr(GArray) found = find_taken(list->pdata[i], find);
        if (!found)
            continue;
        /* Two lines that disagree, as after a merge, leave the doubt as it was. */
        if (elements && g_array_index(found, lp_node, 0) != g_array_index(elements, lp_node, 0))
            return false;
        if (!elements) {
            chosen = list->pdata[i];
            elements = g_steal_pointer(&found);
        }
    }
    if (!chosen)
        return false;
    if (!*finding)
        *finding = lp_finding_new(LP_HEALED);
    heal_to(*finding, chosen, find, elements);
    return true;
}

void lp_ruling_mark(const lp_decisions *decisions, lp_finding *finding, const lp_page *page)
{
    const GPtrArray *list = lp_decisions_on(decisions, finding->value);
    finding->decided = LP_UNDECIDED;
    if (!list || finding->kind == LP_DRIFTED || finding->checks_absence)
        return;
    if (finding->kind == LP_REFUSED) {
        drop_rejected(finding->candidates, list, page);
        if (is_rejected(list, NULL, NULL, page) ||
            (!finding->candidates->len && is_rejected(list, NULL, finding->element, page)))
            finding->decided = LP_REJECTED;
        return;
    }
    /* Bad news that the person did not see stands: it may be a new bug. */
    const lp_decision *take = find_take_of(list, finding, page);
    if (!take || (finding->outcome > LP_CONFIRMED &&
                  !lp_text_equal(take->despite, lp_outcome_name(finding->outcome))))
        return;
    finding->decided = LP_TAKEN;
    if (finding->outcome != LP_CONFIRMED) {
        lp_text_take(&finding->outcome_reason, finding->outcome == LP_UNCONFIRMED
                                                   ? g_strdup(TAKEN_IN_REVIEW)
                                                   : g_strconcat(TAKEN_IN_REVIEW ", although ",
                                                                 finding->outcome_reason, NULL));
        finding->outcome = LP_CONFIRMED;
    }
}

static void apply_to(const lp_decisions *decisions, lp_finding *finding, const lp_page *page)
{
    g_autofree char *state = g_strdup(finding->after.state);
    lp_failed_find find = {finding->strategy, finding->value, finding->wants_list, page,
                           &(lp_selection){state, finding->after.scope, NULL}};
    lp_ruling_heal(decisions, &find, &finding);
    if (finding->kind != LP_HEALED || !lp_ruling_rejects(decisions, finding, page)) {
        lp_ruling_mark(decisions, finding, page);
        return;
    }
    lp_text_take(&finding->reason,
                 g_strdup_printf("its heal to %s was rejected in review", finding->element));
    finding->kind = LP_REFUSED;
    finding->decided = LP_REJECTED;
    finding->outcome = LP_UNCONFIRMED;
    finding->may_have_failed_test = false;
    *finding->suggestion = *finding->new_strategy = *finding->outcome_reason = '\0';
    g_ptr_array_set_size(finding->steps, 0);
    g_ptr_array_set_size(finding->candidates, 0);
    g_array_set_size(finding->after.nodes, 0);
}

void lp_ruling_apply(const lp_decisions *decisions, const GPtrArray *findings, lp_store *store)
{
    for (unsigned i = 0; i < findings->len; i++) {
        lp_finding *finding = findings->pdata[i];
        finding->decided = LP_UNDECIDED;
        if (finding->kind == LP_DRIFTED || finding->checks_absence ||
            !lp_decisions_on(decisions, finding->value))
            continue;
        g_autoptr(lp_page) page = read_page(store, &finding->after);
        apply_to(decisions, finding, page);
    }
}
