/* Controls that only reveal: those of menus, tabs, disclosures and drawers. They are known by their
 * markup, and never by their words. A control that could submit, navigate or switch is not one. */
#ifndef LP_REACH_OPENERS_H
#define LP_REACH_OPENERS_H

#include "reach/obstacles.h"

typedef enum { LP_NO_OPENER, LP_CLOSED, LP_OPEN } lp_opener_state;

/* One that does not tell its state counts as closed. */
lp_opener_state lp_opener_state_of(const lp_page *page, lp_node element);

/* False where all that it has is aria-expanded, which some switches have too. */
bool lp_opener_names_its_panel(const lp_page *page, lp_node opener);

/* As opposed to a tab or a section, which hold parts of the page. */
bool lp_opener_is_of_menu(const lp_page *page, lp_node opener);

/* The closed opener in reach that the markup ties to a hidden element, or LP_NO_NODE. Where one
 * thing is inside another, it is the outer one's. */
lp_node lp_opener_for(const lp_obstacles *obstacles, const lp_page *page, lp_node element);

/* The closed openers in reach below `scope`, in document order. */
GArray *lp_openers_in(const lp_obstacles *obstacles, const lp_page *page, lp_node scope);

/* The state of the openers with the same name on another page: open if any of them is. */
lp_opener_state lp_opener_state_on(const lp_page *other, const lp_page *page, lp_node opener);

#endif
