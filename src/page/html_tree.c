#include "page/html_tree.h"

#include "base/limits.h"
#include "base/text.h"
#include "page/builder.h"
#include "page/html_charset.h"

#include <gumbo.h>
#include <setjmp.h>

/* Gumbo allocates from blocks that are freed together. That bounds its memory, and avoids its
 * recursive destructor. */
typedef struct {
    GPtrArray *blocks;
    char *next;
    size_t left, total;
    jmp_buf exhausted;
} arena;

static void *arena_allocate(void *data, size_t size)
{
    arena *memory = data;
    size = (size + 15) & ~(size_t)15;
    if (size > memory->left || !memory->next) {
        memory->left = MAX(size, LP_MIB / 4);
        memory->total += memory->left;
        if (memory->total > LP_MAX_PARSE_BYTES)
            longjmp(memory->exhausted, 1);
        memory->next = g_malloc(memory->left);
        g_ptr_array_add(memory->blocks, memory->next);
    }
    memory->left -= size;
    memory->next += size;
    return memory->next - size;
}

static void arena_ignore_free(void *data G_GNUC_UNUSED, void *pointer G_GNUC_UNUSED)
{
}

static GumboOutput *parse(arena *memory, const GString *text)
{
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = arena_allocate;
    options.deallocator = arena_ignore_free;
    options.userdata = memory;
    options.max_errors = 0;
    if (setjmp(memory->exhausted))
        return NULL;
    return gumbo_parse_with_options(&options, text->str, text->len);
}

static char *tag_name(const GumboElement *element)
{
    GumboStringPiece name = element->original_tag;
    if (name.length < 2)
        return g_strdup(gumbo_normalized_tagname(element->tag));
    /* Gumbo counts an ignored "</>" as part of the tag that follows it. */
    while (name.length > 4 && memcmp(name.data, "</>", 3) == 0)
        name = (GumboStringPiece){name.data + 3, name.length - 3};
    name.data++;
    name.length = strcspn(name.data, " \t\r\n\f/>");
    const char *svg_name =
        element->tag_namespace == GUMBO_NAMESPACE_SVG ? gumbo_normalize_svg_tagname(&name) : NULL;
    if (svg_name)
        return g_strdup(svg_name);
    return element->tag == GUMBO_TAG_UNKNOWN ? g_ascii_strdown(name.data, (gssize)name.length)
                                             : g_strdup(gumbo_normalized_tagname(element->tag));
}

static bool add_element(lp_builder *builder, const GumboElement *element, int depth, lp_error *err)
{
    static const char *const prefixes[] = {[GUMBO_ATTR_NAMESPACE_XLINK] = "xlink:",
                                           [GUMBO_ATTR_NAMESPACE_XML] = "xml:",
                                           [GUMBO_ATTR_NAMESPACE_XMLNS] = "xmlns:"};
    g_autofree char *tag = tag_name(element);
    lp_node_data *node = lp_builder_add(builder, LP_ELEMENT, depth, tag, err);
    if (!node)
        return false;
    node->flags = element->tag_namespace == GUMBO_NAMESPACE_HTML ? 0 : LP_FOREIGN;
    node->line = (int)element->start_pos.line;
    for (unsigned i = 0; i < element->attributes.length; i++) {
        const GumboAttribute *attribute = element->attributes.data[i];
        const char *prefix = prefixes[attribute->attr_namespace];
        g_autofree char *prefixed = prefix && !lp_text_equal(attribute->name, "xmlns")
                                        ? g_strconcat(prefix, attribute->name, NULL)
                                        : NULL;
        lp_builder_add_attribute(builder, prefixed ? prefixed : attribute->name, attribute->value);
    }
    return true;
}

/* Gumbo puts the text that ends a form after the form. This is that part of a text, or NULL. */
static char *text_left_by_form(const GumboNode *node)
{
    const GumboNode *before =
        node->index_within_parent == 0
            ? NULL
            : node->parent->v.element.children.data[node->index_within_parent - 1];
    if (!before || before->type != GUMBO_NODE_ELEMENT || before->v.element.tag != GUMBO_TAG_FORM)
        return NULL;
    GumboStringPiece source = node->v.text.original_text;
    g_autofree char *lower = g_ascii_strdown(source.data, (gssize)source.length);
    const char *end = strstr(lower, "</form");
    if (!end || end == lower)
        return NULL;
    /* A text area decodes references and line ends, and keeps all else. */
    g_autofree char *html = g_strdup_printf("<textarea>.%.*s", (int)(end - lower), source.data);
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    GumboOutput *output = gumbo_parse_with_options(&options, html, strlen(html));
    const GumboNode *at = output->root->v.element.children.data[1];
    while (at->type == GUMBO_NODE_ELEMENT)
        at = at->v.element.children.data[0];
    const char *text = at->v.text.text + 1;
    char *inside = g_str_has_prefix(node->v.text.text, text) ? g_strdup(text) : NULL;
    gumbo_destroy_output(&options, output);
    return inside;
}

static bool add_node(lp_builder *builder, const GumboNode *node, int depth, lp_error *err)
{
    if (node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE)
        return add_element(builder, &node->v.element, depth, err);
    if (node->type == GUMBO_NODE_COMMENT)
        return lp_builder_add(builder, LP_COMMENT, depth, NULL, err) != NULL;
    g_autofree char *inside = text_left_by_form(node);
    if (inside && !lp_builder_add(builder, LP_TEXT, depth + 1, inside, err))
        return false;
    const char *rest = node->v.text.text + (inside ? strlen(inside) : 0);
    return !*rest || lp_builder_add(builder, LP_TEXT, depth, rest, err) != NULL;
}

/* With scripts on, a browser builds nothing inside <noscript>, and <template> content is inert. */
static const GumboVector *live_children(const GumboNode *node)
{
    if (node->type == GUMBO_NODE_DOCUMENT)
        return &node->v.document.children;
    bool live = node->type == GUMBO_NODE_ELEMENT && node->v.element.tag != GUMBO_TAG_NOSCRIPT;
    return live ? &node->v.element.children : &kGumboEmptyVector;
}

static lp_page *build_page(const GumboNode *document, lp_error *err)
{
    g_autoptr(lp_builder) builder = lp_builder_new("");
    struct {
        const GumboVector *nodes;
        unsigned next;
    } levels[LP_MAX_PAGE_DEPTH + 2] = {{live_children(document), 0}};
    for (int depth = 0; depth >= 0;) {
        if (levels[depth].next == levels[depth].nodes->length) {
            depth--;
            continue;
        }
        const GumboNode *node = levels[depth].nodes->data[levels[depth].next++];
        if (!add_node(builder, node, ++depth, err))
            return NULL;
        levels[depth].nodes = live_children(node);
        levels[depth].next = 0;
    }
    lp_page *page = lp_builder_finish(builder);
    page->quirks = document->v.document.doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS;
    return page;
}

lp_page *lp_html_tree(const char *bytes, size_t length, const char *charset, lp_error *err)
{
    g_autoptr(GString) text = lp_html_decode(bytes, length, charset, err);
    if (!text)
        return NULL;
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    arena memory = {.blocks = blocks};
    GumboOutput *output = parse(&memory, text);
    if (!output) {
        lp_fail(err, LP_E_LIMIT, "parsing the page needs more than the limit of %zu MiB",
                LP_MAX_PARSE_BYTES / LP_MIB);
        return NULL;
    }
    return build_page(output->document, err);
}
