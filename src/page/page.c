#include "page/page.h"

#include "base/text.h"

void lp_page_free(lp_page *page)
{
    if (!page)
        return;
    g_bytes_unref(page->screenshot);
    g_free(page->nodes);
    g_free(page->attributes);
    g_ptr_array_unref(page->listings);
    g_string_chunk_free(page->strings);
    g_free(page);
}

lp_node lp_page_next_element(const lp_page *page, lp_node scope, lp_node after)
{
    for (lp_node node = after + 1; node < page->nodes[scope].end;) {
        const lp_node_data *data = &page->nodes[node];
        if (data->kind == LP_ELEMENT)
            return node;
        node = data->end;
    }
    return LP_NO_NODE;
}

const char *lp_page_attribute(const lp_page *page, lp_node element, const char *name)
{
    const lp_node_data *data = &page->nodes[element];
    for (unsigned i = 0; i < data->attribute_count; i++)
        if (strcmp(data->attributes[i].name, name) == 0)
            return data->attributes[i].value;
    return NULL;
}

lp_node lp_page_shadow_root(const lp_page *page, lp_node host)
{
    lp_node first = host + 1;
    return first < page->nodes[host].end && page->nodes[first].kind == LP_SHADOW_ROOT ? first
                                                                                      : LP_NO_NODE;
}

static bool breaks_words(const lp_node_data *data)
{
    return data->kind == LP_ELEMENT &&
           !lp_text_has_word("a abbr b bdi bdo cite code data del dfn em font i ins kbd label mark "
                             "q s samp small span strong sub sup time tt u var wbr",
                             data->tag);
}

static void append_space(GString *text)
{
    if (text->len > 0 && text->str[text->len - 1] != ' ')
        g_string_append_c(text, ' ');
}

/* Runs of spaces must not use up the budget, or indented markup would read as empty. */
static void append_words(GString *text, const char *words, size_t max_bytes)
{
    for (; *words && (text->len < max_bytes || (*words & 0xC0) == 0x80); words++)
        if (g_ascii_isspace(*words))
            append_space(text);
        else
            g_string_append_c(text, *words);
}

char *lp_page_text(const lp_page *page, lp_node node, size_t max_bytes)
{
    const lp_node_data *top = &page->nodes[node];
    g_autoptr(GString) text = g_string_new(NULL);
    append_words(text, top->listing ? top->listing->text : top->text, max_bytes);
    unsigned unseen = top->flags & LP_HIDDEN ? 0 : LP_HIDDEN;
    for (lp_node at = node + 1; at < top->end && text->len < max_bytes; at++) {
        const lp_node_data *data = &page->nodes[at];
        if (breaks_words(data) ||
            (data->previous != LP_NO_NODE && breaks_words(&page->nodes[data->previous])))
            append_space(text);
        if (lp_text_has_word("script style noscript template head", data->tag))
            at = data->end - 1;
        else if (!(page->nodes[data->parent].flags & unseen))
            append_words(text, data->text, max_bytes);
    }
    return lp_text_squeeze(text->str);
}

/* Browsers match a plain name only against HTML elements, and read a colon as a prefix. */
static bool has_plain_name(const lp_node_data *data)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
    return !(data->flags & LP_FOREIGN) && !data->tag[strspn(data->tag, plain)];
}

static char *xpath_step(const lp_page *page, const lp_node_data *data)
{
    if (page->is_list || has_plain_name(data))
        return g_strdup_printf("/%s[%d]", data->tag, data->position);
    if (data->flags & LP_FOREIGN && !strchr(data->tag, '\''))
        return g_strdup_printf("/*[local-name()='%s'][%d]", data->tag, data->position);
    int place = 1;
    for (lp_node at = data->previous; at != LP_NO_NODE; at = page->nodes[at].previous)
        place += page->nodes[at].kind == LP_ELEMENT;
    return g_strdup_printf("/*[%d]", place);
}

char *lp_page_xpath(const lp_page *page, lp_node element)
{
    if (page->nodes[element].listing)
        return g_strdup(page->nodes[element].listing->xpath);
    GString *path = g_string_new(NULL);
    for (; page->nodes[element].kind == LP_ELEMENT; element = page->nodes[element].parent) {
        g_autofree char *step = xpath_step(page, &page->nodes[element]);
        g_string_prepend(path, step);
    }
    return g_string_free(path, false);
}
