/* The parts of a page that changes are aimed at: controls, rows and templates. */
#ifndef LP_LAB_MUTATE_PAGE_PARTS_H
#define LP_LAB_MUTATE_PAGE_PARTS_H

#include "page/page.h"

bool lp_part_is_control(const lp_page *page, lp_node element);

/* Whether it is an element in the body, and neither a script nor a part of a picture. */
bool lp_part_is_content(const lp_page *page, lp_node node);

/* A neighbour with the same structure, or LP_NO_NODE. */
lp_node lp_part_peer(const lp_page *page, lp_node element);

/* The table row that holds the element, or else the nearest thing around it that has a peer with
 * other words: a menu item, a card, a field with its label. May be itself, or LP_NO_NODE. */
lp_node lp_part_row(const lp_page *page, lp_node element);

/* The nearest template above the element, or else the child of the body, or LP_NO_NODE. */
lp_node lp_part_template(const lp_page *page, lp_node element);

/* Equal for elements that a user could take for each other. */
char *lp_part_purpose(const lp_page *page, lp_node element);

#endif
