/* JavaScript and TypeScript, as far as it takes to find JSX elements and Angular's inline
 * templates. "<" and "/" start an element or a pattern only where an operand is due. */
#include "base/limits.h"
#include "hooks/scanner.h"

typedef struct {
    int depth; /* of recursion */
    bool in_element, drawing, translated;
} context;

static const char *after_script(lp_scanner *scanner, const char *at, bool nested, context around);

static const char *after_trivia(lp_scanner *scanner, const char *at)
{
    while (*(at = lp_after_spaces(at)) == '/') {
        const char *end =
            *scanner->budget < 0 ? scanner->end : lp_after_comment(LP_JAVASCRIPT, at, false);
        if (!end)
            break;
        lp_scanner_spend(scanner, end - at);
        at = end;
    }
    return at;
}

/* NULL if the string does not end. Its interpolations may hold elements. */
static const char *after_string(lp_scanner *scanner, const char *at, context around)
{
    lp_string_form form = {0};
    for (at = lp_string_open(LP_JAVASCRIPT, at, &form); at;
         at = after_script(scanner, at, true, around)) {
        const char *from = at;
        lp_string_stop stop = lp_string_advance(LP_JAVASCRIPT, &form, &at, NULL);
        if (!lp_scanner_spend(scanner, at - from) || stop == LP_STRING_UNENDED)
            return NULL;
        if (stop == LP_STRING_CLOSED)
            break;
    }
    return at;
}

/* NULL if no regular expression starts here after all. */
static const char *after_pattern(lp_scanner *scanner, const char *at)
{
    const char *end = at;
    bool ended = lp_regex_skip(&end);
    return lp_scanner_spend(scanner, end - at) && ended ? end : NULL;
}

static lp_span jsx_name(const char *at)
{
    lp_span name = {at, 0};
    while (lp_is_word_byte(at[name.length]) || (at[name.length] && strchr("-:.", at[name.length])))
        name.length++;
    return name;
}

static const char *after_type_arguments(const char *at)
{
    for (int depth = 0; *at; at++) {
        depth += (*at == '<') - (*at == '>' && at[-1] != '=');
        if (!depth)
            return at + 1;
    }
    return at;
}

static const char *after_element(lp_scanner *scanner, const char *start, context around,
                                 bool *certain);

static const char *after_jsx_value(lp_scanner *scanner, const char *at, context around)
{
    if (*at == '"' || *at == '\'')
        return lp_scanner_after(scanner, at + 1, *at == '"' ? "\"" : "'");
    if (*at == '<')
        return after_element(scanner, at, around, &(bool){0});
    return *at == '{' ? after_script(scanner, at + 1, true, around) : NULL;
}

/* The end of the last attribute, or NULL. `last` gets its start. */
static const char *after_attributes(lp_scanner *scanner, const char *at, context around,
                                    bool *hooked, const char **last)
{
    while (at) {
        const char *next = after_trivia(scanner, at);
        if (*next == '>' || *next == '/')
            break;
        *last = next;
        lp_span name = jsx_name(next);
        if (!name.length) {
            at = *next == '{' ? after_script(scanner, next + 1, true, around) : NULL;
            continue;
        }
        at = next + name.length;
        next = after_trivia(scanner, at);
        if (*next == '=') {
            const char *value = after_trivia(scanner, next + 1);
            scanner->found->single_quote_lead += (*value == '\'') - (*value == '"');
            at = after_jsx_value(scanner, value, around);
        }
        *hooked |= at && lp_scanner_add_if_hook(scanner, name, at);
    }
    return at;
}

/* `doubtful` gives up at what no JSX text holds, but the rest of <T>(x: T) => x does. */
static const char *after_children(lp_scanner *scanner, const char *at, lp_span name, context inside,
                                  bool doubtful)
{
    while (at && *at && !(doubtful && (*at == '>' || *at == '}'))) {
        const char *slash = *at == '<' ? lp_after_spaces(at + 1) : at;
        if (*at == '<' && *slash == '/') {
            lp_span closed = jsx_name(after_trivia(scanner, slash + 1));
            at = after_trivia(scanner, closed.start + closed.length);
            bool same =
                closed.length == name.length && !strncmp(closed.start, name.start, name.length);
            return same && *at == '>' ? at + 1 : NULL;
        }
        at = *at == '<' || *at == '{' ? after_jsx_value(scanner, at, inside) : at + 1;
        lp_scanner_spend(scanner, 1);
    }
    return NULL;
}

/* NULL if no whole element starts here. `certain` then says that it was no type parameter either.
 */
static const char *after_element(lp_scanner *scanner, const char *start, context around,
                                 bool *certain)
{
    if (++around.depth > LP_MAX_TEMPLATE_DEPTH)
        *scanner->budget = -1;
    if (!lp_scanner_spend(scanner, 1))
        return NULL;
    lp_span name = jsx_name(after_trivia(scanner, start + 1));
    bool wanted = !around.drawing && lp_element_takes_hook(LP_DIALECT_JSX, name), hooked = false;
    const char *at = name.start + name.length;
    if (*at == '<') {
        at = after_type_arguments(at);
        lp_scanner_spend(scanner, at - name.start);
    }
    *certain = wanted && *at != ',';
    const char *last = NULL, *insert_at = after_attributes(scanner, at, around, &hooked, &last);
    if (!insert_at)
        return NULL;
    if (wanted && !hooked && around.translated)
        lp_scanner_add_skip(scanner, start, LP_IN_MESSAGE);
    else if (wanted && !hooked)
        lp_scanner_add_slot(scanner, start, insert_at, last, !around.in_element, true);

    at = after_trivia(scanner, insert_at);
    if (*at == '/') {
        at = after_trivia(scanner, at + 1);
        return *at == '>' ? at + 1 : NULL;
    }
    context inside = {
        around.depth,
        around.in_element || wanted,
        lp_span_in(name, "svg math") || (around.drawing && !lp_span_in(name, "foreignObject")),
        around.translated || lp_span_in(name, "Trans Translate fbt"),
    };
    *certain = *lp_after_spaces(at + 1) != '(';
    return after_children(scanner, at + 1, name, inside, !*certain);
}

/* The place after an element, after a "<" that starts none, or NULL at one that cannot be read. */
static const char *after_angle(lp_scanner *scanner, const char *at, context around)
{
    lp_scan *found = scanner->found;
    guint slots = found->slots->len, hooks = found->hooks->len, skips = found->skips->len;
    bool certain = false;
    const char *end = after_element(scanner, at, around, &certain);
    if (end)
        return end;
    g_array_set_size(found->slots, slots);
    g_array_set_size(found->hooks, hooks);
    g_array_set_size(found->skips, skips);
    if (!certain)
        return at + 1;
    lp_scanner_add_skip(scanner, at,
                        "this is not well-formed JSX, so the rest of the file is left alone");
    return NULL;
}

/* Scans a copy of the string in which escapes and ${...} are blanked out, so offsets stay true. */
static void scan_inline_template(lp_scanner *scanner, const char *start, const char *end,
                                 context around)
{
    const char *next = after_trivia(scanner, end);
    if (*next != ',' && *next != '}') {
        lp_scanner_add_skip(scanner, start, "the template is built from several pieces");
        return;
    }
    size_t length = (size_t)(end - start) - 2;
    g_autofree char *text = g_strndup(start + 1, length);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\\') {
            char escaped = text[i + 1];
            text[i] = strchr("nrt\r\n\"'", escaped) ? ' ' : '_';
            text[i + 1] = strchr("\"'", escaped) ? escaped : text[i];
            i++;
        } else if (*start == '`' && lp_at(text + i, "${")) {
            const char *from = start + 1 + i, *to = after_script(scanner, from + 2, true, around);
            memset(text + i, '_', to ? MIN((size_t)(to - from), length - i) : 0);
        }
    }
    lp_scanner inner = {
        .text = text,
        .end = text + length,
        .origin = (size_t)(start + 1 - scanner->text),
        .dialect = LP_DIALECT_ANGULAR,
        .literal_until = text,
        .frozen_until = text,
        .budget = scanner->budget,
        .found = scanner->found,
    };
    lp_markup_scan(&inner);
}

static void read_template_property(lp_scanner *scanner, const char *after_key, context around)
{
    const char *colon = after_trivia(scanner, after_key);
    if (*colon != ':')
        return;
    const char *value = after_trivia(scanner, colon + 1);
    const char *end =
        *value && strchr("\"'`", *value) ? after_string(scanner, value, around) : NULL;
    if (end)
        scan_inline_template(scanner, value, end, around);
    else
        lp_scanner_add_skip(scanner, value, "the template is not a string");
}

/* The place after the "}" that ends `nested` code, or the end of the text. NULL on failure. */
static const char *after_script(lp_scanner *scanner, const char *at, bool nested, context around)
{
    if (++around.depth > LP_MAX_TEMPLATE_DEPTH)
        *scanner->budget = -1;
    bool operand_due = true, after_dot = false;
    int braces = 0, component_braces = -1; /* the depth of the properties of @Component({...}) */
    while (at && *(at = after_trivia(scanner, at)) && *scanner->budget >= 0) {
        const char *next = at + 1, *pattern_end;
        if (lp_is_word_byte(*at)) {
            lp_span word = lp_span_word(at);
            next = at + word.length;
            lp_scanner_spend(scanner, next - at);
            operand_due = !after_dot && lp_span_in(word, "return case default else yield await");
            if (braces == component_braces && lp_span_in(word, "template"))
                read_template_property(scanner, next, around);
        } else if (*at == '"' || *at == '\'' || *at == '`') {
            next = after_string(scanner, at, around);
            if (!next && !nested && *scanner->budget >= 0)
                lp_scanner_add_skip(scanner, at,
                                    "a string never ends, so the rest of the file is left alone");
            operand_due = false;
        } else if (*at == '/' && operand_due && (pattern_end = after_pattern(scanner, at))) {
            next = pattern_end;
            operand_due = false;
        } else if (*at == '<' && operand_due && scanner->dialect == LP_DIALECT_JSX) {
            next = after_angle(scanner, at, around);
            operand_due = next == at + 1;
        } else if (lp_at(at, "++") || lp_at(at, "--") || lp_at(at, "<<")) {
            next = at + 2;
        } else if (*at != '!') { /* which is a prefix, or TypeScript's suffix */
            braces += (*at == '{') - (*at == '}');
            if (braces < 0 && nested)
                return next;
            if (*at == '}' && braces < component_braces)
                component_braces = -1;
            if (!nested && scanner->dialect == LP_DIALECT_ANGULAR_SCRIPT &&
                lp_at(at, "@Component("))
                component_braces = braces + 1;
            braces = MAX(braces, 0);
            operand_due = !strchr(")]}", *at);
        }
        after_dot = *at == '.';
        lp_scanner_spend(scanner, 1);
        at = next;
    }
    return nested ? NULL : at;
}

const char *lp_script_after_expression(lp_scanner *scanner, const char *at)
{
    return after_script(scanner, at, true, (context){0});
}

void lp_script_scan(lp_scanner *scanner)
{
    const char *mark = scanner->dialect == LP_DIALECT_JSX ? "<" : "@Component(";
    if (strstr(scanner->text, mark))
        after_script(scanner, scanner->text, false, (context){0});
}
