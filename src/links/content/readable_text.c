#include "links/content/readable_text.h"

#include "base/text.h"

enum { TAG_KNOWN = 64, TAG_LANDMARK = 128, SHORT_BLOCK_BYTES = 300 };

size_t lp_character_start(const char *text, size_t offset)
{
    while (offset > 0 && (text[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

static unsigned classify_tag(const char *tag)
{
    bool is_inline =
        lp_text_has_word("a abbr acronym b bdi bdo big cite code data del dfn em font i "
                         "img ins kbd label mark nobr q s samp small span strong sub "
                         "sup svg time tt u var wbr",
                         tag);
    return TAG_KNOWN | (is_inline ? 0 : LP_BLOCK) | (lp_heading_level(tag) ? LP_IN_HEADING : 0) |
           (lp_text_has_word("code kbd pre samp tt var", tag) ? LP_IN_CODE : 0) |
           (lp_text_has_word("head script style svg select title", tag) ? LP_UNREAD : 0) |
           (lp_text_has_word("aside footer header nav", tag) ? TAG_LANDMARK : 0);
}

/* With no address, <a> is a disabled link, unless it has a name outside a list: then it marks a
 * place. */
static bool is_link(const lp_page *page, lp_node node)
{
    return strcmp(page->nodes[node].tag, "a") == 0 &&
           (lp_page_attribute(page, node, "href") ||
            lp_text_equal(page->nodes[page->nodes[node].parent].tag, "li") ||
            !(lp_page_attribute(page, node, "name") || lp_page_attribute(page, node, "id")));
}

static void separate(GString *text, char separator)
{
    char *last = text->len ? &text->str[text->len - 1] : NULL;
    if (last && *last == ' ')
        *last = separator;
    else if (last && *last != '\n')
        g_string_append_c(text, separator);
}

static void append_squeezed(GString *text, const char *words)
{
    for (const unsigned char *at = (const void *)words; *at;) {
        const unsigned char *start = at;
        while (*at > ' ' ? !(at[0] == 0xC2 && at[1] == 0xA0)
                         : *at == ' ' && at > start && at[1] > ' ' && at[1] != 0xC2)
            at++;
        g_string_append_len(text, (const char *)start, at - start);
        if (!*at)
            return;
        at += *at == 0xC2 ? 2 : 1;
        separate(text, ' ');
    }
}

static void close_nodes(lp_readable_text *reading, lp_node last, lp_node still_open)
{
    for (lp_node node = last; node != still_open; node = reading->page->nodes[node].parent) {
        lp_extent *span = &reading->spans[node];
        span->end = (uint32_t)reading->text->len;
        if (span->flags & LP_IN_LINK)
            span->linked_bytes = span->end - span->start;
        reading->spans[reading->page->nodes[node].parent].linked_bytes += span->linked_bytes;
        if (span->flags & LP_BLOCK)
            separate(reading->text, '\n');
    }
}

/* Styles set "Next" apart from the title beside it, though no space does. */
static bool is_label_apart(const lp_readable_text *reading, lp_node node, unsigned flags)
{
    const lp_node_data *nodes = reading->page->nodes, *data = &nodes[node];
    if ((flags & (LP_IN_LINK | LP_IN_CODE | LP_UNREAD)) != LP_IN_LINK ||
        data->previous == LP_NO_NODE || !(reading->spans[data->parent].flags & LP_IN_LINK))
        return false;
    return lp_text_has_word("span small", nodes[data->previous].tag) ||
           (lp_text_has_word("span small", data->tag) && nodes[data->previous].kind == LP_TEXT);
}

static void flatten(lp_readable_text *reading)
{
    const lp_page *page = reading->page;
    g_autoptr(GHashTable) by_tag = g_hash_table_new(NULL, NULL); /* tags are interned */
    for (lp_node node = 1; node < page->count; node++) {
        const lp_node_data *data = &page->nodes[node];
        close_nodes(reading, node - 1, data->parent);
        unsigned flags = reading->spans[data->parent].flags & ~(unsigned)(LP_BLOCK | TAG_LANDMARK);
        if (data->kind == LP_ELEMENT) {
            unsigned own = GPOINTER_TO_UINT(g_hash_table_lookup(by_tag, data->tag));
            if (!own) {
                own = classify_tag(data->tag);
                g_hash_table_insert(by_tag, (void *)data->tag, GUINT_TO_POINTER(own));
            }
            flags |= own | (is_link(page, node) ? LP_IN_LINK : 0);
        }
        if (flags & LP_UNREAD)
            flags &= ~(unsigned)LP_BLOCK;
        if (flags & LP_BLOCK)
            separate(reading->text, '\n');
        else if (is_label_apart(reading, node, flags))
            separate(reading->text, ' ');
        reading->spans[node] = (lp_extent){.start = (uint32_t)reading->text->len, .flags = flags};
        if (!(flags & LP_UNREAD))
            append_squeezed(reading->text, data->text);
    }
    close_nodes(reading, page->count - 1, LP_ROOT);
    reading->spans[LP_ROOT].end = (uint32_t)reading->text->len;
}

static bool is_named_as_chrome(const lp_page *page, lp_node node)
{
    static const char *const attributes[] = {"class", "id", "role"};
    static const char *const names[] = {"nav",   "menu",   "sidebar",    "footer",
                                        "crumb", "cookie", "contentinfo"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *value = lp_page_attribute(page, node, attributes[i]);
        for (size_t n = 0; value && n < G_N_ELEMENTS(names); n++)
            if (strcasestr(value, names[n]))
                return true;
    }
    return false;
}

/* A wrapper around the whole page may be called "has-sidebar", so a name alone does not decide. */
static bool is_chrome(const lp_readable_text *reading, lp_node node, lp_node first_h1)
{
    const lp_extent *span = &reading->spans[node];
    uint32_t length = span->end - span->start;
    bool mostly_links = span->linked_bytes * 2 > length;
    if (!(span->flags & LP_BLOCK) || span->flags & LP_IN_HEADING ||
        length * 10 >= reading->text->len * 9 ||
        (lp_page_contains(reading->page, node, first_h1) && !mostly_links))
        return false;
    return (mostly_links || length < SHORT_BLOCK_BYTES) &&
           (span->flags & TAG_LANDMARK || is_named_as_chrome(reading->page, node));
}

static void mark_chrome(lp_readable_text *reading)
{
    const lp_page *page = reading->page;
    lp_node main = LP_NO_NODE, first_h1 = LP_NO_NODE;
    for (lp_node node = page->count - 1; node > 0; node--) {
        const lp_extent *span = &reading->spans[node];
        if (!(span->flags & LP_BLOCK) || span->end == span->start)
            continue;
        if (strcmp(page->nodes[node].tag, "main") == 0 ||
            lp_text_equal(lp_page_attribute(page, node, "role"), "main"))
            main = node;
        if (lp_heading_level(page->nodes[node].tag) == 1)
            first_h1 = node;
    }
    for (lp_node node = 1; node < page->count; node++) {
        bool around_main = main != LP_NO_NODE && lp_page_contains(page, node, main);
        bool beside_main = main != LP_NO_NODE && !lp_page_contains(page, main, node);
        if (!around_main && (reading->spans[page->nodes[node].parent].flags & LP_IN_CHROME ||
                             beside_main || is_chrome(reading, node, first_h1)))
            reading->spans[node].flags |= LP_IN_CHROME;
    }
}

lp_readable_text lp_readable_text_of(const lp_page *page)
{
    lp_readable_text reading = {page, g_string_new(NULL), g_new0(lp_extent, (size_t)page->count),
                                NULL};
    flatten(&reading);
    mark_chrome(&reading);
    return reading;
}

void lp_readable_text_clear(lp_readable_text *reading)
{
    g_string_free(reading->text, true);
    g_free(reading->spans);
    g_clear_pointer(&reading->heading_ids, g_hash_table_unref);
}

char *lp_readable_text_text(const lp_readable_text *reading, lp_node node, size_t max_bytes)
{
    const lp_extent *span = &reading->spans[node];
    const char *text = reading->text->str + span->start;
    char *line = g_strndup(text, lp_character_start(text, MIN(span->end - span->start, max_bytes)));
    return g_strstrip(g_strdelimit(line, "\n", ' '));
}
