/* Headings, anchors, cross references and the macros that name a file or an address. */
#include "base/pattern.h"
#include "base/text.h"
#include "links/markup/entities.h"
#include "links/markup/markup.h"

static void add_anchor(GString *html, const char *id)
{
    lp_entities_escape(g_string_append(html, "<i id=\""), id, strlen(id));
    g_string_append(html, "\"></i>");
}

/* A cross reference names a file, an id of this page, or the title of one of its sections. */
static void add_cross_reference(GString *html, const char *target, const char *text)
{
    const char *mark = strchr(target, '#');
    g_autofree char *file = g_strndup(target, strcspn(target, "#"));
    bool names_id = !mark && lp_format_of(file) == LP_NO_FORMAT;
    g_autofree char *href = names_id                      ? g_strconcat("#", target, NULL)
                            : *file && !strchr(file, '.') ? g_strconcat(file, ".adoc", mark, NULL)
                                                          : g_strdup(target);
    if (!names_id || !(strchr(target, ' ') || g_unichar_isupper(g_utf8_get_char(target))))
        lp_markup_add_link(html, href, text);
}

static void add_inline(GString *html, const char *line)
{
    static lp_pattern macro = {
        .text = "(?|(`)([^`]*)`()|(\\\\)(\\S+)()|\\b(xref|link|image|include)::?(?:\\+\\+)?([^"
                "\\s\\[]+?)(?:\\+\\+)?\\[([^\\]]*)\\]"
                "|()(https?://[^\\s\\[]+)\\[([^\\]]*)\\]|(<<)([^\\s,<>][^,<>]*)(?:, *([^>]*)|())>>"
                "|(\\[)(?:\\[+|#|id=\"?)([\\w:-]+)()[^\\]]*\\]+)"};
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0, start, end;
    for (g_regex_match(lp_pattern_regex(&macro), line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        lp_markup_add_prose(html, line + done, line + start);
        done = end;
        g_autofree char *kind = g_match_info_fetch(match, 1),
                        *target = g_match_info_fetch(match, 2),
                        *text = g_match_info_fetch(match, 3);
        if (*kind == '`' || *kind == '\\')
            lp_entities_escape(html, target, strlen(target));
        else if (*kind == '[')
            add_anchor(html, target);
        else if (*kind == '<' || *kind == 'x')
            add_cross_reference(html, target, text ? text : "");
        else
            lp_markup_add_link(html, target, *kind == 'i' ? NULL : text);
        if (lp_text_equal(kind, "include"))
            lp_markup_add_open_mark(html);
    }
    lp_markup_add_prose(html, line + done, line + strlen(line));
}

void lp_asciidoc_to_html(GString *html, const char *text)
{
    static lp_pattern verbatim = {.text = "^(-{4,}|\\.{4,}|/{4,}|\\+{4,}|```)"};
    static lp_pattern unread = {.text = "^(//|:[\\w!-]+:| +[^\\s*.-])"};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *fence = NULL;
    /* With no title it is a part of another document, whose ids it may use. */
    if (!g_str_has_prefix(text, "= ") && !strstr(text, "\n= "))
        lp_markup_add_open_mark(html);
    for (char **at = lines; *at; at++, g_string_append_c(html, '\n')) {
        const char *line = g_strchomp(*at);
        size_t level = strspn(line, "=");
        if (fence) {
            fence = lp_text_equal(line, *fence == '`' ? "```" : fence) ? NULL : fence;
        } else if (lp_pattern_finds(&verbatim, line)) {
            fence = line;
        } else if (level && level <= 6 && line[level] == ' ') {
            g_string_append_printf(html, "<h%zu>", level);
            add_inline(html, line + level + 1);
            g_string_append_printf(html, "</h%zu>", level);
        } else if (!*line) {
            g_string_append(html, "<p>");
        } else if (!lp_pattern_finds(&unread, line)) {
            add_inline(html, line);
        }
    }
}
