#include "locator/query/conditions.h"

#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/condition_readers.h"
#include "locator/query/parsed.h"
#include "locator/query/tested_wording.h"
#include "locator/query/xpath_eval.h"
#include "page/accessibility.h"
#include "page/test_attributes.h"

enum { MAX_TEXT_BYTES = 20000 };

static void free_part(void *data)
{
    g_array_unref(((lp_locator_part *)data)->conditions);
    g_free(data);
}

lp_condition_reader lp_reader_start_part(lp_condition_reader reader, lp_part_place place)
{
    reader.part = g_new(lp_locator_part, 1);
    *reader.part = (lp_locator_part){place, NULL, g_array_new(false, false, sizeof(lp_condition))};
    g_ptr_array_add(reader.into->parts, reader.part);
    return reader;
}

static lp_condition_kind kind_of(const char *attribute)
{
    if (!attribute || lp_attribute_is_wording(attribute))
        return LP_ASKS_TEXT;
    if (lp_text_has_word("id class name for aria-controls aria-labelledby aria-describedby",
                         attribute) ||
        lp_attribute_is_test_id(attribute) || lp_attribute_is_hook(attribute))
        return LP_ASKS_NAME;
    if (lp_text_has_word("href src action formaction xlink:href", attribute))
        return LP_ASKS_ADDRESS;
    return lp_text_has_word("role type", attribute) ? LP_ASKS_ROLE : LP_ASKS_VALUE;
}

lp_condition *lp_reader_add_state(lp_condition_reader reader)
{
    GArray *all = reader.part->conditions;
    lp_condition added = {.kind = LP_ASKS_STATE, .is_alternative = reader.is_alternative};
    g_array_append_val(all, added);
    return &g_array_index(all, lp_condition, all->len - 1);
}

static const char *keep(lp_condition_reader reader, const char *text)
{
    return text ? g_string_chunk_insert(reader.into->texts, text) : NULL;
}

lp_condition *lp_reader_add(lp_condition_reader reader, const char *attribute, char sign,
                            const char *literal)
{
    lp_condition *added = lp_reader_add_state(reader);
    added->attribute = lp_text_equal(attribute, LP_TEXT_ATTRIBUTE) ? NULL : keep(reader, attribute);
    added->kind = kind_of(added->attribute);
    /* Whether a label is there at all, or is empty, is no matter of wording. */
    if (added->kind == LP_ASKS_TEXT && added->attribute && !(literal && *literal))
        added->kind = LP_ASKS_VALUE;
    added->sign = sign;
    added->literal = keep(reader, literal);
    return added;
}

bool lp_reader_add_locator(lp_condition_reader reader, const char *strategy, const char *value)
{
    lp_locator *locator = lp_locator_parse(strategy, value, NULL);
    if (!locator)
        return false;
    g_ptr_array_add(reader.into->locators, locator);
    if (locator->css)
        lp_reader_add_css(reader, locator->css);
    else if (locator->xpath)
        lp_reader_add_xpath(reader, locator->xpath);
    else if (locator->by != LP_LOCATOR_TAG)
        lp_reader_add(reader, NULL, locator->by == LP_LOCATOR_LINK ? '=' : '*', locator->value);
    return true;
}

lp_conditions *lp_conditions_read(const char *strategy, const char *value)
{
    g_autoptr(lp_conditions) read = g_new(lp_conditions, 1);
    *read =
        (lp_conditions){g_ptr_array_new_with_free_func(free_part), false, g_string_chunk_new(64),
                        g_ptr_array_new_with_free_func((GDestroyNotify)lp_locator_free)};
    lp_condition_reader reader =
        lp_reader_start_part((lp_condition_reader){.into = read}, LP_PART_TARGET);
    bool is_read = lp_text_equal(strategy, LP_CHAIN_STRATEGY)
                       ? g_utf8_validate(value, -1, NULL) && lp_reader_add_chain(reader, value)
                       : lp_reader_add_locator(reader, strategy, value);
    return is_read ? g_steal_pointer(&read) : NULL;
}

void lp_conditions_free(lp_conditions *conditions)
{
    if (!conditions)
        return;
    g_ptr_array_unref(conditions->parts);
    g_ptr_array_unref(conditions->locators);
    g_string_chunk_free(conditions->texts);
    g_free(conditions);
}

static char *comparable(const lp_condition *condition, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = condition->ignores_case ? g_utf8_casefold(valid, -1) : NULL;
    g_autofree char *composed = g_utf8_normalize(folded ? folded : valid, -1, G_NORMALIZE_NFKC);
    bool is_whole_text = condition->kind == LP_ASKS_TEXT && condition->sign == '=';
    return is_whole_text ? lp_text_squeeze(composed) : g_steal_pointer(&composed);
}

bool lp_condition_accepts(const lp_condition *condition, const char *value)
{
    if (!value || !condition->literal)
        return value;
    if (condition->sign == '/') {
        g_autoptr(GRegex) regex = g_regex_new(
            condition->literal, condition->ignores_case ? G_REGEX_CASELESS : 0, 0, NULL);
        return regex && g_regex_match(regex, value, 0, NULL);
    }
    g_autofree char *have = comparable(condition, value),
                    *wanted = comparable(condition, condition->literal);
    return lp_css_value_passes(condition->sign, have, wanted);
}

static bool shows_text(const lp_condition *condition, const lp_page *page, lp_node element,
                       lp_budget *budget)
{
    if (!lp_budget_spend(budget, 50 * (size_t)(page->nodes[element].end - element)))
        return false;
    g_autofree char *text = lp_page_text(page, element, MAX_TEXT_BYTES);
    if (lp_condition_accepts(condition, text))
        return true;
    LP_EACH_CHILD (page, element, child)
        if (page->nodes[child].kind == LP_TEXT &&
            lp_condition_accepts(condition, page->nodes[child].text))
            return true;
    if (lp_element_takes_label(page, element) && !lp_budget_spend(budget, (size_t)page->count))
        return false;
    g_autofree char *name = lp_element_name(page, element);
    return lp_condition_accepts(condition, name);
}

bool lp_condition_holds(const lp_condition *condition, const lp_page *page, lp_node element,
                        lp_budget *budget)
{
    if (condition->css)
        return lp_css_holds(condition->css, page, element, budget);
    if (condition->xpath)
        return lp_xpath_boolean(condition->xpath,
                                &(lp_xpath_context){page, budget, lp_item_of(element), 1, 1}) &&
               !lp_budget_spent(budget);
    if (condition->kind == LP_ASKS_STATE)
        return false;
    if (!condition->attribute)
        return shows_text(condition, page, element, budget);
    return lp_condition_accepts(condition,
                                lp_text_equal(condition->attribute, "role")
                                    ? lp_element_any_aria_role(page, element)
                                    : lp_page_attribute(page, element, condition->attribute));
}
