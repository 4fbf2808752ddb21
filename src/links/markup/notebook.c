#include "base/json.h"
#include "base/text.h"
#include "links/markup/markup.h"

enum { SOUGHT_BYTES = 24 };

/* Where the file has this piece of source, by as much of its start as JSON writes unchanged. */
static const char *find_piece(const char *from, const char *piece)
{
    char sought[SOUGHT_BYTES + 2] = "\"";
    for (size_t i = 0; i < SOUGHT_BYTES && g_ascii_isprint(piece[i]) && !strchr("\"\\/", piece[i]);
         i++)
        sought[i + 1] = piece[i];
    const char *next_line = strchrnul(from, '\n');
    next_line += strspn(next_line, " \t\n");
    return g_str_has_prefix(next_line, sought) ? next_line : from;
}

static int count_lines(const char *at, const char *end)
{
    int count = 0;
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

char *lp_notebook_to_markdown(const char *text)
{
    g_autoptr(json_object) notebook = lp_json_parse(text, strlen(text), NULL);
    json_object *cells = lp_json_member(notebook, "cells");
    if (!cells)
        return NULL;
    GString *markdown = g_string_new("");
    const char *at = text;
    int behind = 0; /* how many lines the Markdown lacks of the file's up to `at` */
    for (size_t i = 0; i < lp_json_length(cells); i++) {
        json_object *cell = lp_json_item(cells, i), *source = lp_json_member(cell, "source");
        const char *key = strstr(at, "\"source\":"), *whole = lp_json_as_string(source);
        behind += key ? count_lines(at, key) : 0;
        at = key ? key + 1 : at;
        if (!lp_text_equal(lp_json_string(cell, "cell_type"), "markdown"))
            continue;
        for (size_t k = 0; k < (whole ? 1 : lp_json_length(source)); k++) {
            const char *piece = whole ? whole : lp_json_as_string(lp_json_item(source, k));
            g_autofree char *valid = g_utf8_make_valid(piece ? piece : "", -1);
            const char *found = find_piece(at, valid);
            for (behind += count_lines(at, found); behind > 0; behind--)
                g_string_append_c(markdown, '\n');
            at = found;
            g_string_append(markdown, valid);
            behind -= count_lines(valid, valid + strlen(valid));
        }
        g_string_append(markdown, "\n\n");
        behind -= 2;
    }
    return g_string_free(markdown, false);
}
