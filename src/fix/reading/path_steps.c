#include "fix/reading/path_steps.h"

#include "fix/reading/chain_calls.h"
#include "fix/reading/robot_variables.h"
#include "locator/query/playwright_selector.h"

typedef struct {
    const lp_names *names;
    lp_source *source;
    const lp_chain_step *call;
    GPtrArray *steps;
    const char *seam;
} builder;

static void add_call_steps(const builder *b);

static void free_step(void *data)
{
    lp_string_template_free(((lp_path_step *)data)->form);
    g_free(data);
}

static void add_text(const builder *b, lp_string_template *form, const char *text)
{
    lp_string_template_add_text(form, g_string_chunk_insert_const(b->source->texts, text));
    lp_string_template_add_text(form, b->seam);
}

static lp_string_template *start_step(const builder *b, const char *method)
{
    lp_path_step step = {lp_string_template_new(),
                         g_string_chunk_insert_const(b->source->texts, method),
                         b->source,
                         {b->call->first_token, b->call->end_token},
                         b->call->start,
                         b->call->end,
                         b->call->has_options};
    g_ptr_array_add(b->steps, g_memdup2(&step, sizeof step));
    add_text(b, step.form, method);
    return step.form;
}

static void add_inner_chain(const builder *b, lp_string_template *form, const lp_chain *chain)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(free_step);
    for (size_t i = 0; i < chain->count; i++)
        add_call_steps(&(builder){b->names, b->source, &chain->steps[i], steps, LP_INNER_SEAM});
    for (guint i = 0; i < steps->len; i++) {
        gsize count;
        g_autofree void *parts =
            g_array_steal(((lp_path_step *)steps->pdata[i])->form->parts, &count);
        g_array_append_vals(form->parts, parts, (guint)count);
    }
}

static void add_value(const builder *b, lp_string_template *form, const lp_chain_value *value,
                      bool is_selector)
{
    /* Java has a constant for each role. */
    bool is_constant = value->type == LP_CHAIN_STRING &&
                       lp_source_token(b->source, value->first_token)->type != LP_TOKEN_STRING;
    g_autofree char *regex =
        value->flags ? g_strdup_printf("/%s/%s", value->text, value->flags) : NULL;
    if (value->type == LP_CHAIN_LOCATOR)
        add_inner_chain(b, form, value->chain);
    else if (regex || is_constant || value->type == LP_CHAIN_NUMBER ||
             value->type == LP_CHAIN_BOOLEAN)
        lp_string_template_add_text(
            form, g_string_chunk_insert_const(b->source->texts, regex ? regex : value->text));
    else if (value->type != LP_CHAIN_ABSENT)
        lp_string_template_add_expression(form, b->names, b->source,
                                          (lp_token_span){value->first_token, value->end_token},
                                          is_selector);
    lp_string_template_add_text(form, b->seam);
}

/* `name` is that of the option, or of the method whose argument it is. */
static void add_named_value(const builder *b, lp_string_template *form, const char *name,
                            const lp_chain_value *value)
{
    guint first = form->parts->len;
    add_value(b, form, value, false);
    bool is_number = lp_text_has_word("nth level", name);
    bool is_text = lp_text_has_word("name description hasText hasNotText", name) ||
                   (g_str_has_prefix(name, "getBy") &&
                    (b->source->language != LP_JAVA || !lp_text_equal(name, "getByRole")));
    if (value->type != LP_CHAIN_LOCATOR && !is_text)
        for (guint i = first; i < form->parts->len; i++)
            lp_template_part_at(form, i)->holds = is_number ? LP_HOLDS_NUMBER : LP_HOLDS_OTHER;
}

/* The length of a prefix that says what Playwright would tell by itself. */
static size_t needless_prefix(const char *selector)
{
    bool is_plain_xpath = g_str_has_prefix(selector, "xpath=//") ||
                          g_str_has_prefix(selector, "xpath=(") ||
                          g_str_has_prefix(selector, "xpath=..");
    return is_plain_xpath || g_str_has_prefix(selector, "css=") ? strcspn(selector, "=") + 1 : 0;
}

/* Such a selector is short for text="...". */
static bool is_quoted(const char *selector)
{
    return *selector == '"' || *selector == '\'';
}

/* One clause of a selector. It is written anew if it changes. */
static void add_engine_step(const builder *b, const char *engine)
{
    if (g_str_has_prefix(engine, "nth=")) {
        add_text(b, start_step(b, "nth"), engine + strlen("nth="));
    } else if (g_str_has_prefix(engine, "visible=")) {
        lp_string_template *form = start_step(b, "filter");
        add_text(b, form, "visible");
        add_text(b, form, engine + strlen("visible="));
    } else {
        g_autofree char *selector =
            g_strconcat(is_quoted(engine) ? "text=" : "", engine + needless_prefix(engine), NULL);
        add_text(b, start_step(b, "locator"), selector);
    }
}

static void add_selector_steps(const builder *b)
{
    const lp_chain_value *selector = &b->call->argument;
    if (selector->type == LP_CHAIN_STRING && !strchr(selector->text, *LP_HOLE) &&
        (strstr(selector->text, LP_THEN) || is_quoted(selector->text) ||
         needless_prefix(selector->text) || g_str_has_prefix(selector->text, "nth="))) {
        const char *end = selector->text + strlen(selector->text);
        for (const char *at = selector->text, *next;
             at < end && b->steps->len <= LP_MOST_PATH_STEPS; at = next) {
            next = lp_selector_clause_end(at, end);
            at = lp_selector_clause_start(at, next);
            g_autofree char *engine = g_strndup(at, (size_t)(next - at));
            add_engine_step(b, g_strstrip(engine));
        }
        return;
    }
    lp_string_template *form = start_step(b, "locator");
    guint first = form->parts->len;
    add_value(b, form, selector, true);
    lp_template_part *run = lp_template_part_at(form, first);
    size_t prefix = run->kind == LP_LITERAL_RUN ? needless_prefix(run->text) : 0;
    if (!prefix)
        return;
    /* After "xpath=", the first character stays, so that an edit leaves it XPath. */
    size_t fixed = *run->text == 'x';
    lp_template_part start = {
        LP_FIXED_TEXT,
        .text = g_string_chunk_insert_len(b->source->texts, run->text + prefix, (gssize)fixed)};
    run->start += prefix + fixed;
    run->text += prefix + fixed;
    g_array_insert_val(form->parts, first, start);
}

static void add_options(const builder *b, lp_string_template *form, const char *const *names)
{
    for (; *names; names++) {
        const lp_chain_value *value = lp_chain_step_option(b->call, *names);
        if (!value || (lp_text_equal(*names, "exact") && lp_text_equal(value->text, "false")))
            continue;
        lp_string_template *own = form ? form : start_step(b, "filter");
        add_text(b, own, *names);
        add_named_value(b, own, *names, value);
    }
}

static void add_call_steps(const builder *b)
{
    /* Playwright makes a step of each filter, in this order. */
    static const char *const filters[] = {"hasText", "hasNotText", "has",
                                          "hasNot",  "visible",    NULL};
    static const char *const options[] = {
        "",         "name",     "exact",   "level",    "includeHidden", "checked",
        "disabled", "expanded", "pressed", "selected", "description",   NULL};
    const char *name = b->call->method;
    if (lp_text_has_word("locator frameLocator filter", name)) {
        if (*name != 'f' || name[1] == 'r')
            add_selector_steps(b);
        if (lp_text_equal(name, "frameLocator"))
            start_step(b, "contentFrame");
        add_options(b, NULL, filters);
        if (lp_chain_step_option(b->call, ""))
            add_options(b, NULL, (const char *const[]){"", NULL});
    } else if (lp_text_equal(name, "visible")) {
        add_engine_step(b, "visible=true");
    } else if (lp_text_has_word("first last", name)) {
        add_text(b, start_step(b, "nth"), *name == 'f' ? "0" : "-1");
    } else if (lp_text_equal(name, "contentFrame")) {
        start_step(b, name);
    } else {
        lp_string_template *form = start_step(b, name);
        add_named_value(b, form, name, &b->call->argument);
        add_options(b, form, options);
    }
}

/* A clause with variables in it. Its text is written anew if it changes. */
static void add_clause_with_holes(const builder *b, const char *start, const char *end)
{
    lp_mention cell = {b->source, b->call->first_token};
    bool is_nth = g_str_has_prefix(start, "nth=");
    lp_string_template *form = start_step(b, is_nth ? "nth" : "locator");
    start += is_nth ? strlen("nth=") : needless_prefix(start);
    if (is_quoted(start))
        lp_string_template_add_text(form, "text=");
    for (;;) {
        const char *after = end, *variable = lp_robot_next_variable(start, end, &after);
        g_autofree char *text = lp_robot_text(start, variable ? variable : end);
        lp_string_template_add_text(form, g_string_chunk_insert_const(b->source->texts, text));
        if (!variable)
            break;
        lp_template_part hole = {
            LP_TEMPLATE_HOLE,
            g_string_chunk_insert_len(b->source->texts, variable + 2, after - variable - 3), cell,
            .fillings = g_array_new(false, false, sizeof(lp_filling))};
        lp_robot_find_fillings(&hole, b->names);
        g_array_append_val(form->parts, hole);
        start = after;
    }
    lp_string_template_add_text(form, b->seam);
}

GPtrArray *lp_path_steps_of_call(const lp_names *names, lp_mention name)
{
    g_autoptr(lp_chain) chain =
        lp_chain_read(name.source->tokens, name.source->language, name.token);
    GPtrArray *steps = g_ptr_array_new_with_free_func(free_step);
    builder b = {names, name.source, chain->steps, steps, LP_SEAM};
    /* A call that was read only in part must match nothing, or half of it would be replaced. */
    if (chain->steps->end_token == lp_call_last(name.source, name.token) + 1)
        add_call_steps(&b);
    else
        start_step(&b, "");
    return steps;
}

GPtrArray *lp_path_steps_of_cell(const lp_names *names, lp_mention cell, size_t start)
{
    const char *bytes = cell.source->patch->bytes;
    size_t end = lp_source_token(cell.source, cell.token)->end;
    lp_chain_step clause = {.end = start, .first_token = cell.token, .end_token = cell.token + 1};
    builder b = {names, cell.source, &clause, g_ptr_array_new_with_free_func(free_step), LP_SEAM};
    while ((clause.start = clause.end) < end && b.steps->len <= LP_MOST_PATH_STEPS) {
        const char *first = bytes + clause.start,
                   *last = lp_selector_clause_end(first, bytes + end);
        clause.end = (size_t)(last - bytes);
        first = lp_selector_clause_start(first, last);
        g_autofree char *text = lp_robot_text(first, last);
        if (last - first == strlen(LP_INTO_FRAME) && g_str_has_prefix(first, LP_INTO_FRAME))
            start_step(&b, "contentFrame");
        else if (strchr(text, *LP_HOLE))
            add_clause_with_holes(&b, first, last);
        else
            add_engine_step(&b, text);
    }
    return b.steps;
}

GPtrArray *lp_path_steps_implied(lp_mention cell)
{
    size_t end = lp_source_token(cell.source, cell.token)->end;
    lp_chain_step clause = {"", end, end, cell.token, .end_token = cell.token + 1};
    builder b = {NULL, cell.source, &clause, g_ptr_array_new_with_free_func(free_step), LP_SEAM};
    add_engine_step(&b, "nth=0");
    return b.steps;
}
