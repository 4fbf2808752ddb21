/* A live page as a person understands it, for the matcher: a popup stands in place of the control
 * that opened it, wherever its markup is, and copies that cannot be used are left out. */
#ifndef LP_REACH_VIEW_H
#define LP_REACH_VIEW_H

#include "reach/obstacles.h"

typedef struct {
    lp_page *page;
    GArray *sources; /* lp_node: for each of its nodes, that of the real page */
} lp_view;

/* `opened` is as in lp_obstacles. `left_out` holds elements. NULL if it would nest too deep. */
lp_view *lp_view_new(const lp_page *page, const GArray *opened, const GArray *left_out);
void lp_view_free(lp_view *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_view, lp_view_free)

/* With no view, both of these give the node itself. The second may give LP_NO_NODE. */
lp_node lp_view_source(const lp_view *view, lp_node node);
lp_node lp_view_node(const lp_view *view, lp_node source);

#endif
