#include "links/markup/references.h"

#include "base/pattern.h"
#include "base/text.h"
#include "links/markup/entities.h"
#include "links/markup/markup.h"
#include "text/distance.h"

#define ALIKE 0.8
enum { MOST_COMPARED = 100000 };

typedef struct {
    char *label, *folded;
    char *address; /* of a definition */
    int line;
} reference;

static void free_reference(void *data)
{
    reference *each = data;
    g_free(each->label);
    g_free(each->folded);
    g_free(each->address);
    g_free(each);
}

lp_references lp_references_new(void)
{
    return (lp_references){g_ptr_array_new_with_free_func(free_reference),
                           g_ptr_array_new_with_free_func(free_reference)};
}

void lp_references_clear(lp_references *references)
{
    g_ptr_array_unref(references->definitions);
    g_ptr_array_unref(references->uses);
}

/* Takes both texts. */
static void add(GPtrArray *to, char *label, char *address, int line)
{
    g_autofree char *squeezed = lp_text_squeeze(label);
    reference added = {label, g_utf8_casefold(squeezed, -1), address, line};
    g_ptr_array_add(to, g_memdup2(&added, sizeof added));
}

void lp_references_read(lp_references *references, const char *line, int number)
{
    static lp_pattern definition = {
        .text =
            "^[ >*-]*\\[([^\\]^][^\\]]{0,200})\\]:\\s*(?:<?([^\\s<>]+)>?(?:\\s+[\"'(].*)?\\s*$)?"};
    /* Not "a[i][j]", "[1][2]", "[a][b][c]" or "[a][b](c)", and not in code. */
    static lp_pattern use = {.text = "(`+)(?:(?!\\1).)*+\\1(*SKIP)(*F)|(?<![\\w\\]\\\\)])\\[(?=[^"
                                     "\\]]*[^\\]\\d])(?:[^\\[\\]^]{2,200})\\]"
                                     "\\[([^\\[\\]^]{1,200})\\](?![\\[(])"};
    g_autoptr(GMatchInfo) match = NULL;
    if (strstr(line, "]:") && g_regex_match(lp_pattern_regex(&definition), line, 0, &match)) {
        add(references->definitions, g_match_info_fetch(match, 1), g_match_info_fetch(match, 2),
            number);
        return;
    }
    g_clear_pointer(&match, g_match_info_free);
    if (strstr(line, "]["))
        for (g_regex_match(lp_pattern_regex(&use), line, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            add(references->uses, g_match_info_fetch(match, 2), NULL, number);
}

static void write_link(GString *html, const char *address, int line, const char *resembled)
{
    g_string_append_printf(html, "<link " LP_MARK_LINE "=%d href=\"", line);
    lp_entities_escape(html, address, strlen(address));
    if (resembled)
        lp_entities_escape(g_string_append(html, "\" " LP_MARK_UNDEFINED "=\""), resembled,
                           strlen(resembled));
    g_string_append(html, "\">");
}

/* The label of a definition that nothing uses, and that is spelled nearly so; or "". */
static const char *find_resembled(const GPtrArray *unused, const reference *use)
{
    const char *best = "";
    double best_ratio = ALIKE;
    for (unsigned i = 0; i < unused->len; i++) {
        const reference *definition = unused->pdata[i];
        double ratio = lp_sequence_ratio(definition->folded, use->folded);
        best = ratio >= best_ratio ? definition->label : best;
        best_ratio = MAX(ratio, best_ratio);
    }
    return best;
}

void lp_references_write(const lp_references *references, GString *html, GHashTable *used,
                         bool is_whole)
{
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    for (unsigned i = 0; i < references->definitions->len; i++) {
        reference *each = references->definitions->pdata[i];
        /* "[note]: # (text)" is how people write a comment, and "[NB]: Beware" is prose. */
        if (!g_hash_table_add(defined, each->folded) || !each->address ||
            !strpbrk(each->address, "/.") || g_str_has_suffix(each->address, ".") ||
            strchr(each->address, '\\') || g_hash_table_contains(used, each->address))
            continue;
        write_link(html, each->address, each->line, NULL);
        g_ptr_array_add(unused, each);
    }
    if ((size_t)unused->len * references->uses->len > MOST_COMPARED)
        g_ptr_array_set_size(unused, 0);
    for (unsigned i = 0; is_whole && i < references->uses->len; i++) {
        const reference *use = references->uses->pdata[i];
        g_autofree char *shown = g_hash_table_contains(defined, use->folded)
                                     ? NULL
                                     : g_strdup_printf("[%s]", use->label);
        if (shown)
            write_link(html, shown, use->line, find_resembled(unused, use));
    }
}
