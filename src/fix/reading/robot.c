/* Robot Framework's rows of cells, each of which becomes a string token. */
#include "fix/reading/source.h"

char *lp_robot_name(const char *text)
{
    GString *name = g_string_new(NULL);
    for (; *text; text++)
        if (!strchr(" _${}=", *text))
            g_string_append_c(name, g_ascii_tolower(*text));
    return g_string_free(name, false);
}

static bool ends_line(char c)
{
    return !c || c == '\n' || c == '\r';
}

static bool ends_cell(const char *at, bool piped)
{
    if (*at != ' ')
        return ends_line(*at) || *at == '\t';
    return ends_line(at[1]) || at[1] == ' ' || at[1] == '\t' ||
           (piped && at[1] == '|' && (ends_line(at[2]) || at[2] == ' '));
}

static bool starts_variable(const char *at)
{
    return *at && strchr("$@&%", *at) && at[1] == '{';
}

static const char *read_cell(const char *at, bool piped, GString *value)
{
    int braces = 0;
    for (; !ends_cell(at, piped); at++) {
        if (braces) {
            braces += (*at == '{') - (*at == '}');
        } else if (starts_variable(at)) {
            g_string_append(value, LP_HOLE);
            braces = 1;
            at++;
        } else if (*at == '\\' && !ends_line(at[1])) {
            at++;
            g_string_append_c(value, *at == 'n'   ? '\n'
                                     : *at == 't' ? '\t'
                                     : *at == 'r' ? '\r'
                                                  : *at);
        } else {
            g_string_append_c(value, *at);
        }
    }
    return at;
}

char *lp_robot_text(const char *start, const char *end)
{
    /* A space that ends the bytes would otherwise end the cell. */
    g_autofree char *part = g_strdup_printf("%.*sx", (int)(end - start), start);
    GString *value = g_string_new(NULL);
    read_cell(part, false, value);
    return g_string_free(
        g_string_truncate(value, value->len - (g_str_has_suffix(value->str, "x") ? 1 : 0)), false);
}

const char *lp_robot_next_variable(const char *start, const char *end, const char **after)
{
    for (const char *at = start; at + 1 < end; at += 1 + (*at == '\\')) {
        if (*at != '$' || at[1] != '{')
            continue;
        const char *close = at + 2;
        while (close < end && *close != '{' && *close != '}')
            close++;
        if (close < end && *close == '}') {
            *after = close + 1;
            return at;
        }
    }
    return NULL;
}

/* Returns the end of the line. */
static const char *read_row(lp_source *source, const char *at, GString *value)
{
    const char *line = at;
    bool piped = *at == '|' && at[1] == ' ', first = true;
    while (!ends_line(*at) && *at != '#') {
        if (*at == ' ' || *at == '\t' ||
            (piped && *at == '|' && (ends_line(at[1]) || at[1] == ' '))) {
            at++;
            continue;
        }
        const char *end = read_cell(at, piped, g_string_truncate(value, 0));
        g_autofree char *cell = g_strndup(at, (size_t)(end - at));
        g_autofree char *name = lp_robot_name(cell);
        lp_token token = {
            .text = g_string_chunk_insert(source->texts, value->str),
            .name = g_string_chunk_insert(source->texts, name),
            .start = (guint)(at - source->patch->bytes),
            .end = (guint)(end - source->patch->bytes),
            .indent = first ? (int)(at - line) - 2 * piped : -1,
            .type = LP_TOKEN_STRING,
        };
        if (!first || !lp_text_equal(cell, "...")) /* which continues the row before */
            g_array_append_val(source->tokens, token);
        first = false;
        at = end;
    }
    while (!ends_line(*at))
        at++;
    return at;
}

void lp_robot_read(lp_source *source)
{
    g_autoptr(GString) value = g_string_new(NULL);
    const char *at = source->patch->bytes;
    at += g_str_has_prefix(at, "\xEF\xBB\xBF") ? 3 : 0;
    while (*(at = read_row(source, at, value)))
        at++;
}

char *lp_robot_spell(const char *value)
{
    GString *cell = g_string_new(NULL);
    for (const char *at = value; *at; at++) {
        bool after_space = at == value || at[-1] == ' ';
        bool control = *at == '\n' || *at == '\r' || *at == '\t';
        if (control || *at == '\\' || starts_variable(at) || (*at == '#' && at == value) ||
            (after_space && (*at == ' ' || *at == '|')))
            g_string_append_c(cell, '\\');
        g_string_append_c(cell, !control ? *at : *at == '\n' ? 'n' : *at == '\r' ? 'r' : 't');
    }
    return g_string_free(cell, false);
}
