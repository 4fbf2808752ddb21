#include "locator/query/chain.h"

#include "base/limits.h"

#define METHODS                                                                                    \
    "locator frameLocator contentFrame getByRole getByText getByTestId getByLabel "                \
    "getByPlaceholder getByAltText getByTitle filter visible first last nth and or"

typedef struct {
    const GArray *tokens;
    bool any_method;
    int depth;
    int end; /* no step starts here or later, so a nested chain stays in its argument */
} reader;

static lp_chain *read_chain(reader r, int index);

static bool starts_step(reader r, int index)
{
    return lp_tokens_is(r.tokens, index + 1, "(") &&
           (r.any_method ? lp_tokens_at(r.tokens, index)->type == LP_TOKEN_WORD
                         : lp_tokens_is(r.tokens, index, METHODS));
}

bool lp_chain_starts_at(const GArray *tokens, int index)
{
    return starts_step((reader){.tokens = tokens}, index);
}

/* The chain that ends an argument, as in filter({ has: page.getByText('a') }), or NULL. */
static lp_chain *read_inner_chain(reader r, int first, int end)
{
    while (first < end && !lp_chain_starts_at(r.tokens, first))
        first++;
    if (first == end || ++r.depth > LP_MAX_CHAIN_DEPTH)
        return NULL;
    r.end = end;
    g_autoptr(lp_chain) chain = read_chain(r, first);
    return chain->steps[chain->count - 1].end_token == end ? g_steal_pointer(&chain) : NULL;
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
    } else if (alone && *token->text == '/' && slash > token->text) {
        value.type = LP_CHAIN_REGEX;
        value.text = g_strndup(token->text + 1, (size_t)(slash - token->text) - 1);
        value.flags = slash + 1;
    } else if ((alone || negative) && last->name && g_ascii_isdigit(*last->text)) {
        value.type = LP_CHAIN_NUMBER;
        value.text = g_strconcat(negative ? "-" : "", last->text, NULL);
    } else if (lp_tokens_reference(r.tokens, first, end) >= 0) {
        value.type =
            alone && lp_tokens_is(r.tokens, first, "true false") ? LP_CHAIN_BOOLEAN : LP_CHAIN_NAME;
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

static void read_options(reader r, int first, int end, lp_chain_step *step)
{
    step->has_options = true;
    if (!lp_tokens_is(r.tokens, first, "{")) {
        add_option(step, "", read_value(r, first, end));
        return;
    }
    for (int i = first + 1, next; i < end - 1; i = next + 1) {
        next = lp_tokens_argument_end(r.tokens, i);
        add_option(step, lp_tokens_at(r.tokens, i)->text,
                   read_value(r, lp_tokens_is(r.tokens, i + 1, ":") ? i + 2 : i, next));
    }
}

static lp_chain_step read_step(reader r, int first)
{
    const lp_token *name = lp_tokens_at(r.tokens, first);
    int comma = lp_tokens_argument_end(r.tokens, first + 2);
    int close =
        lp_tokens_is(r.tokens, comma, ",") ? lp_tokens_argument_end(r.tokens, comma + 1) : comma;
    int end = close + 1 + lp_tokens_is(r.tokens, close, ",");
    bool only_options = lp_text_equal(name->text, "filter");
    lp_chain_step step = {
        .method = name->text,
        .start = name->start,
        .end = lp_tokens_at(r.tokens, MIN(end, (int)r.tokens->len) - 1)->end,
        .first_token = first,
        .end_token = end,
        .argument = read_value(r, first + 2, only_options ? first + 2 : comma),
    };
    int options = only_options ? first + 2 : comma + 1, options_end = only_options ? comma : close;
    if (options < options_end)
        read_options(r, options, options_end, &step);
    return step;
}

static lp_chain *read_chain(reader r, int index)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(lp_chain_step));
    do {
        lp_chain_step step = read_step(r, index);
        g_array_append_val(steps, step);
        index = step.end_token + 1;
    } while (index < r.end && lp_tokens_is(r.tokens, index - 1, ".") && starts_step(r, index));
    lp_chain *chain = g_new0(lp_chain, 1);
    chain->steps = g_array_steal(steps, &chain->count);
    chain->tokens = r.tokens;
    return chain;
}

lp_chain *lp_chain_read(const GArray *tokens, int index)
{
    return read_chain((reader){.tokens = tokens, .end = (int)tokens->len}, index);
}

lp_chain *lp_chain_parse(const char *text)
{
    GArray *tokens = g_array_new(false, false, sizeof(lp_token));
    GStringChunk *texts = g_string_chunk_new(256);
    lp_tokens_read(tokens, texts, LP_JAVASCRIPT, text);
    reader r = {.tokens = tokens, .any_method = true, .end = (int)tokens->len};
    g_autoptr(lp_chain) chain = read_chain(r, 0);
    chain->texts = texts;
    bool whole = starts_step(r, 0) && chain->steps[chain->count - 1].end_token == (int)tokens->len;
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
