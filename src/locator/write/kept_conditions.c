#include "locator/write/kept_conditions.h"

#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/spell.h"
#include "locator/write/generated_names.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here
#define EACH_KEPT(kept, each)                                                                      \
    for (const lp_kept_condition *each = (void *)(kept)->all->data;                                \
         (each) < &g_array_index((kept)->all, lp_kept_condition, (kept)->all->len); (each)++)
// NOLINTEND(bugprone-macro-parentheses)

lp_kept_conditions *lp_kept_conditions_new(void)
{
    lp_kept_conditions *kept = g_new(lp_kept_conditions, 1);
    *kept = (lp_kept_conditions){g_array_sized_new(false, false, sizeof(lp_kept_condition), 1),
                                 g_string_chunk_new(64)};
    return kept;
}

void lp_kept_conditions_free(lp_kept_conditions *kept)
{
    if (!kept)
        return;
    g_array_unref(kept->all);
    g_string_chunk_free(kept->texts);
    g_free(kept);
}

void lp_kept_conditions_add(lp_kept_conditions *kept, lp_kept_condition condition)
{
    const char **texts[] = {&condition.now.attribute, &condition.now.literal,
                            &condition.was_attribute, &condition.was};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = *texts[i] ? g_string_chunk_insert(kept->texts, *texts[i]) : NULL;
    condition.now.css = NULL;
    condition.now.xpath = NULL;
    g_array_append_val(kept->all, condition);
}

bool lp_kept_conditions_have_claim(const lp_kept_conditions *kept)
{
    for (guint i = 0; kept && i < kept->all->len; i++)
        if (g_array_index(kept->all, lp_kept_condition, i).is_claim)
            return true;
    return false;
}

bool lp_kept_claims_hold_of(const lp_kept_conditions *kept, lp_node subject, const lp_page *page,
                            lp_node other, lp_budget *budget)
{
    bool has_claim = false;
    EACH_KEPT (kept, each) {
        if (!each->is_claim || each->subject != subject || each->now.kind == LP_ASKS_STATE)
            continue;
        if (!lp_condition_holds(&each->now, page, other, budget))
            return false;
        has_claim = true;
    }
    return has_claim;
}

static bool implies(const lp_condition *tested, const lp_condition *claim)
{
    bool is_same_test = claim->kind == LP_ASKS_TEXT
                            ? tested->kind == LP_ASKS_TEXT
                            : lp_text_equal(tested->attribute, claim->attribute);
    if (!is_same_test || tested->is_alternative || !claim->literal)
        return is_same_test && !tested->is_alternative;
    return tested->literal && lp_condition_accepts(claim, tested->literal) &&
           (tested->sign == '=' || tested->sign == claim->sign || claim->sign == '*');
}

static bool is_tested(const lp_condition *claim, const lp_conditions *conditions)
{
    for (guint i = 0; conditions && i < conditions->parts->len; i++)
        LP_EACH_CONDITION ((lp_locator_part *)conditions->parts->pdata[i], tested)
            if (implies(tested, claim))
                return true;
    return false;
}

static lp_conditions *read_as(const char *locator, lp_syntax syntax)
{
    static const char *const strategies[] = {[LP_SYNTAX_CSS] = "css selector",
                                             [LP_SYNTAX_XPATH] = "xpath",
                                             [LP_SYNTAX_PLAYWRIGHT] = LP_CHAIN_STRATEGY};
    return lp_conditions_read(strategies[syntax], locator);
}

static bool tests_claims(const lp_kept_conditions *kept, const char *locator, lp_syntax syntax,
                         bool as_before)
{
    if (!lp_kept_conditions_have_claim(kept))
        return true;
    g_autoptr(lp_conditions) conditions = read_as(locator, syntax);
    for (guint i = 0; as_before && conditions && i < conditions->parts->len; i++) {
        const GArray *all = ((lp_locator_part *)conditions->parts->pdata[i])->conditions;
        for (guint j = 0; j < all->len; j++)
            g_array_index(all, lp_condition, j).is_alternative = false;
    }
    EACH_KEPT (kept, each) {
        lp_condition claim = each->now;
        if (as_before && claim.kind == LP_ASKS_TEXT && claim.sign == '=' && each->was_sign != '=')
            claim.sign = '*';
        bool is_verbatim = as_before && claim.sign == '/' && strstr(locator, claim.literal);
        if (each->is_claim && !is_verbatim && !is_tested(&claim, conditions))
            return false;
    }
    return true;
}

bool lp_kept_claims_are_tested(const lp_kept_conditions *kept, const char *locator,
                               lp_syntax syntax)
{
    return tests_claims(kept, locator, syntax, false);
}

bool lp_kept_claims_are_as_tested(const lp_kept_conditions *kept, const char *locator,
                                  lp_syntax syntax)
{
    return tests_claims(kept, locator, syntax, true);
}

static bool is_name_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '-' || byte == '_' || (guchar)byte >= 0x80;
}

/* Replaces each use that follows one of the `openers`, and is no part of another name. */
static bool replace(GString *text, const char *was, const char *now, const char *openers)
{
    if (!was || !now || lp_text_equal(was, now))
        return true;
    /* A quote would end the literal, and what follows it would be read as a locator. */
    if (!*was || strpbrk(now, "'\"\\,|"))
        return false;
    for (const char *at = strstr(text->str, was); at; at = strstr(at, was)) {
        gssize offset = at - text->str;
        bool is_use = offset && strchr(openers, at[-1]) && !is_name_byte(at[strlen(was)]);
        if (is_use)
            g_string_insert(g_string_erase(text, offset, (gssize)strlen(was)), offset, now);
        at = text->str + offset + (is_use ? strlen(now) : 1);
    }
    return true;
}

/* The sides of a union may ask the same, and a new spelling may hold the old one. */
static bool is_repeat(const lp_kept_conditions *kept, const lp_kept_condition *condition)
{
    for (const lp_kept_condition *at = (void *)kept->all->data; at < condition; at++)
        if (at->was && lp_text_equal(at->was, condition->was) &&
            g_strcmp0(at->was_attribute, condition->was_attribute) == 0)
            return true;
    return false;
}

char *lp_kept_conditions_respell(const lp_kept_conditions *kept, const char *locator)
{
    g_autoptr(GString) text = g_string_new(locator);
    EACH_KEPT (kept, each)
        if (!is_repeat(kept, each) &&
            (!replace(text, each->was_attribute, each->now.attribute, "[@") ||
             !replace(text, each->was, each->now.literal, "#.'\"= ")))
            return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

char *lp_kept_conditions_rename(const lp_kept_conditions *kept, const char *part)
{
    g_autofree char *text = kept ? lp_kept_conditions_respell(kept, part) : NULL;
    if (!text || lp_text_equal(text, part))
        return NULL;
    EACH_KEPT (kept, each) {
        const char *now = each->now.literal;
        if (each->now.kind == LP_ASKS_NAME && !each->is_claim && now && strstr(text, now) &&
            !strstr(part, now) && lp_name_is_generated(now))
            return NULL;
    }
    return g_steal_pointer(&text);
}

static char *css_test(const lp_condition *claim)
{
    if (!claim->attribute || claim->sign == '/' || claim->ignores_case)
        return NULL;
    bool is_class = lp_text_equal(claim->attribute, "class") && claim->sign == '~';
    g_autofree char *name = lp_spell_css_name(is_class ? claim->literal : claim->attribute);
    if (is_class || !claim->literal)
        return g_strdup_printf(is_class ? ".%s" : "[%s]", name);
    g_autofree char *value = lp_spell_css_string(claim->literal);
    return g_strdup_printf("[%s%.*s=%s]", name, claim->sign != '=', &claim->sign, value);
}

static char *xpath_test(const lp_condition *claim)
{
    if (claim->kind == LP_ASKS_STATE || (claim->literal && !strchr("=~*^", claim->sign)))
        return NULL;
    g_autofree char *value = claim->attribute ? lp_spell_xpath_attribute(claim->attribute)
                                              : g_strdup("normalize-space()");
    if (!claim->literal)
        return g_strdup_printf("[%s]", value);
    g_autofree char *padded = g_strdup_printf(claim->sign == '~' ? " %s " : "%s", claim->literal);
    g_autofree char *literal = lp_spell_xpath_string(padded);
    return g_strdup_printf(claim->sign == '='   ? "[%s=%s]"
                           : claim->sign == '~' ? "[contains(concat(' ',%s,' '),%s)]"
                           : claim->sign == '^' ? "[starts-with(%s,%s)]"
                                                : "[contains(%s,%s)]",
                           value, literal);
}

/* A test of another element, by the way to it through the nearest that holds both. */
static char *xpath_test_from(const lp_page *page, lp_node element, lp_node subject,
                             const char *test)
{
    if (subject == element)
        return g_strdup(test);
    if (lp_page_contains(page, element, subject))
        return g_strdup_printf("[.//*%s]", test);
    lp_node around = element;
    while (!lp_page_contains(page, around, subject))
        around = page->nodes[around].parent;
    int rank = 0;
    for (lp_node at = element; at != around; at = page->nodes[at].parent)
        rank += lp_text_equal(page->nodes[page->nodes[at].parent].tag, page->nodes[around].tag);
    g_autofree char *tag = lp_spell_xpath_tag(&page->nodes[around]);
    return g_strdup_printf("[ancestor::%s[%d]%s%s]", tag, rank, around == subject ? "" : "//*",
                           test);
}

char *lp_kept_conditions_append(const lp_kept_conditions *kept, const char *base, lp_syntax syntax,
                                const lp_page *page, lp_node element)
{
    g_autoptr(lp_conditions) tested = read_as(base, syntax);
    g_autoptr(GString) text = g_string_new(base);
    EACH_KEPT (kept, each) {
        if (!each->is_claim || is_tested(&each->now, tested))
            continue;
        bool is_css = syntax == LP_SYNTAX_CSS;
        g_autofree char *test = (is_css ? css_test : xpath_test)(&each->now);
        if (!test || (is_css && !lp_page_contains(page, each->subject, element)))
            return NULL;
        g_autofree char *placed =
            is_css ? NULL : xpath_test_from(page, element, each->subject, test);
        if (is_css && each->subject != element)
            g_string_prepend(g_string_prepend_c(text, ' '), test);
        else
            g_string_append(text, placed ? placed : test);
    }
    return g_string_free(g_steal_pointer(&text), false);
}
