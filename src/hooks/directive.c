/* Each dialect's template code, as single tokens. A delimiter that is never closed is text. */
#include "hooks/scanner.h"

static const lp_directive none = {0};

static lp_directive plain(const char *end)
{
    return (lp_directive){.kind = end ? LP_DIRECTIVE_PLAIN : LP_DIRECTIVE_NONE, .end = end};
}

/* The place after `closer`, where it stands outside strings and brackets. Django knows no strings
 * at this level, so code that does not balance ends at the first `closer`. */
static const char *after_code(lp_scanner *scanner, const char *from, const char *closer)
{
    const char *at = from;
    char quote = 0;
    for (int depth = 0; *at && depth >= 0 && *scanner->budget >= 0; at++) {
        if (quote) {
            if (*at == '\\' && at[1])
                at++;
            else if (*at == quote)
                quote = 0;
        } else if (!depth && lp_at(at, closer)) {
            lp_scanner_spend(scanner, at - from);
            return at + strlen(closer);
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else {
            depth +=
                (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        }
    }
    lp_scanner_spend(scanner, at - from);
    return lp_scanner_after(scanner, from, closer);
}

static lp_directive_kind kind_of(lp_span word, bool closes, const char *openers, const char *others)
{
    if (lp_span_in(word, openers))
        return closes ? LP_DIRECTIVE_CLOSE : LP_DIRECTIVE_OPEN;
    return !closes && lp_span_in(word, others) ? LP_DIRECTIVE_ELSE : LP_DIRECTIVE_PLAIN;
}

static void freeze(lp_scanner *scanner, const char *until, const char *reason)
{
    if (until && until > scanner->frozen_until) {
        scanner->frozen_until = until;
        scanner->frozen_reason = reason;
    }
}

/* Makes text of everything up to the next `closer`. */
static void start_literal(lp_scanner *scanner, const char *from, const char *closer)
{
    const char *after = lp_scanner_after(scanner, from, closer);
    scanner->literal_until = after ? after - strlen(closer) : scanner->end;
}

static lp_span jinja_keyword(const char *inside)
{
    return lp_span_word(lp_after_spaces(inside + (*inside && strchr("-+~", *inside))));
}

/* The start of the statement that ends the one named `word`, or NULL. Where another "trans" comes
 * first, this one has no body, as in {% trans "Save" %}. */
static const char *jinja_end(lp_scanner *scanner, const char *from, lp_span word, bool nest)
{
    int depth = 0;
    for (const char *at = from; (at = lp_scanner_after(scanner, at, "{%"));) {
        lp_span next = jinja_keyword(at);
        size_t prefix = lp_at(next.start, "end") ? 3 : 0;
        if (next.length != word.length + prefix ||
            strncmp(next.start + prefix, word.start, word.length) != 0)
            continue;
        if (prefix && depth-- == 0)
            return at - 2;
        if (!prefix && lp_span_in(word, "trans"))
            return NULL;
        depth += !prefix && nest;
    }
    return NULL;
}

static void read_jinja_statement(lp_scanner *scanner, const char *at, lp_directive *code)
{
    lp_span word = jinja_keyword(at + 2);
    lp_span argument = lp_span_word(lp_after_spaces(word.start + word.length));
    bool closes = lp_at(word.start, "end");
    lp_span name = closes ? (lp_span){word.start + 3, word.length - 3} : word;
    code->kind = kind_of(name, closes, "if for block macro ifequal ifnotequal ifchanged",
                         "else elif elseif empty");
    code->section = lp_span_in(word, "block macro");
    if (lp_span_in(word, "block")) {
        /* Twig's {% block title "Home" %} has no body. */
        const char *rest = lp_after_spaces(argument.start + argument.length);
        if (!strchr("%-+~", *rest) && !lp_span_in(lp_span_word(rest), "scoped required"))
            code->kind = LP_DIRECTIVE_PLAIN;
    } else if (lp_span_in(word, "raw verbatim")) {
        const char *end = jinja_end(scanner, code->end, word, false);
        scanner->literal_until = end ? end : scanner->end;
    } else if (lp_span_in(word, "comment")) {
        const char *end = jinja_end(scanner, code->end, word, false);
        code->end = end ? end : code->end;
    } else if (lp_span_in(word, "blocktrans blocktranslate trans transchoice")) {
        freeze(scanner, jinja_end(scanner, code->end, word, false), LP_IN_MESSAGE);
    } else if (lp_span_in(word, "filter apply") && !lp_span_in(argument, "spaceless trim")) {
        freeze(scanner, jinja_end(scanner, code->end, word, true),
               "a filter rewrites this text, and might show or alter a hook");
    }
}

static lp_directive read_jinja(lp_scanner *scanner, const char *at)
{
    if (at[0] != '{' || !at[1] || !strchr("{%#", at[1]))
        return none;
    lp_directive code =
        plain(at[1] == '#' ? lp_scanner_after(scanner, at + 2, "#}")
                           : after_code(scanner, at + 2, at[1] == '%' ? "%}" : "}}"));
    if (!code.kind)
        return none;
    code.trims_before = at[2] == '-' || at[2] == '~';
    code.trims_after = code.end[-3] == '-' || code.end[-3] == '~';
    if (at[1] == '%')
        read_jinja_statement(scanner, at, &code);
    return code;
}

static lp_directive read_freemarker(lp_scanner *scanner, const char *at)
{
    if (lp_at(at, "${") || lp_at(at, "#{"))
        return plain(after_code(scanner, at + 2, "}"));
    if (*at != '<' && *at != '[')
        return none;
    bool angled = *at == '<', closes = at[1] == '/';
    const char *mark = at + 1 + closes;
    if (lp_at(at + 1, "#--"))
        return plain(lp_scanner_after(scanner, at + 4, angled ? "-->" : "--]"));
    if ((*mark != '#' && *mark != '@') || !(closes || lp_is_word_byte(mark[1]) || mark[1] == '.'))
        return none;
    lp_directive code = plain(after_code(scanner, mark + 1, angled ? ">" : "]"));
    if (!code.kind || *mark == '@')
        return code;
    lp_span word = lp_span_word(mark + 1);
    code.kind = kind_of(word, closes, "if list switch attempt macro",
                        "else elseif elseIf case on default recover");
    code.section = lp_span_in(word, "macro");
    code.trims_after = lp_span_in(word, "t lt");
    if (!closes && lp_span_in(word, "noparse noParse")) {
        g_autofree char *closer = g_strdup_printf("%c/#%.7s", *at, word.start);
        start_literal(scanner, code.end, closer);
    }
    return code;
}

static lp_directive read_smarty(lp_scanner *scanner, const char *at)
{
    if (*at != '{' || !at[1] || g_ascii_isspace(at[1]))
        return none;
    if (at[1] == '*')
        return plain(lp_scanner_after(scanner, at + 2, "*}"));
    if (lp_at(at, "{php}"))
        return plain(lp_scanner_after(scanner, at, "{/php}"));
    lp_directive code = plain(after_code(scanner, at + 1, "}"));
    if (!code.kind)
        return none;
    bool closes = at[1] == '/';
    lp_span word = lp_span_word(at + 1 + closes);
    code.kind = kind_of(word, closes, "if foreach for while section block function",
                        "else elseif foreachelse forelse sectionelse");
    code.section = lp_span_in(word, "block function");
    if (!closes && lp_span_in(word, "literal"))
        start_literal(scanner, code.end, "{/literal}");
    if (!closes && lp_span_in(word, "t ts translate")) {
        g_autofree char *closer = g_strdup_printf("{/%.*s}", (int)word.length, word.start);
        freeze(scanner, lp_scanner_after(scanner, code.end, closer), LP_IN_MESSAGE);
    }
    return code;
}

static const char *after_handlebars_comment(lp_scanner *scanner, const char *inside)
{
    bool dashed = lp_at(inside, "!--");
    const char *end = inside;
    while ((end = lp_scanner_after(scanner, end, "}}")))
        if (!dashed || lp_at(end - 4, "--") || lp_at(end - 5, "--~"))
            break;
    return end;
}

static lp_directive read_handlebars(lp_scanner *scanner, const char *at)
{
    if (lp_at(at, "\\{{"))
        return plain(at + 3);
    if (!lp_at(at, "{{"))
        return none;
    const char *inside = at + 2 + (at[2] == '~');
    lp_directive code = plain(*inside == '!' ? after_handlebars_comment(scanner, inside)
                                             : after_code(scanner, inside, "}}"));
    if (!code.kind)
        return none;
    code.trims_before = at[2] == '~';
    code.trims_after = code.end[-3] == '~';
    lp_span word = lp_span_word(lp_after_spaces(inside + (*inside == '#' || *inside == '^')));
    if (lp_at(at, "{{{{") && at[4] != '/')
        start_literal(scanner, code.end, "{{{{/");
    else if (*inside == '/')
        code.kind = LP_DIRECTIVE_CLOSE;
    else if (*inside == '#' || (*inside == '^' && word.length))
        code.kind = LP_DIRECTIVE_OPEN;
    else if (*inside == '^' || lp_span_in(word, "else"))
        code.kind = LP_DIRECTIVE_ELSE;
    code.section = lp_at(inside, "#*inline");
    if (*inside == '#' && lp_span_in(word, "t tr i18n translate __")) {
        g_autofree char *closer = g_strdup_printf("/%.*s}}", (int)word.length, word.start);
        freeze(scanner, lp_scanner_after(scanner, code.end, closer), LP_IN_MESSAGE);
    }
    return code;
}

/* {count, plural, ...} is a message even where no i18n attribute says so. */
static void note_angular_plural(lp_scanner *scanner, const char *at)
{
    const char *comma = at + 1;
    while (*comma && !strchr(",{}<", *comma))
        comma++;
    if (*comma != ',' ||
        !lp_span_in(lp_span_word(lp_after_spaces(comma + 1)), "plural select selectordinal"))
        return;
    const char *end = comma;
    for (int depth = 1; *end && depth && lp_scanner_spend(scanner, 1); end++)
        depth += (*end == '{') - (*end == '}');
    freeze(scanner, end, LP_IN_MESSAGE);
}

static lp_directive read_angular(lp_scanner *scanner, const char *at)
{
    if (lp_at(at, "{{"))
        return plain(after_code(scanner, at + 2, "}}"));
    if (*at == '{')
        note_angular_plural(scanner, at);
    if (*at != '@')
        return none;
    if (lp_at(at, "@let "))
        return plain(after_code(scanner, at, ";"));
    lp_span word = lp_span_word(at + 1);
    if (lp_span_in(word, "else"))
        word = lp_span_word(lp_after_spaces(word.start + word.length));
    const char *open = lp_after_spaces(word.start + word.length);
    bool block = *open == '(' && lp_span_in(word, "if for switch case defer placeholder loading");
    return block ? plain(after_code(scanner, open + 1, ")")) : none;
}

static lp_directive read_svelte(lp_scanner *scanner, const char *at)
{
    if (*at != '{')
        return none;
    bool closes = at[1] == '/' && g_ascii_isalpha(at[2]);
    lp_directive code = plain(lp_script_after_expression(scanner, at + 1 + closes));
    if (code.kind && (closes || at[1] == '#' || at[1] == ':'))
        code.kind = closes         ? LP_DIRECTIVE_CLOSE
                    : at[1] == '#' ? LP_DIRECTIVE_OPEN
                                   : LP_DIRECTIVE_ELSE;
    code.section = lp_at(at, "{#snippet");
    return code;
}

lp_directive lp_directive_read(lp_scanner *scanner, const char *at)
{
    if (g_ascii_isalnum(*at) || g_ascii_isspace(*at) || at < scanner->literal_until)
        return none;
    /* PHP, ERB and their kin turn up in files of any of these dialects. */
    if (lp_dialect_is_textual(scanner->dialect) && (lp_at(at, "<?") || lp_at(at, "<%")))
        return plain(lp_scanner_after(scanner, at + 2, at[1] == '?' ? "?>" : "%>"));
    switch (scanner->dialect) {
    case LP_DIALECT_JINJA:
        return read_jinja(scanner, at);
    case LP_DIALECT_FREEMARKER:
        return read_freemarker(scanner, at);
    case LP_DIALECT_SMARTY:
        return read_smarty(scanner, at);
    case LP_DIALECT_HANDLEBARS:
        return read_handlebars(scanner, at);
    case LP_DIALECT_ANGULAR:
        return read_angular(scanner, at);
    case LP_DIALECT_SVELTE:
        return read_svelte(scanner, at);
    case LP_DIALECT_VUE:
    case LP_DIALECT_VUE_FILE:
        return lp_at(at, "{{") ? plain(lp_scanner_after(scanner, at + 2, "}}")) : none;
    default:
        return none;
    }
}
