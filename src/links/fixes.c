#include "links/fixes.h"

#include "base/limits.h"
#include "base/text.h"

/* A link's address may come a few lines after its start. */
enum { LINES_SEARCHED = 3 };

typedef struct {
    lp_patch *patch;
    const lp_link_result **links; /* all of the file */
    size_t count;
} file_fixes;

static bool follows(const lp_patch *patch, const char *at, const char *opening)
{
    size_t length = strlen(opening);
    return (size_t)(at - patch->bytes) >= length && memcmp(at - length, opening, length) == 0;
}

static const char *line_around(const lp_patch *patch, const char *at)
{
    while (at > patch->bytes && at[-1] != '\n')
        at--;
    return at;
}

static bool is_in_code_or_comment(const lp_patch *patch, const char *at)
{
    bool in_code = false, in_comment = false;
    for (const char *c = line_around(patch, at); c < at; c++) {
        in_code ^= *c == '`' && c[1] != '`';
        in_comment = g_str_has_prefix(c, "<!--") || (in_comment && !g_str_has_prefix(c, "-->"));
    }
    return in_code || in_comment;
}

/* As a whole address in a link or a definition, and not as prose, code or a part of another. */
static bool is_address_at(const lp_patch *patch, const char *at, size_t length)
{
    static const char *const openings[] = {"](", "](<", "=\"", "='", "=\\\"", "=", ":", ": ", "<"};
    char after = at[length];
    bool is_web = g_str_has_prefix(at, "http");
    bool opens = is_web && (at == patch->bytes || strchr("( \t\n", at[-1]));
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        opens |= follows(patch, at, openings[i]);
    bool ends_sentence = is_web && after && strchr(".,", after) && strchr(" \r\n", at[length + 1]);
    bool is_role = after == '>' && at[length + 1] == '`'; /* of reStructuredText */
    return opens && (strchr(")>\"'[ \t\r\n\\", after) || ends_sentence) &&
           (is_role || !is_in_code_or_comment(patch, at));
}

static const char *find_address(const lp_patch *patch, const char *from, const char *end,
                                const char *href)
{
    size_t length = strlen(href);
    for (const char *at = from; at < end && (at = memmem(at, (size_t)(end - at), href, length));
         at++)
        if (is_address_at(patch, at, length))
            return at;
    return NULL;
}

static const char *start_of_line(const char *at, int lines_ahead)
{
    for (; lines_ahead > 0 && *at; lines_ahead--) {
        at = strchrnul(at, '\n');
        at += *at == '\n';
    }
    return at;
}

/* The address of the link at `index`, in its own line or else in the definition that it refers to.
 * Other links may use that too, so they must all be wrong in the same way. */
static const char *locate(const file_fixes *file, size_t index, const char *line)
{
    const lp_link_result *link = file->links[index];
    const lp_patch *patch = file->patch;
    size_t earlier = 0, on_line = 0, linked = 0, written = 0;
    bool all_agree = true;
    for (size_t i = 0; i < file->count; i++) {
        const lp_link_result *other = file->links[i];
        if (!lp_text_equal(other->href, link->href))
            continue;
        on_line += other->line == link->line;
        linked += other->line >= link->line && other->line < link->line + LINES_SEARCHED;
        earlier += other->line == link->line && i < index;
        all_agree &= other->is_sure && lp_text_equal(other->suggestion, link->suggestion);
    }
    const char *end = start_of_line(line, all_agree ? LINES_SEARCHED : 1), *found = NULL;
    for (const char *at = line; (at = find_address(patch, at, end, link->href)); at++)
        found = written++ == earlier ? at : found;
    /* What is written more often than it is linked may be anything. */
    if (!all_agree || written > linked)
        return !all_agree && written == on_line ? found : NULL;
    for (const char *at = patch->bytes;
         !found && (at = find_address(patch, at, patch->bytes + patch->length, link->href)); at++) {
        const char *before = at;
        while (before > patch->bytes && strchr(" \t<", before[-1]))
            before--;
        found = before - patch->bytes >= 2 && strncmp(before - 2, "]:", 2) == 0 ? at : NULL;
    }
    return found;
}

static bool may_fix(const lp_link_result *link)
{
    /* A suggestion comes from a page or a server, and must stay an address in any markup. */
    return link->is_sure && link->suggestion && *link->href && !link->is_known &&
           !strstr(link->source, "://") && !lp_text_equal(link->source, "-") &&
           (link->status == LP_LINK_OK || !strchr(link->href, '?') ||
            strchr(link->suggestion, '?')) &&
           !strpbrk(link->suggestion, " \t\r\n\"'<>()[]{}`\\");
}

static bool fix_file(GPtrArray *patches, const lp_link_result **links, size_t count,
                     GHashTable *fixed, lp_error *err)
{
    g_autoptr(GHashTable) edited = g_hash_table_new(NULL, NULL);
    file_fixes file = {NULL, links, count};
    const char *line = NULL;
    int number = 1;
    for (size_t i = 0; i < count; i++) {
        const lp_link_result *link = links[i];
        if (!may_fix(link))
            continue;
        if (!file.patch) {
            if (!(file.patch = lp_patch_read(link->source, LP_MAX_PAGE_BYTES, err)))
                return false;
            g_ptr_array_add(patches, file.patch);
            line = file.patch->bytes;
        }
        line = start_of_line(line, link->line - number);
        number = MAX(number, link->line);
        /* The borders of a table in reStructuredText must stay in line. */
        bool is_in_grid = g_str_has_suffix(link->source, ".rst") && line[strspn(line, " ")] == '|';
        const char *at = is_in_grid ? NULL : locate(&file, i, line);
        size_t start = at ? (size_t)(at - file.patch->bytes) : 0;
        if (at && g_hash_table_add(edited, (void *)at))
            lp_patch_replace(file.patch, start, start + strlen(link->href), link->suggestion);
        if (at)
            g_hash_table_add(fixed, (void *)link);
    }
    return true;
}

GPtrArray *lp_link_fixes(const GPtrArray *results, GHashTable *fixed, lp_error *err)
{
    g_autoptr(GPtrArray) patches = g_ptr_array_new_with_free_func((GDestroyNotify)lp_patch_free);
    const lp_link_result **links = (const lp_link_result **)results->pdata;
    for (size_t first = 0, end = 0; first < results->len; first = end) {
        while (end < results->len && lp_text_equal(links[end]->source, links[first]->source))
            end++;
        if (!fix_file(patches, links + first, end - first, fixed, err))
            return NULL;
    }
    return g_steal_pointer(&patches);
}
