/* Playwright's queries differ from XPath: they enter shadow roots, and compute roles and names from
 * styles that the page model lacks. So a query is used only where the target surely matches it, and
 * no other element possibly does. */
#include "locator/write/playwright_chain.h"

#include "base/text.h"
#include "locator/query/spell.h"
#include "page/accessibility.h"
#include "page/element_state.h"

enum { LONGEST_NAME = 400 };

char *lp_playwright_wrap(const char *locator, lp_syntax syntax)
{
    /* Playwright knows XPath by a leading "//", or by its prefix. */
    bool needs_prefix = syntax == LP_SYNTAX_XPATH && !g_str_has_prefix(locator, "//");
    g_autofree char *selector = g_strconcat(needs_prefix ? "xpath=" : "", locator, NULL);
    g_autofree char *quoted = lp_spell_js_string(selector);
    return g_strdup_printf("locator(%s)", quoted);
}

/* The name of an element that holds one run of text, and nothing else that could add to a name. */
static bool is_named_by_text(const lp_page *page, lp_node element)
{
    int runs = 0;
    for (lp_node at = element; at < page->nodes[element].end; at++) {
        runs += !lp_is_blank(page->nodes[at].text);
        if (page->nodes[at].kind == LP_SHADOW_ROOT || lp_element_may_be_hidden(page, at) ||
            lp_page_attribute(page, at, "aria-label") ||
            lp_page_attribute(page, at, "aria-labelledby") ||
            (at != element && page->nodes[at].kind == LP_ELEMENT &&
             (!lp_element_is(page, at, "span b strong em div p") ||
              lp_page_attribute(page, at, "title") || (page->nodes[at].end == at + 1))))
            return false;
    }
    return runs == 1;
}

static char *without_spaces(const char *text)
{
    g_autofree char *squeezed = lp_text_squeeze(text);
    g_auto(GStrv) words = g_strsplit(squeezed, " ", -1);
    return g_strjoinv("", words);
}

typedef struct {
    const lp_page *page;
    lp_budget *budget;
    const char *wanted; /* without spaces, since layout decides where a name has them */
} naming;

static bool reads_as_wanted(const naming *n, const char *text)
{
    g_autofree char *bare = text && strlen(text) <= LONGEST_NAME ? without_spaces(text) : NULL;
    return lp_text_equal(bare, n->wanted);
}

/* Whether the element or a part of it could give it the wanted name. */
static bool may_read_as_wanted(const naming *n, lp_node element)
{
    static const char *const attributes[] = {"aria-label", "alt", "title", "value", "placeholder"};
    const lp_page *page = n->page;
    g_autofree char *text = lp_page_text(page, element, LONGEST_NAME);
    bool may = reads_as_wanted(n, text);
    for (lp_node at = element; at < page->nodes[element].end && !may; at++) {
        if (!lp_budget_spend(n->budget, 50))
            return true;
        may = reads_as_wanted(n, page->nodes[at].text);
        for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
            may |= reads_as_wanted(n, lp_page_attribute(page, at, attributes[i]));
    }
    return may;
}

static bool may_be_labelled_as_wanted(const naming *n, lp_node element)
{
    const lp_page *page = n->page;
    if (!lp_element_takes_label(page, element))
        return false;
    if (!lp_budget_spend(n->budget, 4 * (size_t)page->count))
        return true;
    for (lp_node at = 0; at < page->count; at++) {
        if (lp_element_labels(page, at, element) && may_read_as_wanted(n, at))
            return true;
    }
    return false;
}

typedef enum { BY_ATTRIBUTE, BY_ROLE, BY_LABEL, BY_TEXT } method;

typedef struct {
    method method;
    const char *function;
    const char *key; /* the attribute or the role */
    const char *value;
} query;

static bool may_match(const query *q, const naming *n, lp_node element)
{
    const lp_page *page = n->page;
    switch (q->method) {
    case BY_ATTRIBUTE:
        return reads_as_wanted(n, lp_page_attribute(page, element, q->key));
    case BY_ROLE:
        /* The browser drops a role that it does not know, or that an element cannot have. */
        return (lp_text_has_word(lp_element_aria_role(page, element), q->key) ||
                (lp_page_attribute(page, element, "role") &&
                 lp_element_is(page, element, "a button input textarea h1 h2 h3 h4 h5 h6"))) &&
               (may_read_as_wanted(n, element) || may_be_labelled_as_wanted(n, element));
    case BY_LABEL:
        return reads_as_wanted(n, lp_page_attribute(page, element, "aria-label")) ||
               may_be_labelled_as_wanted(n, element);
    default: {
        g_autofree char *text = lp_normalized_text(page, element, LONGEST_NAME);
        lp_budget_spend(n->budget, (size_t)(page->nodes[element].end - element));
        return reads_as_wanted(n, text) ||
               reads_as_wanted(n, lp_page_attribute(page, element, "value"));
    }
    }
}

static bool is_alone(const query *q, lp_target *target, lp_node within, lp_node element)
{
    const lp_page *page = target->page;
    g_autofree char *wanted = without_spaces(q->value);
    naming n = {page, &target->budget, wanted};
    for (lp_node at = within + 1; at < page->nodes[within].end; at++) {
        /* getByText takes the innermost element with the text. */
        bool is_own = q->method == BY_TEXT ? lp_page_contains(page, at, element) : at == element;
        if (!lp_budget_spend(&target->budget, 20) ||
            (page->nodes[at].kind == LP_ELEMENT && !is_own && may_match(q, &n, at)))
            return false;
    }
    return *wanted;
}

/* The query that surely finds the element by this clue. Its function is NULL if there is none. */
static query query_for(const lp_page *page, lp_node element, const lp_clue *clue)
{
    const char *role = lp_element_aria_role(page, element);
    bool takes_text = lp_text_has_word("button link heading tab menuitem option", role);
    bool has_role =
        (takes_text ||
         lp_text_has_word("checkbox radio textbox searchbox navigation dialog", role)) &&
        lp_element_is_accessible(page, element) && !lp_page_attribute(page, element, "list");
    bool has_own_name = !lp_page_attribute(page, element, "aria-labelledby");
    query by_role = {BY_ROLE, "getByRole", role, clue->value};
    query by_label = {BY_LABEL, "getByLabel", NULL, clue->value};
    if (clue->amounts.of[LP_BASIS_INNER] > 0 || clue->amounts.of[LP_BASIS_ODD] > 0)
        return (query){0};
    switch (clue->kind) {
    case LP_BASIS_TEST_ID:
        return (query){BY_ATTRIBUTE,
                       lp_text_equal(clue->attribute, "data-testid") ? "getByTestId" : NULL,
                       "data-testid", clue->value};
    case LP_BASIS_PLACEHOLDER:
        return (query){BY_ATTRIBUTE, "getByPlaceholder", "placeholder", clue->value};
    case LP_BASIS_ALT:
        return (query){BY_ATTRIBUTE, "getByAltText", "alt", clue->value};
    case LP_BASIS_TITLE:
        return (query){BY_ATTRIBUTE, "getByTitle", "title", clue->value};
    case LP_BASIS_ARIA_LABEL:
        return !has_own_name ? (query){0} : has_role ? by_role : by_label;
    case LP_BASIS_LABEL:
        return has_own_name && !lp_page_attribute(page, element, "aria-label") &&
                       !lp_element_is_input(page, element, "hidden")
                   ? by_label
                   : (query){0};
    case LP_BASIS_CAPTION:
    case LP_BASIS_PROSE:
        if (has_role && takes_text && is_named_by_text(page, element))
            return by_role;
        bool is_leaf =
            page->nodes[element].end == element + 2 && !lp_element_is(page, element, "title");
        return (query){BY_TEXT, is_leaf ? "getByText" : NULL, NULL, clue->value};
    default:
        return (query){0};
    }
}

static char *spell_query(lp_target *target, lp_node within, const struct lp_candidate_step *step)
{
    if (!step->clue || step->row_text)
        return NULL;
    query q = query_for(target->page, step->element, step->clue);
    if (!q.function || !is_alone(&q, target, within, step->element))
        return NULL;
    g_autofree char *value = lp_spell_js_string(q.value);
    if (q.method == BY_ROLE)
        return g_strdup_printf("getByRole('%s', { name: %s, exact: true })", q.key, value);
    return g_strdup_printf(step->clue->kind == LP_BASIS_TEST_ID ? "%s(%s)"
                                                                : "%s(%s, { exact: true })",
                           q.function, value);
}

static char *step_as_css(const lp_page *page, const struct lp_candidate_step *step)
{
    if (!step->clue || !step->clue->css)
        return NULL;
    g_autofree char *tag = lp_child_step(page, step->element, LP_SYNTAX_CSS, false);
    return g_strconcat(*step->text == '*' && *step->clue->css ? "" : tag, step->clue->css, NULL);
}

/* Whether one step of CSS finds the target alone, in all the trees below `within`. */
static bool pierces_to(lp_target target, lp_node within, const char *css)
{
    const lp_node_data *nodes = target.page->nodes;
    lp_node own = target.scope;
    target.syntax = LP_SYNTAX_CSS;
    for (lp_node at = within; at < nodes[within].end; at++) {
        if (at == own || (at != within && nodes[at].kind != LP_SHADOW_ROOT))
            continue;
        target.scope = at;
        g_autoptr(GArray) found = lp_target_find(&target, css);
        if (!found || found->len)
            return false;
    }
    target.scope = own;
    return lp_target_is_hit(&target, css);
}

/* One step that finds the target from `within`: its scope, or the host of that. */
static char *spell_piercing_step(lp_target *target, lp_node within,
                                 const struct lp_candidate_step *step)
{
    char *spelled = target->count == 1 ? spell_query(target, within, step) : NULL;
    g_autofree char *css = spelled ? NULL : step_as_css(target->page, step);
    lp_budget_spend(&target->budget, (size_t)target->page->count);
    return css && pierces_to(*target, within, css) ? lp_playwright_wrap(css, LP_SYNTAX_CSS)
                                                   : spelled;
}

/* hasText takes any part of the text, in any case, and reads a button's value too. */
static bool may_have_text(const lp_page *page, lp_node element, const char *folded)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (lp_node at = element; at < page->nodes[element].end; at++) {
        const char *part = page->nodes[at].kind == LP_ELEMENT ? lp_page_attribute(page, at, "value")
                                                              : page->nodes[at].text;
        g_string_append(text, part ? part : "");
    }
    g_autofree char *bare = without_spaces(text->str), *lower = g_utf8_casefold(bare, -1);
    return strstr(lower, folded);
}

static char *spell_row(lp_target *target, const struct lp_candidate_step *step)
{
    const lp_page *page = target->page;
    for (lp_node at = target->scope; at < page->nodes[target->scope].end; at++)
        if (page->nodes[at].kind == LP_SHADOW_ROOT)
            return NULL;
    bool by_tag = lp_element_is(page, step->element, "tr li fieldset article") &&
                  step->clue->kind == LP_BASIS_CLASS;
    g_autofree char *css =
        by_tag ? g_strdup(page->nodes[step->element].tag) : step_as_css(page, step);
    target->syntax = LP_SYNTAX_CSS;
    g_autoptr(GArray) rows = css ? lp_target_find(target, css) : NULL;
    target->syntax = LP_SYNTAX_XPATH;
    if (!rows)
        return NULL;
    g_autofree char *bare = without_spaces(step->row_text), *folded = g_utf8_casefold(bare, -1);
    for (guint i = 0; i < rows->len; i++) {
        lp_node row = g_array_index(rows, lp_node, i);
        if (!lp_budget_spend(&target->budget, 200 * (size_t)(page->nodes[row].end - row)) ||
            may_have_text(page, row, folded) != (row == step->element))
            return NULL;
    }
    g_autofree char *all = lp_playwright_wrap(css, LP_SYNTAX_CSS);
    g_autofree char *text = lp_spell_js_string(step->row_text);
    return g_strdup_printf("%s.filter({ hasText: %s })", all, text);
}

/* One step that finds one element of the scope. */
static char *spell_only_step(lp_target *target, const struct lp_candidate_step *step)
{
    lp_target alone = *target;
    alone.elements = &step->element;
    char *spelled =
        step->row_text ? spell_row(&alone, step) : spell_piercing_step(&alone, target->scope, step);
    g_autofree char *xpath = g_strconcat(target->scope == LP_ROOT ? "//" : ".//", step->text, NULL);
    if (!spelled && lp_target_is_hit(&alone, xpath))
        spelled = lp_playwright_wrap(xpath, LP_SYNTAX_XPATH);
    target->budget = alone.budget;
    return spelled;
}

char *lp_playwright_spell(lp_target *target, const lp_candidate_locator *option)
{
    const lp_node_data *scope = &target->page->nodes[target->scope];
    bool in_shadow = scope->kind == LP_SHADOW_ROOT;
    char *spelled = NULL;
    if (option->last.element != LP_NO_NODE && option->ancestor.element == LP_NO_NODE) {
        spelled =
            spell_piercing_step(target, in_shadow ? scope->parent : target->scope, &option->last);
    } else if (option->last.element != LP_NO_NODE && target->count == 1 && !in_shadow) {
        lp_target inside = *target;
        inside.scope = option->ancestor.element;
        g_autofree char *last = spell_piercing_step(&inside, inside.scope, &option->last);
        target->budget = inside.budget;
        g_autofree char *first = last ? spell_only_step(target, &option->ancestor) : NULL;
        spelled = first ? g_strconcat(first, ".", last, NULL) : NULL;
    }
    return spelled || in_shadow ? spelled : lp_playwright_wrap(option->text, LP_SYNTAX_XPATH);
}
