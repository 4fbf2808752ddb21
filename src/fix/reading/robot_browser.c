#include "fix/reading/robot_browser.h"

/* As lp_robot_name gives them. */
#define TAKE_ONE                                                                                   \
    "checkcheckbox cleartext click clickwithoptions deselectoptions evaluatejavascript "           \
    "fillsecret "                                                                                  \
    "filltext focus getariasnapshot getattribute getattributenames getboundingbox "                \
    "getcheckboxstate "                                                                            \
    "getclasses getclientsize getelement getelementcount getelements getelementstates "            \
    "getproperty "                                                                                 \
    "getscrollposition getscrollsize getselectedoptions getselectoptions getstyle "                \
    "gettablecellindex "                                                                           \
    "gettablerowindex gettext highlightelements hover mousemoverelativeto presskeys scrollby "     \
    "scrollto "                                                                                    \
    "scrolltoelement selectoptionsby tap typesecret typetext uncheckcheckbox "                     \
    "uploadfilebyselector "                                                                        \
    "waitforelementsstate draganddroprelativeto " TAKE_TWO
#define TAKE_TWO "draganddrop addlocatorhandlerclick"
#define TAKE_SECOND "takescreenshot waitforfunction waitforcondition " TAKE_TWO

static bool is_keyword(const lp_source *source, int cell, const char *keywords)
{
    const lp_token *token = lp_source_token(source, cell);
    const char *name = token->name ? token->name : "";
    name += g_str_has_prefix(name, "browser.") ? strlen("browser.") : 0;
    return token->indent && !strchr(token->text, *LP_HOLE) && lp_text_has_word(keywords, name);
}

bool lp_robot_is_selector(lp_mention cell)
{
    const lp_source *source = cell.source;
    return source->language == LP_ROBOT && lp_source_token(source, cell.token)->indent < 0 &&
           (is_keyword(source, cell.token - 1, TAKE_ONE) ||
            (lp_source_token(source, cell.token - 1)->indent < 0 &&
             is_keyword(source, cell.token - 2, TAKE_SECOND)));
}

const char *lp_robot_selector_start(lp_mention cell)
{
    const char *start = cell.source->patch->bytes + lp_source_token(cell.source, cell.token)->start;
    return start + (g_str_has_prefix(start, "selector=") ? strlen("selector=") : 0);
}

bool lp_robot_may_be_lax(const lp_names *names)
{
    return lp_names_mentions(names, "setstrictmode") || lp_names_mentions(names, "strictfalse");
}
