#include "locator/write/replacement.h"

#include "base/pattern.h"
#include "locator/query/chain.h"
#include "locator/query/locator.h"
#include "page/element_state.h"

static const char *const strategies[] = {[LP_SYNTAX_CSS] = "css selector",
                                         [LP_SYNTAX_XPATH] = "xpath",
                                         [LP_SYNTAX_PLAYWRIGHT] = LP_CHAIN_STRATEGY};

static bool finds_it_first(const lp_broken_locator *b, const char *text)
{
    g_autoptr(lp_locator) locator = lp_locator_parse(b->strategy, text, NULL);
    g_autoptr(GArray) now =
        locator ? lp_locator_find(locator, b->now.page, b->now.scope, NULL) : NULL;
    return now && now->len >= b->now.count && (!b->wants_list || now->len == b->now.count) &&
           memcmp(now->data, b->now.elements, b->now.count * sizeof(lp_node)) == 0;
}

static char *as_link_text(const lp_broken_locator *b)
{
    enum { LONGEST_TEXT = 80 };
    if (finds_it_first(b, b->value))
        return g_strdup(b->value);
    g_autofree char *text = lp_page_text(b->now.page, *b->now.elements, 2 * LONGEST_TEXT);
    /* A driver reads the text as it is drawn, so with the line breaks between blocks. */
    int runs = 0;
    for (lp_node at = *b->now.elements; at < b->now.page->nodes[*b->now.elements].end; at++)
        runs += !lp_is_blank(b->now.page->nodes[at].text);
    return runs == 1 && strlen(text) <= LONGEST_TEXT && !strstr(text, LP_MASK) &&
                   finds_it_first(b, text)
               ? g_steal_pointer(&text)
               : NULL;
}

/* Whether it says more than what kind of element it wants. */
static bool names_something(lp_syntax syntax, const char *text)
{
    g_autoptr(lp_conditions) conditions = lp_conditions_read(strategies[syntax], text);
    for (guint i = 0; conditions && i < conditions->parts->len; i++)
        LP_EACH_CONDITION ((lp_locator_part *)conditions->parts->pdata[i], condition)
            if (condition->kind != LP_ASKS_ROLE)
                return true;
    return false;
}

typedef enum { NONE, FRAGILE, NAMELESS, SOUND } soundness;

static soundness soundness_of(lp_syntax syntax, const char *text)
{
    static lp_pattern position = {.text = "\\[\\d+\\]|:nth-"};
    if (!text)
        return NONE;
    g_autoptr(lp_locator) locator = lp_locator_parse(strategies[syntax], text, NULL);
    if (locator ? lp_locator_grade(locator).is_fragile : lp_pattern_finds(&position, text))
        return FRAGILE;
    return names_something(syntax, text) ? SOUND : NAMELESS;
}

/* SeleniumLibrary also tries a link's text as an address, whose origin is not kept. */
static char *without_masked_choices(const char *xpath)
{
    static lp_pattern choice = {.text = " or @\\w+=(['\"])" LP_MASK ".*?\\1"};
    return g_regex_replace_literal(lp_pattern_regex(&choice), xpath, -1, 0, "", 0, NULL);
}

static char *repair(const lp_broken_locator *b, lp_syntax syntax, bool *counts)
{
    if (!b->value ||
        !(lp_text_equal(b->strategy, strategies[syntax]) || lp_text_equal(b->strategy, "tag name")))
        return NULL;
    g_autofree char *value = without_masked_choices(b->value);
    lp_broken_locator plain = *b;
    plain.value = value;
    return lp_repair(&plain, syntax, counts);
}

static char *write_anew(const lp_broken_locator *b, lp_syntax syntax)
{
    /* XPath cannot start from a shadow root. */
    if (syntax == LP_SYNTAX_XPATH && b->now.page->nodes[b->now.scope].tree != LP_ROOT)
        return NULL;
    return lp_suggest_for(b->now, syntax, b->kept,
                          lp_text_equal(b->strategy, strategies[syntax]) ? b->value : NULL);
}

char *lp_replacement_write(const lp_broken_locator *broken, const char **strategy)
{
    *strategy = broken->strategy;
    char *link =
        broken->value && g_str_has_suffix(*strategy, "link text") ? as_link_text(broken) : NULL;
    if (link)
        return link;
    /* A link that became a card has no one text, but still holds its name. */
    lp_broken_locator partial = *broken;
    partial.strategy = "partial link text";
    if (broken->value && lp_text_equal(*strategy, "link text") &&
        finds_it_first(&partial, broken->value)) {
        *strategy = partial.strategy;
        return g_strdup(broken->value);
    }
    lp_syntax own = lp_text_equal(*strategy, LP_CHAIN_STRATEGY) ? LP_SYNTAX_PLAYWRIGHT
                    : lp_text_equal(*strategy, "xpath")         ? LP_SYNTAX_XPATH
                                                                : LP_SYNTAX_CSS;
    bool counts = false;
    g_autofree char *best = repair(broken, own, &counts);
    if (!best || !lp_text_equal(best, broken->value))
        *strategy = strategies[own];
    if (best && !counts)
        return g_steal_pointer(&best);
    lp_syntax syntaxes[] = {own, own == LP_SYNTAX_CSS ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS};
    soundness best_so_far = best ? FRAGILE : NONE;
    for (int i = 0; i < (own == LP_SYNTAX_PLAYWRIGHT ? 1 : 2) && best_so_far != SOUND; i++) {
        g_autofree char *text = write_anew(broken, syntaxes[i]);
        soundness found = soundness_of(syntaxes[i], text);
        if (found > best_so_far) {
            lp_text_take(&best, g_steal_pointer(&text));
            *strategy = strategies[syntaxes[i]];
            best_so_far = found;
        }
    }
    return g_steal_pointer(&best);
}
