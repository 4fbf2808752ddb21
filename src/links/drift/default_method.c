#include "links/drift/default_method.h"

#include "base/text.h"
#include "links/crawl/reachable.h"
#include "text/url.h"

#include <math.h>

enum { QUOTED_CHARACTERS = 60, NOTICE_WORDS = 80, SPECIFIC_WORDS = 3 };
#define PLAIN_SCORE 0.5F

static char *quote_place(lp_place_on_site place)
{
    const char *name = lp_place_name(place);
    return lp_text_printable(place.section || *name ? name : place.page->summary->lead,
                             QUOTED_CHARACTERS);
}

static void settle_mismatch(lp_link *link, lp_link_status status, const char *text)
{
    lp_place_on_site own = lp_place_of_link(link);
    g_autofree char *said = lp_text_printable(text, QUOTED_CHARACTERS), *shown = quote_place(own);
    lp_link_settle(link, status, "\"%s\" %s to a %s about something else: \"%s\"", said,
                   link->redirected ? "redirects" : "leads", own.section ? "section" : "page",
                   shown);
}

static void settle_notice(lp_link *link)
{
    g_autofree char *lead = lp_text_squeeze(link->target->summary->lead);
    g_autofree char *shown = lp_text_printable(lead, (size_t)2 * QUOTED_CHARACTERS);
    lp_link_settle(link, LP_LINK_SUSPECT, "%s to a notice in place of the page: \"%s\"",
                   link->redirected ? "redirects" : "leads", shown);
}

/* A link that says "404 errors" or "Sign in" means the page that it gets. */
static bool expects_stand_in(const lp_word_weights *word_weights, const lp_link *link,
                             const lp_expectation *expectation, bool names_target)
{
    const lp_stand_in *stand_in = &link->target->stand_in;
    /* An error in a site's template keeps the title of its front page. */
    bool is_about_it = !stand_in->in_heading && stand_in->kind != LP_STAND_IN_PARKED &&
                       expectation->kind != LP_EXPECT_NAVIGATION &&
                       !lp_sounds_like_front_page(link->target->summary);
    if (names_target && expectation->kind != LP_EXPECT_ADDRESS &&
        (stand_in->kind >= LP_STAND_IN_LOGIN || is_about_it))
        return true;
    lp_stems phrase = {0}, said;
    lp_stems_add(&phrase, stand_in->phrase, strcspn(stand_in->phrase, "|"));
    lp_stems_set(&said, expectation->text);
    lp_stems_add(&said, link->label, strlen(link->label));
    return lp_share_in_phrase(word_weights, &phrase, &said) > 0.6F;
}

static bool is_login_address(const char *url)
{
    g_autofree char *bare = g_ascii_strdown(url, (gssize)strcspn(url, "?#"));
    g_auto(GStrv) parts = g_strsplit_set(bare, "/.", -1);
    for (char **part = parts; *part; part++)
        if (lp_text_has_word(
                "login log-in log_in logon signin sign-in sign_in sso saml oauth oauth2 "
                "authorize auth wp-login servicelogin passport",
                *part))
            return true;
    return false;
}

static bool settle_by_stand_in(const lp_word_weights *word_weights, lp_link *link,
                               const lp_expectation *expectation, bool names_target)
{
    const lp_document *target = link->target;
    lp_stand_in_kind kind = target->stand_in.kind;
    bool is_fault =
        kind == LP_STAND_IN_NOT_FOUND || kind == LP_STAND_IN_ERROR || kind == LP_STAND_IN_PARKED;
    if (link->redirected && !is_fault && is_login_address(lp_document_url(target)) &&
        !is_login_address(link->address))
        kind = LP_STAND_IN_LOGIN;
    if (kind == LP_STAND_IN_NONE || kind == LP_STAND_IN_MOVED ||
        (link->kind == LP_RESOURCE && !is_fault) ||
        (target->format > LP_HTML && kind != LP_STAND_IN_WORDLESS))
        return false;
    /* A page that says much may be about the error, and its address may show that it is. */
    g_autofree char *name = lp_url_page_name(link->address);
    bool may_be_article =
        kind != LP_STAND_IN_PARKED && target->summary->counts.prose_words > NOTICE_WORDS;
    if (is_fault && kind != LP_STAND_IN_PARKED && strpbrk(name, "45") && strlen(name) >= 3 &&
        strstr(lp_main_heading(target->summary), name))
        return false;
    if (expects_stand_in(word_weights, link, expectation, names_target) ||
        (kind == LP_STAND_IN_WORDLESS && expectation->kind == LP_EXPECT_ADDRESS))
        lp_link_pass(link);
    else
        lp_link_settle(link,
                       !is_fault        ? LP_LINK_UNVERIFIED
                       : may_be_article ? LP_LINK_SUSPECT
                                        : LP_LINK_DRIFT,
                       "%s to %s", link->redirected ? "redirects" : "leads",
                       lp_stand_in_name(kind));
    link->walled = !is_fault;
    return true;
}

/* A project that moves to a domain of its own does this too, so another host is left to the words.
 */
static bool redirects_home(const lp_link *link, const lp_expectation *expectation)
{
    const char *shown = lp_document_url(link->target);
    if (!link->redirected || !lp_url_is_home(shown) || lp_url_is_home(link->address) ||
        expectation->kind == LP_EXPECT_NAVIGATION || strpbrk(lp_url_path(shown), "#") ||
        strstr(shown, "?p=") || strstr(shown, "?page"))
        return false;
    g_autofree char *asked_host = lp_url_host(link->address);
    g_autofree char *shown_host = lp_url_host(shown);
    return lp_text_equal(asked_host + (g_str_has_prefix(asked_host, "www.") ? 4 : 0),
                         shown_host + (g_str_has_prefix(shown_host, "www.") ? 4 : 0));
}

static bool is_list(const lp_page_summary *page)
{
    return page->counts.listed_words * 4 > page->counts.prose_words || page->counts.headings > 3;
}

bool lp_passes_by_rule(const lp_word_weights *word_weights, const lp_expectation *expectation,
                       const lp_link_pair *pair)
{
    /* A page that only forwards its reader is not read. */
    return expectation->kind == LP_EXPECT_ADDRESS || *pair->link->source->summary->refresh ||
           (expectation->kind == LP_EXPECT_NAVIGATION && pair->links_back) ||
           (expectation->kind == LP_EXPECT_CATEGORY && is_list(pair->target)) ||
           lp_names_target(word_weights, expectation, pair) ||
           lp_all_agree(word_weights, expectation, pair);
}

/* A stub keeps old links working, and tells their readers to go elsewhere. */
static bool settle_by_stub(lp_link *link)
{
    const lp_document *stub = link->target;
    const char *onward = stub->summary->link_count == 1 ? stub->summary->first_link : NULL;
    if (stub->stand_in.kind != LP_STAND_IN_MOVED || link->kind != LP_HYPERLINK ||
        stub == link->source)
        return false;
    g_autofree char *url = onward && (*onward != '/' || !lp_url_is_file(stub->url))
                               ? lp_url_resolve(lp_document_url(stub), onward)
                               : NULL;
    g_autofree char *page = url ? lp_url_without_fragment(url) : NULL;
    g_autofree char *id = url && *lp_url_fragment(url) ? lp_url_decode(lp_url_fragment(url)) : NULL;
    g_autofree char *spelled =
        page && !lp_text_equal(page, link->source->url) ? lp_spell_place(link, page, id) : NULL;
    link->result.suggestion = spelled ? lp_document_keep(link->source, spelled) : NULL;
    lp_link_settle(link, LP_LINK_DRIFT, "leads to a page which only says that it has moved");
    return true;
}

/* Whether it is settled by what its target is, whatever it says. */
static bool settle_by_target(const lp_word_weights *word_weights, lp_link *link,
                             const lp_expectation *expectation)
{
    if (settle_by_stub(link))
        return true;
    if (link->target == link->source || (!link->redirected && !link->target->stand_in.kind))
        return false;
    lp_link_pair pair = lp_link_pair_of(link);
    bool named = lp_names_target(word_weights, expectation, &pair);
    if (named || !redirects_home(link, expectation) ||
        link->target->stand_in.kind == LP_STAND_IN_LOGIN)
        return settle_by_stand_in(word_weights, link, expectation, named);
    lp_link_settle(link, LP_LINK_DRIFT, "redirects to the home page");
    return true;
}

/* A class or a picture's name may speak for a link, and never against it. */
static bool shows_title(const lp_link_lore *lore, const lp_link *link,
                        const lp_expectation *expectation)
{
    return !link->target->stand_in.sounds_like_notice &&
           lp_share_in_page(lore->word_weights, &expectation->aside, link->target->summary,
                            LP_TERM_TITLE) > 0;
}

static void keep_evidence(lp_link *link, const float features[LP_LINK_FEATURES])
{
    float *kept = g_new(float, LP_LINK_FEATURES + 1);
    memcpy(kept, features, LP_LINK_FEATURES * sizeof *kept);
    kept[LP_LINK_FEATURES] = NAN;
    g_ptr_array_add(link->source->owned, kept);
    link->result.evidence = kept;
}

/* Many pages go by one plain word, and a page that includes others is not all here. */
static bool is_clear_rival(const lp_link *link, const lp_expectation *expectation,
                           const lp_rival *rival)
{
    if (!rival->name || rival->name->kind == LP_NAMED_BY_LINKS || rival->fit < 1 ||
        (*lp_url_fragment(link->address) && !lp_link_heading(link)) ||
        lp_link_changes_language(link) || lp_link_target_says(link, expectation->text))
        return false;
    bool is_specific = link->in_code || rival->name->wording.count >= SPECIFIC_WORDS ||
                       lp_is_identifier(expectation->text);
    return rival->name->place.page == link->target ||
           (is_specific && !link->target->summary->is_open);
}

static void judge(const lp_link_lore *lore, const lp_link_verdicts *verdicts,
                  const lp_link_options *options, lp_link *link)
{
    bool is_plain = !link->target->stand_in.kind && !link->target->stand_in.sounds_like_notice &&
                    !link->redirected;
    if (is_plain && (link->kind != LP_HYPERLINK || lp_link_spells_its_place(link))) {
        lp_link_pass(link);
        return;
    }
    lp_expectation expectation;
    lp_expectation_of(lore->word_weights, link, &expectation);
    if (settle_by_target(lore->word_weights, link, &expectation))
        return;
    lp_rival rival = {0};
    float features[LP_LINK_FEATURES];
    /* "Here" promises nothing, and nor does "Next" in whatever language. */
    bool promises =
        expectation.kind != LP_EXPECT_NOTHING &&
        !(link->is_step && expectation.text == link->words && !strchr(link->words, ' '));
    bool has_section = *lp_url_fragment(link->address) && lp_link_section(link);
    if (link->kind != LP_HYPERLINK ||
        (!promises && (has_section || shows_title(lore, link, &expectation))) ||
        !lp_link_evidence(lore, link, &expectation, &rival, features)) {
        lp_link_pass(link);
        return;
    }
    if (options->with_evidence)
        keep_evidence(link, features);
    float score = link->result.score =
        fmaxf(1 - lp_network_score(&verdicts->network, features), 1e-4F);
    bool is_borne_out = features[LP_AGREEMENT_FEATURE] >= 0 && (promises || !link->alone),
         says_little = expectation.kind > LP_EXPECT_CATEGORY;
    if (promises && score < verdicts->suspect_below) {
        /* Loose wording alone proves nothing. */
        link->result.is_sure =
            score < verdicts->drift_below && is_clear_rival(link, &expectation, &rival);
        settle_mismatch(link,
                        link->result.is_sure || (link->redirected && score < verdicts->drift_below)
                            ? LP_LINK_DRIFT
                            : LP_LINK_SUSPECT,
                        expectation.text);
        const lp_place_on_site *meant = rival.name ? &rival.name->place : NULL;
        g_autofree char *spelled = meant
                                       ? lp_spell_place(link, lp_document_url(meant->page),
                                                        meant->section ? meant->section->id : NULL)
                                       : NULL;
        link->result.suggestion = spelled ? lp_document_keep(link->source, spelled) : NULL;
    } else if (link->target->stand_in.sounds_like_notice && link->target->format == LP_HTML &&
               (says_little || !is_borne_out)) {
        settle_notice(link);
    } else if (!is_borne_out && link->target != link->source && !has_section) {
        lp_link_settle(link, LP_LINK_UNVERIFIED,
                       says_little ? "the link does not say where it leads"
                                   : "little on the page bears the link out");
    } else {
        lp_link_pass(link);
    }
}

static guint hash_wording(const void *key)
{
    const lp_link *link = key;
    return g_str_hash(link->words) * 31 + g_str_hash(lp_url_fragment(link->address)) +
           g_direct_hash(link->target);
}

static gboolean is_worded_alike(const void *a, const void *b)
{
    const lp_link *one = a, *other = b;
    return one->target == other->target && one->redirected == other->redirected &&
           lp_text_equal(one->words, other->words) && lp_text_equal(one->address, other->address);
}

void lp_judge_links(const lp_link_lore *lore, const lp_link_verdicts *verdicts,
                    const GPtrArray *links, const lp_link_options *options)
{
    /* A menu is on every page, and what is plainly right on one is right on all. */
    g_autoptr(GHashTable) plainly_right = g_hash_table_new(hash_wording, is_worded_alike);
    for (unsigned i = 0; i < links->len; i++) {
        lp_link *link = links->pdata[i];
        if (!options->with_evidence && link->kind == LP_HYPERLINK &&
            g_hash_table_contains(plainly_right, link)) {
            lp_link_pass(link);
        } else {
            judge(lore, verdicts, options, link);
            if (link->kind == LP_HYPERLINK && *link->words && link->result.status == LP_LINK_OK &&
                !(link->result.score > 0 && link->result.score < PLAIN_SCORE))
                g_hash_table_add(plainly_right, link);
        }
        lp_link_progress(options, "Judging", i + 1, links->len);
    }
}

void lp_judge_by_overlap(const GPtrArray *links)
{
    for (unsigned i = 0; i < links->len; i++) {
        lp_link *link = links->pdata[i];
        lp_stems said;
        lp_stems_set(&said, lp_link_says(link));
        unsigned found = 0;
        for (unsigned n = 0; n < said.count; n++)
            found += (lp_page_summary_term(link->target->summary, said.words[n]) &
                      (LP_TERM_TITLE | LP_TERM_HEADING)) != 0;
        if (link->kind == LP_HYPERLINK && found * 3 < said.count)
            settle_mismatch(link, LP_LINK_DRIFT, lp_link_says(link));
        else
            lp_link_pass(link);
    }
}
