#include "lab/mutate/html_writer.h"

#include "base/text.h"
#include "page/element_state.h"

static void append_escaped(GString *html, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<\"\r", *text))
            g_string_append_printf(html, "&#%d;", *text);
        else
            g_string_append_c(html, *text);
    }
}

static void write_node(GString *html, const lp_page *page, lp_node node)
{
    const lp_node_data *data = &page->nodes[node];
    if (data->kind == LP_COMMENT)
        g_string_append(html, "<!---->");
    else if (data->kind == LP_TEXT &&
             lp_element_is(page, data->parent, "script style iframe noembed noframes xmp"))
        g_string_append(html, data->text);
    else if (data->kind == LP_TEXT)
        append_escaped(html, data->text);
    if (data->kind != LP_ELEMENT)
        return;
    g_string_append_printf(html, "<%s", data->tag);
    for (unsigned i = 0; i < data->attribute_count; i++) {
        g_string_append_printf(html, " %s=\"", data->attributes[i].name);
        append_escaped(html, data->attributes[i].value);
        g_string_append_c(html, '"');
    }
    /* The parser drops one newline here. */
    g_string_append(html, lp_element_is(page, node, "pre textarea listing") ? ">\n" : ">");
    LP_EACH_CHILD (page, node, child)
        write_node(html, page, child);
    if (!lp_element_is(page, node,
                       "area base br col embed hr img input link meta param source track wbr"))
        g_string_append_printf(html, "</%s>", data->tag);
}

GString *lp_html_write(const lp_page *page)
{
    /* The byte order mark overrules any charset that the page still declares. */
    GString *html = g_string_new(page->quirks ? "\uFEFF" : "\uFEFF<!doctype html>");
    LP_EACH_CHILD (page, LP_ROOT, child)
        write_node(html, page, child);
    return html;
}
