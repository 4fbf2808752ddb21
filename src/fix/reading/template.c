#include "fix/reading/template.h"

#include "base/limits.h"
#include "base/pattern.h"

enum { MOST_PARTS = 64, MOST_DEPTH = 4 };

typedef struct {
    lp_string_template *template;
    const lp_names *names;
    int depth;
    /* Of the format string that is being read: */
    char format;
    lp_source *caller;
    lp_token_span arguments;
    int *placeholders; /* how many have been met */
} reader;

static void read_expression(reader r, lp_source *source, lp_token_span span, bool is_selector);

static void clear_part(void *part)
{
    g_clear_pointer(&((lp_template_part *)part)->fillings, g_array_unref);
}

lp_string_template *lp_string_template_new(void)
{
    lp_string_template *template = g_new(lp_string_template, 1);
    template->parts = g_array_new(false, false, sizeof(lp_template_part));
    g_array_set_clear_func(template->parts, clear_part);
    return template;
}

void lp_string_template_free(lp_string_template *template)
{
    if (!template)
        return;
    g_array_unref(template->parts);
    g_free(template);
}

void lp_string_template_add_text(lp_string_template *template, const char *text)
{
    g_array_append_val(template->parts, ((lp_template_part){LP_FIXED_TEXT, .text = text}));
}

char *lp_string_template_text(const lp_string_template *template)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < template->parts->len; i++) {
        const lp_template_part *part = lp_template_part_at(template, i);
        g_string_append(text, part->kind == LP_TEMPLATE_HOLE ? LP_HOLE : part->text);
    }
    return g_string_free(text, false);
}

bool lp_string_template_may_give(const lp_string_template *template, const char *text)
{
    for (guint i = 0; i < template->parts->len; i++) {
        const lp_template_part *part = lp_template_part_at(template, i);
        if (part->kind == LP_TEMPLATE_HOLE)
            return true;
        if (!g_str_has_prefix(text, part->text))
            return false;
        text += strlen(part->text);
    }
    return !*text;
}

bool lp_string_template_is_spread(const lp_string_template *template, const lp_source *source,
                                  lp_token_span span)
{
    for (guint i = 0; i < template->parts->len; i++) {
        lp_mention at = lp_template_part_at(template, i)->at;
        if (at.source != source || at.token < span.first || at.token >= span.end)
            return true;
    }
    return false;
}

static bool is_string(const lp_source *source, int token)
{
    return lp_source_token(source, token)->type == LP_TOKEN_STRING;
}

static const char *keep(lp_source *source, const char *start, const char *end)
{
    return g_string_chunk_insert_len(source->texts, start, end - start);
}

/* Whether the name's one value is followed as a part of the template. A value such as "Save" is
 * not: it may be typed or compared too. */
static bool follow_name(reader r, lp_name_use use, bool is_selector)
{
    g_autoptr(GArray) values = r.depth < MOST_DEPTH ? lp_names_values(r.names, use) : NULL;
    const lp_name_value *value = values && values->len == 1 ? (void *)values->data : NULL;
    if (!value || value->is_argument || value->span.first == value->span.end)
        return false;
    const lp_token *first = lp_source_token(value->source, value->span.first);
    static lp_pattern selector = {.text = "^[/#.[(\x01]|^[a-z]\\w*[#.[]\\S"};
    if (first->type != LP_TOKEN_STRING
            ? !is_selector || lp_source_is(value->source, value->span.first, "( [ {")
            : !is_selector && !lp_pattern_finds(&selector, first->text))
        return false;
    r.depth++;
    read_expression(r, value->source, value->span, is_selector);
    return true;
}

/* `use` has no name unless the hole is no more than one. */
static void add_hole(reader r, const char *expression, lp_name_use use, bool is_selector)
{
    bool is_followed = use.name && r.names && r.template->parts->len < MOST_PARTS;
    if (is_followed && follow_name(r, use, is_selector))
        return;
    lp_template_part hole = {LP_TEMPLATE_HOLE, expression, use.at,
                             .fillings = g_array_new(false, false, sizeof(lp_filling)),
                             .is_open = !is_followed};
    if (is_followed)
        lp_hole_find_fillings(&hole, r.names, use);
    g_array_append_val(r.template->parts, hole);
}

static void add_interpolation(reader r, lp_mention at, const char *start, const char *end)
{
    static lp_pattern reference = {.text = "^[\\w$\x80-\xff]+(\\.[\\w$\x80-\xff]+)*$"};
    const char *text = keep(at.source, start, MAX(start, end)), *dot = strrchr(text, '.');
    lp_name_use use = {.at = at};
    if (at.source->language < LP_ROBOT && lp_pattern_finds(&reference, text))
        use = (lp_name_use){at, dot ? dot + 1 : text,
                            .form =
                                !dot ? LP_BARE_NAME
                                : g_str_has_prefix(text, "self.") || g_str_has_prefix(text, "this.")
                                    ? LP_OWN_MEMBER
                                    : LP_ANY_MEMBER};
    r.format = 0;
    add_hole(r, text, use, false);
}

static void add_operand(reader r, lp_source *source, lp_token_span span, bool is_selector)
{
    const char *bytes = source->patch->bytes;
    int name = lp_source_reference(source, span.first, span.end);
    add_hole(r,
             span.first < span.end
                 ? keep(source, bytes + lp_source_token(source, span.first)->start,
                        bytes + lp_source_token(source, span.end - 1)->end)
                 : NULL,
             name >= 0 ? lp_name_use_at(source, name) : (lp_name_use){.at = {source, span.first}},
             is_selector);
}

/* `key` is the placeholder's name or number, or "". */
static void add_placeholder(reader r, const char *key)
{
    int place = g_ascii_isdigit(*key) ? (int)g_ascii_strtoll(key, NULL, 10) : (*r.placeholders)++;
    bool is_named = *key && !g_ascii_isdigit(*key);
    lp_token_span given = {r.arguments.first, r.arguments.first};
    for (int first = r.arguments.first, end; first < r.arguments.end; first = end + 1) {
        end = MIN(lp_source_argument_end(r.caller, first), r.arguments.end);
        if (is_named ? lp_text_equal(lp_source_token(r.caller, first)->text, key) : place-- == 0)
            given = (lp_token_span){MIN(first + (is_named ? 2 : 0), end), end};
    }
    r.format = 0;
    r.depth = MOST_DEPTH; /* an argument is not text of the format */
    add_operand(r, r.caller, given, false);
}

static void add_run(reader r, lp_mention at, const char *start, const char *end, const char *value)
{
    const char *bytes = at.source->patch->bytes;
    g_autoptr(GString) text = g_string_new(value);
    if (r.format == '%') {
        g_string_replace(text, "%%", "%", 0);
    } else if (r.format) {
        g_string_replace(text, "{{", "{", 0);
        g_string_replace(text, "}}", "}", 0);
    }
    lp_template_part run = {LP_LITERAL_RUN,
                            g_string_chunk_insert(at.source->texts, text->str),
                            at,
                            (size_t)(start - bytes),
                            (size_t)(end - bytes),
                            .format = r.format};
    g_array_append_val(r.template->parts, run);
}

/* Placeholders hold no escapes, so the nth in the source is the nth in the value. */
static void add_text(reader r, lp_mention at, const char *start, const char *end, const char *value)
{
    static lp_pattern percent = {.text = "%%(*SKIP)(*F)|%(?:\\((\\w+)\\))?[-0-9.]*[sdif]"};
    static lp_pattern braces = {.text = "\\{\\{(*SKIP)(*F)|\\{(\\w*)(?:[:!][^{}]*)?\\}"};
    while (r.format && r.template->parts->len < MOST_PARTS) {
        const GRegex *regex = lp_pattern_regex(r.format == '%' ? &percent : &braces);
        g_autoptr(GMatchInfo) raw = NULL, read = NULL;
        int raw_start, raw_end, from, to;
        if (!g_regex_match_full(regex, start, end - start, 0, 0, &raw, NULL) ||
            !g_regex_match(regex, value, 0, &read))
            break;
        g_match_info_fetch_pos(raw, 0, &raw_start, &raw_end);
        g_match_info_fetch_pos(read, 0, &from, &to);
        g_autofree char *before = g_strndup(value, (size_t)from),
                        *key = g_match_info_fetch(read, 1);
        add_run(r, at, start, start + raw_start, before);
        add_placeholder(r, key ? key : "");
        start += raw_end;
        value += to;
    }
    add_run(r, at, start, end, value);
}

static void read_robot_cell(reader r, lp_mention at)
{
    static lp_pattern variable = {.text = "\\$\\{[^{}]*\\}"};
    const lp_token *cell = lp_source_token(at.source, at.token);
    const char *start = at.source->patch->bytes + cell->start;
    const char *end = at.source->patch->bytes + cell->end;
    g_auto(GStrv) runs = g_strsplit(cell->text, LP_HOLE, MOST_PARTS);
    for (char **run = runs; *run; run++) {
        g_autoptr(GMatchInfo) match = NULL;
        int from = (int)(end - start), to = from;
        if (run[1] &&
            !g_regex_match_full(lp_pattern_regex(&variable), start, from, 0, 0, &match, NULL)) {
            lp_string_template_add_text(r.template, LP_SEAM); /* which no locator has */
            return;
        }
        if (match)
            g_match_info_fetch_pos(match, 0, &from, &to);
        add_run(r, at, start, start + from, *run);
        if (match)
            add_interpolation(r, at, start + from + 2, start + to - 1);
        start += to;
    }
}

static void read_string(reader r, lp_mention at)
{
    lp_language language = at.source->language;
    if (language == LP_ROBOT) {
        read_robot_cell(r, at);
        return;
    }
    const char *bytes = at.source->patch->bytes;
    const lp_token *token = lp_source_token(at.source, at.token);
    lp_string_form form = {0};
    const char *place = lp_string_open(language, bytes + token->start, &form);
    while (place && place <= bytes + token->end) {
        const char *start = place;
        g_autoptr(GString) value = g_string_new(NULL);
        lp_string_stop stop = lp_string_advance(language, &form, &place, value);
        if (stop == LP_STRING_UNENDED || r.template->parts->len >= MOST_PARTS)
            break;
        add_text(r, at, start, place - strlen(stop == LP_STRING_CLOSED ? form.closer : form.hole),
                 value->str);
        if (stop == LP_STRING_CLOSED)
            return;
        start = place;
        place = lp_string_after_hole(language, &form, place);
        add_interpolation(r, at, start, place - 1);
    }
    lp_string_template_add_text(r.template, LP_SEAM);
}

/* The first of the marks outside any brackets, or the end. */
static int find_outside(const lp_source *source, lp_token_span span, const char *marks)
{
    int at = span.first;
    for (; at < span.end && !lp_source_is(source, at, marks); at++)
        at = MAX(at, lp_outline_partner(source->outline, at));
    return MIN(at, span.end);
}

static lp_token_span without_brackets(const lp_source *source, lp_token_span span,
                                      const char *kinds)
{
    bool is_enclosed = lp_source_is(source, span.first, kinds) &&
                       lp_outline_partner(source->outline, span.first) == span.end - 1;
    return (lp_token_span){span.first + is_enclosed, span.end - is_enclosed};
}

static bool read_format(reader r, lp_source *source, lp_token_span span)
{
    int percent = find_outside(source, span, "%");
    int open = lp_source_is(source, span.end - 1, ")")
                   ? lp_outline_partner(source->outline, span.end - 1)
                   : -1;
    lp_token_span text = {span.first, open - 2};
    r.arguments = (lp_token_span){open + 1, span.end - 1};
    if (percent < span.end) {
        text.end = percent;
        r.arguments = without_brackets(source, (lp_token_span){percent + 1, span.end}, "( [ {");
    } else if (open - 2 <= span.first ||
               !lp_source_is(source, open - 1, "format Format formatted")) {
        return false;
    } else if (lp_source_is(source, span.first, "String string")) {
        text =
            (lp_token_span){open + 1, MIN(lp_source_argument_end(source, open + 1), span.end - 1)};
        r.arguments.first = text.end + 1;
    }
    r.format = percent < span.end || source->language == LP_JAVA ? '%' : '{';
    r.caller = source;
    r.placeholders = &(int){0};
    r.depth++;
    read_expression(r, source, text, true);
    return true;
}

static void read_expression(reader r, lp_source *source, lp_token_span span, bool is_selector)
{
    span = without_brackets(source, span, "(");
    bool is_sum = find_outside(source, span, "+") < span.end;
    for (lp_token_span term = {span.first, 0}; term.first < span.end; term.first = term.end + 1) {
        term.end = find_outside(source, (lp_token_span){term.first, span.end}, "+");
        int strings = term.first;
        while (strings < term.end && is_string(source, strings))
            strings++;
        if (strings == term.end)
            for (int i = term.first; i < term.end; i++)
                read_string(r, (lp_mention){source, i});
        else if (r.depth >= MOST_DEPTH || !read_format(r, source, term))
            add_operand(r, source, term, is_selector && !is_sum);
    }
}

void lp_string_template_add_expression(lp_string_template *template, const lp_names *names,
                                       lp_source *source, lp_token_span span, bool is_selector)
{
    read_expression((reader){template, .names = names}, source, span, is_selector);
}
