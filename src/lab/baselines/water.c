/* WATER (Choudhary, Zhao, Versee and Orso, 2011): an element that keeps one of five properties, or
 * else the one with the same tag and the nearest path. */
#include "base/text.h"
#include "lab/baselines/baselines.h"

#include <math.h>

enum { ID, XPATH, CLASS, LINK_TEXT, NAME, PROPERTY_COUNT, NEAR_PIXELS = 5 };
static const char *const property_names[] = {"id", "XPath", "class", "link text", "name"};
static const double least_similarity = 0.5;

typedef struct {
    const lp_page *page;
    GPtrArray *paths, *link_texts;
} side;

typedef struct {
    side old, new;
} comparison;

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    comparison made = {{old_page, lp_node_slots_new(old_page), lp_node_slots_new(old_page)},
                       {new_page, lp_node_slots_new(new_page), lp_node_slots_new(new_page)}};
    return g_memdup2(&made, sizeof made);
}

static void release(void *work)
{
    comparison *pages = work;
    g_ptr_array_unref(pages->old.paths);
    g_ptr_array_unref(pages->old.link_texts);
    g_ptr_array_unref(pages->new.paths);
    g_ptr_array_unref(pages->new.link_texts);
    g_free(pages);
}

static const char *property(const side *in, lp_node element, int which)
{
    if (which == XPATH) {
        if (!in->paths->pdata[element])
            in->paths->pdata[element] = lp_page_xpath(in->page, element);
        return in->paths->pdata[element];
    }
    if (which != LINK_TEXT)
        return lp_page_attribute(in->page, element, property_names[which]);
    if (!in->link_texts->pdata[element] && lp_text_equal(in->page->nodes[element].tag, "a"))
        in->link_texts->pdata[element] = lp_baseline_text(in->page, element);
    return in->link_texts->pdata[element];
}

static int first_kept(const comparison *pages, lp_node target, lp_node candidate)
{
    int which = 0;
    for (; which < PROPERTY_COUNT; which++) {
        const char *old = property(&pages->old, target, which);
        if (old && *old && lp_text_equal(old, property(&pages->new, candidate, which)))
            break;
    }
    return which;
}

static bool is_clickable(const lp_page *page, lp_node element)
{
    return lp_text_has_word("a button input select textarea", page->nodes[element].tag) ||
           lp_page_attribute(page, element, "onclick");
}

static double similarity(const comparison *pages, lp_node target, lp_node candidate)
{
    const lp_node_data *old = &pages->old.page->nodes[target];
    const lp_node_data *new = &pages->new.page->nodes[candidate];
    if (!lp_text_equal(old->tag, new->tag))
        return 0;
    float x = old->rect.x - new->rect.x, y = old->rect.y - new->rect.y;
    int agreed = 1; /* on z-index, which pages do not record */
    agreed += fabsf(x) <= NEAR_PIXELS && fabsf(y) <= NEAR_PIXELS &&
              fabsf(x + old->rect.width - new->rect.width) <= NEAR_PIXELS &&
              fabsf(y + old->rect.height - new->rect.height) <= NEAR_PIXELS;
    agreed += is_clickable(pages->old.page, target) == is_clickable(pages->new.page, candidate);
    agreed += (old->flags & LP_HIDDEN) == (new->flags &LP_HIDDEN);
    g_autofree lp_letters *a = lp_letters_new(property(&pages->old, target, XPATH), false);
    g_autofree lp_letters *b = lp_letters_new(property(&pages->new, candidate, XPATH), false);
    return 0.9 * lp_letters_likeness(a, b) + 0.1 * agreed / 5;
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    const comparison *pages = work;
    lp_node target = query->targets[0];
    LP_EACH_ELEMENT (pages->new.page, query->new_scope, candidate) {
        double score = PROPERTY_COUNT - first_kept(pages, target, candidate) +
                       similarity(pages, target, candidate);
        if (score > 0 && lp_query_reaches(query, pages->new.page, candidate))
            lp_match_add(match, candidate, score);
    }
    lp_match_rank(match);
    if (match->candidates->len == 0)
        return;
    lp_candidate best = g_array_index(match->candidates, lp_candidate, 0);
    int kept = first_kept(pages, target, best.node);
    match->confidence = best.score / (PROPERTY_COUNT + 1);
    if (kept < PROPERTY_COUNT)
        lp_match_decide(match, LP_FOUND, "it has the same %s", property_names[kept]);
    else
        lp_match_decide(match, best.score > least_similarity ? LP_FOUND : LP_GONE,
                        "the nearest path scores %.2f, where over %.1f is enough", best.score,
                        least_similarity);
}

const lp_method lp_method_water = {
    .name = "water", .prepare = prepare, .release = release, .match = match_one};
