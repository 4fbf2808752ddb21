/* Each thing that a locator rests on can change, so each adds a hazard. */
#include "base/text.h"
#include "locator/query/parsed.h"
#include "locator/write/generated_names.h"
#include "page/test_attributes.h"

#include <math.h>

typedef enum {
    MARK,
    NAME,
    WORDING,
    CLASS,
    STYLE,
    STATE,
    NUMBERS,
    GENERATED,
    STEP,
    POSITION,
    HAZARDS
} hazard;

static const struct {
    double weight;
    const char *reason;
} hazards[HAZARDS] = {
    [MARK] = {0.02, "rests on a hook or test id"},
    [NAME] = {0.25, "rests on a name that the page gives"},
    [WORDING] = {0.3, "rests on wording"},
    [CLASS] = {0.45, "rests on a class"},
    [STYLE] = {0.9, "rests on a class that is there for looks"},
    [STATE] = {0.9, "rests on a passing state"},
    [NUMBERS] = {0.8, "rests on a value with numbers in it"},
    [GENERATED] = {2.0, "rests on a generated name"},
    [STEP] = {0.15, "spells out the page's structure"},
    [POSITION] = {0.95, "counts on positions"},
};

static const double fragile_risk = 0.6;

static hazard hazard_of_text(const char *text, hazard usual)
{
    return strpbrk(text, G_CSET_DIGITS) ? NUMBERS : usual;
}

static void weigh_classes(const char *value, int *counts)
{
    g_auto(GStrv) names = g_strsplit_set(value, " \t\r\n", -1);
    for (char **name = names; *name; name++)
        if (**name)
            counts[lp_name_is_generated(*name) ? GENERATED
                   : lp_name_is_state(*name)   ? STATE
                   : lp_class_is_style(*name)  ? STYLE
                                               : CLASS]++;
}

/* `value` is NULL where the locator asks only that the attribute is there. */
static void weigh_attribute(const char *name, const char *value, int *counts)
{
    bool is_name = lp_text_has_word("id for name aria-controls aria-labelledby", name) ||
                   g_str_has_prefix(name, "data-");
    bool is_hook = lp_attribute_is_hook(name);
    if (!is_hook &&
        (lp_name_is_generated(name) || (is_name && value && lp_name_is_generated(value))))
        counts[GENERATED]++;
    else if (is_hook || lp_attribute_is_test_id(name))
        counts[MARK]++;
    else if (value && lp_text_equal(name, "class"))
        weigh_classes(value, counts);
    else if (lp_text_equal(name, "style"))
        counts[STYLE]++;
    else if (lp_name_is_state(name))
        counts[STATE]++;
    else
        counts[value && !is_name ? hazard_of_text(value, NAME) : NAME]++;
}

static const lp_xpath *attribute_in(const lp_xpath *expression)
{
    if (expression->kind == LP_X_STEP)
        return expression->axis == LP_AXIS_ATTRIBUTE && expression->text ? expression : NULL;
    for (guint i = 0; i < expression->operands->len; i++) {
        const lp_xpath *found = attribute_in(lp_xpath_operand(expression, i));
        if (found)
            return found;
    }
    return NULL;
}

static bool weigh_comparison(const lp_xpath *expression, int *counts)
{
    lp_xpath_kind kind = expression->kind;
    if (kind != LP_X_EQUAL && kind != LP_X_CONTAINS && kind != LP_X_STARTS_WITH)
        return false;
    for (guint i = 0; i < 2; i++) {
        const lp_xpath *literal = lp_xpath_operand(expression, i);
        if (literal->kind != LP_X_LITERAL)
            continue;
        const lp_xpath *attribute = attribute_in(lp_xpath_operand(expression, 1 - i));
        if (attribute)
            weigh_attribute(attribute->lower_name, literal->text, counts);
        else
            counts[hazard_of_text(literal->text, WORDING)]++;
        return true;
    }
    return false;
}

static double total_of(const int *counts)
{
    double total = 0;
    for (int i = 0; i < HAZARDS; i++)
        total += counts[i] * hazards[i].weight;
    return total;
}

static void weigh_xpath(const lp_xpath *expression, int *counts);

/* A choice of tests lasts as long as the best of them. */
static void weigh_choice(const lp_xpath *choice, int *counts)
{
    int best[HAZARDS] = {0};
    for (guint i = 0; i < choice->operands->len; i++) {
        int own[HAZARDS] = {0};
        weigh_xpath(lp_xpath_operand(choice, i), own);
        if (i == 0 || total_of(own) < total_of(best))
            memcpy(best, own, sizeof best);
    }
    for (int i = 0; i < HAZARDS; i++)
        counts[i] += best[i];
}

static void weigh_xpath(const lp_xpath *expression, int *counts)
{
    if (expression->kind == LP_X_OR) {
        weigh_choice(expression, counts);
        return;
    }
    if (weigh_comparison(expression, counts))
        return;
    bool is_step = expression->kind == LP_X_STEP;
    if (is_step && expression->axis == LP_AXIS_ATTRIBUTE && expression->text)
        weigh_attribute(expression->lower_name, NULL, counts);
    else if (is_step && expression->axis != LP_AXIS_DESCENDANT &&
             expression->axis != LP_AXIS_SELF && expression->axis != LP_AXIS_DESCENDANT_OR_SELF)
        counts[STEP]++;
    for (guint i = 0; i < expression->operands->len; i++) {
        const lp_xpath *operand = lp_xpath_operand(expression, i);
        if ((is_step || expression->kind == LP_X_FILTER) && lp_xpath_is_positional(operand))
            counts[is_step && expression->axis == LP_AXIS_FOLLOWING_SIBLING ? STEP : POSITION]++;
        else
            weigh_xpath(operand, counts);
    }
}

static void weigh_css(const lp_css *selector, int *counts)
{
    if (selector->kind == LP_CSS_ID)
        weigh_attribute("id", selector->name, counts);
    else if (selector->kind == LP_CSS_CLASS)
        weigh_classes(selector->name, counts);
    else if (selector->kind == LP_CSS_ATTRIBUTE)
        weigh_attribute(selector->lower_name, selector->value, counts);
    counts[POSITION] += selector->kind == LP_CSS_NTH;
    counts[STEP] += selector->kind == LP_CSS_COMBINATOR && selector->sign != ' ';
    for (guint i = 0; i < selector->parts->len; i++)
        weigh_css(lp_css_part(selector, i), counts);
}

lp_grade lp_locator_grade(const lp_locator *locator)
{
    int counts[HAZARDS] = {0};
    if (locator->xpath)
        weigh_xpath(locator->xpath, counts);
    else if (locator->css)
        weigh_css(locator->css, counts);
    else if (locator->by != LP_LOCATOR_TAG)
        counts[hazard_of_text(locator->value, WORDING)]++;
    double worst = 0;
    const char *reason = NULL;
    for (int i = 0; i < HAZARDS; i++) {
        double weight = counts[i] * hazards[i].weight;

        if (weight > worst) {
            worst = weight;
            reason = hazards[i].reason;
        }
    }
    double risk = 1 - exp(-(reason ? total_of(counts) : hazards[CLASS].weight));
    return (lp_grade){risk, risk >= fragile_risk, reason ? reason : "rests on tags alone"};
}
