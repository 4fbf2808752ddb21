/* Recursive descent over the grammar of XPath 1.0, sections 2 and 3. */
#include "locator/query/xpath.h"

#include "base/text.h"

typedef struct {
    const char *start, *at;
    int depth;
    lp_error *err;
} parser;

static const struct function {
    const char *name;
    lp_xpath_kind kind;
    lp_xpath_type type;
    guint least, most;
    bool takes_nodes;
} functions[] = {
    {"last", LP_X_LAST, LP_X_NUMBER, 0, 0, false},
    {"position", LP_X_POSITION, LP_X_NUMBER, 0, 0, false},
    {"count", LP_X_COUNT, LP_X_NUMBER, 1, 1, true},
    {"id", LP_X_ID, LP_X_NODES, 1, 1, false},
    {"local-name", LP_X_LOCAL_NAME, LP_X_STRING, 0, 1, true},
    {"namespace-uri", LP_X_NAMESPACE_URI, LP_X_STRING, 0, 1, true},
    {"name", LP_X_NAME, LP_X_STRING, 0, 1, true},
    {"string", LP_X_TO_STRING, LP_X_STRING, 0, 1, false},
    {"concat", LP_X_CONCAT, LP_X_STRING, 2, G_MAXUINT, false},
    {"starts-with", LP_X_STARTS_WITH, LP_X_BOOLEAN, 2, 2, false},
    {"contains", LP_X_CONTAINS, LP_X_BOOLEAN, 2, 2, false},
    {"substring-before", LP_X_SUBSTRING_BEFORE, LP_X_STRING, 2, 2, false},
    {"substring-after", LP_X_SUBSTRING_AFTER, LP_X_STRING, 2, 2, false},
    {"substring", LP_X_SUBSTRING, LP_X_STRING, 2, 3, false},
    {"string-length", LP_X_STRING_LENGTH, LP_X_NUMBER, 0, 1, false},
    {"normalize-space", LP_X_NORMALIZE_SPACE, LP_X_STRING, 0, 1, false},
    {"translate", LP_X_TRANSLATE, LP_X_STRING, 3, 3, false},
    {"boolean", LP_X_TO_BOOLEAN, LP_X_BOOLEAN, 1, 1, false},
    {"not", LP_X_NOT, LP_X_BOOLEAN, 1, 1, false},
    {"true", LP_X_TRUE, LP_X_BOOLEAN, 0, 0, false},
    {"false", LP_X_FALSE, LP_X_BOOLEAN, 0, 0, false},
    {"lang", LP_X_LANG, LP_X_BOOLEAN, 1, 1, false},
    {"number", LP_X_TO_NUMBER, LP_X_NUMBER, 0, 1, false},
    {"sum", LP_X_SUM, LP_X_NUMBER, 1, 1, true},
    {"floor", LP_X_FLOOR, LP_X_NUMBER, 1, 1, false},
    {"ceiling", LP_X_CEILING, LP_X_NUMBER, 1, 1, false},
    {"round", LP_X_ROUND, LP_X_NUMBER, 1, 1, false},
};

/* A higher level binds more tightly. "<=" comes before "<", which starts it. */
enum { UNARY_LEVEL = 6, UNION_LEVEL, PATH_LEVEL };
static const struct infix {
    const char *spelling;
    int level;
    lp_xpath_kind kind;
    lp_xpath_type type;
} infixes[] = {
    {"or", 0, LP_X_OR, LP_X_BOOLEAN},      {"and", 1, LP_X_AND, LP_X_BOOLEAN},
    {"=", 2, LP_X_EQUAL, LP_X_BOOLEAN},    {"!=", 2, LP_X_UNEQUAL, LP_X_BOOLEAN},
    {"<=", 3, LP_X_AT_MOST, LP_X_BOOLEAN}, {">=", 3, LP_X_AT_LEAST, LP_X_BOOLEAN},
    {"<", 3, LP_X_LESS, LP_X_BOOLEAN},     {">", 3, LP_X_GREATER, LP_X_BOOLEAN},
    {"+", 4, LP_X_ADD, LP_X_NUMBER},       {"-", 4, LP_X_SUBTRACT, LP_X_NUMBER},
    {"*", 5, LP_X_MULTIPLY, LP_X_NUMBER},  {"div", 5, LP_X_DIVIDE, LP_X_NUMBER},
    {"mod", 5, LP_X_MODULO, LP_X_NUMBER},  {"|", UNION_LEVEL, LP_X_UNION, LP_X_NODES},
};

/* In the order of lp_xpath_axis and lp_xpath_test. */
static const char *const axes[] = {"child",
                                   "descendant",
                                   "descendant-or-self",
                                   "self",
                                   "attribute",
                                   "namespace",
                                   "following",
                                   "following-sibling",
                                   "parent",
                                   "ancestor",
                                   "ancestor-or-self",
                                   "preceding",
                                   "preceding-sibling",
                                   NULL};
static const char *const node_types[] = {"node", "text", "comment", "processing-instruction", NULL};

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (lp_text_equal(names[i], name))
            return i;
    return -1;
}

static lp_xpath *expression_new(lp_xpath_kind kind, lp_xpath_type type)
{
    lp_xpath *made = g_new0(lp_xpath, 1);
    made->kind = kind;
    made->type = type;
    made->operands = g_ptr_array_new();
    made->reads_position = kind == LP_X_LAST || kind == LP_X_POSITION;
    return made;
}

void lp_xpath_free(lp_xpath *expression)
{
    if (!expression)
        return;
    for (guint i = 0; i < expression->operands->len; i++)
        lp_xpath_free(lp_xpath_operand(expression, i));
    g_ptr_array_unref(expression->operands);
    g_free(expression->text);
    g_free(expression->lower_name);
    g_free(expression);
}

static void *refuse(const parser *p, const char *problem)
{
    lp_fail(p->err, LP_E_SYNTAX, "invalid XPath at byte %td: %s", p->at - p->start, problem);
    return NULL;
}

static bool within_depth(const parser *p, int depth)
{
    return depth <= LP_MAX_LOCATOR_DEPTH ||
           lp_fail(p->err, LP_E_LIMIT, "at byte %td, the XPath nests deeper than the limit of %d",
                   p->at - p->start, LP_MAX_LOCATOR_DEPTH);
}

/* Takes `operand`, which is NULL if it failed to parse. */
static bool add(const parser *p, lp_xpath *parent, lp_xpath *operand)
{
    if (!operand)
        return false;
    bool is_predicate =
        parent->kind == LP_X_STEP || (parent->kind == LP_X_FILTER && parent->operands->len > 0);
    parent->reads_position |= !is_predicate && operand->reads_position;
    parent->height = MAX(parent->height, operand->height + 1);
    g_ptr_array_add(parent->operands, operand);
    return within_depth(p, parent->height);
}

static bool add_nodes(const parser *p, lp_xpath *parent, lp_xpath *operand)
{
    return add(p, parent, operand) &&
           (operand->type == LP_X_NODES || refuse(p, "the part before this must select nodes"));
}

static char peek(parser *p)
{
    p->at += strspn(p->at, " \t\r\n");
    return *p->at;
}

static bool accept(parser *p, const char *token)
{
    peek(p);
    if (!g_str_has_prefix(p->at, token))
        return false;
    p->at += strlen(token);
    return true;
}

static size_t name_length(const char *text)
{
    const char *end = text;
    for (; *end; end = g_utf8_next_char(end)) {
        gunichar c = g_utf8_get_char(end);
        bool continues = g_unichar_isdigit(c) || g_unichar_ismark(c) || c == '-' || c == '.';
        if (!g_unichar_isalpha(c) && c != '_' && !(continues && end > text))
            break;
    }
    return (size_t)(end - text);
}

/* Empty if no name is here. */
static char *read_name(parser *p)
{
    peek(p);
    size_t length = name_length(p->at);
    p->at += length;
    return g_strndup(p->at - length, length);
}

static lp_xpath *parse_level(parser *p, int level);

static lp_xpath *parse_nested(parser *p, int level)
{
    lp_xpath *nested = within_depth(p, ++p->depth) ? parse_level(p, level) : NULL;
    p->depth--;
    return nested;
}

static bool parse_predicates(parser *p, lp_xpath *owner)
{
    while (accept(p, "["))
        if (!add(p, owner, parse_nested(p, 0)) || !(accept(p, "]") || refuse(p, "expected ]")))
            return false;
    return true;
}

static lp_xpath *parse_literal(parser *p)
{
    const char *end = strchr(p->at + 1, *p->at);
    if (!end)
        return refuse(p, "this quote is never closed");
    lp_xpath *literal = expression_new(LP_X_LITERAL, LP_X_STRING);
    literal->text = g_strndup(p->at + 1, (size_t)(end - p->at - 1));
    p->at = end + 1;
    return literal;
}

static lp_xpath *parse_numeral(parser *p)
{
    size_t length = strspn(p->at, "0123456789");
    if (p->at[length] == '.')
        length += 1 + strspn(p->at + length + 1, "0123456789");
    lp_xpath *numeral = expression_new(LP_X_NUMERAL, LP_X_NUMBER);
    numeral->text = g_strndup(p->at, length);
    numeral->number = g_ascii_strtod(numeral->text, NULL);
    p->at += length;
    return numeral;
}

static lp_xpath *step_new(lp_xpath_axis axis)
{
    lp_xpath *step = expression_new(LP_X_STEP, LP_X_NODES);
    step->axis = axis;
    return step;
}

static bool parse_node_test(parser *p, lp_xpath *step)
{
    step->test = LP_TEST_NAME;
    step->svg = accept(p, "svg:");
    if (accept(p, "*"))
        return true;
    g_autofree char *name = read_name(p);
    if (!*name)
        return refuse(p, "expected a name, * or a test such as text()");
    if (*p->at == ':')
        return refuse(p, "unknown namespace prefix; write *[name()='prefix:name']");
    int type = index_of(node_types, name);
    if (type < 0 || !accept(p, "(")) {
        step->lower_name = g_ascii_strdown(name, -1);
        step->text = g_steal_pointer(&name);
        return true;
    }
    step->test = (lp_xpath_test)type;
    if (step->test == LP_TEST_INSTRUCTION && (peek(p) == '"' || *p->at == '\''))
        lp_xpath_free(parse_literal(p));
    return accept(p, ")") || refuse(p, "expected )");
}

static lp_xpath *parse_step(parser *p)
{
    if (accept(p, ".."))
        return step_new(LP_AXIS_PARENT);
    if (accept(p, "."))
        return step_new(LP_AXIS_SELF);
    g_autoptr(lp_xpath) step = step_new(accept(p, "@") ? LP_AXIS_ATTRIBUTE : LP_AXIS_CHILD);
    parser ahead = *p;
    g_autofree char *name = read_name(&ahead);
    if (step->axis == LP_AXIS_CHILD && accept(&ahead, "::")) {
        int axis = index_of(axes, name);
        if (axis < 0)
            return refuse(p, "unknown axis");
        step->axis = (lp_xpath_axis)axis;
        *p = ahead;
    }
    return parse_node_test(p, step) && parse_predicates(p, step) ? g_steal_pointer(&step) : NULL;
}

/* concat() of literals is how XPath spells one string with both kinds of quote. */
static lp_xpath *fold_concat(lp_xpath *call)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < call->operands->len; i++) {
        if (lp_xpath_operand(call, i)->kind != LP_X_LITERAL)
            return call;
        g_string_append(text, lp_xpath_operand(call, i)->text);
    }
    lp_xpath_free(call);
    lp_xpath *literal = expression_new(LP_X_LITERAL, LP_X_STRING);
    literal->text = g_strdup(text->str);
    return literal;
}

static lp_xpath *parse_call(parser *p)
{
    parser start = *p;
    g_autofree char *name = read_name(p);
    const struct function *function = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (lp_text_equal(functions[i].name, name))
            function = &functions[i];
    if (!function)
        return refuse(&start, "XPath 1.0 has no such function");
    g_autoptr(lp_xpath) call = expression_new(function->kind, function->type);
    accept(p, "(");
    while (!accept(p, ")")) {
        if (call->operands->len > 0 && !accept(p, ","))
            return refuse(p, "expected , or )");
        if (!(function->takes_nodes ? add_nodes : add)(p, call, parse_nested(p, 0)))
            return NULL;
    }
    if (call->operands->len < function->least || call->operands->len > function->most)
        return refuse(&start, "this function takes another number of arguments");
    return call->kind == LP_X_CONCAT ? fold_concat(g_steal_pointer(&call)) : g_steal_pointer(&call);
}

static bool at_numeral(const parser *p)
{
    return g_ascii_isdigit(p->at[*p->at == '.']);
}

static bool at_primary(parser *p)
{
    char next = peek(p);
    if (next == '(' || next == '"' || next == '\'' || at_numeral(p))
        return true;
    parser ahead = *p;
    g_autofree char *name = read_name(&ahead);
    return *name && peek(&ahead) == '(' && index_of(node_types, name) < 0;
}

static lp_xpath *parse_primary(parser *p)
{
    if (*p->at == '"' || *p->at == '\'')
        return parse_literal(p);
    if (at_numeral(p))
        return parse_numeral(p);
    if (!accept(p, "("))
        return parse_call(p);
    g_autoptr(lp_xpath) inner = parse_nested(p, 0);
    return inner && (accept(p, ")") || refuse(p, "expected )")) ? g_steal_pointer(&inner) : NULL;
}

static lp_xpath *parse_filter(parser *p)
{
    lp_xpath *primary = parse_primary(p);
    if (!primary || peek(p) != '[')
        return primary;
    g_autoptr(lp_xpath) filter = expression_new(LP_X_FILTER, LP_X_NODES);
    return add_nodes(p, filter, primary) && parse_predicates(p, filter) ? g_steal_pointer(&filter)
                                                                        : NULL;
}

/* "//x" is one walk of the descendants, unless a position counts among each parent's children. */
static bool add_descendant_step(parser *p, lp_xpath *path)
{
    lp_xpath *step = parse_step(p);
    if (!step)
        return false;
    bool one_walk = step->axis == LP_AXIS_CHILD;
    for (guint i = 0; i < step->operands->len; i++)
        one_walk &= !lp_xpath_is_positional(lp_xpath_operand(step, i));
    if (one_walk)
        step->axis = LP_AXIS_DESCENDANT;
    else
        add(p, path, step_new(LP_AXIS_DESCENDANT_OR_SELF));
    return add(p, path, step);
}

static bool is_bare_root(parser p)
{
    return accept(&p, "/") && (!peek(&p) || !(strchr("/.@*", *p.at) || name_length(p.at) > 0));
}

static lp_xpath *parse_path(parser *p)
{
    if (is_bare_root(*p) && accept(p, "/"))
        return expression_new(LP_X_ROOT, LP_X_NODES);
    lp_xpath *first = peek(p) == '/'  ? expression_new(LP_X_ROOT, LP_X_NODES)
                      : at_primary(p) ? parse_filter(p)
                                      : parse_step(p);
    if (!first || (first->kind != LP_X_STEP && peek(p) != '/'))
        return first;
    g_autoptr(lp_xpath) path = expression_new(LP_X_PATH, LP_X_NODES);
    if (!add_nodes(p, path, first))
        return NULL;
    while (peek(p) == '/') {
        bool descends = accept(p, "//") || !accept(p, "/");
        if (!(descends ? add_descendant_step(p, path) : add(p, path, parse_step(p))))
            return NULL;
    }
    return g_steal_pointer(&path);
}

static const struct infix *accept_infix(parser *p, int level)
{
    peek(p);
    for (size_t i = 0; i < G_N_ELEMENTS(infixes); i++) {
        const char *spelling = infixes[i].spelling;
        if (infixes[i].level == level &&
            (!g_ascii_isalpha(*spelling) || name_length(p->at) == strlen(spelling)) &&
            accept(p, spelling))
            return &infixes[i];
    }
    return NULL;
}

static lp_xpath *parse_level(parser *p, int level)
{
    if (level == PATH_LEVEL)
        return parse_path(p);
    if (level == UNARY_LEVEL && accept(p, "-")) {
        g_autoptr(lp_xpath) negation = expression_new(LP_X_NEGATE, LP_X_NUMBER);
        return add(p, negation, parse_nested(p, level)) ? g_steal_pointer(&negation) : NULL;
    }
    g_autoptr(lp_xpath) left = parse_level(p, level + 1);
    for (const struct infix *infix; left && (infix = accept_infix(p, level));) {
        bool (*attach)(const parser *, lp_xpath *, lp_xpath *) =
            infix->kind == LP_X_UNION ? add_nodes : add;
        if (left->kind != infix->kind || infix->kind > LP_X_UNION) {
            lp_xpath *operand = left;
            left = expression_new(infix->kind, infix->type);
            if (!attach(p, left, operand))
                return NULL;
        }
        if (!attach(p, left, parse_level(p, level + 1)))
            return NULL;
    }
    return g_steal_pointer(&left);
}

lp_xpath *lp_xpath_parse(const char *text, lp_error *err)
{
    parser p = {text, text, 0, err};
    g_autoptr(lp_xpath) expression = parse_level(&p, 0);
    if (!expression)
        return NULL;
    if (peek(&p))
        return refuse(&p, "expected an operator or the end");
    if (expression->type != LP_X_NODES)
        return refuse(&p, "it gives a value, and a locator must select elements");
    return g_steal_pointer(&expression);
}
