#include "heal/loading.h"

#include "base/text.h"
#include "page/role.h"

enum { MAX_TEXT_BYTES = 400 };

static bool says_busy(const lp_page *page, lp_node element)
{
    return lp_text_equal(lp_page_attribute(page, element, "aria-busy"), "true") ||
           lp_text_equal(lp_page_attribute(page, element, "role"), "progressbar") ||
           lp_text_equal(page->nodes[element].tag, "progress");
}

static int count_busy(const lp_page *page)
{
    int count = 0;
    for (lp_node at = LP_ROOT; at < page->count; at++)
        count += page->nodes[at].kind == LP_ELEMENT && !(page->nodes[at].flags & LP_HIDDEN) &&
                 says_busy(page, at);
    return count;
}

bool lp_loading_is_busier(const lp_page *old_page, const lp_page *page)
{
    return count_busy(page) > count_busy(old_page);
}

static bool is_in_busy_region(const lp_page *page, lp_node element)
{
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent)
        if (lp_text_equal(lp_page_attribute(page, at, "aria-busy"), "true"))
            return true;
    return false;
}

static bool has_word(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            return true;
    return false;
}

static bool trails_off(const char *text)
{
    return g_str_has_suffix(text, "...") || g_str_has_suffix(text, "\u2026");
}

bool lp_loading_is_placeholder(const lp_page *old_page, lp_node target, const lp_page *page,
                               lp_node candidate)
{
    if (is_in_busy_region(page, candidate) && !is_in_busy_region(old_page, target))
        return true;
    /* A control's caption may become an icon, or gain the dots that promise a dialog. */
    if (lp_role_is_control(lp_role_of(page, candidate)))
        return false;
    g_autofree char *then = lp_page_text(old_page, target, MAX_TEXT_BYTES);
    g_autofree char *now = lp_page_text(page, candidate, MAX_TEXT_BYTES);
    return (has_word(then) && !has_word(now)) || (trails_off(now) && !trails_off(then));
}
