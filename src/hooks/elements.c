#include "hooks/scanner.h"

/* A list, since other names belong to components, to other renderers or to files that are not HTML
 * at all. The commonest come first. */
static const char page_elements[] =
    "div span a li td p tr input button label option img ul i th form table select h1 h2 h3 h4 h5 "
    "h6 br b strong abbr acronym address area article aside audio bdi bdo big blockquote body "
    "canvas caption center cite code col colgroup data datalist dd del details dfn dialog dir dl "
    "dt em embed fieldset figcaption figure font footer frame frameset header hgroup hr html "
    "iframe ins kbd legend main map mark marquee math menu meter nav nobr object ol optgroup "
    "output picture pre progress q rp rt ruby s samp search section small source strike sub "
    "summary sup svg tbody textarea tfoot thead time track tt u var video wbr";

static const char unseen_elements[] = "base head link meta noscript param script slot style "
                                      "template title ng-container ng-content ng-template";

static bool has_any(lp_span name, const char *bytes)
{
    for (size_t i = 0; i < name.length; i++)
        if (strchr(bytes, name.start[i]))
            return true;
    return false;
}

bool lp_element_is_component(lp_dialect dialect, lp_span name)
{
    if (!name.length || !g_ascii_isupper(*name.start))
        return false;
    /* Ember writes <Table>, and old Handlebars pages write <TABLE>. */
    if (dialect == LP_DIALECT_HANDLEBARS)
        return has_any(name, "abcdefghijklmnopqrstuvwxyz");
    return !lp_dialect_is_textual(dialect) && dialect != LP_DIALECT_ANGULAR;
}

bool lp_element_takes_hook(lp_dialect dialect, lp_span name)
{
    bool vue = dialect == LP_DIALECT_VUE || dialect == LP_DIALECT_VUE_FILE;
    if (lp_element_is_component(dialect, name))
        return false;
    if (lp_span_in_any_case(name, page_elements))
        return true;
    if (vue)
        return lp_span_in(name, "component");
    if (dialect == LP_DIALECT_SVELTE && lp_span_in(name, "svelte:element"))
        return true;
    if (has_any(name, ":.@") || lp_span_in_any_case(name, unseen_elements))
        return false;
    return dialect == LP_DIALECT_ANGULAR || has_any(name, "-");
}
