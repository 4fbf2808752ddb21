/* What an element is for, from its ARIA role, tag and type, in classes that a redesign keeps. */
#ifndef LP_PAGE_ROLE_H
#define LP_PAGE_ROLE_H

#include "page/page.h"

typedef enum {
    LP_ROLE_NONE,
    LP_ROLE_LINK, /* controls start here */
    LP_ROLE_BUTTON,
    LP_ROLE_OPTION,
    LP_ROLE_TEXTBOX, /* fields start here */
    LP_ROLE_SELECT,
    LP_ROLE_CHECKBOX,
    LP_ROLE_RADIO, /* both end here */
    LP_ROLE_LABEL,
    LP_ROLE_HEADING,
    LP_ROLE_IMAGE,
    LP_ROLE_CELL,
    LP_ROLE_ROW,
    LP_ROLE_ITEM,
    LP_ROLE_LIST,
    LP_ROLE_TABLE,
    LP_ROLE_LANDMARK,
    LP_ROLE_UNSEEN, /* never drawn: scripts, the head, hidden inputs */
} lp_role;

lp_role lp_role_of(const lp_page *page, lp_node element);

static inline bool lp_role_is_control(lp_role role)
{
    return role >= LP_ROLE_LINK && role <= LP_ROLE_RADIO;
}

static inline bool lp_role_is_field(lp_role role)
{
    return role >= LP_ROLE_TEXTBOX && role <= LP_ROLE_RADIO;
}

/* Whether the element's text runs on into its neighbours' without a space. */
bool lp_tag_is_inline(const char *tag);

#endif
