/* Strings, numbers, comparisons and the function library: XPath 1.0, sections 3.4 to 4.4. */
#include "locator/query/xpath_eval.h"

#include "base/text.h"
#include "page/element_state.h"

#include <math.h>

#define SPACES " \t\r\n"

static char *copy(const lp_xpath_context *context, const char *text)
{
    bool affordable = text && !lp_budget_spent(context->budget) &&
                      lp_budget_spend(context->budget, 8 + strlen(text));
    return g_strdup(affordable ? text : "");
}

char *lp_xpath_item_string(const lp_xpath_context *context, lp_xpath_item item)
{
    const lp_attribute *attribute = lp_item_attribute(context->page, item);
    const lp_node_data *top = &context->page->nodes[lp_item_node(item)];
    if (attribute)
        return copy(context, attribute->value);
    if (top->listing)
        return copy(context, top->listing->text);
    GString *text = g_string_new(NULL);
    const lp_node_data *end = context->page->nodes + top->end;
    if (lp_budget_spend(context->budget, 8 + (size_t)(end - top)))
        for (const lp_node_data *at = top; at < end; at++)
            if (at->kind == LP_TEXT && at->tree == top->tree)
                g_string_append(text, at->text);
    lp_budget_spend(context->budget, text->len);
    return g_string_free(text, false);
}

static double to_number(const char *text)
{
    text += strspn(text, SPACES);
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    bool plain = end > text && strspn(text, "-.0123456789") >= (size_t)(end - text);
    return plain && !end[strspn(end, SPACES)] ? number : NAN;
}

/* Chromium keeps six significant digits. */
static char *from_number(double number)
{
    if (!isfinite(number))
        return g_strdup(isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.6g", number == 0 ? 0 : number);
    char *exponent = strchr(digits, 'e');
    if (exponent && exponent[2] == '0')
        memmove(exponent + 2, exponent + 3, strlen(exponent + 2));
    return g_strdup(digits);
}

/* An argument as a string. Left out, it is the context node. */
static char *string_argument(const lp_xpath *call, guint index, const lp_xpath_context *context)
{
    return index < call->operands->len ? lp_xpath_string(lp_xpath_operand(call, index), context)
                                       : lp_xpath_item_string(context, context->item);
}

static double number_argument(const lp_xpath *call, guint index, const lp_xpath_context *context)
{
    return lp_xpath_number(lp_xpath_operand(call, index), context);
}

/* Browsers count UTF-16 units. */
static int units_at(const char *character)
{
    return (unsigned char)*character >= 0xF0 ? 2 : 1;
}

static char *substring(const lp_xpath *call, const lp_xpath_context *context)
{
    g_autofree char *text = string_argument(call, 0, context);
    double first = floor(number_argument(call, 1, context) + 0.5);
    double end =
        call->operands->len > 2 ? first + floor(number_argument(call, 2, context) + 0.5) : INFINITY;
    GString *part = g_string_new(NULL);
    double position = 1;
    for (const char *at = text; *at && position < end; at = g_utf8_next_char(at)) {
        if (position >= first)
            g_string_append_len(part, at, g_utf8_next_char(at) - at);
        position += units_at(at);
    }
    return g_string_free(part, false);
}

static char *normalize_space(char *text)
{
    char *out = text;
    for (const char *at = text + strspn(text, SPACES); *at;) {
        size_t word = strcspn(at, SPACES);
        memmove(out, at, word);
        out += word;
        at += word + strspn(at + word, SPACES);
        if (*at)
            *out++ = ' ';
    }
    *out = '\0';
    return text;
}

static char *translate(const lp_xpath *call, const lp_xpath_context *context)
{
    g_autofree char *text = string_argument(call, 0, context);
    g_autofree char *from = string_argument(call, 1, context);
    g_autofree char *to = string_argument(call, 2, context);
    size_t work = 2 + strlen(from) / 8;
    GString *result = g_string_new(NULL);
    for (const char *at = text; *at && lp_budget_spend(context->budget, work);
         at = g_utf8_next_char(at)) {
        const char *source = from, *target = to;
        gunichar c = g_utf8_get_char(at);
        for (; *source && (*source != *at || g_utf8_get_char(source) != c);
             source = g_utf8_next_char(source))
            target = *target ? g_utf8_next_char(target) : target;
        if (!*source || *target)
            g_string_append_unichar(result, *source ? g_utf8_get_char(target) : c);
    }
    return g_string_free(result, false);
}

static const char *name_of(const lp_xpath *call, const lp_xpath_context *context)
{
    lp_xpath_item item = context->item;
    if (call->operands->len > 0) {
        g_autoptr(GArray) items = lp_xpath_nodes(lp_xpath_operand(call, 0), context);
        if (items->len == 0)
            return "";
        item = g_array_index(items, lp_xpath_item, 0);
    }
    const lp_attribute *attribute = lp_item_attribute(context->page, item);
    const lp_node_data *data = &context->page->nodes[lp_item_node(item)];
    /* Only the attributes of SVG and MathML have prefixes; elsewhere a colon is part of a name. */
    const char *colon = attribute && data->flags & LP_FOREIGN ? strchr(attribute->name, ':') : NULL;
    if (call->kind == LP_X_LOCAL_NAME && colon)
        return colon + 1;
    if (call->kind != LP_X_NAMESPACE_URI)
        return attribute ? attribute->name : data->tag;
    if (colon && g_str_has_prefix(attribute->name, "xlink:"))
        return "http://www.w3.org/1999/xlink";
    return attribute || data->kind != LP_ELEMENT
               ? ""
               : lp_element_namespace(context->page, lp_item_node(item));
}

static char *cut_at_separator(const lp_xpath *call, const lp_xpath_context *context)
{
    g_autofree char *text = string_argument(call, 0, context);
    g_autofree char *separator = string_argument(call, 1, context);
    const char *found = strstr(text, separator);
    if (!found)
        return g_strdup("");
    return call->kind == LP_X_SUBSTRING_BEFORE ? g_strndup(text, (size_t)(found - text))
                                               : g_strdup(found + strlen(separator));
}

static char *concat(const lp_xpath *call, const lp_xpath_context *context)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < call->operands->len; i++) {
        g_autofree char *part = string_argument(call, i, context);
        g_string_append(text, part);
    }
    lp_budget_spend(context->budget, text->len);
    return g_string_free(text, false);
}

char *lp_xpath_string(const lp_xpath *expression, const lp_xpath_context *context)
{
    if (expression->type == LP_X_BOOLEAN)
        return g_strdup(lp_xpath_boolean(expression, context) ? "true" : "false");
    if (expression->type == LP_X_NUMBER)
        return from_number(lp_xpath_number(expression, context));
    if (lp_xpath_is_own_attribute(expression))
        return copy(context, lp_xpath_own_attribute(expression, context));
    if (expression->type == LP_X_NODES) {
        g_autoptr(GArray) items = lp_xpath_nodes(expression, context);
        return items->len ? lp_xpath_item_string(context, g_array_index(items, lp_xpath_item, 0))
                          : g_strdup("");
    }
    switch (expression->kind) {
    case LP_X_LITERAL:
        return copy(context, expression->text);
    case LP_X_TO_STRING:
        return string_argument(expression, 0, context);
    case LP_X_CONCAT:
        return concat(expression, context);
    case LP_X_SUBSTRING_BEFORE:
    case LP_X_SUBSTRING_AFTER:
        return cut_at_separator(expression, context);
    case LP_X_SUBSTRING:
        return substring(expression, context);
    case LP_X_NORMALIZE_SPACE:
        return normalize_space(string_argument(expression, 0, context));
    case LP_X_TRANSLATE:
        return translate(expression, context);
    default:
        return copy(context, name_of(expression, context));
    }
}

static double count_or_sum(const lp_xpath *call, const lp_xpath_context *context)
{
    g_autoptr(GArray) items = lp_xpath_nodes(lp_xpath_operand(call, 0), context);
    if (call->kind == LP_X_COUNT)
        return items->len;
    double sum = 0;
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *text =
            lp_xpath_item_string(context, g_array_index(items, lp_xpath_item, i));
        sum += to_number(text);
    }
    return sum;
}

static double string_length(const lp_xpath *call, const lp_xpath_context *context)
{
    g_autofree char *text = string_argument(call, 0, context);
    double length = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        length += units_at(at);
    return length;
}

static double calculate(lp_xpath_kind kind, double left, double right)
{
    switch (kind) {
    case LP_X_ADD:
        return left + right;
    case LP_X_SUBTRACT:
        return left - right;
    case LP_X_MULTIPLY:
        return left * right;
    case LP_X_DIVIDE:
        return left / right;
    default:
        return fmod(left, right);
    }
}

double lp_xpath_number(const lp_xpath *expression, const lp_xpath_context *context)
{
    if (!lp_budget_spend(context->budget, 1))
        return NAN;
    if (expression->type == LP_X_BOOLEAN)
        return lp_xpath_boolean(expression, context);
    if (expression->type != LP_X_NUMBER ||
        (expression->kind == LP_X_TO_NUMBER && expression->operands->len == 0)) {
        g_autofree char *text = expression->type == LP_X_NUMBER
                                    ? lp_xpath_item_string(context, context->item)
                                    : lp_xpath_string(expression, context);
        return to_number(text);
    }
    switch (expression->kind) {
    case LP_X_NUMERAL:
        return expression->number;
    case LP_X_LAST:
        return context->size;
    case LP_X_POSITION:
        return context->position;
    case LP_X_COUNT:
    case LP_X_SUM:
        return count_or_sum(expression, context);
    case LP_X_STRING_LENGTH:
        return string_length(expression, context);
    case LP_X_TO_NUMBER:
        return number_argument(expression, 0, context);
    case LP_X_NEGATE:
        return -number_argument(expression, 0, context);
    case LP_X_FLOOR:
        return floor(number_argument(expression, 0, context));
    case LP_X_CEILING:
        return ceil(number_argument(expression, 0, context));
    case LP_X_ROUND:
        return floor(number_argument(expression, 0, context) + 0.5);
    default:
        return calculate(expression->kind, number_argument(expression, 0, context),
                         number_argument(expression, 1, context));
    }
}

static bool numbers_relate(lp_xpath_kind kind, double left, double right)
{
    switch (kind) {
    case LP_X_EQUAL:
        return left == right;
    case LP_X_UNEQUAL:
        return left != right;
    case LP_X_LESS:
        return left < right;
    case LP_X_AT_MOST:
        return left <= right;
    case LP_X_GREATER:
        return left > right;
    default:
        return left >= right;
    }
}

typedef struct {
    char *text; /* NULL where the comparison is of numbers */
    double number;
} comparand;

static void comparand_clear(void *value)
{
    g_free(((comparand *)value)->text);
}

static void add_comparand(GArray *values, char *text, bool as_text)
{
    comparand value = {as_text ? text : NULL, as_text ? 0 : to_number(text)};
    g_array_append_val(values, value);
    if (!as_text)
        g_free(text);
}

/* One value, or one for each node of a set. */
static GArray *comparands(const lp_xpath *side, bool as_text, const lp_xpath_context *context)
{
    GArray *values = g_array_new(false, false, sizeof(comparand));
    g_array_set_clear_func(values, comparand_clear);
    if (side->type == LP_X_NODES) {
        g_autoptr(GArray) items = lp_xpath_nodes(side, context);
        for (guint i = 0; i < items->len && lp_budget_spend(context->budget, 16); i++)
            add_comparand(values,
                          lp_xpath_item_string(context, g_array_index(items, lp_xpath_item, i)),
                          as_text);
    } else if (side->type == LP_X_STRING) {
        add_comparand(values, lp_xpath_string(side, context), as_text);
    } else {
        comparand value = {NULL, lp_xpath_number(side, context)};
        g_array_append_val(values, value);
    }
    return values;
}

static bool any_pair_relates(lp_xpath_kind kind, const GArray *lefts, const GArray *rights,
                             lp_budget *budget)
{
    for (guint i = 0; i < lefts->len; i++) {
        const comparand *left = &g_array_index(lefts, comparand, i);
        size_t work = 1 + (left->text ? strlen(left->text) / 32 : 0);
        if (!lp_budget_spend(budget, work * rights->len))
            return false;
        for (guint j = 0; j < rights->len; j++) {
            const comparand *right = &g_array_index(rights, comparand, j);
            if (left->text ? lp_text_equal(left->text, right->text) == (kind == LP_X_EQUAL)
                           : numbers_relate(kind, left->number, right->number))
                return true;
        }
    }
    return false;
}

static bool compare(const lp_xpath *comparison, const lp_xpath_context *context)
{
    const lp_xpath *left = lp_xpath_operand(comparison, 0),
                   *right = lp_xpath_operand(comparison, 1);
    lp_xpath_kind kind = comparison->kind;
    bool equality = kind == LP_X_EQUAL || kind == LP_X_UNEQUAL;
    if (equality && right->kind == LP_X_LITERAL && lp_xpath_is_own_attribute(left)) {
        const char *value = lp_xpath_own_attribute(left, context);
        return value && lp_text_equal(value, right->text) == (kind == LP_X_EQUAL);
    }
    if ((left->type == LP_X_BOOLEAN || right->type == LP_X_BOOLEAN) &&
        (equality || left->type == LP_X_NODES || right->type == LP_X_NODES))
        return numbers_relate(kind, lp_xpath_boolean(left, context),
                              lp_xpath_boolean(right, context));
    bool as_text = equality && left->type != LP_X_NUMBER && right->type != LP_X_NUMBER;
    g_autoptr(GArray) lefts = comparands(left, as_text, context);
    g_autoptr(GArray) rights = comparands(right, as_text, context);
    return any_pair_relates(kind, lefts, rights, context->budget);
}

static bool test_strings(const lp_xpath *call, const lp_xpath_context *context)
{
    g_autofree char *text = string_argument(call, 0, context);
    if (call->kind == LP_X_LANG)
        return lp_language_matches(
            lp_element_language(context->page, lp_item_node(context->item), true, context->budget),
            text);
    g_autofree char *part = string_argument(call, 1, context);
    return call->kind == LP_X_CONTAINS ? strstr(text, part) != NULL : g_str_has_prefix(text, part);
}

bool lp_xpath_boolean(const lp_xpath *expression, const lp_xpath_context *context)
{
    if (!lp_budget_spend(context->budget, 1))
        return false;
    if (lp_xpath_is_own_attribute(expression))
        return lp_xpath_own_attribute(expression, context) != NULL;
    if (expression->type == LP_X_NODES) {
        g_autoptr(GArray) items = lp_xpath_nodes(expression, context);
        return items->len > 0;
    }
    if (expression->type == LP_X_STRING) {
        g_autofree char *text = lp_xpath_string(expression, context);
        return *text;
    }
    if (expression->type == LP_X_NUMBER)
        return fabs(lp_xpath_number(expression, context)) > 0;
    switch (expression->kind) {
    case LP_X_OR:
    case LP_X_AND:
        for (guint i = 0; i < expression->operands->len; i++)
            if (lp_xpath_boolean(lp_xpath_operand(expression, i), context) ==
                (expression->kind == LP_X_OR))
                return expression->kind == LP_X_OR;
        return expression->kind == LP_X_AND;
    case LP_X_TRUE:
    case LP_X_FALSE:
        return expression->kind == LP_X_TRUE;
    case LP_X_TO_BOOLEAN:
    case LP_X_NOT:
        return lp_xpath_boolean(lp_xpath_operand(expression, 0), context) ==
               (expression->kind == LP_X_TO_BOOLEAN);
    case LP_X_STARTS_WITH:
    case LP_X_CONTAINS:
    case LP_X_LANG:
        return test_strings(expression, context);
    default:
        return compare(expression, context);
    }
}
