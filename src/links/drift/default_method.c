#include "links/drift/default_method.h"

#include "base/text.h"
#include "links/drift/drift_rules.h"
#include "text/url.h"

#define SURE_SCORE 0.9F
enum { QUOTED_CHARACTERS = 60 };

static void settle_drift(lp_link *link, const char *text)
{
    const lp_page_summary *page = link->target->summary;
    g_autofree char *said = lp_text_printable(text, QUOTED_CHARACTERS);
    g_autofree char *shown = lp_text_printable(*page->heading ? page->heading
                                               : *page->title ? page->title
                                                              : page->lead,
                                               QUOTED_CHARACTERS);
    lp_link_settle(link, LP_LINK_DRIFT, "\"%s\" %s to a page about something else: \"%s\"", said,
                   link->redirected ? "redirects" : "leads", shown);
}

static void settle_notice(lp_link *link)
{
    g_autofree char *lead = lp_text_squeeze(link->target->summary->lead);
    g_autofree char *shown = lp_text_printable(lead, (size_t)2 * QUOTED_CHARACTERS);
    lp_link_settle(link, LP_LINK_DRIFT, "%s to a notice in place of the page: \"%s\"",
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
    if (kind == LP_STAND_IN_NONE || (link->kind == LP_RESOURCE && !is_fault))
        return false;
    if (expects_stand_in(word_weights, link, expectation, names_target) ||
        (kind == LP_STAND_IN_WORDLESS && expectation->kind == LP_EXPECT_ADDRESS))
        lp_link_pass(link);
    else
        lp_link_settle(link, is_fault ? LP_LINK_DRIFT : LP_LINK_UNVERIFIED, "%s to %s",
                       link->redirected ? "redirects" : "leads", lp_stand_in_name(kind));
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

/* Returns true where the link is left in doubt. */
static bool judge_by_words(const lp_link_model *model, const lp_word_weights *word_weights,
                           lp_link *link, GHashTable *repeats, lp_link_doubt *doubt)
{
    lp_expectation expectation;
    lp_expectation_of(word_weights, link, &expectation);
    lp_link_pair pair = lp_link_pair_of(link);
    bool named = lp_names_target(word_weights, &expectation, &pair);
    if (!named && redirects_home(link, &expectation) &&
        link->target->stand_in.kind != LP_STAND_IN_LOGIN) {
        lp_link_settle(link, LP_LINK_DRIFT, "redirects to the home page");
        return false;
    }
    if (settle_by_stand_in(word_weights, link, &expectation, named))
        return false;
    if (named || link->kind != LP_HYPERLINK ||
        lp_passes_by_rule(word_weights, &expectation, &pair)) {
        lp_link_pass(link);
        return false;
    }
    float features[LP_WORD_FEATURES];
    lp_word_evidence(word_weights, &expectation, &pair, features);
    float score = link->result.score = lp_network_score(&model->by_words, features);
    bool says_little = expectation.kind > LP_EXPECT_CATEGORY;
    if (link->target->stand_in.sounds_like_notice &&
        (score < SURE_SCORE || (says_little && !pair.links_back && !*pair.section))) {
        settle_notice(link);
        return false;
    }
    bool is_bare = expectation.kind == LP_EXPECT_NOTHING;
    if ((says_little && lp_has_named_section(&pair)) ||
        (is_bare &&
         lp_share_in_page(word_weights, &expectation.aside, pair.target, LP_TERM_TITLE) > 0) ||
        (score >= LP_PASSING_SCORE && (!is_bare || lp_is_in_sentence(link)))) {
        lp_link_pass(link);
        return false;
    }
    *doubt = lp_link_doubt_of(word_weights, &expectation, &pair, features,
                              GPOINTER_TO_UINT(g_hash_table_lookup(repeats, link)));
    doubt->word_score = score;
    return true;
}

static void settle_doubt(const lp_link_model *model, const lp_link_doubt *doubt, bool with_encoder)
{
    lp_link *link = (lp_link *)doubt->meaning.pair.link;
    link->result.score = lp_doubt_score(doubt);
    if (lp_is_drift(doubt, with_encoder ? model->threshold : model->words_threshold, with_encoder))
        settle_drift(link, doubt->meaning.said);
    else if (doubt->kind > LP_EXPECT_CATEGORY)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "the link does not say where it leads");
    else if (link->result.score < LP_PASSING_SCORE)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "little on the page bears the link out");
    else
        lp_link_pass(link);
}

static unsigned hash_link(const void *data)
{
    const lp_link *link = data;
    return g_str_hash(lp_link_says(link)) ^ g_direct_hash(link->target);
}

static gboolean are_alike(const void *a, const void *b)
{
    const lp_link *first = a, *second = b;
    return first->target == second->target &&
           lp_text_equal(lp_link_says(first), lp_link_says(second));
}

static GHashTable *count_repeats(const GPtrArray *links)
{
    GHashTable *counts = g_hash_table_new(hash_link, are_alike);
    for (unsigned i = 0; i < links->len; i++) {
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, links->pdata[i]));
        g_hash_table_insert(counts, links->pdata[i], GUINT_TO_POINTER(count + 1));
    }
    return counts;
}

typedef struct {
    const lp_link_model *model;
    const lp_link_options *options;
    lp_encoder *encoder;
    bool sought;
    GPtrArray *doubts;
} court;

static bool settle_doubts(court *state, lp_error *err)
{
    GPtrArray *doubts = state->doubts;
    g_autoptr(GPtrArray) encoded = g_ptr_array_new();
    for (unsigned i = 0; i < doubts->len; i++)
        if (lp_needs_encoder(doubts->pdata[i]))
            g_ptr_array_add(encoded, &((lp_link_doubt *)doubts->pdata[i])->meaning);
    if (doubts->len && !state->sought && !state->options->no_encoder) {
        lp_error missing;
        state->sought = true;
        state->encoder = lp_link_encoder_open(state->model->encoder, &missing);
        if (!state->encoder) {
            lp_error_prefix(&missing, "judging by words alone");
            lp_link_notice(state->options, missing.message);
        }
    }
    if (state->encoder &&
        !lp_add_cosines(state->encoder, (lp_paraphrase **)encoded->pdata, encoded->len, err))
        return false;
    for (unsigned i = 0; i < doubts->len; i++)
        settle_doubt(state->model, doubts->pdata[i], state->encoder != NULL);
    g_ptr_array_set_size(doubts, 0);
    return true;
}

bool lp_judge_links(const lp_link_model *model, const lp_word_weights *word_weights,
                    const GPtrArray *links, const lp_link_options *options, lp_error *err)
{
    enum { DOUBTS_AT_ONCE = 1024 };
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    court state = {.model = model, .options = options, .doubts = doubts};
    g_autoptr(GHashTable) repeats = count_repeats(links);
    bool succeeded = true;
    for (unsigned i = 0; i < links->len && succeeded; i++) {
        lp_link_doubt doubt;
        if (judge_by_words(model, word_weights, links->pdata[i], repeats, &doubt))
            g_ptr_array_add(doubts, g_memdup2(&doubt, sizeof doubt));
        if (doubts->len == DOUBTS_AT_ONCE || i + 1 == links->len)
            succeeded = settle_doubts(&state, err);
        lp_link_progress(options, "Judging", i + 1, links->len);
    }
    lp_encoder_free(state.encoder);
    return succeeded;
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
            settle_drift(link, lp_link_says(link));
        else
            lp_link_pass(link);
    }
}
