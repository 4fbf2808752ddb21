#include "links/content/markdown.h"

#include "base/text.h"

#include <md4c.h>

#define NOWHERE G_MAXSIZE

typedef struct {
    const char *source, *source_end;
    const char *cursor;   /* the output has as many line breaks as the source up to here */
    const char *consumed; /* the end of the last bare address, which is already written */
    GString *html;
    size_t unplaced_link; /* where a link's tag waits for its text to tell the line */
    int link_depth, image_depth;
    GString *heading; /* the open heading's text, or NULL */
    size_t heading_tag_end;
    GHashTable *slug_counts;
} converter;

static void append_escaped(GString *html, const char *text, size_t length)
{
    for (const char *at = text; at < text + length; at++) {
        if (*at == '<' || *at == '&' || *at == '"')
            g_string_append_printf(html, "&#%d;", *at);
        else
            g_string_append_c(html, *at == '\n' ? ' ' : *at);
    }
}

static void append_attribute(GString *html, const char *name, const MD_ATTRIBUTE *value)
{
    g_string_append_printf(html, " %s=\"", name);
    for (size_t i = 0; value->text && value->substr_offsets[i] < value->size; i++) {
        const char *piece = value->text + value->substr_offsets[i];
        size_t length = value->substr_offsets[i + 1] - value->substr_offsets[i];
        if (value->substr_types[i] == MD_TEXT_ENTITY)
            g_string_append_len(html, piece, (gssize)length);
        else
            append_escaped(html, piece, length);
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

/* GitHub's rule: up to white space, less closing punctuation and brackets that nothing opened. */
static const char *address_end(const char *start)
{
    const char *end = start;
    for (int depth = 0; *end; end = g_utf8_next_char(end)) {
        gunichar c = g_utf8_get_char(end);
        depth += (c == '(' || c == '[') - (c == ')' || c == ']');
        if (depth < 0 || g_unichar_isspace(c) ||
            (c < 0x80 ? strchr("<>\"`|", (int)c) != NULL : g_unichar_ispunct(c)))
            break;
    }
    while (strchr("?!.,:;*_~'", end[-1]))
        end--;
    return end;
}

/* md4c's own autolinks stop at a port, and it splits text at characters that addresses contain. */
static void append_with_addresses(converter *state, const char *text, const char *end)
{
    for (const char *at = text; at < end; at++) {
        if (*at != 'h' || !(strncmp(at, "http://", 7) == 0 || strncmp(at, "https://", 8) == 0))
            continue;
        const char *stop = address_end(at);
        if (stop <= strchr(at, '/') + 2)
            continue;
        g_autoptr(GString) address = g_string_new_len(at, stop - at);
        g_string_replace(address, "\\", "", 0);
        append_escaped(state->html, text, (size_t)(at - text));
        g_string_append_printf(state->html, "<a href=\"%s\">%s</a>", address->str, address->str);
        state->consumed = stop;
        text = MIN(stop, end);
        at = text - 1;
    }
    append_escaped(state->html, text, (size_t)(end - text));
}

static int on_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *data)
{
    converter *state = data;
    const char *end = text + size;
    if (state->heading && !state->image_depth && (type == MD_TEXT_NORMAL || type == MD_TEXT_CODE))
        g_string_append_len(state->heading, text, size);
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
        append_with_addresses(state, text, end);
    } else {
        append_escaped(state->html, text, (size_t)(end - text));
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

static char *heading_id(converter *state, char *text)
{
    const char *custom = g_strrstr(g_strstrip(text), "{#");
    if (custom && g_str_has_suffix(custom, "}"))
        return g_strndup(custom + 2, strcspn(custom + 2, " }\""));
    GString *slug = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || g_unichar_ismark(c) || c == '-' || c == '_' || c == ' ')
            g_string_append_unichar(slug, c == ' ' ? '-' : g_unichar_tolower(c));
    }
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(state->slug_counts, slug->str));
    g_hash_table_insert(state->slug_counts, g_strdup(slug->str), GINT_TO_POINTER(earlier + 1));
    if (earlier)
        g_string_append_printf(slug, "-%d", earlier);
    return g_string_free(slug, false);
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
    if (type == MD_BLOCK_H) {
        state->heading = g_string_new(NULL);
        state->heading_tag_end = state->html->len - 1;
    }
    return 0;
}

static int on_block_end(MD_BLOCKTYPE type, void *detail, void *data)
{
    converter *state = data;
    append_block_tag(state->html, "</", type, detail);
    if (type == MD_BLOCK_H) {
        g_autofree char *text = g_string_free(g_steal_pointer(&state->heading), false);
        g_autofree char *id = heading_id(state, text);
        g_autofree char *attribute = g_strdup_printf(" id=\"%s\"", id);
        g_string_insert(state->html, (gssize)state->heading_tag_end, attribute);
    }
    return 0;
}

/* Returns where the body starts, having written the front matter's title. */
static const char *read_front_matter(converter *state)
{
    const char *source = state->source;
    const char *end = g_str_has_prefix(source, "---\n") && g_ascii_isalpha(source[4])
                          ? strstr(source + 3, "\n---\n")
                          : NULL;
    if (!end)
        return source;
    const char *title = g_strstr_len(source, end - source, "\ntitle:");
    if (title) {
        title += strlen("\ntitle:");
        g_string_append(state->html, "<title>");
        append_escaped(state->html, title, strcspn(title, "\n"));
        g_string_append(state->html, "</title>");
    }
    return end + strlen("\n---\n");
}

static void unify_line_ends(GString *text)
{
    char *out = text->str;
    for (const char *at = text->str; at < text->str + text->len; at++)
        if (*at != '\r' || at[1] != '\n')
            *out++ = *at == '\r' ? '\n' : *at ? *at : ' ';
    g_string_truncate(text, (size_t)(out - text->str));
}

GString *lp_markdown_to_html(const char *bytes, size_t length, lp_error *err)
{
    const char *marked = lp_text_marked_charset(bytes, length);
    if (!marked && !g_utf8_validate_len(bytes, length, NULL)) {
        lp_fail(err, LP_E_INPUT, "it is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    g_autoptr(GString) text = lp_text_decode(bytes, length, marked ? marked : "UTF-8", err);
    if (!text)
        return NULL;
    unify_line_ends(text);
    g_autoptr(GHashTable) slugs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    converter state = {.source = text->str,
                       .source_end = text->str + text->len,
                       .cursor = text->str,
                       .consumed = text->str,
                       .html = g_string_new("<!DOCTYPE html>"),
                       .unplaced_link = NOWHERE,
                       .slug_counts = slugs};
    const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS,
                              .enter_block = on_block_start,
                              .leave_block = on_block_end,
                              .enter_span = on_span_start,
                              .leave_span = on_span_end,
                              .text = on_text};
    char *body = text->str + (read_front_matter(&state) - text->str);
    /* md4c would read GitHub's footnote "[^1]: Ibid." as a link to the file "Ibid.". */
    for (char *note = body; (note = strstr(note, "\n[^")); note++)
        note[1] = '(';
    md_parse(body, (MD_SIZE)(state.source_end - body), &parser, &state);
    return state.html;
}
