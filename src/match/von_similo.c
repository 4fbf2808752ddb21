/* VON Similo (Nass, Alégroth and Feldt, 2024): elements that overlap on screen share their values,
 * and each property scores its best pair. */
#include "base/text.h"
#include "match/similo.h"

enum { MAX_MERGED = 16 };

/* The authors' code divides by the box around both, and not by their union. */
static bool overlaps(lp_rect a, lp_rect b, float least_share)
{
    float width = MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x);
    float height = MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y);
    float around = (a.width + b.width - width) * (a.height + b.height - height);
    return width > 0 && height > 0 && width * height >= least_share * around;
}

static bool wraps_same_text(const lp_page *page, lp_node wrapper, lp_node element)
{
    if (!lp_page_contains(page, wrapper, element) ||
        (page->has_layout && !overlaps(page->nodes[wrapper].rect, page->nodes[element].rect, 0)))
        return false;
    g_autofree char *outer = lp_similo_text(page, wrapper);
    g_autofree char *inner = lp_similo_text(page, element);
    return *inner && lp_text_equal(outer, inner);
}

static void merge(const lp_page *page, const GArray *candidates, lp_node element, GArray *others)
{
    for (guint i = 0; i < candidates->len && others->len < MAX_MERGED; i++) {
        lp_node other = g_array_index(candidates, lp_node, i);
        if (other != element &&
            (overlaps(page->nodes[element].rect, page->nodes[other].rect, 0.85F) ||
             wraps_same_text(page, other, element)))
            g_array_append_val(others, other);
    }
}

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    return lp_similo_new(old_page, new_page, merge);
}

const lp_method lp_method_von_similo = {.name = "von-similo",
                                        .prepare = prepare,
                                        .release = lp_similo_release,
                                        .match = lp_similo_match};
