/* A page as REPATH reads it: UITestFix's groups, in which an only child is folded into its parent
 * and what is hidden or under five pixels is dropped. */
#ifndef LP_MATCH_PUBLISHED_REPATH_TREE_H
#define LP_MATCH_PUBLISHED_REPATH_TREE_H

#include "page/page.h"

/* Lower case, with white space collapsed. "" if absent. */
typedef enum {
    LP_G_ID, /* these seven are the attributes of the retrieval score */
    LP_G_TEST_ID,
    LP_G_NAME,
    LP_G_CLASS,
    LP_G_ARIA_LABEL,
    LP_G_TITLE,
    LP_G_PLACEHOLDER,
    LP_G_ALT,
    LP_G_VALUE,
    LP_G_ROLE,
    LP_G_TYPE,
    LP_G_FOR,
    LP_G_OWN,
    LP_G_ACCESSIBLE,
    LP_G_FULL,
    LP_G_XPATH,
    LP_GROUP_TEXTS
} lp_group_text;

typedef struct lp_group {
    lp_node outer, inner;
    int index, depth, place;
    struct lp_group *parent;
    GPtrArray *children;
    const char *tag;
    lp_rect rect;
    bool is_interactive, has_interactive_role, is_enabled;
    char *texts[LP_GROUP_TEXTS];
} lp_group;

typedef struct {
    const lp_page *page;
    GPtrArray *groups;  /* in document order */
    lp_group **by_node; /* NULL for what was dropped */
} lp_group_tree;

lp_group_tree *lp_group_tree_new(const lp_page *page);
void lp_group_tree_free(lp_group_tree *tree);

#endif
