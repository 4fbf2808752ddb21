/* Edits that move boxes roughly as a browser would: neighbours close a gap or make room, along the
 * line or down the page. Without this, a box that stayed put would give every label away. Pages
 * with no layout pass through unharmed. */
#ifndef LP_LAB_MUTATE_FLOW_H
#define LP_LAB_MUTATE_FLOW_H

#include "lab/mutate/draft.h"

void lp_flow_remove(lp_draft_node *node);

/* Puts the node beside `anchor`, an element. */
void lp_flow_insert(lp_draft_node *node, lp_draft_node *anchor, bool after);

/* For an element whose words grew or shrank by this many characters. */
void lp_flow_resize(lp_draft_node *element, long characters);

/* Scales the boxes about the element's own corner, then shifts them. */
void lp_flow_transform(lp_draft_node *element, lp_rect shift_and_scale);

#endif
