/* VISTA (Stocco, Yandrapally and Mesbah, 2018): cut the element and its surroundings from the old
 * screenshot, check that its keypoints occur in the new one, and take what lies where it fits. */
#include "lab/baselines/baselines.h"
#include "lab/baselines/correlation.h"
#include "lab/baselines/keypoints.h"
#include "match/published/repath.h"

#include <math.h>

/* As published. At this ratio, any patch that has a keypoint passes. */
static const double nearest_ratio = 1.0, least_share = 0.3;

typedef struct {
    const lp_page *old_page;
    lp_picture *old;
    GPtrArray *scales;   /* of the new screenshot */
    GArray *fast, *sift; /* its keypoints, on first use */
    lp_group_tree *groups;
    lp_error failure;
} comparison;

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    comparison *pages = g_new0(comparison, 1);
    pages->old_page = old_page;
    pages->old = lp_picture_of(old_page, &pages->failure);
    pages->scales = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(pages->scales, lp_picture_of(new_page, &pages->failure));
    pages->groups = lp_group_tree_new(new_page);
    return pages;
}

static void release(void *work)
{
    comparison *pages = work;
    g_free(pages->old);
    g_ptr_array_unref(pages->scales);
    g_clear_pointer(&pages->fast, g_array_unref);
    g_clear_pointer(&pages->sift, g_array_unref);
    lp_group_tree_free(pages->groups);
    g_free(pages);
}

static lp_picture *cut_patch(const lp_picture *picture, lp_rect box)
{
    float room = fminf(fminf(box.x, (float)picture->width - box.x - box.width),
                       fminf(box.y, (float)picture->height - box.y - box.height));
    float pad = floorf(fmaxf(room, 0) / 5);
    return lp_picture_crop(
        picture, (lp_rect){box.x - pad, box.y - pad, box.width + 2 * pad, box.height + 2 * pad});
}

static bool occurs(const lp_picture *patch, const lp_picture *scene, GArray **known,
                   GArray *(*detect)(const lp_picture *))
{
    g_autoptr(GArray) own = detect(patch);
    if (own->len && !*known)
        *known = detect(scene);
    return own->len && lp_keypoints_occur(own, *known, nearest_ratio, least_share);
}

static const lp_group *smallest_at(const lp_group_tree *tree, const lp_query *query, float x,
                                   float y)
{
    const lp_group *smallest = NULL;
    float least = INFINITY;
    for (guint i = 0; i < tree->groups->len; i++) {
        const lp_group *group = tree->groups->pdata[i];
        lp_rect box = group->rect;
        if (x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height &&
            box.width * box.height <= least && lp_query_reaches(query, tree->page, group->inner)) {
            smallest = group;
            least = box.width * box.height;
        }
    }
    return smallest;
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    comparison *pages = work;
    if (pages->failure.code != LP_OK) {
        lp_match_decide(match, LP_AMBIGUOUS, "%s", pages->failure.message);
        return;
    }
    const lp_node_data *target = &pages->old_page->nodes[query->targets[0]];
    const lp_picture *scene = pages->scales->pdata[0];
    g_autofree lp_picture *patch = cut_patch(pages->old, target->rect);
    if (!patch) {
        lp_match_decide(match, LP_AMBIGUOUS, "the element is not in the old screenshot");
        return;
    }
    g_autoptr(GArray) peaks = lp_find_patch(pages->scales, patch);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < peaks->len && match->candidates->len < LP_KEPT_CANDIDATES; i++) {
        lp_peak peak = g_array_index(peaks, lp_peak, i);
        const lp_group *group =
            smallest_at(pages->groups, query, (float)peak.x + (float)patch->width / 2,
                        (float)peak.y + (float)patch->height / 2);
        if (group && g_hash_table_add(seen, (void *)group))
            lp_match_add(match, lp_repath_member(pages->groups, group, target->tag, query),
                         peak.correlation);
    }
    if (match->candidates->len == 0)
        return;
    match->confidence = CLAMP(g_array_index(match->candidates, lp_candidate, 0).score, 0, 1);
    if (occurs(patch, scene, &pages->fast, lp_fast_keypoints) ||
        occurs(patch, scene, &pages->sift, lp_sift_keypoints))
        lp_match_decide(match, LP_FOUND, "its picture fits best here, with a correlation of %.2f",
                        match->confidence);
    else
        lp_match_decide(match, LP_GONE, "too few of its keypoints are in the new screenshot");
}

const lp_method lp_method_vista = {.name = "vista",
                                   .needs_screenshots = true,
                                   .prepare = prepare,
                                   .release = release,
                                   .match = match_one};
