#include "base/text.h"
#include "lab/mutate/changes.h"
#include "lab/mutate/flow.h"
#include "lab/mutate/page_parts.h"

enum { NEARBY_TEXT_BYTES = 600 };

static void set_text(const lp_change_step *step, lp_draft_node *text, char *words)
{
    g_autofree char *before = lp_text_squeeze(text->name);
    g_autofree char *after = lp_text_squeeze(words);
    lp_flow_resize(lp_draft_at(text->link.parent),
                   g_utf8_strlen(after, -1) - g_utf8_strlen(before, -1));
    text->name = lp_draft_keep(step->draft, words);
}

/* A change to a relative leaves the target's own words alone. */
static lp_draft_node *pick_text(const lp_change_step *step)
{
    lp_draft_node *chosen = NULL;
    size_t seen = 0;
    LP_EACH_DRAFTED (step->subject, node)
        if (lp_draft_has_words(node) &&
            (step->subject == step->target ||
             !g_node_is_ancestor(&step->target->link, &node->link)) &&
            lp_pick(step->random, ++seen) == 0)
            chosen = node;
    return chosen;
}

static bool is_within(const lp_draft_node *node, const char *tags)
{
    while (node && !lp_draft_is(node, tags))
        node = lp_draft_at(node->link.parent);
    return node != NULL;
}

static bool reword(const lp_change_step *step, GRand *random, lp_draft_node *text)
{
    char *words = lp_thesaurus_reword(&step->mutator->thesaurus, random, text->name,
                                      is_within(text, "a button"));
    if (words)
        set_text(step, text, words);
    return words != NULL;
}

bool lp_change_text(const lp_change_step *step)
{
    lp_draft_node *text = pick_text(step);
    return text && reword(step, step->random, text);
}

bool lp_change_text_removal(const lp_change_step *step)
{
    lp_draft_node *text = pick_text(step);
    if (!text)
        return false;
    lp_draft_node *holder = lp_draft_at(text->link.parent);
    set_text(step, text, g_strdup(""));
    g_node_unlink(&text->link);
    /* Words are all that a heading or a cell is. */
    if (holder->origin != LP_NO_NODE && !lp_part_is_control(step->page, holder->origin))
        step->mutator->doubtful[holder->origin] = true;
    return true;
}

bool lp_change_reword(const lp_change_step *step)
{
    guint32 salt = g_rand_int(step->random);
    bool changed = false;
    LP_EACH_DRAFTED (step->subject, node) {
        if (lp_draft_has_words(node) && is_within(node, "a button label th h1 h2 h3 h4 legend")) {
            g_autoptr(GRand) random = lp_random_for(node->name, salt);
            changed |= lp_chance(random, step->share) && reword(step, random, node);
        }
        LP_EACH_ATTRIBUTE (node, attribute) {
            if (!lp_text_has_word("aria-label placeholder title", attribute->name))
                continue;
            g_autoptr(GRand) random = lp_random_for(attribute->value, salt);
            char *words = lp_chance(random, step->share)
                              ? lp_thesaurus_reword(&step->mutator->thesaurus, random,
                                                    attribute->value, false)
                              : NULL;
            if (words)
                attribute->value = lp_draft_keep(step->draft, words);
            changed |= words != NULL;
        }
    }
    return changed;
}

static lp_draft_node *only_text(lp_draft_node *element)
{
    lp_draft_node *found = NULL;
    LP_EACH_DRAFTED (element, node) {
        if (lp_draft_has_words(node) && found)
            return NULL;
        if (lp_draft_has_words(node))
            found = node;
    }
    return found;
}

bool lp_change_icon(const lp_change_step *step)
{
    lp_draft_node *text = only_text(step->subject);
    if (!text || !lp_draft_is(step->subject, "a button"))
        return false;
    g_autoptr(GPtrArray) words = lp_thesaurus_split(text->name);
    if (words->len == 0 || words->len > 3)
        return false;
    lp_draft_set(step->subject, lp_chance(step->random, 0.6) ? "aria-label" : "title",
                 lp_draft_keep(step->draft, lp_text_squeeze(text->name)));
    set_text(step, text, g_strdup(""));
    lp_draft_node *icon = lp_draft_add(step->draft, LP_ELEMENT, "i", step->subject);
    lp_draft_set(icon, "class",
                 lp_draft_keep(step->draft, g_strconcat("icon icon-", words->pdata[0], NULL)));
    g_node_insert_after(text->link.parent, &text->link, &icon->link);
    g_node_unlink(&text->link);
    return true;
}

/* Beside a real "Next", a second one would make that one's label a guess. */
static bool is_nearby(const lp_change_step *step, const char *phrase)
{
    lp_node around = step->page->nodes[step->page->nodes[step->subject->origin].parent].parent;
    g_autofree char *text = lp_page_text(step->page, around, NEARBY_TEXT_BYTES);
    g_autofree char *found = lp_thesaurus_replace(text, phrase, "");
    return found != NULL;
}

bool lp_change_opposite(const lp_change_step *step)
{
    lp_draft_node *text = only_text(step->subject);
    const char *words = text ? text->name : lp_draft_get(step->subject, "value");
    words = words ? words : lp_draft_get(step->subject, "aria-label");
    g_autofree char *label = lp_text_squeeze(words ? words : "");
    const char *phrase, *opposite;
    if (!lp_part_is_control(step->page, step->subject->origin) ||
        !lp_thesaurus_find_opposite(&step->mutator->thesaurus, step->random, label, &phrase,
                                    &opposite) ||
        is_nearby(step, opposite))
        return false;

    /* Often the id, the classes and the address stay, and only the words tell. */
    bool renames = lp_chance(step->random, 0.5);
    LP_EACH_DRAFTED (step->subject, node) {
        LP_EACH_ATTRIBUTE (node, attribute) {
            char *value = renames || lp_text_has_word("aria-label title value alt", attribute->name)
                              ? lp_thesaurus_replace(attribute->value, phrase, opposite)
                              : NULL;
            if (value)
                attribute->value = lp_draft_keep(step->draft, value);
        }
    }
    if (text)
        set_text(step, text, lp_thesaurus_replace(label, phrase, opposite));
    lp_change_step_disown(step->subject);
    return true;
}
