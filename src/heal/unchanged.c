#include "heal/unchanged.h"

#include "base/text.h"
#include "page/role.h"

enum { MAX_TEXT_BYTES = 400 };
static const double SAME_PARENT_WORDS = 0.8;

bool lp_unchanged_one_run_saw_both(const lp_observation *c)
{
    const lp_recording *hit = c->nearest.hit;
    /* An accepted heal is a hit on a page where the locator does miss. */
    if (hit->flags & LP_ACCEPTED)
        return false;
    if (lp_text_equal(hit->selection.state, c->now->state))
        return true;
    /* A state hash does not see a change of style, and link text and Playwright's locators do. */
    bool tests_markup = lp_text_equal(c->find->strategy, "xpath") ||
                        lp_text_equal(c->find->strategy, "css selector") ||
                        lp_text_equal(c->find->strategy, "tag name");
    return lp_store_one_run_saw(c->log->store, hit->selection.state, c->now->state,
                                tests_markup ? c->state_hash : NULL);
}

/* Finds from all the members of a list share an entry, and each member has markup of its own. */
static bool has_same_parent(const lp_observation *c, const lp_selection *seen)
{
    if (c->now->scope == LP_ROOT)
        return true;
    const lp_page *seen_on = lp_selection_page(c->states, seen);
    const lp_page *page = lp_selection_page(c->states, c->now);
    if (!seen_on || !page)
        return false;
    g_autoptr(lp_fingerprint) then = lp_fingerprint_new(seen_on, seen->scope);
    g_autoptr(lp_fingerprint) now = lp_fingerprint_new(page, c->now->scope);
    return lp_fingerprint_shared_words(then, now) >= SAME_PARENT_WORDS;
}

/* Each entry names its screens for itself, so a twin's are compared by their content. */
static bool is_on_this_screen(const lp_observation *c, const lp_recording *seen)
{
    if (lp_text_equal(seen->screen, c->nearest.hit->screen))
        return true;
    const lp_fingerprint *now = lp_state_cache_fingerprint(c->states, c->now->state);
    const lp_fingerprint *then = now && lp_screen_is_on_route(seen->screen, now) &&
                                         lp_screen_is_under(seen->screen, c->setting)
                                     ? lp_state_cache_fingerprint(c->states, seen->selection.state)
                                     : NULL;
    return then && lp_fingerprint_likeness(then, now, false) == LP_SAME_PAGE;
}

static bool has_hit_here(const lp_observation *c, const lp_locator_log *entry)
{
    for (unsigned i = 0; entry && i < entry->seen->len; i++) {
        const lp_recording *seen = entry->seen->pdata[i];
        if (seen->selection.nodes->len && is_on_this_screen(c, seen) &&
            has_same_parent(c, &seen->selection))
            return true;
    }
    return false;
}

bool lp_unchanged_worked_here(const lp_observation *c)
{
    return !(c->nearest.hit->flags & LP_ACCEPTED) &&
           (has_hit_here(c, c->entry) || has_hit_here(c, lp_run_log_twin(c->log, c->find)));
}

static bool is_same_kind(const lp_page *page, lp_node element, const lp_page *other_page,
                         lp_node other)
{
    return lp_text_equal(page->nodes[element].tag, other_page->nodes[other].tag) &&
           !g_strcmp0(lp_page_attribute(page, element, "class"),
                      lp_page_attribute(other_page, other, "class"));
}

/* Whether the element has the recorded one's tag, and meets each condition that that one met. */
static bool keeps_conditions(const lp_page *old_page, lp_node then, const lp_page *page,
                             lp_node now, const lp_conditions *conditions, lp_budget *budget)
{
    for (unsigned i = 0; i < conditions->parts->len; i++) {
        const lp_locator_part *part = conditions->parts->pdata[i];
        LP_EACH_CONDITION (part, condition)
            if (lp_condition_holds(condition, old_page, then, budget) &&
                !lp_condition_holds(condition, page, now, budget))
                return false;
    }
    return lp_text_equal(old_page->nodes[then].tag, page->nodes[now].tag);
}

/* What such a part names may have been renamed, beside the element's ancestors. */
static bool asks_about_neighbours(const lp_conditions *conditions)
{
    for (unsigned i = 0; i < conditions->parts->len; i++) {
        const lp_locator_part *part = conditions->parts->pdata[i];
        if (part->place == LP_PART_NEAR && part->conditions->len)
            return true;
    }
    return false;
}

typedef struct {
    int count, position;
} place_in_list;

/* All zero if the element is no row. Cards count by their class, unless they are a form's lines. */
static place_in_list find_place(const lp_page *page, lp_node element, bool holds_field)
{
    lp_role role = lp_role_of(page, element);
    bool is_row = role == LP_ROLE_ROW || role == LP_ROLE_ITEM || role == LP_ROLE_OPTION ||
                  lp_text_equal(page->nodes[element].tag, "article");
    bool is_card =
        role == LP_ROLE_NONE && !holds_field && lp_page_attribute(page, element, "class");
    place_in_list place = {0};
    if (!is_row && !is_card)
        return place;
    LP_EACH_CHILD (page, page->nodes[element].parent, sibling) {
        bool is_like = is_row ? lp_text_equal(page->nodes[sibling].tag, page->nodes[element].tag)
                              : is_same_kind(page, sibling, page, element);
        place.count += is_like;
        place.position += is_like && sibling <= element;
    }
    return place;
}

/* Its items come with a release, not with the data. */
static bool is_menu(const lp_page *page, lp_node element)
{
    const char *role = lp_page_attribute(page, element, "role");
    return lp_text_has_word("nav header footer menu", page->nodes[element].tag) ||
           (role && lp_text_has_word("navigation menu menubar tablist toolbar", role));
}

bool lp_unchanged_but_for_rows(const lp_observation *c, const lp_page *old_page,
                               const lp_page *page, lp_node candidate,
                               const lp_conditions *conditions)
{
    lp_node then = lp_first_node(c->nearest.hit->selection.nodes), now = candidate;
    if (!conditions || asks_about_neighbours(conditions) || c->nearest.hit->flags & LP_ACCEPTED ||
        old_page->nodes[then].depth != page->nodes[now].depth)
        return false;
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    bool holds_field = lp_role_is_field(lp_role_of(page, candidate)), has_other_rows = false;
    for (; then != LP_ROOT; then = old_page->nodes[then].parent, now = page->nodes[now].parent) {
        if (old_page->nodes[then].kind != LP_ELEMENT || page->nodes[now].kind != LP_ELEMENT)
            continue;
        if (is_menu(old_page, then) ||
            !keeps_conditions(old_page, then, page, now, conditions, &budget))
            return false;
        place_in_list old = find_place(old_page, then, holds_field);
        place_in_list new = find_place(page, now, holds_field);
        bool is_in_other_place = new.count < old.count || new.position != old.position;
        if (old.count > 1 && new.count && is_in_other_place)
            has_other_rows = true;
        else if (old_page->nodes[then].position != page->nodes[now].position)
            return false;
    }
    return has_other_rows;
}

/* "pt" of "pt-BR", or NULL. */
static char *language_of(const lp_page *page, lp_node element)
{
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent) {
        const char *tag = lp_page_attribute(page, at, "lang");
        if (tag && *tag)
            return g_ascii_strdown(tag, (gssize)strcspn(tag, "-_"));
    }
    return NULL;
}

static bool asks_for_text(const lp_conditions *conditions)
{
    for (unsigned i = 0; conditions && i < conditions->parts->len; i++) {
        const lp_locator_part *part = conditions->parts->pdata[i];
        LP_EACH_CONDITION (part, condition)
            if (condition->kind == LP_ASKS_TEXT)
                return true;
    }
    return false;
}

bool lp_unchanged_but_for_language(const lp_page *old_page, lp_node target, const lp_page *page,
                                   lp_node candidate, const lp_conditions *conditions)
{
    g_autofree char *then = language_of(old_page, target);
    g_autofree char *now = language_of(page, candidate);
    g_autofree char *old_text = lp_page_text(old_page, target, MAX_TEXT_BYTES);
    g_autofree char *text = lp_page_text(page, candidate, MAX_TEXT_BYTES);
    return asks_for_text(conditions) && then && now && !lp_text_equal(then, now) &&
           !lp_text_equal(old_text, text);
}
