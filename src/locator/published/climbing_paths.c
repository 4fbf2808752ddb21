/* Generators that climb from the target until a path is unique. */
#include "locator/published/generators.h"

#include "base/text.h"
#include "locator/query/spell.h"
#include "page/element_state.h"
#include "page/test_attributes.h"

enum { LONGEST_TEXT = 200 };

bool lp_attribute_is_withheld(const char *name)
{
    return lp_attribute_is_hook(name) || g_str_has_prefix(name, "_ng") ||
           g_str_has_prefix(name, "ng-") || g_str_has_prefix(name, "data-v-");
}

static void prepend_step(GString *path, const lp_page *page, lp_node element)
{
    g_autofree char *step = lp_child_step(page, element, LP_SYNTAX_XPATH, true);
    g_string_prepend_c(g_string_prepend(path, step), '/');
}

char *lp_generate_id_xpath(lp_target *target)
{
    const lp_page *page = target->page;
    g_autoptr(GString) tail = g_string_new(NULL);
    for (lp_node at = target->elements[0]; at != LP_ROOT; at = page->nodes[at].parent) {
        const char *id = lp_page_attribute(page, at, "id");
        g_autofree char *test = id && *id ? lp_spell_xpath_equals("id", id) : NULL;
        g_autofree char *path = test ? g_strdup_printf("//*[%s]%s", test, tail->str) : NULL;
        if (path && lp_target_is_hit(target, path))
            return g_steal_pointer(&path);
        prepend_step(tail, page, at);
    }
    return g_strdup(tail->str);
}

/* The "Relative" locator of De Luca, Fasolino and Tramontana: the text, or else the last attribute
 * that serves, of the nearest element that has one. */
char *lp_generate_relative(lp_target *target)
{
    const lp_page *page = target->page;
    g_autoptr(GString) tail = g_string_new(NULL);
    for (lp_node at = target->elements[0]; at != LP_ROOT; at = page->nodes[at].parent) {
        const lp_node_data *data = &page->nodes[at];
        g_autofree char *tag = lp_spell_xpath_tag(data);
        g_autofree char *text = tail->len ? NULL : lp_normalized_text(page, at, LONGEST_TEXT);
        if (text && *text) {
            g_autofree char *literal = lp_spell_xpath_string(text);
            g_autofree char *path = g_strdup_printf("//%s[normalize-space()=%s]", tag, literal);
            if (lp_target_is_hit(target, path))
                return g_steal_pointer(&path);
        }
        for (unsigned i = data->attribute_count; i-- > 0 && !lp_budget_spent(&target->budget);) {
            const lp_attribute *attribute = &data->attributes[i];
            if (lp_attribute_is_withheld(attribute->name) ||
                lp_text_has_word("href style", attribute->name) ||
                g_str_has_prefix(attribute->value, "ng-") || strstr(attribute->value, " ng-"))
                continue;
            g_autofree char *test = lp_spell_xpath_equals(attribute->name, attribute->value);
            g_autofree char *path = g_strdup_printf("//%s[%s]%s", tag, test, tail->str);
            if (lp_target_is_hit(target, path))
                return g_steal_pointer(&path);
        }
        prepend_step(tail, page, at);
    }
    return NULL;
}

static char *leaf_text_test(const lp_page *page, lp_node element)
{
    lp_node text = lp_first_text(page, element);
    if (text == LP_NO_NODE || lp_page_next_element(page, element, element) != LP_NO_NODE)
        return NULL;
    const char *words = page->nodes[text].text;
    if (lp_is_blank(words) || strlen(words) > LONGEST_TEXT)
        return NULL;
    g_autofree char *literal = lp_spell_xpath_string(words);
    return g_strconcat("text()=", literal, NULL);
}

/* Montoto, Pan, Raposo, Bellas and López (2011): each step gains its attributes one at a time, and
 * none has a position. */
char *lp_generate_montoto(lp_target *target)
{
    static const char *const names[] = {"id", "name", "class", "title", "alt", "value"};
    const lp_page *page = target->page;
    g_autoptr(GString) tail = g_string_new(NULL);
    for (lp_node at = target->elements[0]; at != LP_ROOT; at = page->nodes[at].parent) {
        g_autofree char *tag = lp_spell_xpath_tag(&page->nodes[at]);
        g_autofree char *text_test = leaf_text_test(page, at);
        g_autoptr(GString) tests = g_string_new(text_test);
        g_autoptr(GString) path = g_string_new(NULL);
        for (size_t i = 0; i <= G_N_ELEMENTS(names); i++) {
            const char *value = i > 0 ? lp_page_attribute(page, at, names[i - 1]) : NULL;
            if (i > 0 && (!value || !*value))
                continue;
            g_autofree char *test = value ? lp_spell_xpath_equals(names[i - 1], value) : NULL;
            if (test)
                g_string_append_printf(tests, "%s%s", tests->len ? " and " : "", test);
            g_string_printf(path, tests->len ? "//%s[%s]%s" : "//%s%s%s", tag, tests->str,
                            tail->str);
            if (lp_target_is_hit(target, path->str))
                return g_strdup(path->str);
        }
        g_string_assign(tail, path->str + 1);
    }
    return NULL;
}
