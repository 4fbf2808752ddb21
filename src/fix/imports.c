#include "fix/imports.h"

static lp_token_span statement_at(const lp_source *source, int token)
{
    return lp_outline_statement(source->outline, token);
}

/* The statements that may stand among or before the imports. */
static bool is_header(const lp_source *source, int first)
{
    return lp_source_is(source, first, "import from package") ||
           (!first && lp_source_token(source, first)->type == LP_TOKEN_STRING);
}

static char *imported_by(const lp_source *source, int first)
{
    int end = statement_at(source, first).end;
    return lp_source_text(source, first + 1, end - lp_source_is(source, end - 1, ";"));
}

static bool has_import(const lp_source *source, const char *wanted)
{
    for (int i = 0; is_header(source, i); i = MAX(i + 1, statement_at(source, i).end)) {
        g_autofree char *list = imported_by(source, i);
        if (lp_source_is(source, i, "import") && !lp_text_has_word(list, "as") &&
            lp_text_has_word(g_strdelimit(list, ",", ' '), wanted))
            return true;
    }
    return false;
}

/* Whether the file uses the name, or imports it; or with `as_class`, whether any file defines it.
 */
static bool is_taken(const lp_names *names, const lp_source *source, const char *name,
                     bool as_class)
{
    const GArray *all = lp_names_mentions(names, name);
    for (guint i = 0; all && i < all->len; i++) {
        lp_mention at = g_array_index(all, lp_mention, i);
        bool is_own = at.source == source;
        if ((is_own && lp_is_imported(source, at.token) &&
             !lp_source_is(source, at.token + 1, ".")) ||
            (as_class ? lp_source_is(at.source, at.token - 1, "class interface enum record") &&
                            at.source->language == source->language
                      : is_own && !lp_source_is(source, at.token - 1, ".")))
            return true;
    }
    return false;
}

/* Where a line for the import goes, or -1 if no line starts there. Python's goes first, as the
 * standard library does, and Java's in its alphabetical place. */
static ptrdiff_t place_for(const lp_source *source, const char *qualified)
{
    int next = 0;
    for (; is_header(source, next); next = MAX(next + 1, statement_at(source, next).end)) {
        g_autofree char *other = imported_by(source, next);
        bool leads = !lp_source_is(source, next, "import from") ||
                     lp_source_is(source, next + 1, "static __future__");
        if (!leads && (lp_source_is(source, next, "from") || strcmp(other, qualified) > 0))
            break;
    }
    const lp_token *token = lp_source_token(source, next);
    if (token->indent || token->type == LP_TOKEN_END)
        return -1;
    if (!next || is_header(source, next))
        return token->start;
    const char *bytes = source->patch->bytes;
    const char *end = lp_line_end(bytes + lp_source_token(source, next - 1)->end);
    /* A comment that starts on that line may go on. */
    if (g_strstr_len(bytes + lp_source_token(source, next - 1)->end,
                     end - bytes - lp_source_token(source, next - 1)->end, "/*"))
        return token->start;
    return end - bytes + 1 + g_str_has_prefix(end, "\r\n");
}

const char *lp_import(lp_use *use, const lp_names *names, lp_mention at, const char *qualified)
{
    lp_source *source = at.source;
    bool is_java = source->language == LP_JAVA;
    const char *name = is_java ? strrchr(qualified, '.') + 1 : qualified;
    g_autofree char *package = g_strdup_printf("%.*s*", (int)(name - qualified), qualified);
    if (has_import(source, qualified) ||
        (is_java && has_import(source, package) && !is_taken(names, source, name, true)))
        return name;
    ptrdiff_t place = place_for(source, qualified);
    if (place < 0 || is_taken(names, source, name, false))
        return is_java ? qualified : NULL;
    char *line = g_strconcat("import ", qualified, is_java ? ";" : "",
                             *lp_line_end(source->patch->bytes) == '\r' ? "\r\n" : "\n", NULL);
    lp_use_edit(use, (lp_source_edit){source, at.token, (size_t)place, (size_t)place, line});
    return name;
}
