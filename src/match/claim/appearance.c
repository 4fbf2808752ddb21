/* What a person sees of an element besides its words: colour, state and icon. */
#include "base/text.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"
#include "page/element_state.h"
#include "page/styles.h"

enum { MOST_ICON_ELEMENTS = 8, LEAST_FOR_A_THEME = 3 };

/* The colour that stands out. */
static const char *colour_of(lp_look look)
{
    int colours[] = {look.fill, look.edge, look.text};
    const char *name = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(colours) && (!name || lp_text_equal(name, "plain")); i++)
        name = lp_colour_name(colours[i]);
    return name;
}

/* Whether most other elements of this colour have changed theirs too. */
static bool has_new_theme(const lp_inquiry *in, lp_counterparts pair, const char *colour)
{
    const lp_profile *old = in->alignment->old;
    int had = 0, lost = 0;
    for (const lp_element *at = old->elements + 1; at < old->elements + old->count; at++) {
        const lp_element *partner = lp_old_pairing(in->alignment, at)->partner;
        lp_look before = in->old_page->nodes[at->node].look;
        if (!partner || !before.is_known || at->path == pair.old->path ||
            lp_element_contains(pair.old, at) || !lp_text_equal(colour_of(before), colour))
            continue;
        had++;
        lost += !lp_text_equal(colour_of(lp_element_look(in->new_page, partner->node)), colour);
    }
    return had >= LEAST_FOR_A_THEME && 2 * lost > had;
}

lp_look_change lp_compare_looks(lp_inquiry *in, lp_counterparts pair)
{
    lp_look before = lp_element_look(in->old_page, pair.old->node),
            after = lp_element_look(in->new_page, pair.new->node);
    if (!before.is_known || !after.is_known)
        return LP_LOOK_UNKNOWN;
    const char *old_colour = colour_of(before), *new_colour = colour_of(after);
    lp_inquiry_note(in, "colour", old_colour, new_colour);
    bool has_plain = lp_text_equal(old_colour, "plain") || lp_text_equal(new_colour, "plain");
    bool is_restyled = in->is_rebuilt && has_plain && in->use != LP_USE_PRESENCE;
    if (!lp_text_equal(old_colour, new_colour) &&
        (is_restyled || has_new_theme(in, pair, old_colour)))
        return LP_LOOK_UNKNOWN;
    bool is_changed = !lp_text_equal(old_colour, new_colour) ||
                      (before.marks ^ after.marks) & (LP_STRUCK | LP_FADED);
    in->claim->looks_changed |= is_changed;
    if (is_changed)
        return LP_LOOK_CHANGED;
    /* Lesser differences may be a new style or another state, so they vouch for neither. */
    bool is_same = before.marks == after.marks && (before.fill < 0) == (after.fill < 0) &&
                   before.glyph == after.glyph &&
                   lp_text_equal(lp_colour_name(before.text), lp_colour_name(after.text));
    return is_same ? LP_LOOK_SAME : LP_LOOK_UNKNOWN;
}

static bool is_on(const char *value)
{
    return value && !lp_text_has_word("false none", value);
}

bool lp_state_changed(lp_inquiry *in, lp_counterparts pair)
{
    static const char *const states[] = {"aria-selected", "aria-checked", "aria-pressed",
                                         "aria-expanded", "aria-current", "aria-invalid",
                                         "aria-sort",     "aria-busy"};
    bool is_changed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        const char *before = lp_old_attribute(in, pair.old, states[i]),
                   *after = lp_new_attribute(in, pair.new, states[i]);
        /* A release may add ARIA to an element that was in this state all along. */
        if (before &&
            (after ? !lp_text_equal(before, after) && !(lp_text_equal(states[i], "aria-current") &&
                                                        is_on(before) == is_on(after))
                   : is_on(before) && pair.old->role == pair.new->role)) {
            lp_inquiry_note(in, states[i], before, after);
            is_changed = true;
        }
    }
    const struct {
        const char *name;
        bool (*test)(const lp_page *, lp_node, lp_budget *);
    } natives[] = {{"disabled", lp_element_is_disabled}, {"checked", lp_element_is_checked}};
    for (size_t i = 0;
         pair.old->traits[LP_TAG] == pair.new->traits[LP_TAG] && i < G_N_ELEMENTS(natives); i++) {
        bool before = natives[i].test(in->old_page, pair.old->node, &in->budget),
             after = natives[i].test(in->new_page, pair.new->node, &in->budget);
        lp_inquiry_note(in, natives[i].name, before ? "yes" : "no", after ? "yes" : "no");
        is_changed |= before != after;
    }
    in->claim->looks_changed |= is_changed;
    return is_changed;
}

static bool is_usable(lp_inquiry *in, const lp_page *page, const lp_element *element)
{
    lp_node control = (element->control ? element->control : element)->node;
    return !lp_element_is_disabled(page, control, &in->budget) &&
           !lp_text_equal(lp_page_attribute(page, control, "aria-disabled"), "true");
}

/* A new framework may make a field read-only only to put a picker on it. */
static bool is_newly_read_only(const lp_inquiry *in)
{
    return !in->is_rebuilt && in->old->role == LP_ROLE_TEXTBOX &&
           !lp_page_attribute(in->old_page, in->old->node, "readonly") &&
           lp_page_attribute(in->new_page, in->new->node, "readonly");
}

void lp_check_usable(lp_inquiry *in)
{
    if (in->use != LP_USE_ACTION || !is_usable(in, in->old_page, in->old))
        return;
    bool is_disabled = !is_usable(in, in->new_page, in->new);
    if (!is_disabled && !is_newly_read_only(in))
        return;
    lp_inquiry_note(in, is_disabled ? "disabled" : "readonly", "no", "yes");
    lp_inquiry_object(in, "it can no longer be used");
}

/* A hash of what the element and its first descendants draw, or 0. */
static uint32_t drawing_of(const lp_page *page, const lp_element *element)
{
    uint32_t hash = 0;
    for (int i = 0; i < element->size && element->size <= MOST_ICON_ELEMENTS; i++) {
        const char *outline = lp_page_attribute(page, element[i].node, "d");
        hash += page->nodes[element[i].node].look.glyph + (outline ? g_str_hash(outline) : 0);
    }
    return hash;
}

bool lp_draws_same_glyph(const lp_inquiry *in, lp_counterparts pair)
{
    uint32_t drawing = drawing_of(in->old_page, pair.old);
    return drawing && drawing == drawing_of(in->new_page, pair.new);
}

char *lp_icon_of(const lp_profile *profile, const lp_element *element)
{
    GString *names = g_string_new(NULL);
    for (const lp_element *at = element + (element->size > 1);
         at < element + MIN(element->size, MOST_ICON_ELEMENTS); at++) {
        const char *source = lp_page_attribute(
            profile->page, at->node,
            lp_text_equal(profile->page->nodes[at->node].tag, "use") ? "href" : "src");
        g_autofree char *file =
            source && !g_str_has_prefix(source, "data:") ? g_path_get_basename(source) : NULL;
        if (file)
            file[strcspn(file, ".?")] = '\0';
        const char *parts[] = {lp_page_attribute(profile->page, at->node, "class"),
                               lp_page_attribute(profile->page, at->node, "data-icon"), file};
        for (size_t i = 0; at->first_run == at->end_run && i < G_N_ELEMENTS(parts); i++)
            g_string_append_printf(names, " %s", parts[i] ? parts[i] : "");
    }
    g_autofree char *text = g_string_free(names, false);
    return lp_text_squeeze(text);
}

/* Of the names that `own` has and `other` lacks, the longest says most. */
static char *telling_name(const char *own, const char *other)
{
    g_auto(GStrv) names = g_strsplit(own, " ", -1);
    const char *best = NULL;
    for (char **name = names; *name; name++)
        if (!lp_text_has_word(other, *name) && !lp_name_says_nothing("class", *name) &&
            (!best || strlen(*name) > strlen(best)))
            best = *name;
    return g_strdup(best);
}

void lp_check_icon(lp_inquiry *in)
{
    lp_counterparts pair = lp_controls_of((lp_counterparts){in->old, in->new});
    if (pair.old->traits[LP_NAME] || lp_role_is_field(pair.old->role) ||
        pair.old->size > MOST_ICON_ELEMENTS || lp_draws_same_glyph(in, pair))
        return;
    g_autofree char *old_names = lp_icon_of(in->alignment->old, pair.old),
                    *new_names = lp_icon_of(in->alignment->new, pair.new);
    g_autofree char *before = telling_name(old_names, new_names),
                    *after = telling_name(new_names, old_names);
    if (!before || !after)
        return;
    if (!strstr(in->claim->differences->str, before))
        lp_inquiry_note(in, "icon", before, after);
    g_auto(GStrv) candidates = g_strsplit(new_names, " ", -1);
    float sameness = 0;
    for (char **name = candidates; *name; name++)
        sameness =
            MAX(sameness,
                lp_text_has_word(old_names, *name) ? 0 : lp_identifiers_sameness(before, *name));
    g_auto(lp_word_change) change = lp_word_change_of(in, before, after);
    bool is_of_one_set = change.shared && !change.changes_only_in_front;
    bool is_vouched_for =
        pair.new->traits[LP_NAME] || lp_keeps_identifier(in, pair, LP_TEST_ID, LP_HREF);
    in->claim->looks_changed |= sameness < LP_SAME_MEANING;
    if (!lp_inquiry_clears(in, sameness,
                           (in->replaced_name && !pair.new->traits[LP_NAME]) ||
                                   (is_of_one_set && !is_vouched_for)
                               ? LP_BAR_SAME
                               : LP_BAR_NONE))
        lp_inquiry_doubt(in, in->trial == LP_STEPS_FOLLOW,
                         "nothing shows that its icon means the same");
}
