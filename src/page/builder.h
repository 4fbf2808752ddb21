/* Makes a page from nodes given in document order, each with its depth. The document, at depth 0,
 * is there from the start. All strings are copied, and must be valid UTF-8. */
#ifndef LP_PAGE_BUILDER_H
#define LP_PAGE_BUILDER_H

#include "page/page.h"

typedef struct lp_builder lp_builder;

lp_builder *lp_builder_new(const char *url);
void lp_builder_free(lp_builder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_builder, lp_builder_free)

/* `name` is an element's tag or a text node's text. The caller may set the result's flags, line,
 * rect and position until the next node is added. Fails past the limits on nodes and depth, and
 * where no node at `depth` - 1 can be its parent. */
lp_node_data *lp_builder_add(lp_builder *builder, lp_node_kind kind, int depth, const char *name,
                             lp_error *err);

/* These apply to the last node added. */
void lp_builder_add_attribute(lp_builder *builder, const char *name, const char *value);
void lp_builder_set_listing(lp_builder *builder, const lp_listing *listing);

/* Call once; the builder must still be freed. */
lp_page *lp_builder_finish(lp_builder *builder);

#endif
