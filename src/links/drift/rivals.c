#include "links/drift/rivals.h"

#include "base/text.h"
#include "text/url.h"

#include <math.h>

#define LEAST_FIT 0.5F
enum { MOST_PLACES = 4 };

static unsigned count_slashes(const char *text)
{
    unsigned count = 0;
    for (; (text = strchr(text, '/')); text++)
        count++;
    return count;
}

static size_t common_folders(const char *a, const char *b)
{
    size_t common = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        common = a[i] == '/' ? i + 1 : common;
    return common;
}

/* Real mistakes land next door. */
static float nearness_of(const lp_document *page, const lp_document *other)
{
    size_t common = common_folders(page->url, other->url);
    return page == other ? 1
                         : 0.8F / (1 + 0.4F * (float)(count_slashes(page->url + common) +
                                                      count_slashes(other->url + common)));
}

static bool is_subsection(const lp_heading *inner, const lp_heading *outer)
{
    const lp_heading *at = inner;
    while (outer && at > outer && at->level > outer->level)
        at--;
    return at == outer;
}

static bool may_rival(const lp_link *link, lp_place_on_site own, lp_place_on_site other)
{
    bool has_fragment = *lp_url_fragment(link->address);
    /* A link to a page or a section leads to all that lies in it. */
    if (other.page == own.page)
        return has_fragment && other.section && !is_subsection(other.section, own.section);
    size_t origin = lp_url_origin_length(own.page->url);
    return (other.page != link->source || other.section) &&
           strncmp(other.page->url, own.page->url, origin + 1) == 0;
}

lp_rival lp_find_rival(const lp_site_names *names, const lp_link *link, lp_place_on_site own,
                       const lp_naming *said)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    lp_site_names_like(names, said, candidates);
    bool has_fragment = *lp_url_fragment(link->address);
    /* What links call many places is the name of none. */
    bool is_common = lp_count_places(names, said->letters) > MOST_PLACES;
    lp_rival best = {0};
    float best_score = 0, second_score = 0, best_fit = 0;
    for (unsigned i = 0; i < candidates->len; i++) {
        const lp_site_name *name = candidates->pdata[i];
        if (2 * name->wording.count + 2 < said->count ||
            name->wording.count > 2 * said->count + 2 || !may_rival(link, own, name->place) ||
            (name->kind == LP_NAMED_BY_LINKS && is_common))
            continue;
        float fit = lp_naming_share(names, said, &name->wording);
        fit = fit < LEAST_FIT ? 0 : fminf(fit, lp_naming_share(names, &name->wording, said));
        if (fit < LEAST_FIT)
            continue;
        float nearness = nearness_of(name->place.page, own.page);
        unsigned votes = lp_count_votes(names, said->letters, name->place);
        float score =
            fit +
            (name->wording.letters == said->letters && name->kind != LP_NAMED_BY_LINKS ? 0.15F
                                                                                       : 0) +
            0.6F * nearness + (has_fragment == (name->place.section != NULL) ? 0.15F : 0) +
            0.04F * (float)MIN(votes, 3);
        best.equals = fit > best_fit ? 1 : best.equals + (fit >= best_fit);
        best_fit = fmaxf(best_fit, fit);
        if (!(best.name && lp_is_same_place(best.name->place, name->place)))
            second_score = fmaxf(second_score, fminf(score, best_score));
        if (score > best_score)
            best = (lp_rival){name, fit, nearness, .equals = best.equals};
        best_score = fmaxf(score, best_score);
    }
    best.lead = fminf(best_score - second_score, 1);
    return best;
}

static char *spell_path(const lp_link *link, const char *to)
{
    const char *href = link->result.href, *from = lp_document_url(link->source),
               *root = link->source->root;
    if (lp_url_origin_length(href) || !lp_url_same_origin(from, to))
        return g_strdup(to);
    if (!lp_url_is_file(from))
        return g_strdup(lp_url_path(to));
    if (*href == '/' && root && g_str_has_prefix(to, root) &&
        !(link->source->site && link->source->site->dialect.generator == LP_DOCUSAURUS))
        return g_strdup(to + strlen(root) - 1);
    size_t common = common_folders(from, to);
    unsigned ups = count_slashes(from + common);
    GString *path = g_string_new(!ups && g_str_has_prefix(href, "./") ? "./" : "");
    while (ups--)
        g_string_append(path, "../");
    return g_string_free(g_string_append(path, to + common), false);
}

char *lp_spell_place(const lp_link *link, const char *page_url, const char *id)
{
    const char *href = link->result.href;
    bool stays = id && link->target && lp_text_equal(page_url, lp_document_url(link->target));
    g_autofree char *path = stays ? g_strndup(href, strcspn(href, "#"))
                            : id && lp_text_equal(page_url, link->source->url)
                                ? g_strdup("")
                                : spell_path(link, page_url);
    /* Escapes are kept where the letter itself would end the address. */
    g_autofree char *plain = strchr(href, '%') ? NULL : g_uri_unescape_string(path, " ()#?%<>\"'");
    return g_strconcat(plain && g_utf8_validate(plain, -1, NULL) ? plain : path, id ? "#" : NULL,
                       id, NULL);
}
