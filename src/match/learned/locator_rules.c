#include "base/text.h"
#include "match/learned/explain.h"
#include "match/learned/rules.h"
#include "text/wording_change.h"

static const lp_trait worded_traits[] = {LP_WORDS, LP_NAME, LP_HINT, LP_VALUE};

/* A locator may test part of a word. */
static bool has_part(const lp_phrase *whole, const lp_phrase *part)
{
    return whole && strstr(whole->text, part->text);
}

static char *judge_change(const lp_query *query, const lp_element *old, const char *before,
                          const char *after)
{
    static const char *const causes[] = {[LP_REWORDED] = "which the test only reads",
                                         [LP_QUALIFIED] = "whose meaning changed",
                                         [LP_NAME_CHANGED] = "in which a name may have changed",
                                         [LP_NUMBER_CHANGED] = "in which a number changed",
                                         [LP_SENSE_CHANGED] = "whose meaning changed"};
    lp_text_change change = lp_wording_change(before, after);
    if (change == LP_SAME_WORDS ||
        (change == LP_REWORDED && (query->use == LP_USE_ACTION || old->control)))
        return NULL;
    g_autofree char *shown_before = lp_text_printable(before, 60);
    g_autofree char *shown_after = lp_text_printable(after, 60);
    return g_strdup_printf("the locator asks for text %s: \"%s\" is now \"%s\"", causes[change],
                           shown_before, shown_after);
}

static char *on_own_wording(const lp_alignment *alignment, const lp_query *query,
                            const lp_element *old, const lp_element *new, const lp_phrase *wording,
                            lp_trait trait)
{
    g_autofree char *before = lp_explain_text(alignment->old, old, trait);
    bool is_whole = old->traits[trait] == wording;
    lp_trait nearest = new->traits[trait] ? trait : LP_NAME;
    for (size_t i = 0; i < G_N_ELEMENTS(worded_traits); i++) {
        const lp_phrase *now = new->traits[worded_traits[i]];
        if (now == old->traits[trait])
            nearest = worded_traits[i];
        if (!is_whole && now != old->traits[trait] && lp_phrase_holds(now, wording) &&
            !lp_wording_opposes(old->traits[trait], now))
            return NULL;
    }
    g_autofree char *after = lp_explain_text(alignment->new, new, nearest);
    return judge_change(query, old, before, after);
}

static const lp_element *nearest_showing(const lp_profile *profile, const lp_element *from,
                                         const lp_phrase *wording)
{
    for (const lp_element *at = from; at; at = at->parent) {
        if (lp_profile_shows(profile, at, wording))
            return at;
        for (int i = 0; i < at->size; i++)
            if (lp_phrase_holds(at[i].traits[LP_HINT], wording) ||
                lp_phrase_holds(at[i].traits[LP_VALUE], wording))
                return at;
    }
    return NULL;
}

/* As in //tr[td='Bob']//button: the words must be as near to the candidate as to the target. */
static bool keeps_wording_nearby(const lp_alignment *alignment, const lp_element *old,
                                 const lp_element *new, const lp_phrase *wording)
{
    const lp_element *before = nearest_showing(alignment->old, old, wording);
    const lp_element *after = nearest_showing(alignment->new, new, wording);
    if (!before) /* masked in the recording, or ruled out by the locator */
        return after != new;
    return after && lp_rules_count_twins(after, new) <= lp_rules_count_twins(before, old) &&
           !(before == old->row && new->row && !lp_element_contains(new->row, after) &&
             new->row->role == before->role);
}

static char *on_wording(const lp_alignment *alignment, const lp_query *query, const lp_element *old,
                        const lp_element *new, const char *text)
{
    const lp_phrase *wording = lp_lexicon_text(alignment->lexicon, text, strlen(text));
    if (!wording)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(worded_traits); i++)
        if (old->traits[worded_traits[i]] == wording)
            return on_own_wording(alignment, query, old, new, wording, worded_traits[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(worded_traits); i++)
        if (has_part(old->traits[worded_traits[i]], wording))
            return on_own_wording(alignment, query, old, new, wording, worded_traits[i]);

    const lp_element *around = old->row ? old->row : old;
    g_autofree char *recorded = lp_page_text(alignment->old->page, around->node, 4000);
    bool is_kept = strstr(recorded, LP_MASK) && !lp_profile_shows(alignment->old, around, wording)
                       ? lp_profile_shows(alignment->new, new->row ? new->row : new, wording) ||
                             strstr(text, LP_MASK)
                       : keeps_wording_nearby(alignment, old, new, wording);
    /* The wording is not quoted, since it may be what the recording masks. */
    return is_kept ? NULL : g_strdup("it is not beside the text that the locator asks for");
}

/* Each line has the names of one state. The last three describe messages, and colour buttons. */
static const char *const states[] = {
    "active selected current checked chosen pressed",
    "disabled inactive readonly",
    "open opened expanded show shown visible",
    "closed collapsed hidden",
    "completed complete done finished",
    "loading busy pending",
    "unread",
    "error errors invalid danger failed failure",
    "success valid passed",
    "warning warn",
};

static bool names_state(const lp_phrase *phrase, const char *state, bool only_last_word)
{
    for (const char *word = phrase ? phrase->text : ""; *word; word += *word == ' ') {
        char copy[16]; /* no state has a longer name */
        size_t length = strcspn(word, " ");
        g_strlcpy(copy, word, MIN(length + 1, sizeof copy));
        word += length;
        if (length > 3 && !(only_last_word && *word) && lp_text_has_word(state, copy))
            return true;
    }
    return false;
}

/* "tab--active" is a state, while "open-menu" may be a name: `surely` leaves those out. */
static bool is_in_state(const lp_profile *profile, const lp_element *element, const char *state,
                        bool surely)
{
    const lp_node_data *data = &profile->page->nodes[element->node];
    if (data->flags & LP_CHECKED && lp_text_has_word(state, "checked"))
        return true;
    for (unsigned i = 0; i < data->attribute_count; i++) {
        const char *name = data->attributes[i].name, *value = data->attributes[i].value;
        if (names_state(lp_lexicon_code(profile->lexicon, name), state, true) &&
            !lp_text_equal(value, "false"))
            return true;
        if (!lp_text_has_word("class data-state data-status", name))
            continue;
        g_auto(GStrv) tokens = g_strsplit_set(value, " \t\n", -1);
        for (char **token = tokens; *token; token++)
            if (names_state(lp_lexicon_code(profile->lexicon, *token), state, surely))
                return true;
    }
    return false;
}

/* How far up the nearest element in this state is, or -1. */
static int state_height(const lp_profile *profile, const lp_element *element, const char *state,
                        bool surely)
{
    for (int height = 0; element; element = element->parent, height++)
        if (is_in_state(profile, element, state, surely))
            return height;
    return -1;
}

static bool lost_state(const lp_profile *profile, const lp_element *element,
                       const lp_profile *other_profile, const lp_element *other, const char *state)
{
    int height = state_height(profile, element, state, true);
    int other_height = state_height(other_profile, other, state, false);
    return height >= 0 && (other_height < 0 || other_height > height + 2);
}

static char *on_states(const lp_alignment *alignment, const lp_query *query, const lp_element *old,
                       const lp_element *new)
{
    const lp_phrase *locator =
        lp_lexicon_code(alignment->lexicon, lp_locator_value(query->locator));
    bool is_coloured = old->role == LP_ROLE_BUTTON || old->role == LP_ROLE_LINK;
    for (size_t i = 0; i < G_N_ELEMENTS(states) - (is_coloured ? 3 : 0); i++) {
        bool is_asked = names_state(locator, states[i], false) ||
                        (lp_text_has_word(states[i], "disabled") &&
                         strstr(lp_locator_value(query->locator), ":enabled"));
        if (is_asked && (lost_state(alignment->old, old, alignment->new, new, states[i]) ||
                         lost_state(alignment->new, new, alignment->old, old, states[i])))
            return g_strdup_printf("the locator asks about a state that changed (%.*s)",
                                   (int)strcspn(states[i], " "), states[i]);
    }
    return NULL;
}

static bool shows(const lp_element *element, const lp_phrase *word)
{
    return lp_phrase_holds(element->traits[LP_NAME], word) ||
           lp_phrase_holds(element->traits[LP_ROW_KEY], word);
}

/* As in "li[2]", ":nth-child(2n+1)" and "h2". */
static bool is_position(const char *locator, const char *digits, size_t length)
{
    const char *start = digits, *end = digits + length;
    if (start > locator && start[-1] == 'h' && length == 1 && !g_ascii_isalnum(*end) &&
        (start - 1 == locator || !g_ascii_isalnum(start[-2])))
        return true;
    while (start > locator && strchr(G_CSET_DIGITS "n+- ", start[-1]))
        start--;
    end += strspn(end, G_CSET_DIGITS "n+- ");
    return start > locator &&
           ((start[-1] == '[' && *end == ']') || (start[-1] == '(' && *end == ')'));
}

/* "#order-42" on "Order 42" is built from data, as much as a locator that tests the text. */
static char *on_record_numbers(const lp_alignment *alignment, const lp_query *query,
                               const lp_element *old, const lp_element *new)
{
    const char *locator = lp_locator_value(query->locator);
    size_t length;
    for (const char *at = locator; *(at += strcspn(at, G_CSET_DIGITS)); at += length) {
        length = strspn(at, G_CSET_DIGITS);
        if (is_position(locator, at, length))
            continue;
        const lp_phrase *number = lp_lexicon_text(alignment->lexicon, at, length);
        if (shows(old, number) && !shows(new, number) &&
            !lp_phrase_holds(new->traits[LP_WORDS], number))
            return g_strdup("the locator names a number that it no longer shows");
    }
    return NULL;
}

char *lp_rules_on_locator(const lp_alignment *alignment, const lp_query *query,
                          const lp_element *old, const lp_element *new)
{
    if (!query->locator)
        return NULL;
    char *objection = NULL;
    for (const char *const *text = lp_locator_wording(query->locator); *text && !objection; text++)
        objection = on_wording(alignment, query, old, new, *text);
    if (!objection && !query->wants_list)
        objection = on_record_numbers(alignment, query, old, new);
    return objection ? objection : on_states(alignment, query, old, new);
}
