#include "links/markup/entities.h"

#include <gumbo.h>
#include <string.h>

enum { LONGEST_NAME = 32 };

void lp_entities_clear(lp_entities *entities)
{
    g_clear_pointer(&entities->known, g_hash_table_unref);
}

/* Gumbo has the standard's table, and shows it only by parsing. */
static char *look_up(const char *reference)
{
    g_autofree char *html = g_strconcat("<p title='", reference, "'>", NULL);
    GumboOutput *output = gumbo_parse(html);
    const GumboNode *body = output->root->v.element.children.data[1];
    const GumboNode *paragraph = body->v.element.children.data[0];
    char *text = g_utf8_make_valid(
        gumbo_get_attribute(&paragraph->v.element.attributes, "title")->value, -1);
    gumbo_destroy_output(&kGumboDefaultOptions, output);
    return text;
}

void lp_entities_decode(lp_entities *entities, GString *out, const char *at, const char *end)
{
    for (const char *mark; (mark = memchr(at, '&', (size_t)(end - at)));) {
        const char *stop = mark + 1 + (mark + 1 < end && mark[1] == '#');
        while (stop < end && stop - mark <= LONGEST_NAME && g_ascii_isalnum(*stop))
            stop++;
        if (stop == end || *stop != ';') {
            g_string_append_len(out, at, stop - at);
            at = stop;
            continue;
        }
        char reference[LONGEST_NAME + 3] = "";
        memcpy(reference, mark, (size_t)(stop + 1 - mark));
        if (!entities->known)
            entities->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        char *text = g_hash_table_lookup(entities->known, reference);
        if (!text)
            g_hash_table_insert(entities->known, g_strdup(reference), text = look_up(reference));
        g_string_append(g_string_append_len(out, at, mark - at), text);
        at = stop + 1;
    }
    g_string_append_len(out, at, end - at);
}

void lp_entities_escape(GString *html, const char *text, size_t length)
{
    const char *plain = text, *end = text + length;
    for (const char *at = text; at < end; at++) {
        const char *escape = *at == '<'    ? "&lt;"
                             : *at == '&'  ? "&amp;"
                             : *at == '"'  ? "&quot;"
                             : *at == '\n' ? " "
                                           : NULL;
        if (!escape)
            continue;
        g_string_append(g_string_append_len(html, plain, at - plain), escape);
        plain = at + 1;
    }
    g_string_append_len(html, plain, end - plain);
}
