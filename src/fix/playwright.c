/* Lines a path's steps up with those of its replacement, and changes only the calls that differ,
 * each in the statement that has it. */
#include "base/limits.h"
#include "fix/chain_code.h"
#include "fix/reading/chain_calls.h"
#include "fix/reading/robot_browser.h"
#include "fix/reading/root.h"
#include "fix/robot_clauses.h"
#include "fix/selector_chain.h"
#include "fix/uses.h"
#include "locator/query/playwright_selector.h"

#define SEVERAL_STATEMENTS "the new locator does not fit the statements that put this one together"

/* The steps [first, end) of a chain as a heal names it. */
typedef struct {
    const lp_chain_path *path;
    GPtrArray *forms;
    guint first, end;
} row;

static void row_clear(row *r)
{
    g_ptr_array_unref(r->forms);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(row, row_clear)

static row row_of(const lp_chain_paths *parsed)
{
    const GPtrArray *all = lp_chain_paths_all(parsed);
    row r = {all->len ? all->pdata[0] : NULL, g_ptr_array_new_with_free_func(g_free), 0, 0};
    for (; r.path && r.end < r.path->steps->len; r.end++)
        g_ptr_array_add(r.forms, lp_string_template_text(lp_path_step_at(r.path, r.end)->form));
    return r;
}

static bool is_method(const lp_chain_path *path, guint index, const char *methods)
{
    return lp_text_has_word(methods, lp_path_step_at(path, index)->method);
}

/* The first step inside the innermost frame. */
static guint after_frames(const lp_chain_path *path)
{
    guint count = path->steps->len;
    while (count && !is_method(path, count - 1, "contentFrame"))
        count--;
    return count;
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

typedef struct {
    lp_use_draft *draft;
    const lp_names *names;
    const lp_chain_path *path;
    const row *old, *new;
    guint unknown; /* the old chain's first steps, which the path lacks */
    guint *starts; /* for each old step and the end, the first new step that takes its place */
} rewriting;

static const lp_path_step *source_step(const rewriting *w, guint old_index)
{
    return lp_path_step_at(w->path, old_index - w->unknown);
}

static int cost_of_pair(const row *old, guint i, const row *new, guint j)
{
    static const char *const filters = "filter nth and or contentFrame";
    if (lp_text_equal(old->forms->pdata[i], new->forms->pdata[j]))
        return 0;
    if (is_method(old->path, i, lp_path_step_at(new->path, j)->method))
        return 2;
    return is_method(old->path, i, filters) == is_method(new->path, j, filters) ? 3 : 5;
}

/* By the least edit. An added query goes with the step after it, and a filter with that before. */
static guint *line_up(const row *old, const row *new)
{
    enum { GAP = 3 };
    guint width = new->end + 1;
    g_autofree int *costs = g_new0(int, (gsize)(old->end + 1) * width);
    for (guint i = old->end + 1; i-- > old->first;)
        for (guint j = width; j-- > new->first;) {
            int *cost = &costs[i * width + j];
            *cost = i == old->end || j == new->end
                        ? GAP *(int)(old->end - i + new->end - j)
                        : MIN(cost[width + 1] + cost_of_pair(old, i, new, j),
                              GAP + MIN(cost[1], cost[width]));
        }
    guint *starts = g_new0(guint, old->end + 1), j = new->first;
    starts[old->first] = j;
    for (guint i = old->first; i < old->end;) {
        const int *cost = &costs[i * width + j];
        bool pairs = j < new->end &&*cost == cost[width + 1] + cost_of_pair(old, i, new, j);
        if (pairs || j == new->end || *cost == GAP + cost[width]) {
            starts[++i] = j += pairs;
        } else {
            starts[i] += i > old->first && starts[i] == j && is_method(new->path, j, "filter nth");
            j++;
        }
    }
    starts[old->end] = new->end;
    return starts;
}

static char quote_near(const lp_source *source, int index)
{
    for (int i = 0; i < LP_MAX_CALL_TOKENS; i++) {
        const lp_token *token = lp_source_token(source, index + i);
        if (token->type == LP_TOKEN_STRING && token->quote != '`')
            return token->quote;
    }
    return lp_source_quote(source);
}

/* Java's class of what the old step is called on. */
static const char *old_receiver(const rewriting *w, guint index)
{
    return index ? lp_chain_class_after(lp_path_step_at(w->old->path, index - 1)->method)
           : w->path->origin == LP_FROM_FRAME ? "Frame"
                                              : "Page";
}

static const char *new_receiver(const rewriting *w, guint index)
{
    return index == w->new->first
               ? old_receiver(w, w->old->first)
               : lp_chain_class_after(lp_path_step_at(w->new->path, index - 1)->method);
}

/* The new steps [first, end) in the language and quotes of the call, with the holes of the old
 * ones. NULL if the use has a problem instead. */
static char *spell_steps(const rewriting *w, guint first, guint end, const lp_path_step *call,
                         const lp_string_template *const *templates)
{
    const lp_path_step *start = lp_path_step_at(w->new->path, first);
    int last = lp_path_step_at(w->new->path, end - 1)->call.end;
    if ((first && lp_path_step_at(w->new->path, first - 1)->call.end > start->call.first) ||
        (end < w->new->end &&lp_path_step_at(w->new->path, end)->call.first < last)) {
        w->draft->use->problem = LP_CANNOT_BE_WRITTEN;
        return NULL;
    }
    g_autoptr(lp_chain) chain =
        lp_chain_read(start->source->tokens, LP_JAVASCRIPT, start->call.first);
    size_t count = 0;
    while (count < chain->count && chain->steps[count].first_token < last)
        count++;
    lp_chain_pen pen = {w->draft->use,
                        w->names,
                        {call->source, call->call.first},
                        quote_near(call->source, call->call.first),
                        new_receiver(w, first),
                        w->path->origin == LP_FROM_PAGE && !after_frames(w->old->path) &&
                            !after_frames(w->new->path),
                        w->draft,
                        templates};
    return lp_chain_code(&pen, chain->steps, count);
}

static void remove_call(const rewriting *w, const lp_path_step *call)
{
    lp_source *source = call->source;
    /* A variable must not become the page, nor the element that was found from it. */
    bool has_neighbour = lp_call_method(source, lp_call_ending_at(source, call->call.first - 2)) ||
                         lp_call_method(source, call->call.end + 1);
    if (!has_neighbour)
        w->draft->use->problem = SEVERAL_STATEMENTS;
    lp_use_edit(w->draft->use,
                (lp_source_edit){source, call->call.first,
                                 lp_source_token(source, call->call.first - 2)->end,
                                 lp_source_token(source, call->call.end - 1)->end, g_strdup("")});
}

static bool rewrite_in_place(const rewriting *w, guint first, guint end)
{
    guint made = w->draft->use->changes->len;
    /* In Java, each receiver has its own class of options. */
    const lp_path_step *call = source_step(w, first);
    bool fits = call->source->language != LP_JAVA || !call->has_options ||
                lp_text_equal(old_receiver(w, first), new_receiver(w, w->starts[first]));
    for (guint i = first; i < end && fits; i++)
        fits = w->starts[i + 1] == w->starts[i] + 1 &&
               lp_use_draft_rewrite(w->draft, source_step(w, i)->form,
                                    w->new->forms->pdata[w->starts[i]], true);
    if (!fits)
        g_array_set_size(w->draft->use->changes, made);
    return fits;
}

static void require_holes(const rewriting *w, guint index)
{
    if (!w->draft->use->problem && !lp_use_draft_kept_holes(w->draft, source_step(w, index)->form))
        w->draft->use->problem = LP_BUILT_AT_RUN_TIME;
}

/* The old steps [first, end) are those of one call. */
static void rewrite_call(const rewriting *w, guint first, guint end)
{
    const lp_path_step *call = source_step(w, first);
    lp_use *use = w->draft->use;
    if (rewrite_in_place(w, first, end))
        return;
    g_autofree const lp_string_template **templates =
        g_new0(const lp_string_template *, end - first + 1);
    for (guint i = first; i < end; i++)
        templates[i - first] = source_step(w, i)->form;
    if (w->starts[first] == w->starts[end]) {
        remove_call(w, call);
    } else {
        g_autofree char *text = spell_steps(w, w->starts[first], w->starts[end], call, templates);
        /* frameLocator() takes only a selector. */
        bool owns_frame =
            end == w->old->end && lp_call_is(call->source, call->call.first, "frameLocator");
        const char *entry =
            call->source->language == LP_PYTHON ? ".content_frame" : ".contentFrame()";
        if (text)
            lp_use_change(use, call->source, call->call.first, call->call.end,
                          g_strconcat(text, owns_frame ? entry : "", NULL));
    }
    for (guint i = first; i < end; i++)
        require_holes(w, i);
    /* A variable keeps its type. */
    if (!use->problem && !lp_call_method(call->source, call->call.end + 1) && end < w->old->end &&
        !lp_text_equal(old_receiver(w, end), new_receiver(w, w->starts[end])))
        use->problem = SEVERAL_STATEMENTS;
}

/* Adds the clauses that take the place of an old one. False if that stays as it is. */
static bool rewrite_clause(const rewriting *w, guint index, GString *clauses)
{
    const lp_path_step *step = source_step(w, index);
    g_autofree char *bytes =
        g_strndup(step->source->patch->bytes + step->start, step->end - step->start);
    const char *old = bytes + (g_str_has_prefix(bytes, LP_THEN) ? strlen(LP_THEN) : 0);
    if (rewrite_in_place(w, index, index + 1)) {
        g_string_append_printf(clauses, "%s%s",
                               *old && !lp_text_equal(old, LP_INTO_FRAME) ? LP_THEN : "", old);
        return false;
    }
    g_autofree char *text = w->starts[index] == w->starts[index + 1]
                                ? NULL
                                : spell_steps(w, w->starts[index], w->starts[index + 1], step,
                                              (const lp_string_template *[]){step->form, NULL});
    g_autoptr(GString) new = g_string_new(text);
    lp_clauses_keep_engine(new, old);
    g_string_append(clauses, new->str);
    require_holes(w, index);
    return *old || new->len;
}

/* The old steps [first, end) are clauses of one cell of Robot Framework. */
static void rewrite_cell(const rewriting *w, guint first, guint end)
{
    const lp_path_step *step = source_step(w, first);
    g_autoptr(GString) clauses = g_string_new(NULL);
    bool differs = false;
    for (guint i = first; i < end; i++)
        differs |= rewrite_clause(w, i, clauses);
    if (differs && !w->draft->use->problem &&
        !lp_use_change_cell(w->draft->use, w->names, (lp_mention){step->source, step->call.first},
                            step->start, source_step(w, end - 1)->end, clauses))
        w->draft->use->problem = SEVERAL_STATEMENTS;
}

static void rewrite(rewriting w)
{
    g_autofree guint *starts = w.starts = line_up(w.old, w.new);
    guint first = w.old->first;
    for (; first < w.unknown; first++)
        if (starts[first + 1] != starts[first] + 1 ||
            !lp_text_equal(w.old->forms->pdata[first], w.new->forms->pdata[starts[first]]))
            w.draft->use->problem =
                "the part that broke comes from a variable that cannot be followed";
    for (guint end = first; first < w.old->end && !w.draft->use->problem; first = end) {
        const lp_path_step *call = source_step(&w, first);
        while (end < w.old->end && source_step(&w, end)->source == call->source &&
               source_step(&w, end)->call.first == call->call.first)
            end++;
        if (call->source->language == LP_ROBOT)
            rewrite_cell(&w, first, end);
        else
            rewrite_call(&w, first, end);
    }
}

/* The way into the frame is another locator, with a heal of its own. With `any_frame` it may
 * differ, since that heal may have changed it. */
static bool match(lp_use_draft *draft, const lp_chain_path *path, const row *wanted, bool any_frame)
{
    guint count = path->steps->len, inside = after_frames(path),
          wanted_inside = after_frames(wanted->path);
    guint first = any_frame ? inside : 0;
    if (any_frame && (inside || path->origin)
            ? count - inside != wanted->end - wanted_inside || !inside != !wanted_inside
            : count > wanted->end || (path->origin && count < wanted->end))
        return false;
    bool has_query = false;
    for (guint i = first; i < count; i++) {
        const lp_path_step *step = lp_path_step_at(path, i);
        guint reads = draft->use->reads->len;
        if (!lp_use_draft_match(draft, step->form, wanted->forms->pdata[wanted->end - count + i]))
            return false;
        lp_source_edit read = {step->source, step->call.first, step->start, step->end, NULL};
        g_array_append_val(draft->use->reads, read);
        if (i < inside)
            g_array_set_size(draft->use->reads, reads);
        has_query |= !is_method(path, i, "filter nth and or contentFrame");
    }
    return has_query;
}

/* A suggestion may start in the element's own frame, or keep the way there. */
static void leave_frames(row *old, row *new)
{
    guint inside = after_frames(old->path);
    bool is_kept = inside < new->end;
    for (guint i = 0; i < inside && is_kept; i++)
        is_kept = lp_text_equal(old->forms->pdata[i], new->forms->pdata[i]);
    if (is_kept || !after_frames(new->path)) {
        old->first = inside;
        new->first = is_kept ? inside : 0;
    }
}

static bool may_match(const lp_chain_path *path, const row *wanted)
{
    return lp_string_template_may_give(lp_path_step_at(path, path->steps->len - 1)->form,
                                       wanted->forms->pdata[wanted->end - 1]);
}

static bool is_own_step(const lp_chain_path *path, guint index)
{
    const lp_path_step *step = lp_path_step_at(path, index),
                       *last = lp_path_step_at(path, path->steps->len - 1);
    return step->source == path->end.source && step->call.first >= path->end.token &&
           step->call.first <= last->call.first;
}

/* Puts the text in place of the path's own calls and what they are made on. */
static bool start_anew(const rewriting *w, const lp_path_step *last, const char *text)
{
    lp_mention at = w->path->end;
    if (at.source->language == LP_ROBOT) {
        g_autoptr(GString) clauses = g_string_new(text);
        return lp_use_change_cell(w->draft->use, w->names, at,
                                  (size_t)(lp_robot_selector_start(at) - at.source->patch->bytes),
                                  last->end, clauses);
    }
    g_autofree char *page = lp_find_root(w->names, at, true);
    int receiver = at.token - 2 - lp_source_is(at.source, at.token - 2, "? !");
    if (page)
        lp_use_change(w->draft->use, at.source,
                      lp_outline_operand_start(at.source->outline, receiver), last->call.end,
                      g_strconcat(page, ".", text, NULL));
    return page;
}

/* The whole new locator from the page, in place of a chain that continues a variable. That leaves
 * the variable as it is, for an element that has left what the variable finds. */
static void offer_detached(const rewriting *w)
{
    const lp_chain_path *path = w->path;
    const lp_path_step *last = lp_path_step_at(path, path->steps->len - 1);
    g_autoptr(GPtrArray) own = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint i = 0; i < path->steps->len; i++)
        if (is_own_step(path, i))
            g_ptr_array_add(own, lp_path_step_at(path, i)->form);
    if (own->len == path->steps->len || !is_own_step(path, path->steps->len - 1) || w->old->first ||
        lp_call_is(last->source, last->call.first, "frameLocator"))
        return;
    g_auto(lp_use_draft) draft = lp_use_draft_start(path->end.source, path->end.token);
    match(&draft, path, w->old, false);
    rewriting anew = {&draft, w->names, path, w->old, .new = w->new};
    g_autofree char *text =
        spell_steps(&anew, 0, w->new->end, last, (const lp_string_template *const *)own->pdata);
    bool is_whole = text;
    for (guint i = 0; i < path->steps->len; i++)
        is_whole &= lp_use_draft_kept_holes(&draft, lp_path_step_at(path, i)->form);
    if (is_whole && start_anew(&anew, last, text))
        w->draft->use->fallback = g_array_ref(draft.use->changes);
}

static void try_path(rewriting w, const char *problem, lp_uses_wanted wanted, GPtrArray *uses)
{
    const lp_chain_path *path = w.path;
    g_auto(lp_use_draft) draft = lp_use_draft_start(path->end.source, path->end.token);
    if (!match(&draft, path, w.old, wanted == LP_USES_OF_NEW))
        return;
    w.draft = &draft;
    w.unknown = w.old->end - path->steps->len;
    draft.use->is_guess = !path->origin;
    draft.use->needs_root = !path->origin && !w.unknown;
    draft.use->is_off_page = draft.use->needs_root || path->origin == LP_FROM_FRAME;
    draft.use->problem = problem;
    if (wanted == LP_USES_WITH_CHANGES && !problem) {
        rewrite(w);
        if (path->origin == LP_FROM_PAGE)
            offer_detached(&w);
    }
    lp_use_draft_finish(&draft, uses);
}

/* `new_chain` is NULL if there is no way to write it. */
static void find_among(const lp_suite *suite, bool in_cells, const char *old_chain,
                       const char *new_chain, lp_uses_wanted wanted, GPtrArray *uses)
{
    const char *sought = wanted == LP_USES_OF_NEW ? new_chain : old_chain;
    if (!sought)
        return;
    g_autoptr(lp_chain_paths) old_paths = lp_chain_paths_parse(sought),
                              new_paths = lp_chain_paths_parse(
                                  wanted == LP_USES_WITH_CHANGES && new_chain ? new_chain : sought);
    g_auto(row) old = row_of(old_paths);
    g_auto(row) new = row_of(new_paths);
    if (!old.path || !new.path)
        return;
    leave_frames(&old, &new);
    const char *problem = wanted == LP_USES_WITH_CHANGES && !new_chain ? LP_NO_SELECTOR : NULL;
    const GPtrArray *paths = lp_chain_paths_all(suite->chains);
    for (guint i = 0; i < paths->len; i++) {
        const lp_chain_path *path = paths->pdata[i];
        if ((path->end.source->language == LP_ROBOT) == in_cells && may_match(path, &old))
            try_path((rewriting){NULL, suite->names, path, &old, .new = &new}, problem, wanted,
                     uses);
    }
}

void lp_playwright_find_uses(const lp_suite *suite, const lp_replacement *r, lp_uses_wanted wanted,
                             GPtrArray *uses)
{
    find_among(suite, false, r->value, r->new_value, wanted, uses);
    if (!suite->has_language[LP_ROBOT])
        return;
    g_autofree char *selectors = lp_chain_as_selectors(r->new_value);
    find_among(suite, true, r->value, selectors, wanted, uses);
}
