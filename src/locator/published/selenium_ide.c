/* The XPath and CSS locators that Selenium IDE records. */
#include "locator/published/generators.h"

#include "base/text.h"
#include "locator/query/spell.h"

enum { LONGEST_TEXT = 200, MOST_CLASSES = 8 };

/* Takes `path`, and adds the target's rank unless it finds the target alone. NULL if it misses. */
static char *ranked(lp_target *target, char *path)
{
    g_autofree char *owned = path;
    guint rank = path ? lp_target_rank(target, path, target->elements[0]) : 0;
    if (rank == 1 && lp_target_is_hit(target, path))
        return g_steal_pointer(&owned);
    return rank ? g_strdup_printf("(%s)[%u]", path, rank) : NULL;
}

static char *by_link_text(const lp_page *page, lp_node element)
{
    lp_node text = lp_first_text(page, element);
    if (!lp_text_equal(page->nodes[element].tag, "a") || text == LP_NO_NODE)
        return NULL;
    g_autofree char *words = g_strstrip(g_strdup(page->nodes[text].text));
    g_autofree char *literal = lp_spell_xpath_string(words);
    return *words && strlen(words) <= LONGEST_TEXT
               ? g_strdup_printf("//a[contains(text(),%s)]", literal)
               : NULL;
}

/* By the first of the `names` that the element has. */
static char *by_attribute(const lp_page *page, lp_node element, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        const char *value = lp_page_attribute(page, element, *name);
        if (!value || !*value)
            continue;
        g_autofree char *tag = lp_spell_xpath_tag(&page->nodes[element]);
        g_autofree char *literal = lp_spell_xpath_string(value);
        bool partly = lp_text_has_word("href src", *name) && !g_str_has_prefix(value, "http://");
        return g_strdup_printf(partly ? "//%s[contains(@%s,%s)]" : "//%s[@%s=%s]", tag, *name,
                               literal);
    }
    return NULL;
}

static void prepend_step(GString *tail, const lp_page *page, lp_node element)
{
    g_autofree char *step =
        lp_child_step(page, element, LP_SYNTAX_XPATH, page->nodes[element].position > 1);
    g_string_prepend_c(g_string_prepend(tail, step), '/');
}

static char *below_id(const lp_page *page, lp_node element)
{
    g_autoptr(GString) tail = g_string_new(NULL);
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent) {
        g_autofree char *head = at == element ? NULL : by_attribute(page, at, "id");
        if (head)
            return g_strconcat(head, tail->str, NULL);
        prepend_step(tail, page, at);
    }
    return NULL;
}

/* The shortest end of the path whose first match is the target. */
static char *by_position(lp_target *target)
{
    const lp_page *page = target->page;
    g_autoptr(GString) tail = g_string_new(NULL);
    for (lp_node at = target->elements[0]; at != LP_ROOT; at = page->nodes[at].parent) {
        prepend_step(tail, page, at);
        g_autofree char *path = g_strconcat("/", tail->str, NULL);
        if (lp_target_rank(target, path, target->elements[0]) == 1)
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *lp_generate_selenium_xpath(lp_target *target)
{
    const lp_page *page = target->page;
    lp_node element = target->elements[0];
    const char *tag = page->nodes[element].tag;
    char *path = ranked(target, by_attribute(page, element, "id"));
    if (!path)
        path = ranked(target, by_link_text(page, element));
    if (!path)
        path = ranked(target,
                      by_attribute(page, element,
                                   lp_text_equal(tag, "img") ? "name alt title src"
                                                             : "name value type action onclick"));
    if (!path)
        path = ranked(target, below_id(page, element));
    if (!path && lp_text_equal(tag, "a"))
        path = ranked(target, by_attribute(page, element, "href"));
    return path ? path : ranked(target, by_position(target));
}

/* An element's selectors: its id, else its classes, else its tag; then each with its position. */
static GPtrArray *selectors_of(const lp_page *page, lp_node element)
{
    GPtrArray *selectors = g_ptr_array_new_with_free_func(g_free);
    const char *id = lp_page_attribute(page, element, "id"),
               *value = lp_page_attribute(page, element, "class");
    bool has_id = id && *id;
    g_auto(GStrv) names = g_strsplit_set(has_id  ? id
                                         : value ? value
                                                 : "",
                                         has_id ? "" : " \t\r\n\f", -1);
    for (char **name = names; *name && selectors->len < MOST_CLASSES; name++) {
        g_autofree char *spelled = lp_spell_css_name(*name);
        if (**name && !lp_attribute_is_withheld(*name))
            g_ptr_array_add(selectors, g_strconcat(has_id ? "#" : ".", spelled, NULL));
    }
    if (selectors->len == 0)
        g_ptr_array_add(selectors, lp_spell_css_name(page->nodes[element].tag));
    for (guint i = 0, plain = selectors->len; i < plain && !has_id; i++)
        g_ptr_array_add(selectors, g_strdup_printf("%s:nth-child(%d)", (char *)selectors->pdata[i],
                                                   lp_child_number(page, element)));
    return selectors;
}

/* The recorder's "finder" searches chains of such selectors for a unique one, and then drops what
 * steps it can. Here the search is greedy: it tries each ancestor before the chain so far, and
 * keeps an ancestor only if it rules something out. */
char *lp_generate_selenium_css(lp_target *target)
{
    const lp_page *page = target->page;
    g_autofree char *chain = g_strdup("");
    guint fewest = G_MAXUINT;
    lp_node last_kept = LP_NO_NODE;
    for (lp_node at = target->elements[0]; at != LP_ROOT && fewest > 1;
         at = page->nodes[at].parent) {
        const char *combinator = last_kept == LP_NO_NODE               ? ""
                                 : page->nodes[last_kept].parent == at ? " > "
                                                                       : " ";
        g_autoptr(GPtrArray) selectors = selectors_of(page, at);
        g_autofree char *tail = g_strconcat(combinator, chain, NULL);
        for (guint i = 0; i < selectors->len && fewest > 1; i++) {
            g_autofree char *longer = g_strconcat(selectors->pdata[i], tail, NULL);
            g_autoptr(GArray) found = lp_target_find(target, longer);
            if (!found || found->len >= fewest)
                continue;
            fewest = found->len;
            last_kept = at;
            g_free(chain);
            chain = g_steal_pointer(&longer);
        }
    }
    return fewest == 1 ? g_steal_pointer(&chain) : lp_absolute_path(target);
}
