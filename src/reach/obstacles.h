/* What stands between a person and the elements of a live page. capture.js lists it, as arrays of
 * node numbers in the member "reach". All of it is empty for a page that was not asked. */
#ifndef LP_REACH_OBSTACLES_H
#define LP_REACH_OBSTACLES_H

#include "base/json.h"
#include "page/page.h"

typedef struct {
    GArray *failed;      /* lp_node: what the locator found, and a command could not use */
    GArray *named;       /* what the locator finds now, where this counts as a miss all the same */
    GArray *dismissers;  /* the controls that the setting `dismiss` names */
    GArray *opened;      /* each opener that limpet pressed, then what it showed or LP_NO_NODE */
    GHashTable *blocked; /* an element -> what covers it, or itself if it is put away */
} lp_obstacles;

/* Numbers that are no element of the page are left out, or become LP_NO_NODE in `opened`. */
lp_obstacles *lp_obstacles_read(json_object *reach, const lp_page *page);
void lp_obstacles_free(lp_obstacles *obstacles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_obstacles, lp_obstacles_free)

typedef enum {
    LP_IN_REACH,
    LP_OUT_OF_SIGHT, /* not drawn, clipped away, or hidden from assistive technology */
    LP_COVERED,
} lp_reach;

/* With no `obstacles`, as for a recorded page, it goes by the markup and the boxes. */
lp_reach lp_reach_of(const lp_obstacles *obstacles, const lp_page *page, lp_node element);

/* What covers the element, or LP_NO_NODE. */
lp_node lp_obstacles_cover(const lp_obstacles *obstacles, lp_node element);

/* What takes the click that is meant for the element, or LP_NO_NODE: the label of a box that styles
 * have replaced, and the component that is this one button with its own content inside. */
lp_node lp_label_in_place_of(const lp_obstacles *obstacles, const lp_page *page, lp_node element);
lp_node lp_host_in_place_of(const lp_page *page, lp_node element);

bool lp_nodes_include(const GArray *nodes, lp_node node);

/* The nearest of the element and its ancestors whose role, or else tag, is one of the `names`. */
lp_node lp_enclosing(const lp_page *page, lp_node element, const char *names);

/* The text of the last heading that is shown before the element, or "". */
char *lp_heading_above(const lp_page *page, lp_node element);

/* Whether the option's list is hidden, and a widget that is shown stands right beside it. */
bool lp_is_behind_widget(const lp_obstacles *obstacles, const lp_page *page, lp_node option);

#endif
