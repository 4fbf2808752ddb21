#include "base/text.h"
#include "links/markup/entities.h"
#include "links/markup/front_matter.h"
#include "links/markup/markdown_dialects.h"
#include "links/markup/references.h"

#include <md4c.h>

#define NOWHERE G_MAXSIZE

typedef struct {
    const char *source, *source_end;
    const char *cursor;   /* the output has as many line breaks as the source up to here */
    const char *consumed; /* the end of the last bare address, which is already written */
    GString *html;
    size_t unplaced_link; /* where a link's tag waits for its text to tell the line */
    int link_depth, image_depth;
    GHashTable *used; /* the addresses of its links */
} converter;

static void append_attribute(GString *html, const char *name, const MD_ATTRIBUTE *value)
{
    g_string_append_printf(html, " %s=\"", name);
    for (size_t i = 0; value->text && value->substr_offsets[i] < value->size; i++) {
        const char *piece = value->text + value->substr_offsets[i];
        size_t length = value->substr_offsets[i + 1] - value->substr_offsets[i];
        if (value->substr_types[i] == MD_TEXT_ENTITY)
            g_string_append_len(html, piece, (gssize)length);
        else
            lp_entities_escape(html, piece, length);
    }
    g_string_append_c(html, '"');
}

static bool in_source(const converter *state, const char *text)
{
    return (uintptr_t)text >= (uintptr_t)state->source &&
           (uintptr_t)text < (uintptr_t)state->source_end;
}

static void move_to(converter *state, const char *place)
{
    size_t at = MIN(state->unplaced_link, state->html->len);
    for (; state->cursor < place; state->cursor++)
        if (*state->cursor == '\n')
            g_string_insert_c(state->html, (gssize)at++, '\n');
    state->unplaced_link = NOWHERE;
}

static int on_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *data)
{
    converter *state = data;
    const char *end = text + size;
    if (!in_source(state, text)) {
        /* A line break, or markup that md4c has copied to join its lines. */
        for (const char *at = text; at < end; at++)
            g_string_append_c(state->html, type == MD_TEXT_HTML && *at != '\n' ? *at : ' ');
        return 0;
    }
    move_to(state, text);
    text = CLAMP(state->consumed, text, end);
    if (type == MD_TEXT_ENTITY || (type == MD_TEXT_HTML && !state->image_depth)) {
        g_string_append_len(state->html, text, end - text);
        state->cursor = MAX(state->cursor, end);
        if (type == MD_TEXT_HTML && end - text > 2)
            state->link_depth = g_ascii_strncasecmp(text, "<a ", 3) == 0   ? 1
                                : g_ascii_strncasecmp(text, "</a", 3) == 0 ? 0
                                                                           : state->link_depth;
    } else if (type == MD_TEXT_NORMAL && !state->link_depth && !state->image_depth) {
        /* md4c's own autolinks stop at a port, and it splits text at characters that addresses
         * have. */
        const char *consumed = lp_markup_add_prose(state->html, text, end);
        state->consumed = consumed ? consumed : state->consumed;
    } else {
        lp_entities_escape(state->html, text, (size_t)(end - text));
    }
    return 0;
}

static int on_span_start(MD_SPANTYPE type, void *detail, void *data)
{
    converter *state = data;
    if (state->image_depth) {
        state->image_depth += type == MD_SPAN_IMG;
    } else if (type == MD_SPAN_CODE) {
        g_string_append(state->html, "<code>");
    } else if (type == MD_SPAN_A || type == MD_SPAN_IMG) {
        const MD_SPAN_A_DETAIL *link = detail; /* an image's has the same two members */
        g_hash_table_add(state->used,
                         g_strndup(link->href.text ? link->href.text : "", link->href.size));
        state->unplaced_link = MIN(state->unplaced_link, state->html->len);
        g_string_append(state->html, type == MD_SPAN_A ? "<a" : "<img");
        append_attribute(state->html, type == MD_SPAN_A ? "href" : "src", &link->href);
        append_attribute(state->html, "title", &link->title);
        g_string_append(state->html, type == MD_SPAN_A ? ">" : " alt=\"");
        state->link_depth += type == MD_SPAN_A;
        state->image_depth += type == MD_SPAN_IMG;
    }
    return 0;
}

static int on_span_end(MD_SPANTYPE type, void *detail G_GNUC_UNUSED, void *data)
{
    converter *state = data;
    if (state->unplaced_link != NOWHERE && (type == MD_SPAN_A || type == MD_SPAN_IMG)) {
        const char *empty = strstr(state->cursor, "[]");
        move_to(state, empty ? empty + 2 : state->cursor);
    }
    if (type == MD_SPAN_IMG && --state->image_depth == 0) {
        g_string_append(state->html, "\">");
    } else if (!state->image_depth && type == MD_SPAN_A) {
        g_string_append(state->html, "</a>");
        state->link_depth = 0;
    } else if (!state->image_depth && type == MD_SPAN_CODE) {
        g_string_append(state->html, "</code>");
    }
    return 0;
}

static void append_block_tag(GString *html, const char *opening, MD_BLOCKTYPE type, void *detail)
{
    static const char *const tags[] = {[MD_BLOCK_QUOTE] = "blockquote",
                                       [MD_BLOCK_UL] = "ul",
                                       [MD_BLOCK_OL] = "ol",
                                       [MD_BLOCK_LI] = "li",
                                       [MD_BLOCK_CODE] = "pre",
                                       [MD_BLOCK_P] = "p",
                                       [MD_BLOCK_TABLE] = "table",
                                       [MD_BLOCK_TR] = "tr",
                                       [MD_BLOCK_TH] = "th",
                                       [MD_BLOCK_TD] = "td"};
    if (type == MD_BLOCK_H)
        g_string_append_printf(html, "%sh%u>", opening, ((MD_BLOCK_H_DETAIL *)detail)->level);
    else if (type < G_N_ELEMENTS(tags) && tags[type])
        g_string_append_printf(html, "%s%s>", opening, tags[type]);
}

static int on_block_start(MD_BLOCKTYPE type, void *detail, void *data)
{
    converter *state = data;
    append_block_tag(state->html, "<", type, detail);
    state->link_depth = 0;
    return 0;
}

static int on_block_end(MD_BLOCKTYPE type, void *detail, void *data)
{
    converter *state = data;
    append_block_tag(state->html, "</", type, detail);
    return 0;
}

void lp_markdown_to_html(GString *html, const char *text, lp_format format,
                         lp_markup_dialect dialect)
{
    size_t front = lp_front_matter_length(text);
    g_autofree char *title = lp_front_matter_value(text, front, "title");
    if (title) {
        lp_entities_escape(g_string_append(html, "<title>"), title, strlen(title));
        g_string_append(html, "</title>");
    }
    g_auto(lp_references) references = lp_references_new();
    bool is_mdx = format == LP_MDX || (format == LP_MARKDOWN && dialect.generator == LP_DOCUSAURUS);
    bool is_open = false;
    g_autoptr(GString) plain = lp_markdown_plain(text, front, is_mdx, &references, &is_open);
    is_open |= (dialect.runs_comments && strstr(text, "<!--")) ||
               (dialect.generator == LP_MKDOCS &&
                (g_str_has_prefix(text, "::: ") || strstr(text, "\n::: ")));
    if (is_open)
        lp_markup_add_open_mark(html);
    g_autoptr(GString) body = g_string_sized_new(plain->len + plain->len / 4);
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    converter state = {.source = plain->str,
                       .source_end = plain->str + plain->len,
                       .cursor = plain->str,
                       .consumed = plain->str,
                       .html = body,
                       .unplaced_link = NOWHERE,
                       .used = used};
    const MD_PARSER parser = {
        .flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS |
                 (is_mdx ? MD_FLAG_NOHTMLBLOCKS | MD_FLAG_NOINDENTEDCODEBLOCKS : 0U),
        .enter_block = on_block_start,
        .leave_block = on_block_end,
        .enter_span = on_span_start,
        .leave_span = on_span_end,
        .text = on_text};
    md_parse(plain->str, (MD_SIZE)plain->len, &parser, &state);
    lp_references_write(&references, html, used, !is_open && !dialect.has_own_references);
    g_string_append_len(html, body->str, (gssize)body->len);
}
