#include "links/markup/markup.h"

#include "base/text.h"
#include "edit/project_files.h"
#include "links/markup/entities.h"

enum { EN_DASH = 0x2013 }; /* which the titles of articles have */

lp_format lp_format_of(const char *path)
{
    static const char *const extensions[] = {[LP_HTML] = "html htm xhtml",
                                             [LP_MARKDOWN] = "md markdown mdown mkd qmd rmd",
                                             [LP_MDX] = "mdx",
                                             [LP_NOTEBOOK] = "ipynb",
                                             [LP_RESTRUCTURED_TEXT] = "rst",
                                             [LP_ASCIIDOC] = "adoc asciidoc"};
    g_autofree char *extension = lp_project_files_extension(path);
    for (lp_format format = LP_HTML; format < G_N_ELEMENTS(extensions); format++)
        if (lp_text_has_word(extensions[format], extension))
            return format;
    return LP_NO_FORMAT;
}

bool lp_format_is_unread(const char *path)
{
    g_autofree char *extension = lp_project_files_extension(path);
    return lp_text_has_word("org textile rdoc pod wiki mediawiki creole tex typ dita docx odt pdf",
                            extension);
}

void lp_markup_add_link(GString *html, const char *href, const char *text)
{
    g_string_append(html, text ? "<a href=\"" : "<link href=\"");
    lp_entities_escape(html, href, strlen(href));
    g_string_append(html, "\">");
    if (!text)
        return;
    lp_entities_escape(html, text, strlen(text));
    g_string_append(html, "</a>");
}

void lp_markup_add_open_mark(GString *html)
{
    g_string_append(html, "<meta name=" LP_MARK_OPEN " content>");
}

/* GitHub's rule: up to white space, less closing punctuation and brackets that nothing opened. */
static const char *address_end(const char *start)
{
    const char *end = start;
    for (int depth = 0; *end; end = g_utf8_next_char(end)) {
        gunichar c = g_utf8_get_char(end);
        depth += (c == '(' || c == '[') - (c == ')' || c == ']');
        if (depth < 0 || g_unichar_isspace(c) ||
            (c < 0x80 ? strchr("<>\"`|", (int)c) != NULL : g_unichar_ispunct(c) && c != EN_DASH))
            break;
    }
    while (strchr("?!.,:;*_~'", end[-1]))
        end--;
    return end;
}

const char *lp_markup_add_prose(GString *html, const char *text, const char *end)
{
    const char *consumed = NULL;
    for (const char *at = text; at < end && (at = memmem(at, (size_t)(end - at), "http", 4));
         at++) {
        if (strncmp(at, "http://", 7) != 0 && strncmp(at, "https://", 8) != 0)
            continue;
        const char *stop = address_end(at);
        if (stop <= strchr(at, '/') + 2)
            continue;
        g_autoptr(GString) address = g_string_new_len(at, stop - at);
        g_string_replace(address, "\\", "", 0);
        lp_entities_escape(html, text, (size_t)(at - text));
        g_string_append_printf(html, "<a href=\"%s\">%s</a>", address->str, address->str);
        consumed = stop;
        text = MIN(stop, end);
        at = text - 1;
    }
    lp_entities_escape(html, text, (size_t)(end - text));
    return consumed;
}

static void unify_line_ends(GString *text)
{
    char *out = text->str;
    for (const char *at = text->str; at < text->str + text->len; at++)
        if (*at != '\r' || at[1] != '\n')
            *out++ = *at == '\r' ? '\n' : *at ? *at : ' ';
    g_string_truncate(text, (size_t)(out - text->str));
}

static GString *decode(const char *bytes, size_t length, lp_error *err)
{
    const char *marked = lp_text_marked_charset(bytes, length);
    if (marked)
        return lp_text_decode(bytes, length, marked, err);
    if (g_utf8_validate_len(bytes, length, NULL))
        return g_string_new_len(bytes, (gssize)length);
    lp_fail(err, LP_E_INPUT, "it is not UTF-8 text; save it as UTF-8");
    return NULL;
}

GString *lp_markup_to_html(const char *bytes, size_t length, lp_format format,
                           lp_markup_dialect dialect, lp_error *err)
{
    g_autoptr(GString) text = decode(bytes, length, err);
    if (!text)
        return NULL;
    if (memchr(text->str, '\r', text->len) || strlen(text->str) < text->len)
        unify_line_ends(text);
    g_autofree char *cells = format == LP_NOTEBOOK ? lp_notebook_to_markdown(text->str) : NULL;
    if (format == LP_NOTEBOOK && !cells) {
        lp_fail(err, LP_E_SYNTAX, "it is not a notebook of format 4");
        return NULL;
    }
    GString *html = g_string_sized_new(text->len + text->len / 4);
    if (dialect.adds_ids)
        lp_markup_add_open_mark(html);
    if (format == LP_RESTRUCTURED_TEXT)
        lp_restructured_text_to_html(html, text->str);
    else if (format == LP_ASCIIDOC)
        lp_asciidoc_to_html(html, text->str);
    else
        lp_markdown_to_html(html, cells ? cells : text->str, format, dialect);
    return html;
}
