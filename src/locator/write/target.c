#include "locator/write/target.h"

#include "locator/query/parsed.h"
#include "locator/query/spell.h"

#include <string.h>

GArray *lp_target_find(lp_target *target, const char *locator)
{
    if (!lp_budget_spend(&target->budget, 100 + 10 * strlen(locator)) || strstr(locator, LP_MASK))
        return NULL;
    g_autoptr(lp_locator) parsed =
        lp_locator_parse(target->syntax == LP_SYNTAX_CSS ? "css selector" : "xpath", locator, NULL);
    if (!parsed)
        return NULL;
    lp_budget share = target->budget;
    int64_t allowed = MIN(share.work_left, LP_MAX_SUGGEST_WORK / 4);
    share.work_left = share.check_clock_at = allowed;
    GArray *found = lp_locator_find_within(parsed, target->page, target->scope, &share, NULL);
    lp_budget_spend(&target->budget, (size_t)(allowed - share.work_left));
    return found;
}

bool lp_target_is_hit(lp_target *target, const char *locator)
{
    g_autoptr(GArray) found = lp_target_find(target, locator);
    return found && found->len == target->count &&
           memcmp(found->data, target->elements, target->count * sizeof(lp_node)) == 0;
}

guint lp_target_rank(lp_target *target, const char *locator, lp_node element)
{
    g_autoptr(GArray) found = lp_target_find(target, locator);
    for (guint i = 0; found && i < found->len; i++)
        if (g_array_index(found, lp_node, i) == element)
            return i + 1;
    return 0;
}

bool lp_has_twin(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    if (data->position > 1)
        return true;
    for (lp_node at = data->end; at < page->nodes[data->parent].end; at = page->nodes[at].end)
        if (page->nodes[at].tag == data->tag) /* tags are interned */
            return true;
    return false;
}

int lp_child_number(const lp_page *page, lp_node element)
{
    int number = 0;
    for (; element != LP_NO_NODE; element = page->nodes[element].previous)
        number += page->nodes[element].kind == LP_ELEMENT;
    return number;
}

char *lp_child_step(const lp_page *page, lp_node element, lp_syntax syntax, bool indexed)
{
    const lp_node_data *data = &page->nodes[element];
    bool css = syntax == LP_SYNTAX_CSS;
    g_autofree char *tag = css ? lp_spell_css_name(data->tag) : lp_spell_xpath_tag(data);
    return indexed ? g_strdup_printf(css ? "%s:nth-of-type(%d)" : "%s[%d]", tag, data->position)
                   : g_steal_pointer(&tag);
}

char *lp_absolute_path(const lp_target *target)
{
    const lp_page *page = target->page;
    bool css = target->syntax == LP_SYNTAX_CSS;
    GString *path = g_string_new(NULL);
    for (lp_node at = target->elements[0]; at != target->scope; at = page->nodes[at].parent) {
        g_autofree char *step = lp_child_step(page, at, target->syntax, true);
        if (css && at != target->elements[0])
            g_string_prepend(path, " > ");
        g_string_prepend(path, step);
        if (!css)
            g_string_prepend_c(path, '/');
    }
    /* CSS cannot name a shadow root, so its children are told by having no parent element. */
    if (css && page->nodes[target->scope].kind == LP_SHADOW_ROOT) {
        const char *second = strstr(path->str, " > ");
        g_string_insert(path, second ? second - path->str : -1, ":not(* > *)");
    } else if (target->scope != LP_ROOT) {
        g_string_prepend(path, css ? ":scope > " : ".");
    }
    return g_string_free(path, false);
}

char *lp_normalized_text(const lp_page *page, lp_node node, size_t max_bytes)
{
    const lp_node_data *top = &page->nodes[node];
    if (top->listing)
        return strlen(top->listing->text) <= max_bytes ? g_strdup(top->listing->text) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    bool spaced = false;
    for (const lp_node_data *data = top; data < page->nodes + top->end; data++) {
        for (const char *at = data->text; *at && data->tree == top->tree; at++) {
            if (strchr(" \t\r\n", *at)) {
                spaced = text->len > 0;
                continue;
            }
            if (spaced)
                g_string_append_c(text, ' ');
            spaced = false;
            if (g_string_append_c(text, *at)->len > max_bytes)
                return NULL;
        }
    }
    return g_strdup(text->str);
}

lp_node lp_first_text(const lp_page *page, lp_node element)
{
    LP_EACH_CHILD (page, element, child)
        if (page->nodes[child].kind == LP_TEXT)
            return child;
    return LP_NO_NODE;
}
