#include "fix/reading/outline.h"

#include "base/limits.h"

typedef struct {
    int partner, opener, class, function, named;
    int statement_first, statement_end; /* the second is set on a statement's first token */
} entry;

struct lp_outline {
    const GArray *tokens;
    lp_language language;
    int count;
    entry *entries;
    GArray *functions; /* lp_function, by the start of their bodies */
};

static const entry *entry_at(const lp_outline *o, int token)
{
    static const entry outside = {-1, -1, -1, -1, -1, 0, 0};
    return token >= 0 && token < o->count ? &o->entries[token] : &outside;
}

static bool is(const lp_outline *o, int token, const char *choices)
{
    return lp_tokens_is(o->tokens, token, choices);
}

static bool is_word(const lp_outline *o, int token)
{
    return lp_tokens_at(o->tokens, token)->type == LP_TOKEN_WORD;
}

static int indent_of(const lp_outline *o, int token)
{
    return lp_tokens_at(o->tokens, token)->indent;
}

static bool goes_by_indent(const lp_outline *o)
{
    return o->language == LP_PYTHON || o->language == LP_RUBY || o->language == LP_ROBOT;
}

static void pair_brackets(lp_outline *o)
{
    for (int i = 0, open = -1, class = -1; i < o->count; i++) {
        int nesting = lp_tokens_nesting(o->tokens, i);
        class = is(o, i, "class") && is_word(o, i + 1) && !is(o, i - 1, ".") ? i : class;
        o->entries[i] = (entry){-1, open, class, -1, -1, 0, 0};
        if (nesting < 0 && open >= 0) {
            o->entries[i].partner = open;
            o->entries[open].partner = i;
            open = o->entries[i].opener = o->entries[open].opener;
        } else if (nesting > 0) {
            open = i;
        }
    }
}

static bool holds_statements(const lp_outline *o, int opener)
{
    return opener < 0 || (!goes_by_indent(o) && is(o, opener, "{") &&
                          !is(o, opener - 1, "( , = : [ ? return import export const let var"));
}

static bool starts_statement(const lp_outline *o, int i)
{
    if (!holds_statements(o, o->entries[i].opener) || lp_tokens_nesting(o->tokens, i) < 0)
        return i == 0;
    if (i == 0 || is(o, i - 1, ";") || o->entries[i].opener == i - 1)
        return true;
    if (goes_by_indent(o))
        return indent_of(o, i) >= 0;
    if (indent_of(o, i) < 0 || is(o, i, ". ? : + * & | = , { => else catch finally"))
        return is(o, i - 1, "}") && is_word(o, i) && !is(o, i, "else catch finally from while as");
    if (o->language != LP_JAVASCRIPT)
        return is(o, i - 1, "}");
    bool is_governed = is(o, i - 1, ")") && is(o, o->entries[i - 1].partner - 1, "if for while");
    return !is_governed && !is(o, i - 1, "= + * & | ? : , . => await new else");
}

static void mark_statements(lp_outline *o)
{
    for (int i = 0, current = 0; i < o->count; i++) {
        if (o->entries[i].partner >= 0 && o->entries[i].partner < i)
            current = o->entries[o->entries[i].partner].statement_first;
        else if (starts_statement(o, i))
            current = i;
        o->entries[i].statement_first = current;
        o->entries[current].statement_end = i + 1;
    }
}

lp_token_span lp_outline_statement(const lp_outline *o, int token)
{
    int first = entry_at(o, token)->statement_first;
    return (lp_token_span){first, entry_at(o, first)->statement_end};
}

int lp_outline_value_end(const lp_outline *o, int first)
{
    int end = lp_outline_statement(o, first).end, at = first;
    for (int steps = 0; at < end && steps < LP_MAX_CALL_TOKENS && !is(o, at, ", ; ) ] }");
         at++, steps++)
        at = MAX(at, o->entries[at].partner);
    return at;
}

int lp_outline_operand_start(const lp_outline *o, int last)
{
    for (int at = last, steps = 0; steps < LP_MAX_CALL_TOKENS; steps++) {
        int opener = is(o, at, ") ]") ? entry_at(o, at)->partner : -1;
        bool is_applied = opener > 0 && entry_at(o, opener)->statement_first != opener &&
                          (is(o, opener - 1, ") ]") ||
                           (is_word(o, opener - 1) && !is(o, opener - 1, "await return in of")));
        if (is_applied)
            at = opener - 1;
        else if (opener < 0 && is(o, at - 1, "."))
            at -= 2 + is(o, at - 2, "? !");
        else
            return MAX(0, opener < 0 ? at : opener);
    }
    return last;
}

static int indented_end(const lp_outline *o, int header)
{
    lp_token_span line = lp_outline_statement(o, header);
    int end = line.end;
    while (end < o->count &&
           (indent_of(o, end) < 0 || indent_of(o, end) > indent_of(o, line.first)))
        end = MAX(end + 1, lp_outline_statement(o, end).end);
    return end;
}

/* The "{" or "=>" after a list of parameters and any types, or -1. */
static int body_mark(const lp_outline *o, int close)
{
    enum { LONGEST_TYPE = 16 };
    int at = close + 1;
    bool has_type = is(o, at, ": throws");
    while (has_type && at < close + LONGEST_TYPE && !is(o, at, "{ => ; ( ) } ="))
        at++;
    return is(o, at, "{ =>") ? at : -1;
}

/* The name in `name = async (...) =>`, `name: function (...)` and their kin. */
static int assigned_name(const lp_outline *o, int first)
{
    while (is(o, first - 1, "async function"))
        first--;
    return is(o, first - 1, "= :") && is_word(o, first - 2) ? first - 2 : -1;
}

static bool read_function(const lp_outline *o, int i, lp_function *function)
{
    int close = is(o, i, "(") ? o->entries[i].partner : -1;
    if (goes_by_indent(o)) {
        if (close < 0 || !is(o, i - 2, "def"))
            return false;
        *function =
            (lp_function){i - 1, -1, {i + 1, close}, {close + 1, indented_end(o, i)}, false};
        return true;
    }
    bool is_bare = is_word(o, i) && is(o, i + 1, "=>") && !is(o, i - 1, ":");
    int mark = is_bare ? i + 1 : close >= 0 ? body_mark(o, close) : -1;
    if (mark < 0 || is(o, i - 1, "if for while switch catch with try await synchronized using"))
        return false;
    bool is_named = !is_bare && is_word(o, i - 1) && !is(o, i - 1, "async function return");
    *function = (lp_function){is_named ? i - 1 : assigned_name(o, i), -1,
                              .parameters = {is_bare ? i : i + 1, is_bare ? i + 1 : close}};
    int first = mark + is(o, mark, "=>");
    function->is_expression = !is(o, first, "{");
    function->body = function->is_expression
                         ? (lp_token_span){first, lp_outline_value_end(o, first)}
                         : (lp_token_span){first + 1, entry_at(o, first)->partner};
    return function->body.end >= function->body.first;
}

static int compare_bodies(const void *a, const void *b)
{
    return ((const lp_function *)a)->body.first - ((const lp_function *)b)->body.first;
}

static lp_function *function_at(const lp_outline *o, int index)
{
    return index < 0 ? NULL : &g_array_index(o->functions, lp_function, index);
}

static void find_functions(lp_outline *o)
{
    for (int i = 0; i < o->count; i++) {
        lp_function function;
        if (read_function(o, i, &function))
            g_array_append_val(o->functions, function);
    }
    g_array_sort(o->functions, compare_bodies);
    for (int i = 0, open = -1, next = 0; i < o->count; i++) {
        for (; next < (int)o->functions->len && function_at(o, next)->body.first <= i; next++) {
            while (open >= 0 && function_at(o, open)->body.end <= i)
                open = function_at(o, open)->outer;
            function_at(o, next)->outer = open;
            if (function_at(o, open = next)->name >= 0)
                o->entries[function_at(o, next)->name].named = next;
        }
        while (open >= 0 && function_at(o, open)->body.end <= i)
            open = function_at(o, open)->outer;
        o->entries[i].function = open;
    }
}

lp_outline *lp_outline_read(const GArray *tokens, lp_language language)
{
    lp_outline *o = g_new(lp_outline, 1);
    *o = (lp_outline){tokens, language, (int)tokens->len, g_new(entry, tokens->len),
                      g_array_new(false, false, sizeof(lp_function))};
    pair_brackets(o);
    mark_statements(o);
    find_functions(o);
    return o;
}

void lp_outline_free(lp_outline *outline)
{
    if (!outline)
        return;
    g_free(outline->entries);
    g_array_unref(outline->functions);
    g_free(outline);
}

int lp_outline_partner(const lp_outline *outline, int bracket)
{
    return entry_at(outline, bracket)->partner;
}

int lp_outline_opener(const lp_outline *outline, int token)
{
    return entry_at(outline, token)->opener;
}

int lp_outline_class(const lp_outline *outline, int token)
{
    return entry_at(outline, token)->class;
}

const lp_function *lp_outline_function(const lp_outline *outline, int token)
{
    return function_at(outline, entry_at(outline, token)->function);
}

const lp_function *lp_outline_outer(const lp_outline *outline, const lp_function *function)
{
    return function_at(outline, function->outer);
}

const lp_function *lp_outline_named(const lp_outline *outline, int name)
{
    return function_at(outline, entry_at(outline, name)->named);
}
