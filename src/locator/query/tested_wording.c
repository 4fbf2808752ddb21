#include "locator/query/tested_wording.h"

#include "base/text.h"
#include "page/element_state.h"

bool lp_attribute_is_wording(const char *attribute)
{
    return lp_text_has_word("title alt value placeholder label aria-label aria-description "
                            "aria-valuetext",
                            attribute);
}

static void add(GPtrArray *wording, char *text)
{
    if (text && !lp_is_blank(text) &&
        !g_ptr_array_find_with_equal_func(wording, text, g_str_equal, NULL))
        g_ptr_array_add(wording, text);
}

static bool reads_wording(const lp_xpath *expression)
{
    guint count = expression->operands->len;
    switch (expression->kind) {
    case LP_X_STEP:
        return expression->axis != LP_AXIS_ATTRIBUTE || !expression->text ||
               lp_attribute_is_wording(expression->lower_name);
    case LP_X_PATH:
        return reads_wording(lp_xpath_operand(expression, count - 1));
    case LP_X_TO_STRING:
    case LP_X_TO_NUMBER:
    case LP_X_NORMALIZE_SPACE:
        return count == 0 || reads_wording(lp_xpath_operand(expression, 0));
    case LP_X_FILTER:
    case LP_X_TRANSLATE:
    case LP_X_SUBSTRING:
    case LP_X_SUBSTRING_BEFORE:
    case LP_X_SUBSTRING_AFTER:
        return reads_wording(lp_xpath_operand(expression, 0));
    case LP_X_CONCAT:
    case LP_X_UNION:
        for (guint i = 0; i < count; i++)
            if (reads_wording(lp_xpath_operand(expression, i)))
                return true;
        return false;
    default:
        return false;
    }
}

/* Also where it is cleaned first, as in normalize-space('Log in'). */
static char *literal_in(const lp_xpath *expression)
{
    if (expression->kind == LP_X_LITERAL || expression->kind == LP_X_NUMERAL)
        return expression->text;
    bool cleans = expression->kind == LP_X_NORMALIZE_SPACE || expression->kind == LP_X_TRANSLATE ||
                  expression->kind == LP_X_TO_STRING;
    return cleans && expression->operands->len ? literal_in(lp_xpath_operand(expression, 0)) : NULL;
}

static void collect_xpath(const lp_xpath *expression, GPtrArray *wording)
{
    lp_xpath_kind kind = expression->kind;
    bool compares = (kind >= LP_X_EQUAL && kind <= LP_X_AT_LEAST) || kind == LP_X_CONTAINS ||
                    kind == LP_X_STARTS_WITH;
    for (guint i = 0; i < expression->operands->len; i++) {
        if (compares && reads_wording(lp_xpath_operand(expression, 1 - i)))
            add(wording, literal_in(lp_xpath_operand(expression, i)));
        collect_xpath(lp_xpath_operand(expression, i), wording);
    }
}

static void collect_css(const lp_css *selector, GPtrArray *wording)
{
    if (selector->kind == LP_CSS_ATTRIBUTE && lp_attribute_is_wording(selector->lower_name))
        add(wording, selector->value);
    for (guint i = 0; i < selector->parts->len; i++)
        collect_css(lp_css_part(selector, i), wording);
}

void lp_wording_collect(const lp_locator *locator, GPtrArray *wording)
{
    if (locator->css)
        collect_css(locator->css, wording);
    else if (locator->xpath)
        collect_xpath(locator->xpath, wording);
    else if (locator->by != LP_LOCATOR_TAG)
        add(wording, locator->value);
}
