#include "base/text.h"
#include "lab/mutate/changes.h"
#include "lab/mutate/flow.h"
#include "lab/mutate/page_parts.h"

enum { MAX_DECOY_NODES = 40 };

static const char *const wrapper_classes[] = {"wrapper", "container", "inner",  "content",
                                              "stack",   "group",     "d-flex", "layout__item"};

static bool contains(lp_draft_node *top, const char *tags)
{
    LP_EACH_DRAFTED (top, node)
        if (node != top && lp_draft_is(node, tags))
            return true;
    return false;
}

static bool has_shadow_root(const lp_draft_node *node)
{
    return node->link.children && lp_draft_at(node->link.children)->kind == LP_SHADOW_ROOT;
}

bool lp_change_tag_removal(const lp_change_step *step)
{
    lp_draft_node *subject = step->subject;
    if (has_shadow_root(subject) ||
        lp_draft_is(subject, LP_BOUND_TAGS " table ul ol dl select textarea details iframe"))
        return false;
    if (!subject->link.children)
        lp_flow_remove(subject);
    for (GNode *child; (child = subject->link.children);) {
        g_node_unlink(child);
        g_node_insert_before(subject->link.parent, &subject->link, child);
        /* The words are still there, and a test that only read them may be content. */
        step->mutator->doubtful[subject->origin] |=
            !lp_part_is_control(step->page, subject->origin);
    }
    g_node_unlink(&subject->link);
    return true;
}

static const char *other_tag(const lp_change_step *step)
{
    static const char *const families[][4] = {
        {"h1", "h2", "h3", "h4"},
        {"h5", "h6", "h4", "h3"},
        {"span", "strong", "b", "small"},
        {"i", "em", "span", "b"},
        {"ul", "ol", "ul", "ol"},
        {"td", "th", "td", "th"},
        {"div", "section", "article", "aside"},
        {"nav", "header", "footer", "div"},
        {"main", "div", "section", "div"},
        {"a", "button", "a", "button"},
    };
    const char *tag = step->subject->name;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        for (size_t k = 0; k < 4; k++)
            if (lp_text_equal(families[i][k], tag))
                for (size_t at = lp_pick(step->random, 4);; at++)
                    if (!lp_text_equal(families[i][at % 4], tag))
                        return families[i][at % 4];
    if (lp_draft_is(step->subject, "p form fieldset") || strchr(tag, '-'))
        return "div";
    return lp_draft_is(step->subject, "label") ? "span" : NULL;
}

static bool input_to_button(const lp_change_step *step)
{
    const char *type = lp_draft_get(step->subject, "type");
    const char *value = lp_draft_get(step->subject, "value");
    if (!type || !value || !*value || !lp_text_has_word("submit button reset", type))
        return false;
    step->subject->name = "button";
    lp_draft_set(step->subject, "value", NULL);
    g_node_append(&step->subject->link,
                  &lp_draft_add(step->draft, LP_TEXT, value, step->subject)->link);
    return true;
}

bool lp_change_tag_name(const lp_change_step *step)
{
    lp_draft_node *subject = step->subject;
    if (lp_draft_is(subject, "input"))
        return input_to_button(step);
    const char *tag = other_tag(step);
    if (!tag || (lp_draft_is(subject, "a button") && contains(subject, "a button")))
        return false;
    subject->name = tag;
    if (lp_draft_is(subject, "a button")) {
        lp_draft_set(subject, "href", lp_draft_is(subject, "a") ? "#" : NULL);
        lp_draft_set(subject, "type", lp_draft_is(subject, "a") ? NULL : "button");
    }
    return true;
}

/* The same tag and looks in front of the subject: what breaks a locator that counts or takes the
 * first match. */
bool lp_change_tag_insertion(const lp_change_step *step)
{
    lp_draft_node *subject = step->subject;
    if (lp_draft_is(subject, "caption legend summary thead tfoot"))
        return false;
    lp_draft_node *added = lp_draft_add(step->draft, LP_ELEMENT, subject->name, subject);
    lp_draft_set(added, "class", lp_draft_get(subject, "class"));
    lp_draft_set(added, "type", lp_draft_get(subject, "type"));
    const char *word = lp_draft_keep(
        step->draft, lp_thesaurus_invent(&step->mutator->thesaurus, step->random, "a"));
    if (lp_draft_is(subject, "input select textarea"))
        lp_draft_set(added, "name", word);
    else if (lp_draft_is(subject, "img"))
        lp_draft_set(added, "alt", word);
    else if (!lp_draft_is(subject, "table tbody tr ul ol dl hr iframe source embed area wbr")) {
        char *title = g_strdup(word);
        title[0] = g_ascii_toupper(title[0]);
        g_node_append(
            &added->link,
            &lp_draft_add(step->draft, LP_TEXT, lp_draft_keep(step->draft, title), subject)->link);
    }
    if (lp_draft_is(subject, "a"))
        lp_draft_set(added, "href", lp_draft_keep(step->draft, g_strconcat("/", word, NULL)));
    if (g_node_n_nodes(&subject->link, G_TRAVERSE_ALL) > MAX_DECOY_NODES && added->rect.height > 40)
        added->rect.height = 40;
    lp_flow_insert(added, subject, false);
    return true;
}

bool lp_change_wrap(const lp_change_step *step)
{
    lp_draft_node *subject = step->subject;
    bool inside = lp_draft_is(subject, "a button h1 h2 h3 h4 label li td th") &&
                  subject->link.children && !has_shadow_root(subject) &&
                  (lp_draft_is(subject, LP_BOUND_TAGS) || lp_chance(step->random, 0.5));
    if (!inside && lp_draft_is(subject, LP_BOUND_TAGS))
        return false;
    const char *tag = inside || lp_draft_is(subject, LP_INLINE_TAGS) ? "span" : "div";
    lp_draft_node *wrapper = lp_draft_add(step->draft, LP_ELEMENT, tag, subject);
    if (lp_chance(step->random, 0.8))
        lp_draft_set(wrapper, "class", LP_PICK(step->random, wrapper_classes));
    if (inside) {
        for (GNode *child, *last = NULL; (child = subject->link.children);) {
            g_node_unlink(child);
            last = g_node_insert_after(&wrapper->link, last, child);
        }
        g_node_append(&subject->link, &wrapper->link);
        /* Either one now holds the words. */
        step->mutator->doubtful[subject->origin] |= lp_draft_is(subject, "li td th");
    } else {
        g_node_insert_before(subject->link.parent, &subject->link, &wrapper->link);
        g_node_unlink(&subject->link);
        g_node_append(&wrapper->link, &subject->link);
    }
    return true;
}

bool lp_change_delete(const lp_change_step *step)
{
    lp_flow_remove(step->subject);
    return true;
}
