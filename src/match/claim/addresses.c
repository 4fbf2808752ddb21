/* Where a link or form leads, and what a picture shows. A route may be renamed. The record in it
 * and the destination may not. */
#include "base/text.h"
#include "locator/write/generated_names.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"
#include "text/url.h"

enum { HASH_DIGITS = 4, LONGEST_CODE = 2 };

/* As capture.js hides the value of a query. */
static bool is_hash_of(const char *hash, const char *text)
{
    uint32_t state = 0x811c9dc5U;
    for (; *text; text++) {
        state = (state ^ (guchar)*text) * 0x01000193U;
        state ^= state >> 15;
    }
    char digits[HASH_DIGITS + 1];
    g_snprintf(digits, sizeof digits, "%04x", state & 0xffffU);
    return strncmp(digits, hash, HASH_DIGITS) == 0;
}

/* One of the `hints` that has this hash, or else the hash as a number. */
static void append_hidden_value(GString *out, const char *hash, char **hints)
{
    while (*hints && !is_hash_of(hash, *hints))
        hints++;
    if (*hints)
        g_string_append(out, *hints);
    else
        g_string_append_printf(out, "%lu", strtoul(hash, NULL, 16));
}

/* Empty for a relative address. */
static char *host_of(const char *url)
{
    g_autofree char *origin = g_ascii_strdown(url, (gssize)lp_url_origin_length(url));
    const char *host = *origin ? strstr(origin, "//") + 2 : origin;
    return g_strdup(host + (g_str_has_prefix(host, "www.") ? strlen("www.") : 0));
}

/* What an address says, without its origin, the names in its query, the ending of a server's page,
 * or a build's hash in a file's name. */
static char *substance_of(const char *url, const char *other, const char *literal)
{
    g_autofree char *all = g_strjoin("/", other, literal, NULL);
    g_auto(GStrv) hints = g_strsplit_set(all, "/?&=#;", -1);
    g_auto(GStrv) parts = g_strsplit_set(url + lp_url_origin_length(url), "/?&#;.", -1);
    GString *out = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        const char *value = strchr(*part, '=') ? strchr(*part, '=') + 1 : *part;
        bool is_build_hash = part > parts && part[1] && !part[2] && strchr(url, '.') &&
                             lp_name_is_generated(value) && strpbrk(value, "abcdef");
        if (g_str_has_prefix(value, LP_MASK) && strlen(value) == strlen(LP_MASK) + HASH_DIGITS)
            append_hidden_value(out, value + strlen(LP_MASK), hints);
        else if (!is_build_hash && !lp_text_has_word("html htm php asp aspx jsp index", value))
            g_string_append(out, value);
        g_string_append_c(out, '/');
    }
    return g_string_free(out, false);
}

static lp_word_change compare(const lp_inquiry *in, const char *before, const char *after,
                              const char *literal)
{
    g_autofree char *old = substance_of(before, after, literal),
                    *new = substance_of(after, before, literal);
    return lp_word_change_of(in, old, new);
}

static bool leads_nowhere(const char *url)
{
    return !url || !*url || lp_text_equal(url, "#") || g_str_has_prefix(url, "javascript:");
}

/* A link's, or that of the form that a button submits. */
static const char *destination_of(const lp_page *page, const lp_element *element)
{
    const lp_element *at = element->control ? element->control : element;
    const char *own = lp_page_attribute(page, at->node, at->submits ? "formaction" : "href");
    for (bool submits = at->submits; !own && submits && at; at = at->parent)
        own = lp_page_attribute(page, at->node, "action");
    return own;
}

static bool has_broken_word(const lp_word_change *change)
{
    for (guint i = 0; i < change->gained->len; i++)
        if (lp_text_is_broken(change->gained->pdata[i]))
            return true;
    return false;
}

typedef enum { ALONE, WITH_ITS_KIND, WITH_OTHER_ROUTES } company;

static bool have_same_words(const GPtrArray *a, const GPtrArray *b)
{
    return a->len ? lp_words_overlap(a, b) : !b->len;
}

/* Which other addresses on the page changed in this way. None counts if one kept the lost words. */
static company changed_with(const lp_inquiry *in, lp_counterparts pair, const char *attribute,
                            const lp_word_change *own)
{
    const lp_profile *old = in->alignment->old;
    company found = ALONE;
    for (const lp_element *at = old->elements + 1; at < old->elements + old->count; at++) {
        const lp_element *partner = lp_old_pairing(in->alignment, at)->partner;
        const char *before = lp_old_attribute(in, at, attribute),
                   *after = partner ? lp_new_attribute(in, partner, attribute) : NULL;
        if (!before || !after || at == pair.old)
            continue;
        if (lp_text_equal(before, after)) {
            const lp_phrase *first_lost =
                own->lost->len ? lp_lexicon_code(in->alignment->lexicon, own->lost->pdata[0])
                               : NULL;
            if (lp_phrase_holds(at->traits[LP_HREF], first_lost))
                return ALONE;
            continue;
        }
        g_auto(lp_word_change) change = compare(in, before, after, NULL);
        if (have_same_words(own->lost, change.lost) && have_same_words(own->gained, change.gained))
            found =
                MAX(found, at->traits[LP_NAME] != pair.old->traits[LP_NAME] &&
                                   (!at->row || at->row->parent !=
                                                    (pair.old->row ? pair.old->row->parent : NULL))
                               ? WITH_OTHER_ROUTES
                               : WITH_ITS_KIND);
    }
    return found;
}

static bool is_same_route(lp_inquiry *in, lp_counterparts pair, const char *attribute,
                          const lp_word_change *change, lp_bar bar)
{
    bool swaps = change->lost->len && change->gained->len;
    if (lp_change_keeps_words(change))
        return true;
    if (!swaps && change->changes_only_in_front)
        return true;
    company with = changed_with(in, pair, attribute, change);
    if (with == WITH_OTHER_ROUTES)
        return true;
    g_autofree char *lost = lp_words_join(change->lost), *gained = lp_words_join(change->gained);
    /* Codes such as "en" and "uk" have no meaning that the model could compare. */
    if (change->has_look_alike || (swaps && MAX(strlen(lost), strlen(gained)) <= LONGEST_CODE))
        return false;
    /* A word that was only added must be what the link says. */
    g_autofree char *caption =
        change->lost->len ? NULL : lp_wording_of(in->alignment->old, pair.old);
    return *gained &&
           lp_inquiry_clears(in, lp_identifiers_sameness(caption ? caption : lost, gained),
                             with && swaps ? MIN(bar, LP_BAR_NOT_OTHER) : bar);
}

static bool keeps_numbers(const lp_inquiry *in, const lp_word_change *change, const char *asked)
{
    const lp_phrase *named = lp_lexicon_code(in->alignment->lexicon, asked);
    for (guint i = 0; i < change->old_numbers->len; i++) {
        const char *number = change->old_numbers->pdata[i];
        bool is_asked = !asked || strchr(asked, '=') ||
                        lp_phrase_holds(named, lp_lexicon_code(in->alignment->lexicon, number));
        if (is_asked && !lp_words_include(change->new_numbers, number))
            return false;
    }
    g_autofree char *before = lp_words_join(change->old_numbers),
                    *after = lp_words_join(change->new_numbers);
    /* In /a/1/b/2 and /a/2/b/1 the numbers name other records. */
    return change->old_numbers->len < 2 ||
           (asked && change->old_numbers->len != change->new_numbers->len) || strstr(after, before);
}

/* A picture is the same in any format. A download is not. */
static char *without_format(const lp_page *page, const lp_element *element, const char *url)
{
    const char *dot = strrchr(url, '.');
    bool has_format =
        lp_text_equal(page->nodes[element->node].tag, "img") && dot && !strpbrk(dot, "/?");
    return g_strdup_printf("%.*s%s", (int)(has_format ? (size_t)(dot - url) : strlen(url)), url,
                           has_format ? ".picture" : "");
}

void lp_check_address(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair)
{
    const char *attribute = condition->attribute;
    const char *before = lp_old_attribute(in, pair.old, attribute),
               *after = lp_new_attribute(in, pair.new, attribute);
    bool is_as_spelled = after;
    if (!after && !lp_text_equal(attribute, "src"))
        after = destination_of(in->new_page, pair.new);
    lp_inquiry_note(in, attribute, before, after);
    if (leads_nowhere(before) && leads_nowhere(after))
        return;
    if (leads_nowhere(before) || leads_nowhere(after)) {
        lp_inquiry_object(in, "it no longer has the address that the locator asks for");
        return;
    }
    g_autofree char *from = without_format(in->old_page, pair.old, before),
                    *to = without_format(in->new_page, pair.new, after);
    g_auto(lp_word_change) change = compare(in, from, to, condition->literal);
    g_autofree char *old_host = host_of(before), *new_host = host_of(after);
    bool is_other_site = *old_host && *new_host
                             ? !lp_text_equal(old_host, new_host)
                             : pair.old->traits[LP_DOMAIN] != pair.new->traits[LP_DOMAIN];
    if (!keeps_numbers(in, &change, condition->literal))
        lp_inquiry_object(in, "its address has another number, so it is another record");
    else if (has_broken_word(&change) || is_other_site ||
             !is_same_route(in, pair, attribute, &change, LP_BAR_SAME))
        lp_inquiry_object(in, "nothing shows that its address leads to the same place");
    /* A recording hides the origin and the query's values, so only a part may be known. */
    bool has_origin = g_str_has_prefix(after, LP_MASK);
    lp_condition now = {LP_ASKS_ADDRESS, attribute, after + (has_origin ? strlen(LP_MASK) : 0),
                        .sign = has_origin ? '*' : '='};
    lp_inquiry_keep(in, condition, lp_text_equal(before, after) ? *condition : now, pair.new,
                    is_as_spelled);
}

/* The hash of a key in a path stands for a record's number. That of a query's value may not. */
static bool shows_its_numbers(const char *address)
{
    return !strstr(address, LP_MASK) || strstr(address, "/" LP_MASK);
}

void lp_check_destination(lp_inquiry *in)
{
    const char *before = destination_of(in->old_page, in->old),
               *after = destination_of(in->new_page, in->new);
    if (leads_nowhere(before) || leads_nowhere(after) || lp_text_equal(before, after))
        return;
    lp_inquiry_note(in, in->old->submits ? "action" : "href", before, after);
    g_auto(lp_word_change) change = compare(in, before, after, NULL);
    bool is_same_shape = lp_change_keeps_words(&change);
    if (has_broken_word(&change))
        lp_inquiry_object(in, "its address is broken");
    else if (in->replaced_name &&
             (is_same_shape ? change.old_numbers->len && shows_its_numbers(before) &&
                                  !keeps_numbers(in, &change, NULL)
                            : in->use != LP_USE_UNKNOWN && change.lost->len && change.shared &&
                                  !is_same_route(in, (lp_counterparts){in->old, in->new}, "href",
                                                 &change, LP_BAR_NOT_OTHER)))
        lp_inquiry_object(in, "its name changed together with where it leads");
}
