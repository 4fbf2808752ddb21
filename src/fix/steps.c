#include "fix/steps.h"

#include "fix/reading/chain_calls.h"
#include "fix/step_code.h"
#include "locator/query/chain.h"

enum { MOST_DEPTH = 4, MOST_PLACES = 200 };

#define FINDS "find_element find_elements findElement findElements"
#define BRANCHES                                                                                   \
    "if elif else while for do try catch except finally switch case with def class async"

static lp_token_span statement_of(lp_mention at)
{
    return lp_outline_statement(at.source->outline, at.token);
}

static bool has_token(const lp_source *source, lp_token_span span, const char *words)
{
    for (int i = span.first; i < span.end; i++)
        if (lp_source_is(source, i, words))
            return true;
    return false;
}

/* Whether the call is one of a chain, or makes an option or a pattern for one. */
static bool builds_chain(const lp_source *source, int name)
{
    return lp_call_method(source, name) || lp_call_around(source, name) >= 0;
}

/* Whether the value that starts here only describes an element: it calls nothing that could act,
 * apart from what `at` names, which is known to give a locator. */
static bool only_describes(lp_mention at, int first)
{
    const lp_source *source = at.source;
    for (int i = first, end = lp_outline_value_end(source->outline, first); i < end; i++)
        if (lp_source_token(source, i)->name && lp_source_is(source, i + 1, "(") && i != at.token &&
            !builds_chain(source, i) && !lp_source_is(source, i - 2, "By") &&
            !lp_source_is(source, i, "format formatted") &&
            !(i < at.token && lp_call_method(source, at.token) &&
              lp_outline_partner(source->outline, i + 1) < at.token))
            return false;
    return true;
}

/* The variable, field or function that the locator is only given to here, or -1. */
static int find_holder(lp_mention at)
{
    const lp_source *source = at.source;
    lp_token_span statement = statement_of(at);
    const lp_function *function = lp_outline_function(source->outline, at.token);
    if (lp_source_is(source, statement.first, "@"))
        return statement.end - 2;
    for (int first = at.token; first > statement.first; first--) {
        int opener = lp_outline_opener(source->outline, first);
        if (first < at.token && lp_outline_partner(source->outline, first) < first)
            first = lp_source_is(source, first, ") ] }")
                        ? MAX(lp_outline_partner(source->outline, first), statement.first + 1)
                        : first;
        bool is_result =
            function && (first == function->body.first ? function->is_expression
                                                       : lp_source_is(source, first - 1, "return"));
        int name = lp_source_is(source, opener, "(") ? -1
                   : is_result                       ? function->name
                                                     : lp_assigned_name(source, first);
        if (name >= 0)
            return only_describes(at, first) ? name : -1;
    }
    return -1;
}

static bool continues_chain(lp_mention at)
{
    int end = lp_call_last(at.source, at.token);
    return lp_source_is(at.source, end + 1, ".") &&
           (lp_call_method(at.source, end + 2) || lp_source_is(at.source, end + 2, "page"));
}

static bool add_places(const lp_suite *suite, lp_mention at, int depth, GArray *places)
{
    int holder = find_holder(at);
    if (holder < 0) {
        g_array_append_val(places, at);
        return places->len <= MOST_PLACES;
    }
    g_autoptr(GArray) readers = lp_names_readers(suite->names, (lp_mention){at.source, holder});
    bool is_known = depth < MOST_DEPTH;
    for (guint i = 0; i < readers->len && is_known; i++)
        if (!continues_chain(g_array_index(readers, lp_mention, i)))
            is_known = add_places(suite, g_array_index(readers, lp_mention, i), depth + 1, places);
    return is_known;
}

static bool comes_first(lp_mention at)
{
    const lp_function *function = lp_outline_function(at.source->outline, at.token);
    int first = statement_of(at).first;
    for (int i = function ? function->body.first : first; i < first; i++)
        if (lp_source_is(at.source, i, "(") && !builds_chain(at.source, i - 1))
            return false;
    return function;
}

/* `for_step` is whether a helper's caller may stand for the helper. */
static GArray *find_places(const lp_suite *suite, const lp_use *use, bool for_step)
{
    GArray *places = g_array_new(false, false, sizeof(lp_mention));
    lp_mention own = {use->source, use->token};
    bool is_argument = own.source != use->site.source || own.token != use->site.token;
    /* A helper that serves many locators gets no step, if its caller can take it. */
    bool is_for_caller =
        is_argument && (find_holder(use->site) >= 0 || (for_step && comes_first(use->site)));
    if (is_for_caller) {
        int open = lp_outline_opener(own.source->outline, own.token);
        own.token = lp_source_is(own.source, open, "(") && find_holder(use->site) >= 0 ? open - 1
                                                                                       : own.token;
    }
    if (!add_places(suite, is_for_caller ? own : use->site, 0, places))
        g_array_set_size(places, 0);
    return places;
}

GArray *lp_steps_find_places(const lp_suite *suite, const lp_use *use)
{
    return find_places(suite, use, true);
}

GArray *lp_steps_find_actions(const lp_suite *suite, const lp_use *use)
{
    return find_places(suite, use, false);
}

/* The name of the find that the locator is an argument of, or -1. */
static int find_call(lp_mention at)
{
    const lp_source *source = at.source;
    int open = lp_outline_opener(source->outline, at.token);
    if (lp_source_is(source, open - 3, "By") || lp_source_is(source, open, "{"))
        open = lp_outline_opener(source->outline, open);
    return lp_source_is(source, open - 1, FINDS) && lp_source_is(source, open - 2, ".") ? open - 1
                                                                                        : -1;
}

static bool mentions(const lp_source *source, lp_token_span span, int name)
{
    return has_token(source, span, lp_source_token(source, name)->text);
}

static guint count_finds(const lp_source *source, lp_token_span span)
{
    guint count = 0;
    for (int i = span.first; i < span.end; i++)
        count += lp_source_is(source, i, FINDS " until");
    return count;
}

/* The end of the statements that must run inside the frame, or -1 if the element may outlive them.
 */
static int end_of_frame(lp_mention at)
{
    const lp_source *source = at.source;
    lp_token_span statement = statement_of(at);
    int equals = statement.first;
    while (equals < at.token && !(lp_source_is(source, equals, "=") &&
                                  lp_outline_opener(source->outline, equals) ==
                                      lp_outline_opener(source->outline, statement.first)))
        equals++;
    if (lp_source_is(source, statement.first, "return yield") || count_finds(source, statement) > 1)
        return -1;
    static const char *const readings =
        "text get_attribute getText getAttribute is_displayed isDisplayed";
    if (equals == at.token || has_token(source, (lp_token_span){at.token, statement.end}, readings))
        return statement.end;
    const lp_function *function = lp_outline_function(source->outline, at.token);
    int name = equals - 1, end = statement.end,
        last = function ? function->body.end : lp_source_count(source);
    for (lp_token_span next; end < last; end = next.end) {
        next = lp_outline_statement(source->outline, end);
        if (next.first != end ||
            lp_source_token(source, end)->indent !=
                lp_source_token(source, statement.first)->indent ||
            !mentions(source, next, name) || count_finds(source, next) ||
            lp_source_is(source, end, BRANCHES " return yield") || has_token(source, next, "="))
            break;
    }
    return lp_source_is(source, name - 1, ".") || mentions(source, (lp_token_span){end, last}, name)
               ? -1
               : end;
}

/* The lines, each with the indentation and line ending of the statement. */
static char *as_lines(lp_mention at, const char *code)
{
    const lp_token *first = lp_source_token(at.source, statement_of(at).first);
    const char *start = at.source->patch->bytes + first->start, *end = lp_line_end(start);
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    GString *text = g_string_new(NULL);
    for (char **line = lines; *line && **line; line++)
        g_string_append_printf(text, "%.*s%s%s", first->indent, start - first->indent, *line,
                               *end == '\r' ? "\r\n" : "\n");
    return g_string_free(text, false);
}

static size_t next_line(const lp_source *source, int token)
{
    const char *end = lp_line_end(source->patch->bytes + lp_source_token(source, token)->end);
    end += *end == '\r';
    return (size_t)(end + (*end == '\n') - source->patch->bytes);
}

static void add_statements(lp_use *use, lp_mention at, const lp_step_code *code)
{
    lp_source *source = at.source;
    const char *bytes = source->patch->bytes;
    lp_token_span statement = statement_of(at);
    const lp_token *first = lp_source_token(source, statement.first);
    int end = code->after->len ? end_of_frame(at) : statement.end;
    if (first->indent < 0 || lp_source_is(source, statement.first, BRANCHES) ||
        (code->after->len && end >= 0 && lp_source_token(source, end)->indent < 0)) {
        use->problem = "it is not used in a plain statement on a line of its own";
        return;
    }
    if (end < 0) {
        use->problem = "the element may be used after the test leaves its frame";
        return;
    }
    size_t start = first->start - (size_t)first->indent;
    g_autofree char *before = as_lines(at, code->before->str),
                    *after = as_lines(at, code->after->str);
    /* An earlier fix may have written them. */
    if (start >= strlen(before) && g_str_has_prefix(bytes + start - strlen(before), before))
        return;
    lp_use_edit(use, (lp_source_edit){source, at.token, start, start, g_steal_pointer(&before)});
    size_t stop = next_line(source, end - 1);
    if (*after)
        lp_use_edit(
            use, (lp_source_edit){source, at.token, stop, stop,
                                  g_strconcat(bytes[stop - 1] == '\n' ? "" : "\n", after, NULL)});
}

static void write_at(const lp_names *names, const lp_finding *heal, lp_mention at, lp_use *use)
{
    int call = find_call(at);
    int first = call < 0 ? 0 : lp_outline_operand_start(at.source->outline, call - 2);
    g_autofree char *finder = call < 0 ? NULL : lp_source_text(at.source, first, call - 1);
    if (finder && has_token(at.source, (lp_token_span){first, call}, "shadow_root getShadowRoot") &&
        heal->before.scope == LP_ROOT)
        return; /* an earlier fix wrote it */
    g_auto(lp_step_code) code = {0};
    use->problem = lp_step_code_write(names, heal, at, finder, use, &code);
    if (!use->problem && code.before->len)
        add_statements(use, at, &code);
    if (!use->problem && finder && code.finder && g_str_has_prefix(code.finder, finder))
        lp_use_change(use, at.source, call - 1, call,
                      g_strconcat(code.finder + strlen(finder), ".", NULL));
    else if (!use->problem && code.finder)
        lp_use_change(use, at.source, first, call - 1, g_strdup(code.finder));
}

bool lp_steps_are_needed(const lp_finding *heal)
{
    for (guint i = 0; i < heal->steps->len; i++)
        if (((lp_lead *)heal->steps->pdata[i])->kind <= LP_STEP_DISMISS)
            return true;
    return heal->steps->len && !lp_text_equal(heal->strategy, LP_CHAIN_STRATEGY);
}

static bool only_opens(const lp_finding *heal)
{
    for (guint i = 0; i < heal->steps->len; i++)
        if (((lp_lead *)heal->steps->pdata[i])->kind > LP_STEP_DISMISS)
            return lp_text_equal(heal->strategy, LP_CHAIN_STRATEGY);
    return true;
}

static bool share_function(lp_mention a, lp_mention b)
{
    return a.source == b.source && lp_outline_function(a.source->outline, a.token) ==
                                       lp_outline_function(b.source->outline, b.token);
}

/* A second click on an opener may close what the first one opened. So of a function's statements
 * only the first gets one, unless the run needed it as often as there are statements. */
void lp_steps_write(const lp_names *names, const lp_finding *heal, const GArray *places,
                    const GArray *all, lp_use *use)
{
    guint count = (guint)heal->count, tests = MAX(heal->tests->len, 1);
    for (guint i = 0; i < places->len && !use->problem; i++) {
        lp_mention at = g_array_index(places, lp_mention, i);
        guint earlier = 0, together = 0;
        for (guint j = 0; j < all->len; j++) {
            lp_mention other = g_array_index(all, lp_mention, j);
            together += share_function(at, other);
            earlier += share_function(at, other) && other.token < at.token;
        }
        if (!earlier || !only_opens(heal) || count >= together * tests)
            write_at(names, heal, at, use);
        else if (count > tests)
            use->problem = "it is not clear which of the statements that use it need the step";
    }
}

char *lp_steps_describe(const lp_finding *heal)
{
    static const char *const verbs[] = {[LP_CANDIDATE] = "find",
                                        [LP_STEP_OPEN] = "click",
                                        [LP_STEP_DISMISS] = "close any",
                                        [LP_STEP_FRAME] = "switch to the frame",
                                        [LP_STEP_SHADOW] = "search from the shadow root of"};
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < heal->steps->len; i++) {
        const lp_lead *lead = heal->steps->pdata[i];
        g_string_append_printf(text, "%s %s, then ", verbs[lead->kind],
                               *lead->locator ? lead->locator : lead->element);
    }
    g_string_append_printf(text, "use %s", heal->suggestion);
    return g_string_free(text, false);
}

bool lp_steps_equal(const lp_finding *a, const lp_finding *b)
{
    g_autofree char *left = lp_steps_describe(a), *right = lp_steps_describe(b);
    return lp_text_equal(left, right);
}
