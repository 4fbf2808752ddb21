#include "links/content/extract.h"

#include "base/text.h"
#include "text/url.h"

enum {
    ANCHOR_BYTES = 240,
    CONTEXT_BYTES = 160, /* on each side */
    ENOUGH_CONTEXT_BYTES = 24,
    SIDE_TEXT_BYTES = 160,
    NODES_SEARCHED = 64, /* in and around one link, so that nested links cost linear time */
    SMALLEST_BANNER_PX = 48,
};

static const struct {
    const char *attribute, *tags;
    lp_link_kind kind;
} carriers[] = {
    {"href", "a area", LP_HYPERLINK},
    {"href", "link", LP_RESOURCE},
    {"src", "audio embed frame iframe img script source track video", LP_RESOURCE},
    {"srcset", "img source", LP_RESOURCE},
    {"poster", "video", LP_RESOURCE},
    {"data", "object", LP_RESOURCE},
};

static void append_once(GString *text, const char *value)
{
    g_autofree char *line = value ? lp_text_squeeze(value) : NULL;
    if (line && *line && text->len < ANCHOR_BYTES && !strstr(text->str, line))
        g_string_append_printf(text, "%s%.*s", text->len ? " " : "",
                               (int)lp_character_start(line, MIN(strlen(line), ANCHOR_BYTES)),
                               line);
}

static bool could_hold_text(const lp_page *page, lp_node image)
{
    const char *width = lp_page_attribute(page, image, "width");
    return !width || strchr(width, '%') || g_ascii_strtod(width, NULL) >= SMALLEST_BANNER_PX;
}

static void read_names(lp_link *link, const lp_page *page, lp_node anchor)
{
    g_autoptr(GString) label = g_string_new(NULL);
    g_autoptr(GString) hint = g_string_new(NULL);
    lp_node end = MIN(page->nodes[anchor].end, anchor + NODES_SEARCHED);
    for (lp_node node = anchor; node < end; node++) {
        const lp_node_data *data = &page->nodes[node];
        if (data->kind == LP_TEXT && lp_text_equal(page->nodes[data->parent].tag, "title"))
            append_once(label, data->text); /* of an SVG */
        append_once(label, lp_page_attribute(page, node, "aria-label"));
        append_once(label, lp_page_attribute(page, node, "alt"));
        append_once(label, lp_page_attribute(page, node, "title"));
        const char *picture = lp_page_attribute(page, node, "src");
        link->pictured |= lp_text_equal(data->tag, "img");
        if (picture && !*link->image && could_hold_text(page, node))
            link->image = lp_document_keep(link->source, picture);
        if (*link->words)
            continue;
        append_once(hint, lp_page_attribute(page, node, "class"));
        g_autofree char *file =
            picture && !g_str_has_prefix(picture, "data:") ? lp_url_page_name(picture) : NULL;
        append_once(hint, file);
    }
    link->label = lp_document_keep(link->source, label->str);
    link->hint = lp_document_keep(link->source, hint->str);
}

static uint32_t length_of(const lp_extent *span)
{
    return span->end - span->start;
}

static void place_context(lp_link *link, const lp_readable_text *reading, lp_node anchor)
{
    const lp_extent *own = &reading->spans[anchor];
    const lp_node_data *nodes = reading->page->nodes;
    lp_node around = anchor;
    while (around != LP_ROOT && !(reading->spans[around].flags & LP_BLOCK))
        around = nodes[around].parent;
    uint32_t enough = length_of(own) + ENOUGH_CONTEXT_BYTES;
    link->alone = length_of(&reading->spans[around]) - reading->spans[around].linked_bytes <
                  ENOUGH_CONTEXT_BYTES;
    while (around != LP_ROOT && length_of(&reading->spans[around]) < enough)
        around = nodes[around].parent;
    const lp_extent *block = &reading->spans[around];
    const char *text = reading->text->str;
    link->start = own->start;
    link->end = own->end;
    link->context_start = (uint32_t)lp_character_start(
        text, own->start - MIN(own->start - block->start, CONTEXT_BYTES));
    link->context_end =
        (uint32_t)lp_character_start(text, MIN(block->end, own->end + CONTEXT_BYTES));
}

static bool has_letter(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            return true;
    return false;
}

static void add_side_text(lp_link *link, GPtrArray *side, const lp_readable_text *reading,
                          lp_node node)
{
    g_autofree char *text = lp_readable_text_text(reading, node, SIDE_TEXT_BYTES);
    if (side->len < LP_SIDE_TEXTS && has_letter(text) && !lp_text_equal(text, link->words) &&
        !g_ptr_array_find_with_equal_func(side, text, g_str_equal, NULL))
        g_ptr_array_add(side, g_string_chunk_insert_const(link->source->strings, text));
}

/* SemLink, section V-A3: siblings outward from the link, and then those of each ancestor. */
static void read_side_texts(lp_link *link, const lp_readable_text *reading, lp_node anchor)
{
    const lp_node_data *nodes = reading->page->nodes;
    GPtrArray *side = g_ptr_array_new_null_terminated(LP_SIDE_TEXTS, NULL, true);
    int steps = 0;
    for (lp_node at = anchor; at != LP_ROOT; at = nodes[at].parent) {
        lp_node before = nodes[at].previous, after = nodes[at].end,
                end = nodes[nodes[at].parent].end;
        while ((before != LP_NO_NODE || after < end) && side->len < LP_SIDE_TEXTS &&
               steps++ < NODES_SEARCHED) {
            if (before != LP_NO_NODE) {
                add_side_text(link, side, reading, before);
                before = nodes[before].previous;
            }
            if (after < end) {
                add_side_text(link, side, reading, after);
                after = nodes[after].end;
            }
        }
    }
    link->side = (const char *const *)side->pdata;
    g_ptr_array_add(link->source->owned, g_ptr_array_free(side, false));
}

static void describe(lp_link *link, const lp_readable_text *reading, lp_node anchor)
{
    g_autofree char *words = lp_readable_text_text(reading, anchor, ANCHOR_BYTES);
    link->words = has_letter(words) ? lp_document_keep(link->source, words) : "";
    lp_node first_inside = MIN(anchor + 1, reading->page->nodes[anchor].end - 1);
    link->in_code = reading->spans[first_inside].flags & LP_IN_CODE;
    link->in_chrome = reading->spans[anchor].flags & LP_IN_CHROME;
    const char *rel = lp_page_attribute(reading->page, anchor, "rel");
    link->is_step = lp_page_attribute(reading->page, anchor, "accesskey") ||
                    lp_text_has_word("next prev previous up home", rel);
    read_names(link, reading->page, anchor);
    place_context(link, reading, anchor);
}

/* A comma ends a candidate only after white space or at its very end: addresses contain commas. */
static void add_image_set(lp_document *source, const char *at, int line, bool ignored)
{
    const char *space = " \t\r\n";
    while (*(at += strspn(at, ", \t\r\n"))) {
        size_t length = strcspn(at, space);
        bool bare = at[length - 1] == ',';
        g_autofree char *address = g_strndup(at, length - bare);
        lp_document_add_link(source, LP_RESOURCE, address, line)->ignored = ignored;
        at += bare ? length : length + strcspn(at + length, ",");
    }
}

/* These name a server or an endpoint, and not something to fetch. */
static bool is_hint(const lp_page *page, lp_node element)
{
    const char *written = lp_page_attribute(page, element, "rel");
    g_autofree char *rel = g_ascii_strdown(written ? written : "", -1);
    return lp_text_has_word(rel, "preconnect") || lp_text_has_word(rel, "dns-prefetch") ||
           lp_text_has_word(rel, "pingback") || lp_text_has_word(rel, "webmention");
}

static void read_marks(lp_link *link, const lp_page *page, lp_node node)
{
    const char *line =
        link->source->format > LP_HTML ? lp_page_attribute(page, node, LP_MARK_LINE) : NULL;
    const char *resembled = line ? lp_page_attribute(page, node, LP_MARK_UNDEFINED) : NULL;
    if (line)
        link->result.line = (int)g_ascii_strtoll(line, NULL, 10);
    if (!resembled)
        return;
    link->kind = LP_UNDEFINED_REFERENCE;
    g_autofree char *label = g_strdup_printf("[%s]", resembled);
    link->result.suggestion = *resembled ? lp_document_keep(link->source, label) : NULL;
}

static int by_line(const void *a, const void *b)
{
    return ((const lp_link *)a)->result.line - ((const lp_link *)b)->result.line;
}

static lp_link *add_links_of(lp_document *source, const lp_page *page, lp_node node, bool ignored)
{
    const lp_node_data *data = &page->nodes[node];
    for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++) {
        const char *value = lp_page_attribute(page, node, carriers[i].attribute);
        /* In a written document, any component with an address is a link. */
        bool is_component =
            !i && source->format > LP_HTML && !lp_text_has_word("link base use image", data->tag);
        if (!value || !(is_component || lp_text_has_word(carriers[i].tags, data->tag)) ||
            (carriers[i].kind == LP_RESOURCE &&
             (is_hint(page, node) || !*value || g_str_has_prefix(value, "data:"))))
            continue;
        if (lp_text_equal(carriers[i].attribute, "srcset")) {
            add_image_set(source, value, data->line, ignored);
            continue;
        }
        lp_link *link = lp_document_add_link(source, carriers[i].kind, value, data->line);
        link->ignored = ignored;
        read_marks(link, page, node);
        if (link->kind == LP_HYPERLINK)
            return link;
    }
    return NULL;
}

void lp_extract_links(lp_document *source, const lp_readable_text *reading, bool with_side_texts)
{
    const lp_page *page = reading->page;
    const char *base = NULL, *heading = "";
    lp_node ignored_until = 0, new_heading = LP_NO_NODE;
    for (lp_node node = 1; node < page->count; node++) {
        const lp_node_data *data = &page->nodes[node];
        if (lp_heading_level(data->tag))
            new_heading = node;
        if (!data->attribute_count)
            continue;
        if (!base && lp_text_equal(data->tag, "base"))
            base = lp_page_attribute(page, node, "href");
        if (lp_page_attribute(page, node, "data-proofer-ignore"))
            ignored_until = MAX(ignored_until, data->end);
        lp_link *link = add_links_of(source, page, node, node < ignored_until);
        if (!link)
            continue;
        if (new_heading != LP_NO_NODE) {
            g_autofree char *text = lp_readable_text_text(reading, new_heading, ANCHOR_BYTES);
            heading = lp_document_keep(source, text);
            new_heading = LP_NO_NODE;
        }
        link->heading = heading;
        describe(link, reading, node);
        if (with_side_texts)
            read_side_texts(link, reading, node);
    }
    if (source->format > LP_HTML && source->links)
        g_array_sort(source->links, by_line);
    if (base && source->links)
        source->base = lp_document_keep(source, base);
}
