#include "links/drift/suggestions.h"

#include "base/text.h"
#include "links/drift/rivals.h"
#include "links/sites/routes.h"
#include "text/distance.h"
#include "text/url.h"

#include <math.h>

#define LEAST_LIKENESS 0.6F
#define SURE_LIKENESS 0.85F
#define WHOLLY 0.99F
#define LEAST_LEAD 0.1F
enum { MOST_HEADINGS_SPELLED = 300, LONGEST_ID = 120 };

static void offer(lp_link *link, const char *page, const char *id, bool is_sure)
{
    g_autofree char *spelled = lp_spell_place(link, page, id);
    link->result.suggestion = lp_document_keep(link->source, spelled);
    link->result.is_sure = is_sure;
}

/* The heading of the target that the fragment, or else the link's text, is most like. */
static bool offer_renamed_heading(const lp_site_names *names, lp_link *link, const char *id)
{
    const GArray *headings = link->target->summary->headings;
    lp_naming asked = lp_naming_of(id), said = lp_naming_of(lp_link_says(link));
    const lp_heading *best = NULL;
    float best_score = 0, second_score = 0;
    for (unsigned i = 0; i < headings->len; i++) {
        const lp_heading *heading = &g_array_index(headings, lp_heading, i);
        if (!heading->id)
            continue;
        lp_naming name = lp_naming_of(heading->text);
        float score = fmaxf(lp_naming_likeness(names, &asked, &name),
                            0.95F * lp_naming_likeness(names, &said, &name));
        /* A letter's difference makes another word. */
        if (headings->len <= MOST_HEADINGS_SPELLED && strlen(id) <= LONGEST_ID &&
            abs((int)strlen(id) - (int)strlen(heading->id)) <= 3)
            score = fmaxf(score, (float)lp_sequence_ratio(id, heading->id) - 0.1F);
        second_score = fmaxf(second_score, fminf(score, best_score));
        best = score > best_score ? heading : best;
        best_score = fmaxf(score, best_score);
    }
    if (!best || best_score < LEAST_LIKENESS || best_score - second_score < LEAST_LEAD)
        return false;
    /* A heading that lacks one of the words may say the opposite. */
    lp_naming name = lp_naming_of(best->text);
    bool has_all_words = fmaxf(lp_naming_share(names, &asked, &name),
                               lp_naming_likeness(names, &said, &name)) >= WHOLLY;
    offer(link, lp_document_url(link->target), best->id,
          best_score >= SURE_LIKENESS && has_all_words);
    return true;
}

/* Whether one path is the other with folders put in. With v2 for v1, it is another file. */
static bool differ_by_depth(const char *a, const char *b)
{
    g_auto(GStrv) shorter = g_strsplit(strlen(a) < strlen(b) ? a : b, "/", -1),
                  longer = g_strsplit(strlen(a) < strlen(b) ? b : a, "/", -1);
    char **wanted = shorter;
    for (char **part = longer; *part && *wanted; part++)
        wanted += lp_text_equal(*part, *wanted);
    return !*wanted;
}

static bool offer_moved_file(lp_link *link, const char *id)
{
    g_autofree char *path =
        link->source->site && link->target->is_missing ? lp_url_to_path(link->target->url) : NULL;
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;
    const char *moved = name ? lp_routes_namesake(link->source->site, name) : NULL;
    g_autofree char *url = moved ? lp_url_from_path(moved) : NULL;
    if (!url || lp_text_equal(url, link->source->url))
        return false;
    /* Where a file is served from, and under what name, is the generator's business. */
    bool names_file = g_str_has_suffix(moved, name) &&
                      (*link->result.href != '/' || !link->source->site->dialect.generator);
    offer(link, url, *id ? id : NULL,
          names_file && differ_by_depth(path, moved) && !g_str_has_prefix(name, "index.") &&
              !g_str_has_prefix(name, "README."));
    return true;
}

static void offer_rival(const lp_site_names *names, lp_link *link, const char *id)
{
    g_autofree char *file = lp_url_page_name(link->address);
    bool lacks_fragment = link->result.status == LP_LINK_BROKEN && link->target->summary;
    const char *texts[] = {lacks_fragment          ? id
                           : link->target->summary ? ""
                                                   : file,
                           lp_link_says(link)};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        lp_naming said = lp_naming_of(texts[i]);
        lp_rival rival = lp_find_rival(names, link, (lp_place_on_site){link->target, NULL}, &said);
        if (!rival.name || rival.fit < LEAST_LIKENESS || rival.lead < LEAST_LEAD)
            continue;
        lp_place_on_site place = rival.name->place;
        bool has_id = *id && lp_page_summary_section(place.page->summary, id);
        /* For a dead fragment, another page will do only if the section has moved there. */
        if (lacks_fragment ? !has_id : place.section && !has_id && !link->target->summary)
            continue;
        offer(link, lp_document_url(place.page),
              has_id          ? id
              : place.section ? place.section->id
                              : NULL,
              false);
        return;
    }
}

void lp_suggest_address(const lp_site_names *names, lp_link *link)
{
    const lp_document *target = link->target;
    if (!target || link->result.suggestion)
        return;
    const char *fragment = lp_url_fragment(link->address);
    if (link->result.status == LP_LINK_OK && target->moved_to &&
        lp_text_equal(link->address, link->result.url) &&
        g_str_has_prefix(link->address, target->url)) {
        g_autofree char *moved =
            g_strconcat(target->moved_to, *fragment && !strchr(target->moved_to, '#') ? "#" : NULL,
                        fragment, NULL);
        g_autofree char *masked = lp_url_masked(moved);
        if (!masked)
            offer(link, moved, NULL, true);
    }
    if (!lp_link_is_finding(&link->result) || link->result.status == LP_LINK_SUSPECT ||
        target->stand_in.kind == LP_STAND_IN_MOVED)
        return;
    g_autofree char *id = lp_url_decode(fragment);
    bool lacks_fragment = link->result.status == LP_LINK_BROKEN && target->summary && *id;
    if (!(lacks_fragment && offer_renamed_heading(names, link, id)) &&
        !offer_moved_file(link, id) && link->kind != LP_RESOURCE)
        offer_rival(names, link, id);
}
