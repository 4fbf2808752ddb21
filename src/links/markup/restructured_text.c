/* Headings, labels and links. Sphinx itself checks its roles, so of those only :doc: is read. */
#include "base/pattern.h"
#include "base/text.h"
#include "links/markup/entities.h"
#include "links/markup/markup.h"

static void add_lines(GString *html, const char *at, const char *end)
{
    for (const char *stop; at < end; at = stop + 1) {
        lp_markup_add_prose(html, at, stop = MIN(strchrnul(at, '\n'), end));
        g_string_append(html, stop < end ? "\n" : "");
    }
}

static void add_inline(GString *html, const char *text)
{
    static lp_pattern link = {.text = "``(?s:.{0,2000}?)``|:doc:`(?:([^`<]*?)\\s*<([^`>]+)>|([^`]+)"
                                      ")`|`([^`<]{0,400}?)\\s*<([^`>]+?)(?<!_)>`__?"};
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0, start, end;
    for (g_regex_match(lp_pattern_regex(&link), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        add_lines(html, text + done, text + start);
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        unsigned count = g_strv_length(parts);
        if (count == 1)
            lp_entities_escape(html, *parts, strlen(*parts));
        else if (count <= 4)
            lp_markup_add_link(html, parts[count - 1], count == 3 ? parts[1] : "");
        else
            lp_markup_add_link(html, parts[5], parts[4]);
        for (const char *at = *parts; (at = strchr(at, '\n')); at++)
            g_string_append_c(html, '\n');
        done = end;
    }
    add_lines(html, text + done, text + strlen(text));
}

static bool is_rule(const char *line)
{
    return line && g_ascii_ispunct(*line) && strlen(line) >= 3 &&
           !line[strspn(line, (char[]){*line, '\0'})];
}

/* Returns whether what is indented below it is to be skipped. */
static bool add_directive(GString *html, const char *line)
{
    static lp_pattern directive = {
        .text =
            "^\\s*\\.\\. +(?:_`?([^:`]+)`?: *(\\S*)|(?:\\|[^|]+\\| +)?([\\w:-]+):: *(.*?))\\s*$"};
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(lp_pattern_regex(&directive), line, 0, &match))
        return !strstr(line, ".. [");
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    if (g_strv_length(parts) == 3 && *parts[2] && !g_str_has_suffix(parts[2], "_")) {
        lp_markup_add_link(html, parts[2], "");
    } else if (g_strv_length(parts) == 3) {
        g_autofree char *id = g_strdelimit(g_utf8_strdown(parts[1], -1), " _.", '-');
        lp_entities_escape(g_string_append(html, "<i id=\""), id, strlen(id));
        g_string_append(html, "\"></i>");
    } else if (lp_text_has_word("image figure include literalinclude", parts[3]) &&
               !strpbrk(parts[4], "<*")) {
        lp_markup_add_link(html, parts[4], NULL);
    }
    if (g_strv_length(parts) == 3)
        return false;
    /* Most directives may give ids. */
    lp_markup_add_open_mark(html);
    return lp_text_has_word("code code-block sourcecode doctest math raw testcode testoutput",
                            parts[3]);
}

static void end_paragraph(GString *html, GString *paragraph)
{
    if (!paragraph->len)
        return;
    add_inline(g_string_append(html, "<p>"), paragraph->str);
    g_string_append(html, "</p>");
    g_string_truncate(paragraph, 0);
}

void lp_restructured_text_to_html(GString *html, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) paragraph = g_string_new("");
    size_t skipped_below = G_MAXSIZE; /* the indent of a line that starts a literal block */
    bool has_title = false;
    for (char **at = lines; *at; at++) {
        const char *line = g_strchomp(*at);
        size_t indent = strspn(line, " \t");
        bool is_skipped = !*line || is_rule(line) || indent > skipped_below;
        bool is_directive =
            g_str_has_prefix(line + indent, ".. ") || lp_text_equal(line + indent, "..");
        bool is_heading = at[1] && is_rule(g_strchomp(at[1]));
        if (!is_skipped && !is_directive && !is_heading) {
            g_string_append_printf(paragraph, "%s\n", line);
            skipped_below = g_str_has_suffix(line, "::") ? indent : G_MAXSIZE;
            continue;
        }
        end_paragraph(html, paragraph);
        if (!is_skipped && is_directive) {
            skipped_below = add_directive(html, line) ? indent : G_MAXSIZE;
        } else if (!is_skipped) {
            add_inline(g_string_append(html, has_title ? "<h2>" : "<h1>"), line + indent);
            g_string_append(html, "</h2>");
            has_title = true;
            skipped_below = G_MAXSIZE;
        }
        g_string_append_c(html, '\n');
    }
    end_paragraph(html, paragraph);
}
