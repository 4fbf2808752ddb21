#include "fix/reading/chain_paths.h"

#include "base/limits.h"
#include "locator/query/chain.h"

enum { MOST_STEPS = 32, MOST_PATHS = 32, MOST_VISITS = 400 };

struct lp_chain_paths {
    GPtrArray *all;
    GHashTable *calls; /* the token of a method's name -> GPtrArray of lp_path_step */
    const lp_names *names;
    lp_source *own; /* of a parsed chain */
    int visits;     /* left, for the chain that is being followed */
};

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
                         g_string_chunk_insert_const(b->source->texts, method), b->source,
                         .call = {b->call->first_token, b->call->end_token}};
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
    if (value->type == LP_CHAIN_LOCATOR)
        add_inner_chain(b, form, value->chain);
    else if (value->type == LP_CHAIN_REGEX)
        lp_string_template_add_text(form, lp_source_token(b->source, value->first_token)->text);
    else if (value->type == LP_CHAIN_NUMBER || value->type == LP_CHAIN_BOOLEAN)
        lp_string_template_add_text(form,
                                    g_string_chunk_insert_const(b->source->texts, value->text));
    else if (value->type != LP_CHAIN_ABSENT)
        lp_string_template_add_expression(form, b->names, b->source,
                                          (lp_token_span){value->first_token, value->end_token},
                                          is_selector);
    lp_string_template_add_text(form, b->seam);
}

/* The length of a prefix that says what Playwright would tell by itself. */
static size_t needless_prefix(const char *selector)
{
    bool is_plain_xpath = g_str_has_prefix(selector, "xpath=//") ||
                          g_str_has_prefix(selector, "xpath=(") ||
                          g_str_has_prefix(selector, "xpath=..");
    return is_plain_xpath || g_str_has_prefix(selector, "css=") ? strcspn(selector, "=") + 1 : 0;
}

/* These are written anew if they change. */
static void add_engine_steps(const builder *b, const char *selector)
{
    g_auto(GStrv) engines = g_strsplit(selector, " >> ", MOST_STEPS);
    for (char **each = engines; *each; each++) {
        const char *engine = g_strstrip(*each);
        bool is_nth = g_str_has_prefix(engine, "nth=");
        add_text(b, start_step(b, is_nth ? "nth" : "locator"),
                 engine + (is_nth ? strlen("nth=") : needless_prefix(engine)));
    }
}

static void add_selector_steps(const builder *b)
{
    const lp_chain_value *selector = &b->call->argument;
    if (selector->type == LP_CHAIN_STRING && !strchr(selector->text, *LP_HOLE) &&
        (strstr(selector->text, " >> ") || needless_prefix(selector->text) ||
         g_str_has_prefix(selector->text, "nth="))) {
        add_engine_steps(b, selector->text);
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
        add_value(b, own, value, false);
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
        lp_string_template *form = start_step(b, "filter");
        add_text(b, form, "visible");
        add_text(b, form, "true");
    } else if (lp_text_has_word("first last", name)) {
        add_text(b, start_step(b, "nth"), *name == 'f' ? "0" : "-1");
    } else if (lp_text_equal(name, "contentFrame")) {
        start_step(b, name);
    } else {
        lp_string_template *form = start_step(b, name);
        add_value(b, form, &b->call->argument, false);
        add_options(b, form, options);
    }
}

static const GPtrArray *steps_of_call(lp_chain_paths *paths, lp_source *source, int name)
{
    const lp_token *key = lp_source_token(source, name);
    GPtrArray *steps = g_hash_table_lookup(paths->calls, key);
    if (steps)
        return steps;
    g_autoptr(lp_chain) chain = lp_chain_read(source->tokens, name);
    steps = g_ptr_array_new_with_free_func(free_step);
    add_call_steps(&(builder){paths->names, source, chain->steps, steps, LP_SEAM});
    g_hash_table_insert(paths->calls, (void *)key, steps);
    return steps;
}

static void free_path(void *data)
{
    g_ptr_array_unref(((lp_chain_path *)data)->steps);
    g_free(data);
}

static lp_chain_path *add_path(GPtrArray *found, bool is_from_page)
{
    lp_chain_path path = {g_ptr_array_new(), .is_from_page = is_from_page};
    g_ptr_array_add(found, g_memdup2(&path, sizeof path));
    return found->pdata[found->len - 1];
}

static bool is_call(const lp_source *source, int name)
{
    return lp_source_is(source, name - 1, ".") && lp_chain_starts_at(source->tokens, name) &&
           lp_outline_partner(source->outline, name + 1) >= 0;
}

static bool sounds_like_page(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strstr(lower, "page") || lp_text_has_word("popup tab p", lower);
}

static void follow(lp_chain_paths *paths, lp_source *source, int last, GPtrArray *found);

static void follow_name(lp_chain_paths *paths, lp_source *source, int name, GPtrArray *found)
{
    const char *text = lp_source_token(source, name)->text;
    g_autoptr(GArray) values = lp_text_equal(text, "page")
                                   ? NULL
                                   : lp_names_values(paths->names, lp_name_use_at(source, name));
    guint before = found->len;
    for (guint i = 0; values && i < values->len && found->len < MOST_PATHS; i++) {
        const lp_name_value *value = &g_array_index(values, lp_name_value, i);
        if (value->span.first < value->span.end)
            follow(paths, value->source, value->span.end - 1, found);
    }
    if (found->len == before)
        add_path(found, false);
    for (guint i = before; i < found->len; i++) {
        lp_chain_path *path = found->pdata[i];
        path->is_from_page |= !path->steps->len && sounds_like_page(text);
    }
}

/* Adds the paths of the expression that ends with this token. */
static void follow(lp_chain_paths *paths, lp_source *source, int last, GPtrArray *found)
{
    last -= lp_source_is(source, last, "? !");
    int open = lp_source_is(source, last, ")") ? lp_outline_partner(source->outline, last) : -1;
    int name = open >= 0 ? open - 1 : last;
    guint before = found->len;
    if (paths->visits-- <= 0 || lp_source_token(source, name)->type != LP_TOKEN_WORD) {
        add_path(found, false);
    } else if (!is_call(source, name)) {
        follow_name(paths, source, name, found);
    } else {
        follow(paths, source, name - 2, found);
        for (guint i = before; i < found->len; i++) {
            lp_chain_path *path = found->pdata[i];
            g_ptr_array_extend(path->steps, (GPtrArray *)steps_of_call(paths, source, name), NULL,
                               NULL);
        }
    }
}

static int first_call(const lp_source *source, int name)
{
    for (int steps = 0; steps < MOST_STEPS && lp_source_is(source, name - 2, ")"); steps++) {
        int earlier = lp_outline_partner(source->outline, name - 2) - 1;
        if (!is_call(source, earlier))
            break;
        name = earlier;
    }
    return name;
}

/* A chain that goes on is another locator. A frame's locator is one too. */
static void add_paths_ending_at(lp_chain_paths *paths, lp_source *source, int name)
{
    int next = lp_outline_partner(source->outline, name + 1) + 2, first = first_call(source, name);
    bool is_frame = lp_source_is(source, name, "frameLocator");
    /* Testing Library has getByRole too, on `screen`. */
    if ((is_call(source, next) && !is_frame && !lp_source_is(source, next, "contentFrame")) ||
        lp_source_is(source, name, "contentFrame") || lp_source_is(source, first - 2, "screen"))
        return;
    /* Inside filter({ has: ... }) it is part of another. */
    int around = lp_outline_opener(source->outline, name);
    around =
        lp_source_is(source, around, "{") ? lp_outline_opener(source->outline, around) : around;
    if (is_call(source, around - 1) && !lp_source_is(source, around - 1, "filter"))
        return;
    if (is_call(source, around - 1) && lp_source_is(source, around + 1, "{"))
        return;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    paths->visits = MOST_VISITS;
    follow(paths, source, next - 2, found);
    for (guint i = 0; i < found->len; i++) {
        lp_chain_path *path = found->pdata[i];
        path->end = (lp_mention){source, first};
        g_ptr_array_set_size(path->steps, (int)path->steps->len - (is_frame && path->steps->len));
        if (path->steps->len && path->steps->len <= MOST_STEPS)
            g_ptr_array_add(paths->all, path);
        else
            free_path(path);
    }
}

static lp_chain_paths *new_paths(const lp_names *names)
{
    lp_chain_paths paths = {
        g_ptr_array_new_with_free_func(free_path),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref), .names = names};
    return g_memdup2(&paths, sizeof paths);
}

lp_chain_paths *lp_chain_paths_find(const GPtrArray *sources, const lp_names *names)
{
    lp_chain_paths *paths = new_paths(names);
    for (guint i = 0; i < sources->len; i++) {
        lp_source *source = sources->pdata[i];
        for (int at = 0; source->language == LP_JAVASCRIPT && at < lp_source_count(source); at++)
            if (is_call(source, at))
                add_paths_ending_at(paths, source, at);
    }
    return paths;
}

lp_chain_paths *lp_chain_paths_parse(const char *text)
{
    lp_chain_paths *paths = new_paths(NULL);
    g_autoptr(lp_chain) chain = strchr(text, *LP_HOLE) ? NULL : lp_chain_parse(text);
    bool is_known = chain && chain->count <= MOST_STEPS;
    for (size_t i = 0; is_known && i < chain->count; i++)
        is_known = lp_chain_starts_at(chain->tokens, chain->steps[i].first_token);
    if (!is_known)
        return paths;
    paths->own = lp_source_new(lp_patch_new("", text, strlen(text)), LP_JAVASCRIPT);
    lp_chain_path *path = add_path(paths->all, true);
    for (size_t i = 0; i < chain->count; i++)
        g_ptr_array_extend(
            path->steps, (GPtrArray *)steps_of_call(paths, paths->own, chain->steps[i].first_token),
            NULL, NULL);
    if (!path->steps->len || path->steps->len > MOST_STEPS)
        g_ptr_array_set_size(paths->all, 0);
    return paths;
}

void lp_chain_paths_free(lp_chain_paths *paths)
{
    if (!paths)
        return;
    g_ptr_array_unref(paths->all);
    g_hash_table_unref(paths->calls);
    lp_source_free(paths->own);
    g_free(paths);
}

const GPtrArray *lp_chain_paths_all(const lp_chain_paths *paths)
{
    return paths->all;
}
