/* Playwright's queries differ from XPath: they enter shadow roots, and compute roles and names from
 * styles that the page model lacks. So a query is used only where the target surely matches it, and
 * no other element possibly does. */
#include "locator/playwright.h"

#include "base/text.h"
#include "locator/element.h"
#include "locator/spell.h"

enum { LONGEST_NAME = 400 };

char *lp_playwright_wrap(const char *locator, lp_syntax syntax)
{
    /* Playwright knows XPath by a leading "//", or by its prefix. */
    bool needs_prefix = syntax == LP_SYNTAX_XPATH && !g_str_has_prefix(locator, "//");
    g_autofree char *selector = g_strconcat(needs_prefix ? "xpath=" : "", locator, NULL);
    g_autofree char *quoted = lp_spell_js_string(selector);
    return g_strdup_printf("locator(%s)", quoted);
}

/* HTML Accessibility API Mappings, for the roles that tests ask for by name. NULL for any other. */
static const char *role_of(const lp_page *page, lp_node element)
{
    static const struct {
        const char *role, *tags, *input_types;
    } roles[] = {
        {"button", "button", "button submit reset image file"},
        {"checkbox", "", "checkbox"},
        {"radio", "", "radio"},
        {"textbox", "textarea", "text email tel url"},
        {"searchbox", "", "search"},
        {"heading", "h1 h2 h3 h4 h5 h6", ""},
        {"navigation", "nav", ""},
    };
    const char *role = lp_page_attribute(page, element, "role");
    if (role)
        return role;
    if (lp_element_is_link(page, element))
        return "link";
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        if (lp_element_is(page, element, roles[i].tags) ||
            lp_element_is_input(page, element, roles[i].input_types))
            return roles[i].role;
    return NULL;
}

static bool may_be_hidden(const lp_page *page, lp_node element)
{
    const char *style = lp_page_attribute(page, element, "style");
    return page->nodes[element].flags & LP_HIDDEN || lp_page_attribute(page, element, "hidden") ||
           lp_text_equal(lp_page_attribute(page, element, "aria-hidden"), "true") ||
           (!page->has_layout && style && (strstr(style, "none") || strstr(style, "hidden")));
}

static bool is_accessible(const lp_page *page, lp_node element)
{
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent)
        if (may_be_hidden(page, at) ||
            (!page->has_layout && lp_element_is(page, at, "dialog details") &&
             !lp_page_attribute(page, at, "open")))
            return false;
    return true;
}

/* The name of an element that holds one run of text, and nothing else that could add to a name. */
static bool is_named_by_text(const lp_page *page, lp_node element)
{
    int runs = 0;
    for (lp_node at = element; at < page->nodes[element].end; at++) {
        runs += !lp_is_blank(page->nodes[at].text);
        if (page->nodes[at].kind == LP_SHADOW_ROOT || may_be_hidden(page, at) ||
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
    const char *id = lp_page_attribute(page, element, "id");
    const char *labels = lp_page_attribute(page, element, "aria-labelledby");
    if (!labels &&
        !lp_element_is(page, element, "input select textarea button meter output progress"))
        return false;
    if (!lp_budget_spend(n->budget, 4 * (size_t)page->count))
        return true;
    for (lp_node at = 0; at < page->count; at++) {
        bool names_it = (labels && lp_text_has_word(labels, lp_page_attribute(page, at, "id"))) ||
                        (lp_text_equal(page->nodes[at].tag, "label") &&
                         (lp_page_contains(page, at, element) ||
                          lp_text_equal(lp_page_attribute(page, at, "for"), id)));
        if (names_it && may_read_as_wanted(n, at))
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
        return (lp_text_has_word(role_of(page, element), q->key) ||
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
    const char *role = role_of(page, element);
    bool takes_text = lp_text_has_word("button link heading tab menuitem option", role);
    bool has_role =
        (takes_text ||
         lp_text_has_word("checkbox radio textbox searchbox navigation dialog", role)) &&
        is_accessible(page, element) && !lp_page_attribute(page, element, "list");
    bool has_own_name = !lp_page_attribute(page, element, "aria-labelledby");
    query by_role = {BY_ROLE, "getByRole", role, clue->value};
    query by_label = {BY_LABEL, "getByLabel", NULL, clue->value};
    if (clue->amounts.of[LP_TRAIT_INNER] > 0 || clue->amounts.of[LP_TRAIT_ODD] > 0)
        return (query){0};
    switch (clue->kind) {
    case LP_TRAIT_TEST_ID:
        return (query){BY_ATTRIBUTE,
                       lp_text_equal(clue->attribute, "data-testid") ? "getByTestId" : NULL,
                       "data-testid", clue->value};
    case LP_TRAIT_PLACEHOLDER:
        return (query){BY_ATTRIBUTE, "getByPlaceholder", "placeholder", clue->value};
    case LP_TRAIT_ALT:
        return (query){BY_ATTRIBUTE, "getByAltText", "alt", clue->value};
    case LP_TRAIT_TITLE:
        return (query){BY_ATTRIBUTE, "getByTitle", "title", clue->value};
    case LP_TRAIT_ARIA_LABEL:
        return !has_own_name ? (query){0} : has_role ? by_role : by_label;
    case LP_TRAIT_LABEL:
        return has_own_name && !lp_page_attribute(page, element, "aria-label") &&
                       !lp_element_is_input(page, element, "hidden")
                   ? by_label
                   : (query){0};
    case LP_TRAIT_CAPTION:
    case LP_TRAIT_PROSE:
        if (has_role && takes_text && is_named_by_text(page, element))
            return by_role;
        bool is_leaf =
            page->nodes[element].end == element + 2 && !lp_element_is(page, element, "title");
        return (query){BY_TEXT, is_leaf ? "getByText" : NULL, NULL, clue->value};
    default:
        return (query){0};
    }
}

static char *spell_query(lp_target *target, lp_node within, const struct lp_option_step *step)
{
    if (!step->clue || step->row_text)
        return NULL;
    query q = query_for(target->page, step->element, step->clue);
    if (!q.function || !is_alone(&q, target, within, step->element))
        return NULL;
    g_autofree char *value = lp_spell_js_string(q.value);
    if (q.method == BY_ROLE)
        return g_strdup_printf("getByRole('%s', { name: %s, exact: true })", q.key, value);
    return g_strdup_printf(step->clue->kind == LP_TRAIT_TEST_ID ? "%s(%s)"
                                                                : "%s(%s, { exact: true })",
                           q.function, value);
}

static bool has_shadow_roots(const lp_page *page)
{
    for (lp_node at = 0; at < page->count; at++)
        if (page->nodes[at].kind == LP_SHADOW_ROOT)
            return true;
    return false;
}

/* One step that finds one element of the scope. CSS reads better than XPath, but Playwright's CSS
 * enters shadow roots. */
static char *spell_only_step(lp_target *target, const struct lp_option_step *step)
{
    char *spelled = spell_query(target, target->scope, step);
    if (spelled)
        return spelled;
    lp_target alone = *target;
    alone.elements = &step->element;
    if (step->clue && step->clue->css && !step->row_text && !has_shadow_roots(target->page)) {
        g_autofree char *tag = lp_child_step(target->page, step->element, LP_SYNTAX_CSS, false);
        g_autofree char *css =
            g_strconcat(*step->text == '*' && *step->clue->css ? "" : tag, step->clue->css, NULL);
        alone.syntax = LP_SYNTAX_CSS;
        if (lp_target_is_hit(&alone, css))
            return lp_playwright_wrap(css, LP_SYNTAX_CSS);
        alone.syntax = LP_SYNTAX_XPATH;
    }
    g_autofree char *xpath = g_strconcat(target->scope == LP_ROOT ? "//" : ".//", step->text, NULL);
    return lp_target_is_hit(&alone, xpath) ? lp_playwright_wrap(xpath, LP_SYNTAX_XPATH) : NULL;
}

char *lp_playwright_spell(lp_target *target, const lp_option *option)
{
    char *spelled = NULL;
    if (target->count == 1 && option->last.element != LP_NO_NODE) {
        if (option->ancestor.element == LP_NO_NODE) {
            spelled = spell_only_step(target, &option->last);
        } else {
            g_autofree char *last = spell_query(target, option->ancestor.element, &option->last);
            g_autofree char *first = last ? spell_only_step(target, &option->ancestor) : NULL;
            spelled = first ? g_strconcat(first, ".", last, NULL) : NULL;
        }
    }
    return spelled ? spelled : lp_playwright_wrap(option->text, LP_SYNTAX_XPATH);
}
