#include "locator/query/chain.h"

#include "base/limits.h"
#include "locator/query/chain_words.h"

/* What Python calls the one argument that is no option. */
#define ARGUMENT_NAMES "selector selector_or_locator role text test_id index locator"

typedef struct {
    const GArray *tokens;
    lp_language language;
    bool any_method;
    int depth;
    int end; /* no step starts here or later, so a nested chain stays in its argument */
} reader;

static lp_chain *read_chain(reader r, int index);

static const char *text_at(reader r, int index)
{
    return lp_tokens_at(r.tokens, index)->text;
}

const char *lp_chain_method_at(const GArray *tokens, lp_language language, int index)
{
    bool is_called = lp_tokens_is(tokens, index + 1, "(");
    if (language != LP_PYTHON && (!is_called || (language != LP_JAVA && language != LP_JAVASCRIPT)))
        return NULL;
    const char *method = lp_chain_method_named(language, lp_tokens_at(tokens, index)->name);
    if (!method || !lp_chain_is_property(language, method))
        return is_called ? method : NULL;
    /* A class may have a field of that name. */
    return lp_tokens_is(tokens, index - 1, ".") && !lp_tokens_is(tokens, index - 2, "self cls") &&
                   !lp_tokens_is(tokens, index + 1, "( =")
               ? method
               : NULL;
}

static const char *method_at(reader r, int index)
{
    return r.any_method && lp_tokens_is(r.tokens, index + 1, "(")
               ? lp_tokens_at(r.tokens, index)->name
               : lp_chain_method_at(r.tokens, r.language, index);
}

/* The chain that ends an argument, as in filter({ has: page.getByText('a') }), or NULL. */
static lp_chain *read_inner_chain(reader r, int first, int end)
{
    while (first < end && !lp_chain_method_at(r.tokens, r.language, first))
        first++;
    if (first == end || ++r.depth > LP_MAX_CHAIN_DEPTH)
        return NULL;
    r.end = end;
    g_autoptr(lp_chain) chain = read_chain(r, first);
    return chain->steps[chain->count - 1].end_token == end ? g_steal_pointer(&chain) : NULL;
}

/* The flags [first, end), such as re.I | re.S, in JavaScript's order; or NULL. */
static const char *read_flags(reader r, int first, int end)
{
    static const char *const sets[] = {"", "i", "m", "im", "s", "is", "ms", "ims"};
    unsigned set = 0;
    for (int i = first; i < end; i++) {
        char flag = lp_chain_flag_named(r.language, lp_tokens_at(r.tokens, i)->name);
        if (flag)
            set |= flag == 'i' ? 1U : flag == 'm' ? 2U : 4U;
        else if (!lp_tokens_is(r.tokens, i, ", | . flags =") && !lp_tokens_is(r.tokens, i + 1, "."))
            return NULL;
    }
    return sets[set];
}

/* As RegExp.prototype.source has it (ECMA-262, EscapeRegExpPattern). */
static char *between_slashes(const char *pattern)
{
    GString *text = g_string_new(NULL);
    for (bool in_class = false; *pattern; pattern++) {
        in_class = *pattern == '[' || (in_class && *pattern != ']');
        if (*pattern == '\\' && pattern[1])
            g_string_append_c(text, *pattern++);
        else if ((*pattern == '/' && !in_class) || *pattern == '\n')
            g_string_append_c(text, '\\');
        g_string_append_c(text, *pattern == '\n' ? 'n' : *pattern);
    }
    return g_string_free(text, false);
}

/* re.compile("a", re.I) or Pattern.compile("a"). */
static bool read_compiled(reader r, lp_chain_value *value)
{
    int name = value->first_token, end = value->end_token;
    while (name < end && lp_tokens_is(r.tokens, name + 1, "."))
        name += 2;
    const lp_token *pattern = lp_tokens_at(r.tokens, name + 2);
    if (r.language == LP_JAVASCRIPT || !lp_tokens_is(r.tokens, name, "compile") ||
        name + 3 >= end || pattern->type != LP_TOKEN_STRING || strchr(pattern->text, *LP_HOLE) ||
        !(value->flags = read_flags(r, name + 3, end - 1)))
        return false;
    value->text = between_slashes(pattern->text);
    return true;
}

static lp_chain_value read_value(reader r, int first, int end)
{
    const lp_token *token = lp_tokens_at(r.tokens, first), *last = lp_tokens_at(r.tokens, end - 1);
    const char *slash = strrchr(token->text, '/');
    bool alone = end == first + 1,
         negative = end == first + 2 && lp_tokens_is(r.tokens, first, "-");
    lp_chain_value value = {.first_token = first, .end_token = end};
    if (first >= end) {
        value.text = g_strdup("");
    } else if (token->type == LP_TOKEN_STRING) {
        value.type = LP_CHAIN_STRING;
        value.text = g_strconcat(token->text, alone ? "" : LP_HOLE, NULL);
    } else if (read_compiled(r, &value)) {
        value.type = LP_CHAIN_REGEX;
    } else if (alone && *token->text == '/' && slash > token->text) {
        value.type = LP_CHAIN_REGEX;
        value.text = g_strndup(token->text + 1, (size_t)(slash - token->text) - 1);
        value.flags = slash + 1;
    } else if ((alone || negative) && last->name && g_ascii_isdigit(*last->text)) {
        value.type = LP_CHAIN_NUMBER;
        value.text = g_strconcat(negative ? "-" : "", last->text, NULL);
    } else if (alone && lp_tokens_is(r.tokens, first,
                                     r.language == LP_PYTHON ? "True False" : "true false")) {
        value.type = LP_CHAIN_BOOLEAN;
        value.text = g_ascii_strdown(token->text, -1);
    } else if (lp_tokens_reference(r.tokens, first, end) >= 0) {
        value.type = LP_CHAIN_NAME;
        value.text = g_strdup(last->text);
    } else {
        value.chain = read_inner_chain(r, first, end);
        value.type = value.chain ? LP_CHAIN_LOCATOR : LP_CHAIN_COMPUTED;
        value.text = g_strdup(value.chain ? "" : LP_HOLE);
    }
    return value;
}

static void add_option(lp_chain_step *step, const char *name, lp_chain_value value)
{
    step->options = g_renew(lp_chain_option, step->options, step->option_count + 1);
    step->options[step->option_count++] = (lp_chain_option){name, value};
}

static void read_object(reader r, int first, int end, lp_chain_step *step)
{
    for (int i = first + 1, next; i < end - 1; i = next + 1) {
        next = lp_tokens_argument_end(r.tokens, i);
        add_option(step, text_at(r, i),
                   read_value(r, lp_tokens_is(r.tokens, i + 1, ":") ? i + 2 : i, next));
    }
}

static const char *option_at(reader r, int index)
{
    const char *known = lp_chain_option_named(r.language, text_at(r, index));
    return known ? known : text_at(r, index);
}

/* new Page.GetByRoleOptions().setName("a").setExact(true) */
static void read_setters(reader r, int first, int end, lp_chain_step *step)
{
    int i = first;
    while (i < end && !lp_tokens_is(r.tokens, i, ")"))
        i++;
    for (int close; i + 3 < end; i = close) {
        close = lp_tokens_argument_end(r.tokens, i + 4);
        add_option(step, option_at(r, i + 2), read_value(r, i + 4, close));
    }
}

static void read_options(reader r, int first, int end, lp_chain_step *step)
{
    step->has_options = true;
    if (r.language == LP_JAVASCRIPT && lp_tokens_is(r.tokens, first, "{"))
        read_object(r, first, end, step);
    else if (r.language == LP_JAVA && lp_tokens_is(r.tokens, first, "new") &&
             lp_tokens_is(r.tokens, end - 1, ")"))
        read_setters(r, first, end, step);
    else if (r.language == LP_PYTHON && lp_tokens_is(r.tokens, first + 1, "="))
        add_option(step, option_at(r, first), read_value(r, MIN(first + 2, end), end));
    else
        add_option(step, "", read_value(r, first, end));
}

/* Returns the token after the call. */
static int read_arguments(reader r, int first, lp_chain_step *step)
{
    int most = r.language == LP_PYTHON ? LP_MAX_CHAIN_OPTIONS : 2, end = first;
    bool takes_argument = !lp_text_equal(step->method, "filter");
    for (int place = 0; place < most; place++, first = ++end) {
        end = lp_tokens_argument_end(r.tokens, first);
        bool is_named = r.language == LP_PYTHON && lp_tokens_is(r.tokens, first + 1, "=");
        if (takes_argument && (is_named ? lp_tokens_is(r.tokens, first, ARGUMENT_NAMES) : !place)) {
            g_free(step->argument.text);
            step->argument = read_value(r, is_named ? MIN(first + 2, end) : first, end);
            takes_argument = false;
        } else if (first < end) {
            read_options(r, first, end, step);
        }
        if (!lp_tokens_is(r.tokens, end, ","))
            break;
    }
    return end + 1;
}

static lp_chain_step read_step(reader r, int first)
{
    const char *method = method_at(r, first);
    lp_chain_step step = {
        .method = method ? method : "",
        .start = lp_tokens_at(r.tokens, first)->start,
        .first_token = first,
        .argument = read_value(r, first + 2, first + 2),
    };
    step.end_token = lp_chain_is_property(r.language, step.method)
                         ? first + 1
                         : read_arguments(r, first + 2, &step);
    step.end = lp_tokens_at(r.tokens, MIN(step.end_token, (int)r.tokens->len) - 1)->end;
    lp_chain_value *role = &step.argument;
    if (r.language == LP_JAVA && lp_text_equal(method, "getByRole") &&
        role->type == LP_CHAIN_NAME && lp_chain_is_java_role(role->text)) {
        role->type = LP_CHAIN_STRING;
        lp_text_take(&role->text, g_ascii_strdown(role->text, -1));
    }
    return step;
}

static lp_chain *read_chain(reader r, int index)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(lp_chain_step));
    do {
        lp_chain_step step = read_step(r, index);
        g_array_append_val(steps, step);
        index = step.end_token + 1;
    } while (index < r.end && lp_tokens_is(r.tokens, index - 1, ".") && method_at(r, index));
    lp_chain *chain = g_new0(lp_chain, 1);
    chain->steps = g_array_steal(steps, &chain->count);
    chain->tokens = r.tokens;
    return chain;
}

lp_chain *lp_chain_read(const GArray *tokens, lp_language language, int index)
{
    return read_chain((reader){tokens, language, .end = (int)tokens->len}, index);
}

lp_chain *lp_chain_parse(const char *text)
{
    GArray *tokens = g_array_new(false, false, sizeof(lp_token));
    GStringChunk *texts = g_string_chunk_new(256);
    lp_tokens_read(tokens, texts, LP_JAVASCRIPT, text);
    reader r = {tokens, LP_JAVASCRIPT, .any_method = true, .end = (int)tokens->len};
    g_autoptr(lp_chain) chain = read_chain(r, 0);
    chain->texts = texts;
    bool whole = method_at(r, 0) && chain->steps[chain->count - 1].end_token == (int)tokens->len;
    for (size_t i = 0; whole && i < chain->count; i++)
        whole = lp_tokens_is(tokens, chain->steps[i].end_token - 1, ")");
    return whole ? g_steal_pointer(&chain) : NULL;
}

static void clear_value(lp_chain_value *value)
{
    g_free(value->text);
    lp_chain_free(value->chain);
}

void lp_chain_free(lp_chain *chain)
{
    if (!chain)
        return;
    for (lp_chain_step *step = chain->steps; step < chain->steps + chain->count; step++) {
        clear_value(&step->argument);
        for (size_t i = 0; i < step->option_count; i++)
            clear_value(&step->options[i].value);
        g_free(step->options);
    }
    if (chain->texts) {
        g_array_unref((GArray *)chain->tokens);
        g_string_chunk_free(chain->texts);
    }
    g_free(chain->steps);
    g_free(chain);
}

const lp_chain_value *lp_chain_step_option(const lp_chain_step *step, const char *name)
{
    for (size_t i = 0; i < step->option_count; i++)
        if (lp_text_equal(step->options[i].name, name))
            return &step->options[i].value;
    return NULL;
}

size_t lp_chain_after_frames(const lp_chain *chain)
{
    size_t index = chain->count - 1;
    while (index && !lp_text_equal(chain->steps[index - 1].method, "contentFrame"))
        index--;
    return index;
}

size_t lp_playwright_frames_length(const char *text)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(text);
    size_t inside = chain ? lp_chain_after_frames(chain) : 0;
    return inside ? chain->steps[inside].start : 0;
}
