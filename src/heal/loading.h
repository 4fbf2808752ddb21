/* Signs in the markup that a page is still loading. They hold in any language. */
#ifndef LP_HEAL_LOADING_H
#define LP_HEAL_LOADING_H

#include "page/page.h"

/* Whether the page shows more busy regions and progress bars than the recorded one did. */
bool lp_loading_is_busier(const lp_page *old_page, const lp_page *page);

/* Whether the candidate only holds the place of something like the target. */
bool lp_loading_is_placeholder(const lp_page *old_page, lp_node target, const lp_page *page,
                               lp_node candidate);

#endif
