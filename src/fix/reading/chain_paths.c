#include "fix/reading/chain_paths.h"

#include "fix/reading/chain_calls.h"
#include "fix/reading/robot_browser.h"
#include "fix/reading/robot_variables.h"
#include "locator/query/playwright_selector.h"

enum { MOST_PATHS = 32, MOST_ROBOT_PATHS = 300, MOST_VISITS = 400 };

struct lp_chain_paths {
    GPtrArray *all;
    GHashTable *calls;  /* the token of a method's name, or a cell -> GPtrArray of lp_path_step */
    GPtrArray *implied; /* more such arrays */
    const lp_names *names;
    lp_source *own; /* of a parsed chain */
    int visits;     /* left, for the chain that is being followed */
};

/* `start` is where a cell's own clauses start. */
static GPtrArray *steps_at(lp_chain_paths *paths, lp_mention at, size_t start)
{
    const lp_token *key = lp_source_token(at.source, at.token);
    if (!g_hash_table_contains(paths->calls, key))
        g_hash_table_insert(paths->calls, (void *)key,
                            at.source->language == LP_ROBOT
                                ? lp_path_steps_of_cell(paths->names, at, start)
                                : lp_path_steps_of_call(paths->names, at));
    return g_hash_table_lookup(paths->calls, key);
}

static void free_path(void *data)
{
    g_ptr_array_unref(((lp_chain_path *)data)->steps);
    g_free(data);
}

static lp_chain_path *add_path(GPtrArray *found, lp_path_origin origin)
{
    lp_chain_path path = {g_ptr_array_new(), .origin = origin};
    g_ptr_array_add(found, g_memdup2(&path, sizeof path));
    return found->pdata[found->len - 1];
}

static void extend_paths(GPtrArray *found, guint first, GPtrArray *steps)
{
    for (guint i = first; i < found->len; i++)
        g_ptr_array_extend(((lp_chain_path *)found->pdata[i])->steps, steps, NULL, NULL);
}

/* Keeps a copy of the path's first steps as a locator. */
static lp_chain_path *keep_path(lp_chain_paths *paths, const lp_chain_path *path, guint count)
{
    if (!count || count > LP_MOST_PATH_STEPS)
        return NULL;
    lp_chain_path *kept = add_path(paths->all, path->origin);
    kept->end = path->end;
    g_ptr_array_extend(kept->steps, path->steps, NULL, NULL);
    g_ptr_array_set_size(kept->steps, (int)count);
    return kept;
}

static bool is_call(const lp_source *source, int name)
{
    return lp_source_is(source, name - 1, ".") && lp_call_method(source, name) &&
           lp_call_last(source, name) >= 0;
}

/* By its declared type, or else by its spelling. */
static lp_path_origin origin_named(const lp_names *names, lp_name_use use)
{
    const char *type = lp_names_type(names, use);
    if (type && lp_text_has_word("Page Frame Locator FrameLocator", type))
        return *type == 'P'                   ? LP_FROM_PAGE
               : lp_text_equal(type, "Frame") ? LP_FROM_FRAME
                                              : LP_FROM_UNKNOWN;
    if (use.form == LP_ANY_MEMBER &&
        lp_text_has_word(use.is_called ? "frame frameByUrl mainFrame" : "main_frame", use.name))
        return LP_FROM_FRAME;
    g_autofree char *lower = g_ascii_strdown(use.name, -1);
    return strstr(lower, "page") || lp_text_has_word("popup tab p", lower) ? LP_FROM_PAGE
                                                                           : LP_FROM_UNKNOWN;
}

static void follow(lp_chain_paths *paths, lp_source *source, int last, GPtrArray *found);

static void follow_name(lp_chain_paths *paths, lp_name_use use, GPtrArray *found)
{
    g_autoptr(GArray) values =
        lp_text_equal(use.name, "page") ? NULL : lp_names_values(paths->names, use);
    guint before = found->len;
    for (guint i = 0; values && i < values->len && found->len < MOST_PATHS; i++) {
        const lp_name_value *value = &g_array_index(values, lp_name_value, i);
        if (value->span.first < value->span.end)
            follow(paths, value->source, value->span.end - 1, found);
    }
    if (found->len == before)
        add_path(found, LP_FROM_UNKNOWN);
    for (guint i = before; i < found->len; i++) {
        lp_chain_path *path = found->pdata[i];
        if (!path->steps->len && path->origin == LP_FROM_UNKNOWN)
            path->origin = origin_named(paths->names, use);
    }
}

/* Whether the token closes brackets around one operand, as Python needs for several lines. */
static bool closes_group(const lp_source *source, int last)
{
    int name = lp_call_ending_at(source, last);
    return name != last &&
           (lp_source_token(source, name)->type != LP_TOKEN_WORD ||
            lp_source_is(source, name, "return")) &&
           !lp_source_is(source, name, ") ]") &&
           lp_outline_operand_start(source->outline, last - 1) == name + 2;
}

/* Adds the paths of the expression that ends with this token. */
static void follow(lp_chain_paths *paths, lp_source *source, int last, GPtrArray *found)
{
    last -= lp_source_is(source, last, "? !");
    last -= closes_group(source, last);
    int name = lp_call_ending_at(source, last);
    guint before = found->len;
    if (paths->visits-- <= 0 || lp_source_token(source, name)->type != LP_TOKEN_WORD) {
        add_path(found, LP_FROM_UNKNOWN);
    } else if (!is_call(source, name)) {
        follow_name(paths, lp_name_use_at(source, name), found);
    } else {
        follow(paths, source, name - 2, found);
        extend_paths(found, before, steps_at(paths, (lp_mention){source, name}, 0));
    }
}

static int first_call(const lp_source *source, int name)
{
    for (int steps = 0; steps < LP_MOST_PATH_STEPS; steps++) {
        int earlier = lp_call_ending_at(source, name - 2);
        if (!is_call(source, earlier))
            break;
        name = earlier;
    }
    return name;
}

/* A chain that goes on is another locator. A frame's locator is one too. */
static void add_paths_ending_at(lp_chain_paths *paths, lp_source *source, int name)
{
    int next = lp_call_last(source, name) + 2, first = first_call(source, name);
    bool is_frame = lp_call_is(source, name, "frameLocator");
    /* Testing Library has getByRole too, on `screen`. */
    if ((is_call(source, next) && !is_frame && !lp_call_is(source, next, "contentFrame")) ||
        lp_call_is(source, name, "contentFrame") || lp_source_is(source, first - 2, "screen"))
        return;
    /* Inside filter({ has: ... }) it is part of another. */
    if (is_call(source, lp_call_around(source, name)))
        return;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_path);
    paths->visits = MOST_VISITS;
    follow(paths, source, next - 2, found);
    for (guint i = 0; i < found->len; i++) {
        lp_chain_path *path = found->pdata[i];
        path->end = (lp_mention){source, first};
        keep_path(paths, path, path->steps->len - (is_frame && path->steps->len));
    }
}

/* A variable that is all of a cell's first clause is what the other clauses continue. */
static void follow_cell(lp_chain_paths *paths, lp_mention cell, GPtrArray *found)
{
    const char *bytes = cell.source->patch->bytes, *start = lp_robot_selector_start(cell);
    const char *end = bytes + lp_source_token(cell.source, cell.token)->end, *rest = start;
    guint before = found->len;
    if (lp_robot_next_variable(start, end, &rest) != start ||
        rest != lp_selector_clause_end(start, end))
        rest = start;
    g_autofree char *name = g_strndup(start, (size_t)(rest - start));
    g_autoptr(GArray) values = *name ? lp_robot_values(paths->names, cell, name) : NULL;
    for (guint i = 0; values && i < values->len && found->len < MOST_ROBOT_PATHS; i++) {
        const lp_name_value *value = &g_array_index(values, lp_name_value, i);
        lp_mention given = {value->source, value->span.first};
        guint first = found->len;
        if (value->span.first < value->span.end && paths->visits-- > 0)
            follow_cell(paths, given, found);
        /* A keyword that is given whole selectors serves many, so each belongs to its caller. */
        for (guint j = first; j < found->len; j++) {
            lp_chain_path *path = found->pdata[j];
            if (rest < end || !path->end.source)
                path->end = rest == end && value->is_argument ? given : (lp_mention){0};
        }
    }
    if (found->len == before)
        add_path(found, *name ? LP_FROM_UNKNOWN : LP_FROM_PAGE);
    extend_paths(found, before, steps_at(paths, cell, (size_t)(rest - bytes)));
}

static void add_paths_of_cell(lp_chain_paths *paths, lp_mention cell, bool may_take_first)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_path);
    paths->visits = MOST_VISITS;
    follow_cell(paths, cell, found);
    for (guint i = 0; i < found->len; i++) {
        lp_chain_path *path = found->pdata[i];
        guint count = path->steps->len;
        path->end = path->end.source ? path->end : cell;
        for (guint j = 0; j < count; j++)
            if (lp_text_equal(lp_path_step_at(path, j)->method, "contentFrame"))
                keep_path(paths, path, j);
        if (!keep_path(paths, path, count) || !may_take_first)
            continue;
        const lp_path_step *last = lp_path_step_at(path, count - 1);
        GPtrArray *implied = lp_path_steps_implied((lp_mention){last->source, last->call.first});
        g_ptr_array_add(paths->implied, implied);
        g_ptr_array_extend(path->steps, implied, NULL, NULL);
        keep_path(paths, path, count + 1);
    }
}

static lp_chain_paths *new_paths(const lp_names *names)
{
    lp_chain_paths paths = {
        g_ptr_array_new_with_free_func(free_path),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref), .names = names};
    return g_memdup2(&paths, sizeof paths);
}

lp_chain_paths *lp_chain_paths_find(const GPtrArray *sources, const lp_names *names)
{
    lp_chain_paths *paths = new_paths(names);
    bool may_take_first = lp_robot_may_be_lax(names);
    for (guint i = 0; i < sources->len; i++) {
        lp_source *source = sources->pdata[i];
        for (int at = 0; at < lp_source_count(source); at++)
            if (is_call(source, at))
                add_paths_ending_at(paths, source, at);
            else if (lp_robot_is_selector((lp_mention){source, at}))
                add_paths_of_cell(paths, (lp_mention){source, at}, may_take_first);
    }
    return paths;
}

lp_chain_paths *lp_chain_paths_parse(const char *text)
{
    lp_chain_paths *paths = new_paths(NULL);
    g_autoptr(lp_chain) chain = strchr(text, *LP_HOLE) ? NULL : lp_chain_parse(text);
    bool is_known = chain && chain->count <= LP_MOST_PATH_STEPS;
    for (size_t i = 0; is_known && i < chain->count; i++)
        is_known = lp_chain_method_at(chain->tokens, LP_JAVASCRIPT, chain->steps[i].first_token);
    if (!is_known)
        return paths;
    paths->own = lp_source_new(lp_patch_new("", text, strlen(text)), LP_JAVASCRIPT);
    lp_chain_path *path = add_path(paths->all, LP_FROM_PAGE);
    for (size_t i = 0; i < chain->count; i++)
        extend_paths(paths->all, 0,
                     steps_at(paths, (lp_mention){paths->own, chain->steps[i].first_token}, 0));
    if (!path->steps->len || path->steps->len > LP_MOST_PATH_STEPS)
        g_ptr_array_set_size(paths->all, 0);
    return paths;
}

void lp_chain_paths_free(lp_chain_paths *paths)
{
    if (!paths)
        return;
    g_ptr_array_unref(paths->all);
    g_hash_table_unref(paths->calls);
    g_ptr_array_unref(paths->implied);
    lp_source_free(paths->own);
    g_free(paths);
}

const GPtrArray *lp_chain_paths_all(const lp_chain_paths *paths)
{
    return paths->all;
}
