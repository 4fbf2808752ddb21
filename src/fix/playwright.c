/* Playwright's chains of calls. A heal names a chain as String(locator) prints it, so both that and
 * the source are brought to one form, step by step, and compared. */
#include "base/limits.h"
#include "fix/uses.h"
#include "locator/query/chain.h"

typedef struct {
    char *form;     /* the call, with its arguments in one spelling; LP_HOLE for what is computed */
    int first, end; /* its tokens. One call may make several steps, and a variable's have none */
    const lp_site *constant; /* that holds its selector, or NULL */
} step;

typedef struct {
    const lp_suite *suite; /* NULL for a chain that is no part of it */
    const lp_source *source;
    GArray *steps;
    const lp_chain_step *call; /* that is being turned into steps */
} builder;

static void clear_step(void *item)
{
    g_free(((step *)item)->form);
}

static GArray *new_steps(void)
{
    GArray *steps = g_array_new(false, false, sizeof(step));
    g_array_set_clear_func(steps, clear_step);
    return steps;
}

static const step *step_at(const GArray *steps, guint index)
{
    return &g_array_index(steps, step, index);
}

static void add_steps(builder b, const lp_chain *chain);

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static const lp_site *constant_of(const builder *b, const lp_chain_value *value)
{
    return b->suite && value->type == LP_CHAIN_NAME
               ? lp_suite_constant(b->suite, b->source, value->end_token - 1)
               : NULL;
}

static char *inner_chain_form(const builder *b, const lp_chain *chain)
{
    g_autoptr(GArray) steps = new_steps();
    add_steps((builder){b->suite, b->source, steps, NULL}, chain);
    GString *form = g_string_new(NULL);
    for (guint i = 0; i < steps->len; i++)
        g_string_append(form, step_at(steps, i)->form);
    return g_string_free(form, false);
}

/* A string is its value after one quote. */
static char *value_form(const builder *b, const lp_chain_value *value)
{
    const lp_site *constant = constant_of(b, value);
    switch (value->type) {
    case LP_CHAIN_STRING:
        return g_strconcat("'", value->text, NULL);
    case LP_CHAIN_NAME:
        return g_strconcat("'", constant ? constant->value : LP_HOLE, NULL);
    case LP_CHAIN_REGEX:
        return g_strconcat("/", value->text, "/", value->flags, NULL);
    case LP_CHAIN_LOCATOR:
        return inner_chain_form(b, value->chain);
    default:
        return g_strdup(value->text);
    }
}

/* In order of name, less those that say nothing. */
static GPtrArray *option_forms(const builder *b)
{
    GPtrArray *forms = g_ptr_array_new_null_terminated(1, g_free, true);
    for (size_t i = 0; i < b->call->option_count; i++) {
        const lp_chain_option *option = &b->call->options[i];
        g_autofree char *value = value_form(b, &option->value);
        char *form = g_strconcat(option->name, *option->name ? ":" : "", value, NULL);
        g_ptr_array_add(forms, form);
        if (lp_text_equal(form, "exact:false"))
            g_ptr_array_remove(forms, form);
    }
    g_ptr_array_sort(forms, by_text);
    return forms;
}

static void add_step(const builder *b, const char *name, const char *arguments)
{
    step added = {g_strdup_printf("%s(%s)", name, arguments), b->call->first_token,
                  b->call->end_token, constant_of(b, &b->call->argument)};
    g_array_append_val(b->steps, added);
}

static void add_selector_steps(const builder *b, const char *argument)
{
    g_auto(GStrv) parts = g_strsplit(argument + (*argument == '\''), " >> ", -1);
    for (char **part = parts; *part; part++) {
        const char *selector = g_strstrip(*part);
        if (g_str_has_prefix(selector, "css=") || g_str_has_prefix(selector, "xpath="))
            selector = strchr(selector, '=') + 1;
        if (lp_text_equal(selector, "nth=0") || lp_text_equal(selector, "nth=-1"))
            add_step(b, selector[4] == '0' ? "first" : "last", "");
        else if (g_str_has_prefix(selector, "nth="))
            add_step(b, "nth", selector + 4);
        else
            add_step(b, "locator", selector);
    }
}

/* Playwright makes a step of each option, in this order. */
static void add_filter_steps(const builder *b, const GPtrArray *options)
{
    static const char *const order[] = {"hasText:", "hasNotText:", "has:", "hasNot:", "visible:"};
    guint before = b->steps->len;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        for (guint j = 0; j < options->len; j++)
            if (g_str_has_prefix(options->pdata[j], order[i]))
                add_step(b, "filter", options->pdata[j]);
    if (b->call->has_options && (!options->len || b->steps->len - before != options->len))
        add_step(b, "filter", LP_HOLE);
}

static void add_call_steps(const builder *b)
{
    const char *name = b->call->method;
    g_autofree char *subject = value_form(b, &b->call->argument);
    g_autoptr(GPtrArray) options = option_forms(b);
    if (lp_text_has_word("locator frameLocator filter", name)) {
        add_selector_steps(b, subject);
        if (lp_text_equal(name, "frameLocator"))
            add_step(b, "contentFrame", "");
        add_filter_steps(b, options);
    } else if (lp_text_equal(name, "visible")) {
        add_step(b, "filter", "visible:true");
    } else if (lp_text_equal(name, "nth") && lp_text_has_word("0 -1", subject)) {
        add_step(b, *subject == '0' ? "first" : "last", "");
    } else {
        g_autofree char *joined = g_strjoinv(",", (char **)options->pdata);
        g_autofree char *arguments = g_strconcat(subject, *joined ? "\n" : "", joined, NULL);
        add_step(b, name, arguments);
    }
}

static void add_steps(builder b, const lp_chain *chain)
{
    for (b.call = chain->steps; b.call < chain->steps + chain->count; b.call++)
        add_call_steps(&b);
}

/* The name that the chain is assigned to, as in `this.row = page.locator(...)`, or NULL. */
static const char *assigned_name(const lp_source *source, int first)
{
    while (lp_source_is(source, first - 1, ".") && lp_source_token(source, first - 2)->name)
        first -= 2;
    if (!lp_source_is(source, first - 1, "="))
        return NULL;
    return lp_source_token(source, first - (lp_source_is(source, first - 3, ":") ? 4 : 2))->name;
}

typedef struct {
    lp_chain *calls;
    GArray *steps;
} parsed_chain;

static void parsed_chain_clear(parsed_chain *chain)
{
    lp_chain_free(chain->calls);
    g_array_unref(chain->steps);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(parsed_chain, parsed_chain_clear)

/* It has no steps unless all of the text is one chain of known methods. */
static parsed_chain parse_chain(const char *text)
{
    parsed_chain chain = {lp_chain_parse(text), new_steps()};
    bool known = chain.calls;
    for (size_t i = 0; known && i < chain.calls->count; i++)
        known = lp_chain_starts_at(chain.calls->tokens, chain.calls->steps[i].first_token);
    if (known)
        add_steps((builder){.steps = chain.steps}, chain.calls);
    return chain;
}

char *lp_playwright_selector(const char *text)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(text);
    const lp_chain_step *call = chain && chain->count == 1 ? chain->steps : NULL;
    return call && lp_text_equal(call->method, "locator") &&
                   call->argument.type == LP_CHAIN_STRING && !call->has_options &&
                   !strchr(call->argument.text, *LP_HOLE)
               ? g_strdup(call->argument.text)
               : NULL;
}

/* The new chain from a step on, with its strings in the file's quotes. */
static char *spell_from(const parsed_chain *chain, guint from, const lp_source *into, char quote)
{
    GString *text = g_string_new(NULL);
    const GArray *tokens = chain->calls->tokens;
    int first = step_at(chain->steps, from)->first;
    for (int i = first; i < (int)tokens->len; i++) {
        const lp_token *token = lp_tokens_at(tokens, i);
        g_autofree char *string =
            token->type == LP_TOKEN_STRING ? lp_string_spell(into, quote, token->text) : NULL;
        if (i > first && lp_tokens_at(tokens, i - 1)->end < token->start)
            g_string_append_c(text, ' ');
        g_string_append(text, string ? string : token->text);
    }
    return g_string_free(text, false);
}

static char quote_near(const lp_source *source, int index)
{
    for (int i = 0; i < LP_MAX_CALL_TOKENS; i++)
        if (lp_source_token(source, index + i)->type == LP_TOKEN_STRING)
            return lp_source_token(source, index + i)->quote;
    return strchr(source->patch->bytes, '\'') ? '\'' : '"';
}

static bool starts_call(const GArray *steps, guint index)
{
    return step_at(steps, index)->first != step_at(steps, index - 1)->first;
}

static bool enters_frame(const GArray *steps, guint index)
{
    return index < steps->len && lp_text_equal(step_at(steps, index)->form, "contentFrame()");
}

/* The index of the first step inside the innermost frame of the first `count` steps. */
static guint after_frames(const GArray *steps, guint count)
{
    while (count && !enters_frame(steps, count - 1))
        count--;
    return count;
}

/* Whether the first `count` steps may be the wanted chain. With `any_frame`, the way into its frame
 * may differ, since another heal may have changed that. */
static bool could_be(const GArray *steps, guint count, const GArray *wanted, bool any_frame)
{
    guint i = any_frame ? after_frames(steps, count) : 0;
    guint j = any_frame ? after_frames(wanted, wanted->len) : 0;
    if (count - i != wanted->len - j || !i != !j)
        return false;
    for (; i < count; i++, j++) {
        const char *form = step_at(steps, i)->form;
        if (!lp_site_could_be(&(lp_site){.value = form}, step_at(wanted, j)->form) ||
            (wanted->len == 1 && lp_text_equal(form, "locator(" LP_HOLE ")")))
            return false;
    }
    return true;
}

/* A chain that goes on is another locator, with a heal of its own if it needs one. A frame's
 * locator is one too, in the statement that spells it. */
static bool ends_locator(const GArray *steps, guint count)
{
    return step_at(steps, count - 1)->first >= 0 &&
           (count == steps->len || enters_frame(steps, count));
}

static void replace_selector(lp_use *use, const step *call, const char *selector)
{
    int first = call->first + 2, end = first + 1;
    if (call->constant) {
        use->source = call->constant->source;
        first = use->token = call->constant->first;
        end = call->constant->end;
    }
    char quote = lp_source_token(use->source, first)->quote;
    lp_use_change(use, use->source, first, end, lp_string_spell(use->source, quote, selector));
}

/* A suggestion starts in the element's own frame, so the steps that lead there stay. So do those
 * that are the same in both chains, as they are written. */
static void replace_steps(lp_use *use, const GArray *steps, guint count, const parsed_chain *new)
{
    guint from = after_frames(steps, count), new_from = after_frames(new->steps, new->steps->len);
    for (guint i = from + 1, j = new_from + 1;
         i < count && j < new->steps->len &&lp_text_equal(step_at(steps, i - 1)->form,
                                                          step_at(new->steps, j - 1)->form);
         i++, j++)
        if (starts_call(steps, i) && starts_call(new->steps, j)) {
            from = i;
            new_from = j;
        }
    if (from == count || new_from == new->steps->len || step_at(steps, from)->first < 0)
        use->problem = "the locator is put together over several statements";
    for (guint i = 0; i < count; i++)
        if (strchr(step_at(steps, i)->form, *LP_HOLE))
            use->problem = LP_BUILT_AT_RUN_TIME;
    if (use->problem)
        return;
    const step *first = step_at(steps, from), *last = step_at(steps, count - 1);
    g_autofree char *text =
        spell_from(new, new_from, use->source, quote_near(use->source, first->first));
    g_autofree char *selector = lp_playwright_selector(text);
    if (selector && first == last && g_str_has_prefix(first->form, "locator("))
        replace_selector(use, first, selector);
    else /* frameLocator() takes only a selector */
        lp_use_change(
            use, use->source, first->first, last->end,
            g_strconcat(text,
                        count < steps->len && !starts_call(steps, count) ? ".contentFrame()" : "",
                        NULL));
}

/* Starts with the steps of the variable that the chain is called on, if that is known. */
static GArray *inherited_steps(GHashTable *variables, const lp_source *source, int first)
{
    GArray *steps = new_steps();
    const char *receiver = lp_source_token(source, first - 2)->name;
    const GArray *known = receiver ? g_hash_table_lookup(variables, receiver) : NULL;
    for (guint i = 0; known && known->len < LP_MAX_CALL_TOKENS && i < known->len; i++) {
        step copy = {g_strdup(step_at(known, i)->form), -1, -1, NULL};
        g_array_append_val(steps, copy);
    }
    return steps;
}

void lp_playwright_find_uses(const lp_suite *suite, lp_source *source, const char *old_chain,
                             const char *new_chain, GPtrArray *uses)
{
    g_auto(parsed_chain) old = parse_chain(old_chain);
    g_auto(parsed_chain) new = parse_chain(new_chain);
    bool is_new = lp_text_equal(old_chain, new_chain);
    g_autoptr(GHashTable) variables =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (int i = 0; old.steps->len && new.steps->len &&i < lp_source_count(source); i++) {
        /* Testing Library has getByRole too, on `screen`. */
        if (!lp_source_is(source, i - 1, ".") || !lp_chain_starts_at(source->tokens, i) ||
            lp_source_is(source, i - 2, "screen"))
            continue;
        g_autoptr(GArray) steps = inherited_steps(variables, source, i);
        g_autofree char *receiver = g_ascii_strdown(lp_source_token(source, i - 2)->text, -1);
        bool from_page =
            steps->len || strstr(receiver, "page") || lp_text_has_word("popup tab p", receiver);
        g_autoptr(lp_chain) chain = lp_chain_read(source->tokens, i);
        add_steps((builder){suite, source, steps, NULL}, chain);
        int end = chain->steps[chain->count - 1].end_token;
        for (guint count = 1; count <= steps->len; count++) {
            if (!ends_locator(steps, count) || !could_be(steps, count, old.steps, is_new))
                continue;
            lp_use *use = lp_use_add(uses, source, i);
            if (from_page)
                replace_steps(use, steps, count, &new);
            else
                use->problem = "it is not clear that this use starts from the page";
        }
        const char *name = assigned_name(source, i);
        if (name && !lp_source_is(source, end, "."))
            g_hash_table_insert(variables, (char *)name, g_array_ref(steps));
        i = end - 1;
    }
}
