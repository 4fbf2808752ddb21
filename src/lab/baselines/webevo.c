/* WebEvo's element matching (Shao and others, 2021): shortlist by text, and take the first whose
 * picture has a similar perceptual hash. */
#include "base/text.h"
#include "lab/baselines/baselines.h"
#include "lab/baselines/picture.h"
#include "match/published/repath.h"

#include <math.h>

enum { SHORTLIST = 5, SIDE = 16, BITS = SIDE * SIDE, LOBES = 3 };
static const double least_agreement = 0.6;

typedef struct {
    bool plain[BITS], inverted[BITS];
} picture_hash;

typedef struct {
    lp_group_tree *groups;
    lp_picture *picture;
} side;

typedef struct {
    side old, new;
    GArray *listed; /* lp_node, tag by tag */
    GPtrArray *texts, *hashes;
    lp_error failure;
} comparison;

static double lanczos(double x)
{
    double angle = G_PI * x;
    return x == 0             ? 1
           : fabs(x) >= LOBES ? 0
                              : LOBES * sin(angle) * sin(angle / LOBES) / (angle * angle);
}

/* Resizes each of the rows to SIDE values, and makes it a column. */
static float *resize_rows(const float *rows, int width, int height)
{
    float *columns = g_new0(float, (size_t)(SIDE * height));
    double step = (double)width / SIDE, reach = MAX(step, 1);
    g_autofree float *weights = g_new0(float, (size_t)width);
    for (int i = 0; i < SIDE; i++) {
        double centre = (i + 0.5) * step;
        int first = MAX((int)(centre - LOBES * reach), 0);
        int end = MIN((int)(centre + LOBES * reach) + 1, width);
        float total = 0;
        for (int x = first; x < end; x++)
            total += weights[x] = (float)lanczos((x + 0.5 - centre) / reach);
        for (int y = 0; y < height; y++) {
            float sum = 0;
            for (int x = first; x < end; x++)
                sum += weights[x] * rows[y * width + x];
            columns[i * height + y] = roundf(CLAMP(sum / total, 0, 255));
        }
    }
    return columns;
}

/* NULL for what the screenshot does not show. */
static picture_hash *hash_of(const side *in, lp_node element)
{
    const lp_group *group = in->groups->by_node[element];
    g_autofree lp_picture *crop = group ? lp_picture_crop(in->picture, group->rect) : NULL;
    if (!crop)
        return NULL;
    g_autofree float *grey = lp_picture_grey(crop);
    g_autofree float *narrow = resize_rows(grey, crop->width, crop->height);
    g_autofree float *small = resize_rows(narrow, crop->height, SIDE);
    float sum = 0;
    for (int i = 0; i < BITS; i++)
        sum += small[i];
    picture_hash *hash = g_new(picture_hash, 1);
    for (int i = 0; i < BITS; i++) {
        hash->plain[i] = small[i] >= roundf(sum / BITS);
        hash->inverted[i] = small[i] <= roundf(sum / BITS);
    }
    return hash;
}

static double agreement(const comparison *pages, const picture_hash *old, lp_node candidate)
{
    if (!pages->hashes->pdata[candidate])
        pages->hashes->pdata[candidate] = hash_of(&pages->new, candidate);
    const picture_hash *new = pages->hashes->pdata[candidate];
    int plain = 0, inverted = 0;
    for (int i = 0; old && new &&i < BITS; i++) {
        plain += old->plain[i] == new->plain[i];
        inverted += old->plain[i] == new->inverted[i];
    }
    return (double)MAX(plain, inverted) / BITS;
}

static lp_letters *text_of(const lp_page *page, lp_node element)
{
    g_autofree char *text = lp_baseline_text(page, element);
    return lp_letters_new(text, false);
}

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    static const char *const tags[] = {"div", "li", "a",  "img", "iframe", "h1", "h2",
                                       "h3",  "h4", "h5", "h6",  "span",   "p"};
    comparison made = {.old.groups = lp_group_tree_new(old_page),
                       .new.groups = lp_group_tree_new(new_page),
                       .listed = g_array_new(false, false, sizeof(lp_node)),
                       .texts = lp_node_slots_new(new_page),
                       .hashes = lp_node_slots_new(new_page)};
    made.old.picture = lp_picture_of(old_page, &made.failure);
    made.new.picture = lp_picture_of(new_page, &made.failure);
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        for (lp_node node = 1; node < new_page->count; node++) {
            if (!made.new.groups->by_node[node] ||
                !lp_text_equal(new_page->nodes[node].tag, tags[i]))
                continue;
            g_array_append_val(made.listed, node);
            made.texts->pdata[node] = text_of(new_page, node);
        }
    }
    return g_memdup2(&made, sizeof made);
}

static void release(void *work)
{
    comparison *pages = work;
    lp_group_tree_free(pages->old.groups);
    lp_group_tree_free(pages->new.groups);
    g_free(pages->old.picture);
    g_free(pages->new.picture);
    g_array_unref(pages->listed);
    g_ptr_array_unref(pages->texts);
    g_ptr_array_unref(pages->hashes);
    g_free(pages);
}

static int compare_scores(const void *left, const void *right)
{
    const lp_candidate *a = left, *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

static void shortlist(const comparison *pages, const lp_query *query, lp_match *match)
{
    const lp_page *old_page = pages->old.groups->page;
    g_autofree lp_letters *text = text_of(old_page, query->targets[0]);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pages->listed->len; i++) {
        lp_node node = g_array_index(pages->listed, lp_node, i);
        const lp_letters *other = pages->texts->pdata[node];
        lp_group *group = pages->new.groups->by_node[node];
        if (!text->count == !other->count &&
            lp_query_reaches(query, pages->new.groups->page, node) && g_hash_table_add(seen, group))
            lp_match_add(match,
                         lp_repath_member(pages->new.groups, group,
                                          old_page->nodes[query->targets[0]].tag, query),
                         lp_letters_likeness(text, other));
    }
    g_array_sort(match->candidates, compare_scores); /* which is stable */
    if (text->count)
        g_array_set_size(match->candidates, MIN(match->candidates->len, SHORTLIST));
}

static void match_one(void *work, const lp_query *query, lp_match *match)
{
    const comparison *pages = work;
    if (pages->failure.code != LP_OK) {
        lp_match_decide(match, LP_AMBIGUOUS, "%s", pages->failure.message);
        return;
    }
    shortlist(pages, query, match);
    g_autofree picture_hash *hash = hash_of(&pages->old, query->targets[0]);
    lp_match_decide(match, LP_GONE, "none of the nearest texts has a similar picture");
    for (guint i = 0; i < match->candidates->len && match->verdict != LP_FOUND; i++) {
        lp_node node = g_array_index(match->candidates, lp_candidate, i).node;
        double share = agreement(pages, hash, node);
        if (share < least_agreement)
            continue;
        lp_match_promote(match, node);
        match->confidence = share;
        lp_match_decide(match, LP_FOUND, "%.0f%% of its picture's hash agrees", 100 * share);
    }
    g_array_set_size(match->candidates, MIN(match->candidates->len, LP_KEPT_CANDIDATES));
}

const lp_method lp_method_webevo = {.name = "webevo",
                                    .needs_screenshots = true,
                                    .prepare = prepare,
                                    .release = release,
                                    .match = match_one};
