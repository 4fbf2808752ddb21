#include "locator/query/parsed.h"

#include "base/text.h"
#include "locator/query/tested_wording.h"

/* In the order of lp_locator_kind. */
static const char *const strategies[] = {"css selector", "xpath", "link text", "partial link text",
                                         "tag name"};

void lp_locator_free(lp_locator *locator)
{
    if (!locator)
        return;
    lp_css_free(locator->css);
    lp_xpath_free(locator->xpath);
    g_ptr_array_unref(locator->wording);
    g_free(locator->value);
    g_free(locator);
}

static bool parse_into(lp_locator *locator, const char *strategy, const char *value, lp_error *err)
{
    while (!lp_text_equal(strategies[locator->by], strategy))
        if (++locator->by == G_N_ELEMENTS(strategies))
            return lp_fail(err, LP_E_UNSUPPORTED, "WebDriver has no locator strategy '%s'",
                           strategy);
    if (strlen(value) > LP_MAX_LOCATOR_BYTES)
        return lp_fail(err, LP_E_LIMIT, "the locator is longer than the limit of %d bytes",
                       LP_MAX_LOCATOR_BYTES);
    const char *end = NULL;
    if (!g_utf8_validate(value, -1, &end))
        return lp_fail(err, LP_E_SYNTAX, "the locator is not UTF-8 at byte %td", end - value);
    bool is_link = locator->by == LP_LOCATOR_LINK || locator->by == LP_LOCATOR_PARTIAL_LINK;
    /* The page model has no line boxes, so a line break in link text stands for a space. */
    locator->value = is_link ? g_strdelimit(g_strdup(value), "\n", ' ') : g_strdup(value);
    if (locator->by == LP_LOCATOR_CSS)
        return (locator->css = lp_css_parse(value, err)) != NULL;
    if (locator->by == LP_LOCATOR_XPATH)
        return (locator->xpath = lp_xpath_parse(value, err)) != NULL;
    return is_link || *value || lp_fail(err, LP_E_SYNTAX, "the tag name is empty");
}

lp_locator *lp_locator_parse(const char *strategy, const char *value, lp_error *err)
{
    g_autoptr(lp_locator) locator = g_new0(lp_locator, 1);
    locator->wording = g_ptr_array_new();
    if (!parse_into(locator, strategy, value, err))
        return NULL;
    lp_wording_collect(locator, locator->wording);
    g_ptr_array_add(locator->wording, NULL);
    return g_steal_pointer(&locator);
}

const char *lp_locator_guess_strategy(const char *text)
{
    text += strspn(text, " \t");
    bool is_xpath = *text == '/' || *text == '(' || g_str_has_prefix(text, "./");
    return strategies[is_xpath ? LP_LOCATOR_XPATH : LP_LOCATOR_CSS];
}

const char *const *lp_locator_wording(const lp_locator *locator)
{
    return (const char *const *)locator->wording->pdata;
}

static bool link_matches(const lp_locator *locator, const lp_page *page, lp_node link,
                         lp_budget *budget)
{
    const lp_node_data *data = &page->nodes[link];
    if (data->flags & LP_HIDDEN)
        return !*locator->value;
    for (lp_node at = link; at < data->end; at++)
        if (!lp_budget_spend(budget, 16 + strlen(page->nodes[at].text)))
            return false;
    g_autofree char *text = lp_page_text(page, link, SIZE_MAX);
    return locator->by == LP_LOCATOR_LINK ? lp_text_equal(text, locator->value)
                                          : strstr(text, locator->value) != NULL;
}

static bool tag_matches(const char *name, const lp_node_data *data)
{
    return lp_text_equal(name, "*") || g_ascii_strcasecmp(data->tag, name) == 0;
}

GArray *lp_locator_find_within(const lp_locator *locator, const lp_page *page, lp_node scope,
                               lp_budget *budget, lp_error *err)
{
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(lp_node));
    if (locator->css) {
        lp_css_find(locator->css, page, scope, budget, found);
    } else if (locator->xpath) {
        if (!lp_xpath_find(locator->xpath, page, scope, budget, found, err))
            return NULL;
    } else {
        LP_EACH_ELEMENT (page, scope, element) {
            const lp_node_data *data = &page->nodes[element];
            if (locator->by == LP_LOCATOR_TAG
                    ? tag_matches(locator->value, data)
                    : tag_matches("a", data) && link_matches(locator, page, element, budget))
                g_array_append_val(found, element);
        }
    }
    if (!lp_budget_spent(budget))
        return g_steal_pointer(&found);
    lp_fail(err, LP_E_LIMIT,
            "on this page the locator needs more than the limit of %d s or %d million steps; make "
            "it simpler",
            LP_MAX_FIND_MS / 1000, LP_MAX_FIND_WORK / 1000000);
    return NULL;
}

lp_node *lp_locator_find_all(const lp_locator *locator, const lp_page *page, lp_node scope,
                             size_t *count, lp_error *err)
{
    g_autoptr(GArray) found = lp_locator_find(locator, page, scope, err);
    *count = found ? found->len : 0;
    return found ? g_array_steal(g_array_append_vals(found, &(lp_node){LP_NO_NODE}, 1), NULL)
                 : NULL;
}

GArray *lp_locator_find(const lp_locator *locator, const lp_page *page, lp_node scope,
                        lp_error *err)
{
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    return lp_locator_find_within(locator, page, scope, &budget, err);
}

GArray *lp_locator_run(const lp_page *page, const char *text, lp_error *err)
{
    g_autoptr(lp_locator) locator = lp_locator_parse(lp_locator_guess_strategy(text), text, err);
    return locator ? lp_locator_find(locator, page, LP_ROOT, err) : NULL;
}
