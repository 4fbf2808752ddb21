#include "links/crawl/reachable.h"

#include "base/text.h"
#include "text/url.h"

/* A route or state for a script, a text directive, the top of any page, or a line of source. */
static bool names_no_element(const char *fragment)
{
    return !*fragment || strchr("!?", *fragment) || strpbrk(fragment, "=/") ||
           g_str_has_prefix(fragment, "fn:") || g_ascii_strcasecmp(fragment, "top") == 0 ||
           (fragment[0] == 'L' && g_ascii_isdigit(fragment[1]) &&
            !fragment[strspn(fragment, "LC0123456789-")]);
}

/* The id that the fragment names, as the target spells it; or NULL. */
static char *find_id(const lp_link *link)
{
    const lp_page_summary *page = link->target->summary;
    const char *fragment = lp_url_fragment(link->address);
    if (lp_page_summary_section(page, fragment))
        return g_strdup(fragment);
    g_autofree char *id = lp_url_decode(fragment);
    char *directive = strstr(id, ":~:");
    if (directive)
        *directive = '\0';
    g_autofree char *lower = g_utf8_strdown(id, -1),
                    *apart = g_utf8_normalize(id, -1, G_NORMALIZE_NFKD);
    g_autofree char *on_github = g_strconcat("user-content-", lower, NULL);
    bool is_written = link->target->format > LP_HTML;
    const char *spellings[] = {
        id, on_github, is_written ? lower : id, is_written ? apart : id,
        is_written && g_str_has_prefix(id, "user-content-") ? id + strlen("user-content-") : id};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (lp_page_summary_section(page, spellings[i]))
            return g_strdup(spellings[i]);
    return NULL;
}

const char *lp_link_section(const lp_link *link)
{
    const char *fragment = lp_url_fragment(link->address);
    const char *section = *fragment ? lp_page_summary_section(link->target->summary, fragment) : "";
    g_autofree char *id = section ? NULL : find_id(link);
    if (section || id)
        return section ? section : lp_page_summary_section(link->target->summary, id);
    g_autofree char *decoded = lp_url_decode(fragment);
    /* A redirect that gives a fragment replaces the link's own. */
    return *lp_url_fragment(lp_document_url(link->target)) || g_str_has_prefix(decoded, ":~:") ||
                   names_no_element(decoded)
               ? ""
               : NULL;
}

const lp_heading *lp_link_heading(const lp_link *link)
{
    g_autofree char *id = *lp_url_fragment(link->address) ? find_id(link) : NULL;
    return id ? lp_page_summary_heading(link->target->summary, id) : NULL;
}

static bool has_letters(const char *text)
{
    while (*text && !g_unichar_isalnum(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return *text;
}

static void settle_missing_fragment(lp_link *link)
{
    const lp_page_summary *page = link->target->summary;
    g_autofree char *id = lp_url_decode(lp_url_fragment(link->address));
    lp_stand_in_kind kind = link->target->stand_in.kind;
    if (kind == LP_STAND_IN_LOGIN || kind == LP_STAND_IN_BOT_WALL)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "%s hides #%s", lp_stand_in_name(kind), id);
    else if (kind == LP_STAND_IN_WORDLESS && page->counts.scripts)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "a script may add #%s; try --render", id);
    else if (link->target == link->source && link->source->format > LP_HTML && *link->label &&
             !has_letters(link->words))
        lp_link_settle(link, LP_LINK_UNVERIFIED, "an icon that may only hold a tooltip");
    else if (page->is_open)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "a build may add the fragment");
    else
        lp_link_settle(link, LP_LINK_BROKEN, "the page has no fragment #%s", id);
}

void lp_check_reachable(lp_link *link, const lp_link_options *options)
{
    const lp_document *first = link->target;
    int hops = 0;
    while (link->target->refreshed && first != link->source && hops++ < options->max_redirects)
        link->target = link->target->refreshed;
    const lp_document *target = link->target;
    bool checks_fragment = !options->no_fragments && link->kind == LP_HYPERLINK && hops == 0;
    /* Another page, with more rights than this link's, may have had the target loaded. */
    if (first->first_zone && !(link->reach & first->first_zone))
        lp_link_settle(link, LP_LINK_EXCLUDED, "leads to %s", lp_zone_name(first->first_zone));
    else if (hops > options->max_redirects)
        lp_link_settle(link, LP_LINK_BROKEN, "a loop of <meta> refreshes");
    else if (target->status != LP_LINK_OK)
        lp_link_settle(link, target->status, "%s%s", target->reason,
                       hops || (target->final_url && g_str_has_prefix(target->reason, "HTTP"))
                           ? ", after a redirect"
                           : "");
    else if (target->is_folder && checks_fragment && *lp_url_fragment(link->address))
        lp_link_settle(link, LP_LINK_UNVERIFIED, "the folder has no index file for the fragment");
    else if (target->summary && checks_fragment && !lp_link_section(link))
        settle_missing_fragment(link);
    else if (!target->summary || target == link->source)
        link->settled = true;
    link->redirected = hops > 0 || target->final_url;
}
