#include "fix/draft.h"

#include "page/page.h"

enum { MOST_TRIES = 2000 };

typedef struct {
    const lp_string_template *template;
    const lp_template_part *hole;
    char *value, *new_value; /* the second is NULL if it stays */
    char before, after;      /* the bytes around the value, or 0 */
    bool is_kept;
} binding;

static void clear_binding(void *data)
{
    g_free(((binding *)data)->value);
    g_free(((binding *)data)->new_value);
}

lp_use_draft lp_use_draft_start(lp_source *source, int token)
{
    lp_use_draft draft = {lp_use_new(source, token), g_array_new(false, false, sizeof(binding))};
    g_array_set_clear_func(draft.bindings, clear_binding);
    return draft;
}

void lp_use_draft_clear(lp_use_draft *draft)
{
    lp_use_free(draft->use);
    g_array_unref(draft->bindings);
}

static binding *binding_at(const lp_use_draft *draft, guint index)
{
    return &g_array_index(draft->bindings, binding, index);
}

static binding *binding_of(const lp_use_draft *draft, const lp_template_part *hole)
{
    for (guint i = 0; i < draft->bindings->len; i++)
        if (binding_at(draft, i)->hole == hole)
            return binding_at(draft, i);
    return NULL;
}

static const char *text_of(const lp_filling *filling)
{
    return lp_source_token(filling->at.source, filling->at.token)->text;
}

static guint count_fillings(const lp_template_part *hole, const char *value)
{
    guint count = 0;
    for (guint i = 0; i < hole->fillings->len; i++)
        count += lp_text_equal(text_of(&g_array_index(hole->fillings, lp_filling, i)), value);
    return count;
}

typedef struct {
    lp_use_draft *draft;
    const lp_string_template *template;
    const char *text;
    int tries;
} matcher;

static bool match_from(matcher *m, guint index, const char *at)
{
    const GArray *parts = m->template->parts;
    for (; index < parts->len && lp_template_part_at(m->template, index)->kind != LP_TEMPLATE_HOLE;
         index++) {
        const char *literal = lp_template_part_at(m->template, index)->text;
        if (!g_str_has_prefix(at, literal))
            return false;
        at += strlen(literal);
    }
    if (index == parts->len)
        return !*at;
    const lp_template_part *hole = lp_template_part_at(m->template, index);
    guint bound = m->draft->bindings->len;
    for (size_t length = 1, most = strcspn(at, LP_SEAM); length <= most && m->tries++ < MOST_TRIES;
         length++) {
        if (!match_from(m, index + 1, at + length))
            continue;
        binding found = {m->template, hole, g_strndup(at, length),
                         .before = at > m->text ? at[-1] : '\0', .after = at[length]};
        g_array_insert_val(m->draft->bindings, bound, found);
        if (hole->is_open || count_fillings(hole, found.value) || strstr(found.value, LP_MASK))
            return true;
        g_array_set_size(m->draft->bindings, bound);
    }
    return false;
}

bool lp_use_draft_match(lp_use_draft *draft, const lp_string_template *template, const char *text)
{
    if (!match_from(&(matcher){draft, template, text, 0}, 0, text))
        return false;
    for (guint i = 0; i < template->parts->len; i++) {
        const lp_template_part *part = lp_template_part_at(template, i);
        if (part->kind == LP_LITERAL_RUN)
            lp_use_read(draft->use, part->at.source, part->at.token, part->at.token + 1);
    }
    return true;
}

/* What the parts [from, to) gave. */
static char *given(const lp_use_draft *draft, const lp_string_template *template, guint from,
                   guint to)
{
    GString *text = g_string_new(NULL);
    for (guint i = from; i < to; i++) {
        const lp_template_part *part = lp_template_part_at(template, i);
        g_string_append(text, part->kind == LP_TEMPLATE_HOLE ? binding_of(draft, part)->value
                                                             : part->text);
    }
    return g_string_free(text, false);
}

/* What stands in `text` in place of one part, if the others in [from, to) are as they were. */
static char *in_place_of(const lp_use_draft *draft, const lp_string_template *template,
                         lp_token_span parts, guint index, const char *text)
{
    g_autofree char *before = given(draft, template, (guint)parts.first, index),
                    *after = given(draft, template, index + 1, (guint)parts.end);
    if (strlen(text) < strlen(before) + strlen(after) || !g_str_has_prefix(text, before) ||
        !g_str_has_suffix(text, after))
        return NULL;
    g_autofree char *middle =
        g_strndup(text + strlen(before), strlen(text) - strlen(before) - strlen(after));
    return strpbrk(middle, LP_SEAM LP_INNER_SEAM) || !g_utf8_validate(middle, -1, NULL)
               ? NULL
               : g_steal_pointer(&middle);
}

static bool change_filling(lp_use_draft *draft, const lp_string_template *template,
                           const char *text)
{
    lp_token_span all = {0, (int)template->parts->len};
    for (guint i = 0; i < template->parts->len; i++) {
        const lp_template_part *part = lp_template_part_at(template, i);
        binding *b = part->kind == LP_TEMPLATE_HOLE ? binding_of(draft, part) : NULL;
        g_autofree char *value =
            b && count_fillings(part, b->value) ? in_place_of(draft, template, all, i, text) : NULL;
        /* With a quote or a bracket more, it is the selector around the value that changed. */
        bool is_quoted = b && b->before && strchr("'\"", b->before);
        if (!value || !*value || (is_quoted && strchr(value, b->before)) ||
            (!is_quoted && b->before && !strchr(LP_SEAM LP_INNER_SEAM, b->before) &&
             strpbrk(value, " [.>:/")))
            continue;
        b->new_value = g_steal_pointer(&value);
        return true;
    }
    return false;
}

/* Whether a value that ends in `own` is whole beside `now`, as 7 is in "row7" and not in "17". */
static bool is_edge(char own, char now, char then)
{
    return now == then || !g_ascii_isalnum(now) ||
           (g_ascii_isdigit(own) && g_ascii_isalpha(now) && g_ascii_isalpha(then));
}

static bool is_whole(const binding *b, const char *text, const char *at)
{
    size_t length = strlen(b->value);
    return is_edge(*b->value, at > text ? at[-1] : '\0', b->before) &&
           is_edge(b->value[length - 1], at[length], b->after);
}

/* Where the hole's value is in a new text, by what surrounds it; or NULL. */
static const char *find_value(const binding *b, const char *text, const char *from)
{
    const char *best = NULL;
    int best_score = -1;
    for (const char *at = from; (at = strstr(at, b->value)); at++) {
        char before = at > text ? at[-1] : '\0', after = at[strlen(b->value)];
        int score = (before == b->before) + (after == b->after);
        if (is_whole(b, text, at) && score > best_score) {
            best = at;
            best_score = score;
        }
    }
    return best;
}

static bool change_run(lp_use_draft *draft, const lp_template_part *run, const char *value)
{
    lp_source *source = run->at.source;
    const lp_token *token = lp_source_token(source, run->at.token);
    /* A whole literal may take the quotes that suit its new value. */
    if (!run->format && !strchr(token->text, *LP_HOLE)) {
        lp_use_change(draft->use, source, run->at.token, run->at.token + 1,
                      lp_string_spell(source, token->quote, value));
        return true;
    }
    char *spelled = lp_string_spell_inside(source, token, run->format, value);
    if (spelled)
        lp_use_edit(draft->use,
                    (lp_source_edit){source, run->at.token, run->start, run->end, spelled});
    return spelled;
}

/* `gap` is the parts between two holes. */
static bool change_gap(lp_use_draft *draft, const lp_string_template *template, lp_token_span gap,
                       const char *text)
{
    g_autofree char *old = given(draft, template, (guint)gap.first, (guint)gap.end);
    if (lp_text_equal(old, text))
        return true;
    const lp_template_part *run = NULL;
    g_autofree char *value = NULL;
    for (guint i = (guint)gap.first; i < (guint)gap.end && (!run || !*run->text); i++) {
        const lp_template_part *part = lp_template_part_at(template, i);
        char *own =
            part->kind == LP_LITERAL_RUN ? in_place_of(draft, template, gap, i, text) : NULL;
        if (own) {
            lp_text_take(&value, own);
            run = part;
        }
    }
    if (!run)
        return false;
    /* A slash that is gained where two strings meet goes with the step after it. */
    const lp_template_part *next = run + 1, *end = lp_template_part_at(template, (guint)gap.end);
    while (next < end && !*next->text)
        next++;
    if (next == end || next->kind != LP_LITERAL_RUN || *next->text != '/' ||
        !g_str_has_suffix(value, "/") || g_str_has_suffix(run->text, "/"))
        return change_run(draft, run, value);
    value[strlen(value) - 1] = '\0';
    g_autofree char *step = g_strconcat("/", next->text, NULL);
    return (lp_text_equal(value, run->text) || change_run(draft, run, value)) &&
           change_run(draft, next, step);
}

static guint count_value(const binding *b, const char *text)
{
    guint count = 0;
    for (const char *at = text; (at = strstr(at, b->value)); at++)
        count += is_whole(b, text, at);
    return count;
}

/* Literal text must not gain a hole's value, or it would serve no other. A lone digit or letter may
 * well be chance. */
static bool repeats_value(const lp_use_draft *draft, const lp_string_template *template,
                          const char *old, const char *text)
{
    for (guint i = 0; i < draft->bindings->len; i++) {
        const binding *b = binding_at(draft, i);
        if (b->template == template && b->value[1] && count_value(b, text) > count_value(b, old))
            return true;
    }
    return false;
}

static bool change_runs(lp_use_draft *draft, const lp_string_template *template, const char *text)
{
    const char *at = text;
    lp_token_span gap = {0, 0};
    for (int count = (int)template->parts->len; gap.end <= count; gap.end++) {
        const lp_template_part *part =
            gap.end < count ? lp_template_part_at(template, (guint)gap.end) : NULL;
        if (part && part->kind != LP_TEMPLATE_HOLE)
            continue;
        const binding *b = part ? binding_of(draft, part) : NULL;
        const char *end = b ? find_value(b, text, at) : at + strlen(at);
        g_autofree char *between = end ? g_strndup(at, (size_t)(end - at)) : NULL;
        if (!end || !change_gap(draft, template, gap, between))
            return false;
        at = end + (b ? strlen(b->value) : 0);
        gap.first = gap.end + 1;
    }
    return true;
}

bool lp_use_draft_rewrite(lp_use_draft *draft, const lp_string_template *template, const char *text,
                          bool may_refill)
{
    g_autofree char *old = given(draft, template, 0, template->parts->len);
    guint made = draft->use->changes->len;
    if (lp_text_equal(old, text) || (may_refill && change_filling(draft, template, text)) ||
        (!repeats_value(draft, template, old, text) && change_runs(draft, template, text)))
        return true;
    g_array_set_size(draft->use->changes, made);
    return false;
}

/* Whether the hole's expression was all of an argument, and so has the type that that takes. */
static bool was_argument(const binding *b)
{
    const lp_token *token = lp_source_token(b->hole->at.source, b->hole->at.token);
    return token->type != LP_TOKEN_STRING && strchr(LP_SEAM LP_INNER_SEAM, b->before) &&
           strchr(LP_SEAM LP_INNER_SEAM, b->after);
}

static bool minds_types(const binding *b)
{
    return b->hole->at.source->language == LP_PYTHON || b->hole->at.source->language == LP_JAVA;
}

static bool is_free(const binding *b, const lp_string_template *template)
{
    return b->template == template && b->hole->text && !b->is_kept;
}

char *lp_use_draft_spell(lp_use_draft *draft, const lp_string_template *const *templates,
                         const lp_source *source, char quote, const char *text)
{
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_null_terminated(3, g_free, true);
    const char *at = text;
    for (; *templates; templates++) {
        for (guint i = 0; i < draft->bindings->len; i++) {
            binding *b = binding_at(draft, i);
            const char *found = is_free(b, *templates) ? find_value(b, text, at) : NULL;
            if (!found || (minds_types(b) && b->hole->holds == LP_HOLDS_OTHER))
                continue;
            g_ptr_array_add(pieces, g_strndup(at, (size_t)(found - at)));
            g_ptr_array_add(pieces, g_strdup(b->hole->text));
            at = found + strlen(b->value);
            b->is_kept = !b->value[1] || !find_value(b, text, at);
            bool is_string =
                b->hole->holds == LP_HOLDS_TEXT && (was_argument(b) || !b->hole->is_open);
            if (minds_types(b) && !is_string && lp_text_equal(text, b->value))
                return lp_string_of_expression(source, quote, b->hole->text);
        }
    }
    g_ptr_array_add(pieces, g_strdup(at));
    return lp_string_interpolate(source, quote, (const char *const *)pieces->pdata);
}

char *lp_use_draft_take_hole(lp_use_draft *draft, const lp_string_template *const *templates,
                             const char *value, lp_hole_content content)
{
    for (; *templates; templates++) {
        for (guint i = 0; i < draft->bindings->len; i++) {
            binding *b = binding_at(draft, i);
            if (!is_free(b, *templates) || !lp_text_equal(value, b->value) ||
                (minds_types(b) && (b->hole->holds != content || !was_argument(b))))
                continue;
            b->is_kept = true;
            return g_strdup(b->hole->text);
        }
    }
    return NULL;
}

bool lp_use_draft_kept_holes(const lp_use_draft *draft, const lp_string_template *template)
{
    for (guint i = 0; i < draft->bindings->len; i++) {
        const binding *b = binding_at(draft, i);
        bool is_constant = !b->hole->is_open && b->hole->fillings->len == 1 &&
                           !g_array_index(b->hole->fillings, lp_filling, 0).is_argument;
        if (b->template == template && !b->is_kept && !is_constant && !strstr(b->value, LP_MASK))
            return false;
    }
    return true;
}

bool lp_use_draft_is_filled(const lp_use_draft *draft)
{
    for (guint i = 0; i < draft->bindings->len; i++)
        if (count_fillings(binding_at(draft, i)->hole, binding_at(draft, i)->value))
            return true;
    return false;
}

/* The hole whose literals tell the uses apart, or NULL. */
static const binding *choose_anchor(lp_use_draft *draft)
{
    const binding *anchor = NULL;
    for (guint i = 0; i < draft->bindings->len; i++) {
        const binding *b = binding_at(draft, i);
        if (b->new_value && anchor && anchor->new_value)
            draft->use->problem = LP_BUILT_AT_RUN_TIME;
        if (b->new_value || (!anchor && count_fillings(b->hole, b->value)))
            anchor = b;
    }
    return anchor;
}

static void add_filled(const lp_use_draft *draft, const binding *anchor, const lp_filling *filling,
                       GPtrArray *uses)
{
    lp_use *use = lp_use_copy(draft->use);
    lp_mention at = filling->at;
    g_ptr_array_add(uses, use);
    if (filling->is_argument || anchor->new_value) {
        use->source = at.source;
        use->token = at.token;
    }
    lp_use_read(use, at.source, at.token, at.token + 1);
    if (!anchor->new_value)
        return;
    lp_use_change(
        use, at.source, at.token, at.token + 1,
        lp_string_spell(at.source, lp_source_token(at.source, at.token)->quote, anchor->new_value));
    if (filling->has_other_use)
        use->problem = "the value that it is built from is used for something else too";
}

void lp_use_draft_finish(lp_use_draft *draft, GPtrArray *uses)
{
    const binding *anchor = choose_anchor(draft);
    draft->use->is_shared = true;
    draft->use->has_holes = draft->bindings->len;
    draft->use->is_guess |= !anchor && draft->bindings->len;
    if (!anchor)
        g_ptr_array_add(uses, lp_use_copy(draft->use));
    for (guint i = 0; anchor && i < anchor->hole->fillings->len; i++) {
        const lp_filling *filling = &g_array_index(anchor->hole->fillings, lp_filling, i);
        if (lp_text_equal(text_of(filling), anchor->value))
            add_filled(draft, anchor, filling, uses);
    }
}
