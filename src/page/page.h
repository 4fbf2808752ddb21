/* A page: its nodes in one array, in document order. A node's descendants are the nodes after it,
 * up to its `end`. Node 0 is the document. An open shadow root is the first child of its host, and
 * starts a tree of its own, which locators do not enter. A frame is a separate page.
 *
 * Pages are immutable. Make one with builder.h, snapshot.h, or the loaders in limpet.h. */
#ifndef LP_PAGE_PAGE_H
#define LP_PAGE_PAGE_H

#include "base/error.h"

/* Stands in a recorded page where a secret or a masked region was. */
#define LP_MASK "•••"

typedef enum { LP_DOCUMENT, LP_ELEMENT, LP_TEXT, LP_COMMENT, LP_SHADOW_ROOT } lp_node_kind;

/* Snapshots store these values. */
typedef enum {
    LP_HIDDEN = 1,      /* the browser did not show it; never set on a page from a file */
    LP_FOREIGN = 2,     /* SVG or MathML, whose names keep their case */
    LP_CHECKED = 4,     /* a checked box or a selected option, as the browser had it */
    LP_PLACEHOLDER = 8, /* in an element list: an ancestor known only from a path */
} lp_node_flag;

typedef struct {
    const char *name, *value;
} lp_attribute;

/* CSS pixels from the top left of the document. All NaN where the page has no layout. */
typedef struct {
    float x, y, width, height;
} lp_rect;

/* What an element list says of an element, in place of the tree that it lacks. */
typedef struct {
    const char *xpath;         /* as the list spells it */
    const char *text;          /* with its descendants' text */
    const char *neighbor_text; /* or NULL */
    const char *id_xpath;      /* or NULL */
    int is_button;             /* 1, 0, or -1 where the list does not say */
} lp_listing;

enum { LP_BOLD = 1, LP_STRUCK = 2, LP_FADED = 4, LP_ITALIC = 8 };

/* How a browser drew an element. Snapshots store these values. */
typedef struct {
    bool is_known;
    uint8_t marks;            /* LP_BOLD and its kin */
    int16_t text, fill, edge; /* colours as 0xRGB, or -1 for none */
    uint16_t glyph;           /* a hash of any picture or character that its styles draw, or 0 */
} lp_look;

typedef struct {
    lp_node_kind kind;
    unsigned flags;
    lp_node parent, end;
    lp_node previous; /* the sibling before it, of any kind */
    lp_node tree;     /* the document or shadow root that it is in; itself for those */
    int depth;
    int position; /* an element's place among the siblings that have its tag, from 1 */
    int line;     /* where it starts in an HTML file, or 0 */
    unsigned attribute_count;
    const lp_attribute *attributes;
    const char *tag;  /* lower case in HTML; "" for all but elements */
    const char *text; /* a text node's text, untouched; "" for all others */
    lp_rect rect;
    lp_look look;
    const lp_listing *listing; /* or NULL */
} lp_node_data;

struct lp_page {
    lp_node_data *nodes;
    lp_node count;
    const char *url;            /* "" if unknown */
    const char *styled_classes; /* those in its style sheets, with spaces between; or NULL */
    bool has_layout;
    bool is_list; /* from an element list: no text nodes, and maybe few of the page's elements */
    bool quirks;  /* no doctype, so CSS ignores the case of ids and classes */
    GBytes *screenshot; /* a PNG of the whole page, for the baselines that look; or NULL */
    GStringChunk *strings;
    lp_attribute *attributes;
    GPtrArray *listings;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_page, lp_page_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_html_parser, lp_html_parser_free)

/* Children of every kind, a shadow root included. */
#define LP_EACH_CHILD(page, parent, child)                                                         \
    for (lp_node child = (parent) + 1; (child) < (page)->nodes[parent].end;                        \
         (child) = (page)->nodes[child].end)

/* The elements below `scope` in its own tree, in document order. */
#define LP_EACH_ELEMENT(page, scope, element)                                                      \
    for (lp_node element = lp_page_next_element(page, scope, scope); (element) != LP_NO_NODE;      \
         (element) = lp_page_next_element(page, scope, element))

lp_node lp_page_next_element(const lp_page *page, lp_node scope, lp_node after);

/* Whether `node` is `ancestor` or below it, across shadow roots too. */
static inline bool lp_page_contains(const lp_page *page, lp_node ancestor, lp_node node)
{
    return node >= ancestor && node < page->nodes[ancestor].end;
}

/* NULL if absent. */
const char *lp_page_attribute(const lp_page *page, lp_node element, const char *name);

/* The host's open shadow root, or LP_NO_NODE. */
lp_node lp_page_shadow_root(const lp_page *page, lp_node host);

/* What a reader sees in the node, squeezed, and cut to about `max_bytes`: no scripts or styles,
 * nothing hidden unless the node is hidden itself, and a space between blocks. */
char *lp_page_text(const lp_page *page, lp_node node, size_t max_bytes);

#endif
