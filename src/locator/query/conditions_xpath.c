/* An XPath's conditions. A comparison of an attribute or a text with a literal is taken apart, and
 * any other predicate is kept whole, as a state. */
#include "base/text.h"
#include "locator/query/condition_readers.h"

static const lp_xpath *last_operand(const lp_xpath *expression)
{
    return lp_xpath_operand(expression, expression->operands->len - 1);
}

/* What is left of normalize-space(translate(@a, ...)) and concat(' ', @a, ' '). NULL stands for the
 * context node. */
static const lp_xpath *unwrapped(const lp_xpath *value, bool *ignores_case)
{
    while (value->kind == LP_X_NORMALIZE_SPACE || value->kind == LP_X_TO_STRING ||
           value->kind == LP_X_TRANSLATE ||
           (value->kind == LP_X_CONCAT && value->operands->len == 3 &&
            lp_text_equal(lp_xpath_operand(value, 0)->text, " "))) {
        *ignores_case |= value->kind == LP_X_TRANSLATE;
        if (!value->operands->len)
            return NULL;
        value = lp_xpath_operand(value, value->kind == LP_X_CONCAT);
    }
    return value;
}

static bool is_element_step(const lp_xpath *step)
{
    return step->kind != LP_X_STEP ||
           (step->axis != LP_AXIS_ATTRIBUTE && step->test != LP_TEST_TEXT &&
            (step->test != LP_TEST_NODE || step->axis == LP_AXIS_PARENT));
}

static void add_predicate(lp_condition_reader reader, const lp_xpath *predicate);

/* The last step describes the reader's part. */
static void add_steps(lp_condition_reader reader, const lp_xpath *path)
{
    lp_condition_reader at = reader;
    for (guint i = path->operands->len; i-- > 0;) {
        const lp_xpath *step = lp_xpath_operand(path, i);
        if (step->kind != LP_X_STEP) {
            lp_reader_add_xpath(at, step);
            continue;
        }
        if (step->test == LP_TEST_NAME && step->axis != LP_AXIS_ATTRIBUTE && !reader.is_alternative)
            at.part->tag = step->lower_name;
        for (guint k = 0; k < step->operands->len; k++)
            add_predicate(at, lp_xpath_operand(step, k));
        if (step->axis == LP_AXIS_SELF || !is_element_step(step))
            continue;
        bool descends = step->axis == LP_AXIS_CHILD || step->axis == LP_AXIS_DESCENDANT ||
                        step->axis == LP_AXIS_DESCENDANT_OR_SELF;
        at = lp_reader_start_part(
            reader, descends && reader.part->place != LP_PART_NEAR ? LP_PART_ABOVE : LP_PART_NEAR);
    }
}

/* A path in a predicate, and what its value must be, if anything. */
static void add_path_test(lp_condition_reader reader, const lp_xpath *path, char sign,
                          const char *literal, bool ignores_case)
{
    const lp_xpath *last = path ? last_operand(path) : NULL;
    const char *attribute = last && last->axis == LP_AXIS_ATTRIBUTE ? last->lower_name : NULL;
    for (guint i = path ? path->operands->len : 0; i-- > 0;) {
        const lp_xpath *step = lp_xpath_operand(path, i);
        if (is_element_step(step) && step->axis != LP_AXIS_SELF) {
            bool ascends = step->axis == LP_AXIS_PARENT || step->axis == LP_AXIS_ANCESTOR ||
                           step->axis == LP_AXIS_ANCESTOR_OR_SELF;
            reader = lp_reader_start_part(reader, ascends && reader.part->place != LP_PART_NEAR
                                                      ? LP_PART_ABOVE
                                                      : LP_PART_NEAR);
            break;
        }
    }
    if (path)
        add_steps(reader, path);
    g_autofree char *word = literal ? g_strstrip(g_strdup(literal)) : NULL;
    bool is_one_class = word && sign == '*' && lp_text_equal(attribute, "class") && *literal == ' ';
    if (attribute || literal)
        lp_reader_add(reader, attribute, is_one_class ? '~' : sign, is_one_class ? word : literal)
            ->ignores_case = ignores_case;
}

static bool add_comparison(lp_condition_reader reader, const lp_xpath *test)
{
    static const char signs[] = {
        [LP_X_EQUAL] = '=', [LP_X_CONTAINS] = '*', [LP_X_STARTS_WITH] = '^'};
    if (test->kind >= G_N_ELEMENTS(signs) || !signs[test->kind])
        return false;
    for (guint side = 0; side < (test->kind == LP_X_EQUAL ? 2U : 1U); side++) {
        bool ignores_case = false;
        const lp_xpath *value = unwrapped(lp_xpath_operand(test, side), &ignores_case);
        const lp_xpath *literal = unwrapped(lp_xpath_operand(test, 1 - side), &ignores_case);
        if (!literal || (literal->kind != LP_X_LITERAL && literal->kind != LP_X_NUMERAL))
            continue;
        if (value && (value->kind == LP_X_NAME || value->kind == LP_X_LOCAL_NAME))
            return true;
        if (value && (value->kind != LP_X_PATH || last_operand(value)->kind != LP_X_STEP))
            continue;
        add_path_test(reader, value, signs[test->kind], literal->text, ignores_case);
        return true;
    }
    return false;
}

static bool has_condition(const lp_xpath *path)
{
    for (guint i = 0; i < path->operands->len; i++)
        if (lp_xpath_operand(path, i)->operands->len ||
            lp_xpath_operand(path, i)->axis == LP_AXIS_ATTRIBUTE)
            return true;
    return false;
}

static void add_predicate(lp_condition_reader reader, const lp_xpath *predicate)
{
    if (predicate->kind == LP_X_AND || predicate->kind == LP_X_OR) {
        reader.is_alternative |= predicate->kind == LP_X_OR;
        for (guint i = 0; i < predicate->operands->len; i++)
            add_predicate(reader, lp_xpath_operand(predicate, i));
    } else if (lp_xpath_is_positional(predicate)) {
        reader.into->ends_in_position |=
            reader.part->place == LP_PART_TARGET && predicate->type == LP_X_NUMBER;
    } else if (predicate->kind == LP_X_PATH && has_condition(predicate)) {
        add_path_test(reader, predicate, '\0', NULL, false);
    } else if (!add_comparison(reader, predicate)) {
        lp_reader_add_state(reader)->xpath = predicate;
    }
}

void lp_reader_add_xpath(lp_condition_reader reader, const lp_xpath *expression)
{
    guint count = expression->operands->len;
    reader.is_alternative |= expression->kind == LP_X_UNION;
    if (expression->kind == LP_X_PATH) {
        add_steps(reader, expression);
    } else if (expression->kind == LP_X_ID &&
               lp_xpath_operand(expression, 0)->kind == LP_X_LITERAL) {
        lp_reader_add(reader, "id", '=', lp_xpath_operand(expression, 0)->text);
    } else if (expression->kind == LP_X_UNION || expression->kind == LP_X_FILTER) {
        for (guint i = 0; i < count; i++)
            (i && expression->kind == LP_X_FILTER ? add_predicate : lp_reader_add_xpath)(
                reader, lp_xpath_operand(expression, i));
    }
}
