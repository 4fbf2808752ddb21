#include "links/markup/markdown_dialects.h"

#include "base/pattern.h"
#include "base/text.h"

enum { INDENT = 4, MOST_NESTED = 16 };

#define NOT_IN_CODE "(`+)(?:(?!\\1).)*+\\1(*SKIP)(*F)|"

typedef struct {
    bool is_mdx;
    size_t blocks[MOST_NESTED]; /* the column of each open admonition's mark */
    size_t depth;
    char fence;
    size_t fence_length;
    const char *closer; /* of the comment or formula that is open, or NULL */
} reader;

static bool finds(lp_pattern *pattern, const GString *line)
{
    return lp_pattern_finds(pattern, line->str);
}

static void replace(lp_pattern *pattern, GString *line, const char *replacement)
{
    g_autofree char *replaced =
        g_regex_replace(lp_pattern_regex(pattern), line->str, -1, 0, replacement, 0, NULL);
    if (replaced)
        g_string_assign(line, replaced);
}

/* The content of an admonition, a tab or a footnote is indented, and is no code. */
static void dedent(reader *r, GString *line)
{
    size_t column = 0, bytes = 0;
    for (; line->str[bytes] == ' ' || line->str[bytes] == '\t'; bytes++)
        column += line->str[bytes] == '\t' ? INDENT - column % INDENT : 1;
    if (!line->str[bytes])
        return;
    while (r->depth && column < r->blocks[r->depth - 1] + INDENT)
        r->depth--;
    size_t kept = column - r->depth * INDENT;
    if (r->depth) {
        g_autofree char *spaces = g_strnfill(kept, ' ');
        g_string_prepend(g_string_erase(line, 0, (gssize)bytes), spaces);
    }
    static lp_pattern opener = {
        .text = "^\\s*((!!!|\\?\\?\\?\\+?) *[\\w\"]|===[!+]* +[\"']|\\[\\^[^\\]]+\\]:)"};
    if (!r->fence && !r->closer && r->depth < MOST_NESTED &&
        strchr("!?=[", line->str[r->depth ? kept : bytes]) && finds(&opener, line))
        r->blocks[r->depth++] = column;
}

/* Whether the line is a fence, or lies between two. */
static bool is_code(reader *r, const char *line)
{
    const char *at = line + strspn(line, r->fence ? " \t>" : " \t>-*0123456789.");
    size_t length = *at == '`' || *at == '~' ? strspn(at, *at == '`' ? "`" : "~") : 0;
    if (r->fence) {
        if (*at == r->fence && length >= r->fence_length &&
            !at[length + strspn(at + length, " \t")])
            r->fence = '\0';
        return true;
    }
    if (length < 3 || (*at == '`' && strchr(at + length, '`')))
        return false;
    r->fence = *at;
    r->fence_length = length;
    return true;
}

static void drop_comments_and_formulas(reader *r, GString *line, const char *rest)
{
    static lp_pattern opener = {.text = NOT_IN_CODE "(<!--|\\{/\\*(?!\\s*#)|(?<!\\\\)\\$\\$)"};
    for (int from = 0, start = 0, end = 0;; from = start) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!r->closer) {
            if (!strpbrk(line->str + from, "<{$") ||
                !g_regex_match_full(lp_pattern_regex(&opener), line->str, (gssize)line->len, from,
                                    0, &match, NULL))
                return;
            g_match_info_fetch_pos(match, 2, &start, &end);
            r->closer = line->str[start] == '<' ? "-->" : line->str[start] == '{' ? "*/}" : "$$";
        }
        const char *close = strstr(line->str + end, r->closer);
        /* A formula that goes on starts its line, and nothing hides a page that it never leaves. */
        if (!close && match &&
            ((*r->closer == '$' && (size_t)start > strspn(line->str, " \t>")) ||
             !strstr(rest, r->closer))) {
            r->closer = NULL;
            return;
        }
        g_string_erase(line, start, close ? close + strlen(r->closer) - line->str - start : -1);
        if (!close)
            return;
        r->closer = NULL;
    }
}

static bool includes_more(const GString *line)
{
    static lp_pattern inclusion = {
        .text = "^\\s*(::: *[\\w.]+\\.[\\w.]+\\s*$|-+8<-+|<!-- *@include|<<< )|\\{%-? "
                "*include|\\{!.*!\\}|\\{\\{ "
                "*#(\\w*include|docs)|\\{\\{[<%]|\\[!(?i:include)|^```\\{(include|auto|eval)|"
                "^\\s*\\{\\{.*\\}\\}\\s*$|^#+ *(<!--|.*\\{\\{)"};
    /* A project's own component may hold anything. A theme's holds no headings. */
    static lp_pattern component = {
        .text = "^import .*['\"](\\.|@site/|~|/)(?!.*\\.(png|jpe?g|svg|gif|webp|css)['\"])"};
    return (strpbrk(line->str, "{<:!") && finds(&inclusion, line)) ||
           (*line->str == 'i' && finds(&component, line));
}

static void rewrite_components(const reader *r, GString *line)
{
    static lp_pattern statement = {.text = "^(import|export) .*(['\"{;]|from).*$"};
    static lp_pattern link_tag = {.text = NOT_IN_CODE
                                  "<(?:Link|RouterLink|router-link)\\b([^>]*?) (?:to|href)="};
    static lp_pattern link_end = {.text = NOT_IN_CODE "</(?:Link|RouterLink|router-link)>"};
    static lp_pattern holds_markdown = {.text = "^(\\s*)(<\\w+\\s[^>]*\\bmarkdown\\b)"};
    if (r->is_mdx && (*line->str == 'i' || *line->str == 'e'))
        replace(&statement, line, "");
    if (strstr(line->str, "ink") && strchr(line->str, '<')) {
        replace(&link_tag, line, "<a\\2 href=");
        replace(&link_end, line, "</a>");
    }
    /* With text before it, a tag starts no block of raw HTML. */
    if (strstr(line->str, "markdown"))
        replace(&holds_markdown, line, "\\1&#32;\\2");
}

static void rewrite_inline(GString *line)
{
    static lp_pattern own_id = {.text = NOT_IN_CODE
                                " *\\\\?\\{(?:/\\*|:)? *(?:\\.[^\\s}]+ "
                                "+)*(?:#|id=[\"']?)([^\\s}\"'#\\\\]+)(?<!include)[^}]*\\}(?!\\})"};
    static lp_pattern bracket_in_formula = {.text = NOT_IN_CODE
                                            "(?<![\\w\\\\$\\[])(\\$[^\\s$][^$\\[]{0,200}|\\$)\\[(?="
                                            "[^$]{0,200}[^\\s$\\[]\\$(?![\\w$]))"};
    if (strchr(line->str, '{'))
        replace(&own_id, line, "<i " LP_MARK_OWN_ID " id=\"\\2\"></i>");
    if (strchr(line->str, '$'))
        replace(&bracket_in_formula, line, "\\2(");
    /* A parser would read the footnote "[^1]: Ibid." as a link to the file "Ibid.". */
    char *start = line->str + strspn(line->str, " ");
    if (g_str_has_prefix(start, "[^"))
        *start = '(';
}

GString *lp_markdown_plain(const char *text, size_t skipped, bool is_mdx, lp_references *references,
                           bool *is_open)
{
    reader r = {.is_mdx = is_mdx};
    GString *plain = g_string_sized_new(strlen(text));
    g_autoptr(GString) line = g_string_new("");
    int number = 1;
    for (const char *at = text, *end; *at; at = end + (*end == '\n'), number++) {
        end = strchrnul(at, '\n');
        g_string_append_len(g_string_truncate(line, 0), at, at < text + skipped ? 0 : end - at);
        dedent(&r, line);
        bool was_in_code = r.fence;
        *is_open = *is_open || (!was_in_code && includes_more(line));
        if (r.closer || !is_code(&r, line->str)) {
            drop_comments_and_formulas(&r, line, end);
            rewrite_components(&r, line);
            lp_references_read(references, line->str, number);
            rewrite_inline(line);
        }
        g_string_append_c(g_string_append_len(plain, line->str, (gssize)line->len), '\n');
    }
    return plain;
}
