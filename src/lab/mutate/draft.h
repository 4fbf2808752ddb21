/* A page that can be edited: a GNode tree whose data are lp_draft_node. The draft owns every node
 * and string until it is freed, so a removed node can still be looked at. */
#ifndef LP_LAB_MUTATE_DRAFT_H
#define LP_LAB_MUTATE_DRAFT_H

#include "page/page.h"
#include "page/test_attributes.h"

typedef struct {
    GNode link;
    lp_node_kind kind;
    const char *name;   /* an element's tag, or a text node's text */
    GArray *attributes; /* lp_attribute; NULL for all but elements */
    unsigned flags;
    lp_rect rect;
    lp_node origin; /* the old node that it still is, or LP_NO_NODE */
} lp_draft_node;

typedef struct {
    const lp_page *page;
    GPtrArray *nodes; /* those of the old page first, at their own index */
    GStringChunk *strings;
} lp_draft;

void lp_draft_init(lp_draft *draft, const lp_page *page);
void lp_draft_clear(lp_draft *draft);

/* Sets `labels`, by old node, to the new node or LP_NO_NODE. */
lp_page *lp_draft_build(const lp_draft *draft, lp_node *labels, lp_error *err);

/* NULL where the old node has been removed or has become something else. */
lp_draft_node *lp_draft_find(const lp_draft *draft, lp_node old);

static inline lp_draft_node *lp_draft_at(GNode *link)
{
    return link ? link->data : NULL;
}

/* `top` and everything below it, in document order. */
#define LP_EACH_DRAFTED(top, node)                                                                 \
    for (lp_draft_node * (node) = (top); (node); (node) = lp_draft_next(top, node))
lp_draft_node *lp_draft_next(const lp_draft_node *top, lp_draft_node *after);

/* New nodes are in no tree yet, and have no origin. They take their box and visibility from
 * `like`. A copy is deep, and leaves out hooks. */
lp_draft_node *lp_draft_add(lp_draft *draft, lp_node_kind kind, const char *name,
                            const lp_draft_node *like);
lp_draft_node *lp_draft_copy(lp_draft *draft, const lp_draft_node *original);

/* Moves the text into the draft. */
const char *lp_draft_keep(lp_draft *draft, char *text);

bool lp_draft_is(const lp_draft_node *node, const char *tags);
bool lp_draft_has_words(const lp_draft_node *node); /* a text node that a reader sees */

/* A NULL value removes the attribute. Strings must outlive the draft, or be kept by it. */
const char *lp_draft_get(const lp_draft_node *element, const char *name);
void lp_draft_set(lp_draft_node *element, const char *name, const char *value);

#define LP_EACH_ATTRIBUTE(node, attribute)                                                         \
    for (lp_attribute * (attribute) = lp_draft_attribute(node, NULL); (attribute);                 \
         (attribute) = lp_draft_attribute(node, attribute))
lp_attribute *lp_draft_attribute(const lp_draft_node *node, lp_attribute *after);

#endif
