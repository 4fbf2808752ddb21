/* Features of where two elements stand: in their text, their trees, the alignment and on screen. */
#include "match/features/features.h"
#include "match/features/twins.h"

#include <math.h>
#include <stdlib.h>

enum {
    NEAR_RUNS = 3,
    SECTION_RUNS = 6,
    ANCESTORS = 5,
    NEIGHBOURS = 3,
    NEIGHBOUR_REACH = 200,
    MANY = 8
};

G_STATIC_ASSERT(LP_F_anchor - LP_F_before == LP_ANCHOR - LP_BEFORE);

/* The share of the texts next to `old`, on one side, that are near `new` on that side. */
static float texts_kept(const lp_alignment *alignment, const lp_element *old, const lp_element *new,
                        int step)
{
    const GPtrArray *before = alignment->old->runs, *after = alignment->new->runs;
    int old_start = step < 0 ? old->first_run - 1 : old->end_run;
    int new_start = step < 0 ? new->first_run - 1 : new->end_run;
    float kept = 0, count = 0;
    for (int i = old_start; i >= 0 && i < (int)before->len && abs(i - old_start) < NEAR_RUNS;
         i += step) {
        float best = 0;
        for (int k = new_start; k >= 0 && k < (int)after->len && abs(k - new_start) < 2 * NEAR_RUNS;
             k += step)
            best = fmaxf(best, lp_phrase_spelling(before->pdata[i], after->pdata[k]));
        kept += best * best;
        count++;
    }
    return count > 0 && !alignment->old->is_sparse ? kept / count : NAN;
}

static float nearby_words(const lp_alignment *alignment, const lp_element *old,
                          const lp_element *new)
{
    const GPtrArray *runs = alignment->new->runs;
    int start = MAX(0, new->first_run - 2 * NEAR_RUNS);
    int end = MIN((int)runs->len, new->first_run + 2 * NEAR_RUNS + 1);
    if (start >= end)
        return NAN;
    return lp_phrase_kept_by(alignment->lexicon, old->traits[LP_NEARBY],
                             (const lp_phrase *const *)runs->pdata + start, (size_t)(end - start));
}

/* Of the texts that tell the element from its twins, the share that stand near the candidate. */
static float section_kept(const lp_alignment *alignment, const lp_element *old,
                          const lp_element *new)
{
    if (old->twin_count < 2 || alignment->old->is_sparse)
        return NAN;
    const lp_element *before = lp_twins_section(old), *after = lp_twins_section(new);
    const GPtrArray *old_runs = alignment->old->runs, *new_runs = alignment->new->runs;
    float kept = 0, count = 0;
    for (int i = MAX(before->first_run, old->first_run - SECTION_RUNS);
         i < MIN(before->end_run, old->first_run + SECTION_RUNS); i++) {
        const lp_phrase *text = old_runs->pdata[i];
        if ((i >= old->first_run && i < old->end_run) || text == old->traits[LP_NAME])
            continue;
        float best = 0,
              weight = 1 / (float)MAX(1, lp_profile_holders(alignment->old, LP_NAME, text));
        for (int k = MAX(after->first_run, new->first_run - 2 * SECTION_RUNS);
             k < MIN(after->end_run, new->first_run + 2 * SECTION_RUNS); k++)
            best = MAX(best, lp_phrase_spelling(text, new_runs->pdata[k]));
        kept += weight * best * best;
        count += weight;
    }
    return count > 0 ? kept / count : NAN;
}

static size_t regions_of(const lp_element *element, const lp_phrase *regions[ANCESTORS])
{
    size_t count = 0;
    for (; element && element->traits[LP_REGION] && count < ANCESTORS; element = element->parent)
        if (count == 0 || regions[count - 1] != element->traits[LP_REGION])
            regions[count++] = element->traits[LP_REGION];
    return count;
}

static float ancestors_kept(const lp_lexicon *lexicon, const lp_element *old, const lp_element *new)
{
    const lp_phrase *before[ANCESTORS], *after[ANCESTORS];
    size_t old_count = regions_of(old, before), new_count = regions_of(new, after);
    float sum = 0;
    for (size_t i = 0; i < old_count; i++)
        sum += lp_phrase_kept_by(lexicon, before[i], after, new_count);
    return old_count && new_count ? sum / (float)old_count : NAN;
}

static void add_paths(const lp_alignment *alignment, const lp_element *old, const lp_element *new,
                      float *row)
{
    const lp_node_data *before = alignment->old->page->nodes, *after = alignment->new->page->nodes;
    g_assert(old->parent && new->parent); /* the root is neither target nor candidate */
    int old_depth = before[old->node].depth - before[alignment->old->elements->node].depth;
    int new_depth = after[new->node].depth - after[alignment->new->elements->node].depth;
    float tail = 0;
    for (const lp_element *a = old, *b = new;
         a->parent && b->parent && a->traits[LP_TAG] == b->traits[LP_TAG];
         a = a->parent, b = b->parent)
        tail += before[a->node].position == after[b->node].position ? 1 : 0.5F;
    const lp_element *a = old, *b = new;
    for (int i = old_depth; i > new_depth && a->parent; i--)
        a = a->parent;
    for (int i = new_depth; i > old_depth && b->parent; i--)
        b = b->parent;
    float head = 0;
    for (; a->parent && b->parent; a = a->parent, b = b->parent)
        head = a->traits[LP_TAG] != b->traits[LP_TAG]                ? 0
               : before[a->node].position == after[b->node].position ? head + 1
                                                                     : (head + 1) / 2;
    row[LP_F_path_head] = head / (float)MAX(old_depth, new_depth);
    row[LP_F_path_tail] = tail / (float)MAX(old_depth, new_depth);
    row[LP_F_depth_change] = (float)abs(old_depth - new_depth);
    row[LP_F_place_change] =
        (float)abs(before[old->node].position - after[new->node].position) +
        (float)abs(before[old->parent->node].position - after[new->parent->node].position);
}

static void add_surroundings(const lp_alignment *alignment, const lp_element *old,
                             const lp_element *new, float *row)
{
    for (int i = 0; i <= LP_ANCHOR - LP_BEFORE; i++)
        row[LP_F_before + i] =
            lp_phrase_spelling(old->traits[LP_BEFORE + i], new->traits[LP_BEFORE + i]);
    row[LP_F_texts_before] = texts_kept(alignment, old, new, -1);
    row[LP_F_texts_after] = texts_kept(alignment, old, new, 1);
    row[LP_F_nearby_words] = nearby_words(alignment, old, new);
    row[LP_F_ancestors_kept] = ancestors_kept(alignment->lexicon, old, new);
    const lp_phrase *before = old->traits[LP_ZONE], *after = new->traits[LP_ZONE];
    row[LP_F_same_zone] = before && after ? (float)(before == after) : NAN;
    row[LP_F_section_kept] = section_kept(alignment, old, new);
    row[LP_F_same_twin_place] =
        old->twin_count > 1 && old->twin_count == new->twin_count && !alignment->old->is_sparse
            ? (float)(old->twin_place == new->twin_place)
            : NAN;
    float old_place = (float)(old - alignment->old->elements) / (float)alignment->old->count;
    float new_place = (float)(new - alignment->new->elements) / (float)alignment->new->count;
    row[LP_F_page_place_change] = alignment->old->is_sparse ? NAN : fabsf(old_place - new_place);
}

/* One page of an alignment, looking towards the other. */
typedef struct {
    const lp_profile *profile;
    const lp_pairing *pairings;
} side;

static const lp_pairing *pairing_of(side in, const lp_element *element)
{
    return &in.pairings[element - in.profile->elements];
}

/* The strongest ground on which the element or one of its wrappers is paired: with `other` or its
 * wrappers, and with anything else. */
static void grounds(side in, const lp_element *element, const lp_element *other, float *with,
                    float *elsewhere)
{
    *with = *elsewhere = 0;
    for (const lp_element *at = element->unit;
         at < element->unit + element->unit->size && at->unit == element->unit; at++) {
        const lp_pairing *pairing = pairing_of(in, at);
        if (!pairing->partner)
            continue;
        float *ground = lp_element_overlaps(pairing->partner, other) ? with : elsewhere;
        if (ground == with || at >= element)
            *ground = MAX(*ground, (float)pairing->ground + pairing->likeness);
    }
}

static const lp_element *paired_ancestor(side in, const lp_element *element)
{
    const lp_element *above = element->unit->parent;
    while (pairing_of(in, above)->ground < LP_PAIRED_BY_SIBLINGS)
        above = above->parent;
    return above;
}

/* Positive if `other` is inside the partner of the nearest paired ancestor, and the further from 0
 * the smaller that ancestor is. */
static float inside_parent(side in, const lp_element *element, const lp_element *other)
{
    const lp_element *above = paired_ancestor(in, element);
    const lp_element *partner = pairing_of(in, above)->partner;
    float weight = 1 / log2f(1 + (float)MAX(above->size, partner->size));
    return lp_element_contains(partner, other) ? weight : -weight;
}

/* How many elements near this one have its role and no good partner, itself included. */
static int count_of_kind(side in, const lp_element *element)
{
    const lp_element *above = paired_ancestor(in, element);
    int count = 1;
    for (const lp_element *at = above; at < above + above->size && count < MANY; at++)
        count += at->role == element->role && at->unit != element->unit &&
                 pairing_of(in, at)->ground < LP_PAIRED_BY_SIBLINGS;
    return count;
}

static float contents_kept(side in, const lp_element *element, const lp_element *other)
{
    float paired = 0, inside = 0;
    for (int i = 1; i < element->size; i += 1 + element->size / 32) {
        const lp_pairing *pairing = pairing_of(in, element + i);
        paired += pairing->ground == LP_PAIRED_BY_TRAITS;
        inside +=
            pairing->ground == LP_PAIRED_BY_TRAITS && lp_element_contains(other, pairing->partner);
    }
    return paired > 0 ? inside / paired : NAN;
}

/* The next small element in this direction that is paired on good grounds, or NULL. */
static const lp_element *neighbour(side in, const lp_element *element, int step)
{
    const lp_element *first = in.profile->elements;
    ptrdiff_t start =
        step < 0 ? element->unit - first - 1 : element->unit - first + element->unit->size;
    for (ptrdiff_t i = start; i > 0 && i < in.profile->count && labs(i - start) < NEIGHBOUR_REACH;
         i += step)
        if (in.pairings[i].ground == LP_PAIRED_BY_TRAITS &&
            first[i].end_run - first[i].first_run <= 1 && !lp_element_contains(first + i, element))
            return first + i;
    return NULL;
}

/* How well the element's neighbours kept their distance, counted in texts. */
static float votes(side in, const lp_element *element, const lp_element *other)
{
    float sum = 0, count = 0;
    for (int step = -1; step <= 1; step += 2) {
        const lp_element *at = element;
        for (int i = 0; i < NEIGHBOURS && (at = neighbour(in, at, step)); i++) {
            const lp_element *partner = pairing_of(in, at)->partner;
            int change =
                (element->first_run - at->first_run) - (other->first_run - partner->first_run);
            if (!lp_element_overlaps(partner, other))
                sum += 1 / (1 + (float)abs(change) / 3);
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

static float shift(const lp_alignment *alignment, const lp_element *old, const lp_element *new,
                   const lp_element *beside)
{
    if (!beside)
        return NAN;
    const lp_node_data *before = alignment->old->page->nodes, *after = alignment->new->page->nodes;
    lp_rect a = before[old->node].rect, b = after[new->node].rect, from = before[beside->node].rect;
    lp_rect to = after[lp_old_pairing(alignment, beside)->partner->node].rect;
    if (!(a.width > 0 && b.width > 0 && from.width > 0 && to.width > 0))
        return NAN;
    return hypotf((b.x - to.x) - (a.x - from.x), (b.y - to.y) - (a.y - from.y));
}

static void add_neighbours(const lp_alignment *alignment, side forth, side back,
                           const lp_element *old, const lp_element *new, float *row)
{
    const lp_element *partners[2];
    const lp_element *beside[2] = {neighbour(forth, old, -1), neighbour(forth, old, 1)};
    row[LP_F_neighbours_adjacent] = 0;
    for (int i = 0; i < 2; i++) {
        const lp_element *next = neighbour(back, new, 2 * i - 1);
        partners[i] = beside[i] ? pairing_of(forth, beside[i])->partner : NULL;
        if (partners[i] && next)
            row[LP_F_neighbours_adjacent] += lp_element_overlaps(partners[i], next);
        else if (!partners[i] && !next)
            row[LP_F_neighbours_adjacent] += 0.5F;
    }
    row[LP_F_shift_from_neighbours] =
        fminf(shift(alignment, old, new, beside[0]), shift(alignment, old, new, beside[1]));
    const lp_element *old_start = beside[0] ? beside[0] + beside[0]->size : forth.profile->elements;
    const lp_element *old_end =
        beside[1] ? beside[1] : forth.profile->elements + forth.profile->count;
    const lp_element *start =
        partners[0] ? partners[0] + partners[0]->size : back.profile->elements;
    const lp_element *end =
        partners[1] ? partners[1] : back.profile->elements + back.profile->count;
    bool is_between = new >= start &&new < end;
    float gap = (float)(old_end - old_start), new_gap = (float)(end - start);
    row[LP_F_between_neighbours] = is_between ? MIN(gap, new_gap) / MAX(gap, new_gap) : 0;
    row[LP_F_gap_ratio] = new_gap < 0 || alignment->old->is_sparse ? NAN : MIN(new_gap / gap, 4);
    row[LP_F_old_neighbour_votes] = votes(forth, old, new);
    row[LP_F_new_neighbour_votes] = votes(back, new, old);
}

static void add_alignment(const lp_alignment *alignment, const lp_element *old,
                          const lp_element *new, float *row)
{
    side forth = {alignment->old, alignment->old_pairings};
    side back = {alignment->new, alignment->new_pairings};
    row[LP_F_paired] =
        pairing_of(forth, old)->partner == new ? (float)pairing_of(forth, old)->ground : 0;
    grounds(forth, old, new, &row[LP_F_unit_paired], &row[LP_F_target_paired_elsewhere]);
    grounds(back, new, old, &row[LP_F_unit_paired], &row[LP_F_claimed]);
    row[LP_F_inside_old_parent] = inside_parent(forth, old, new);
    row[LP_F_inside_new_parent] = inside_parent(back, new, old);
    row[LP_F_contents_kept] = fminf(contents_kept(forth, old, new), contents_kept(back, new, old));
    add_neighbours(alignment, forth, back, old, new, row);
    row[LP_F_alone_of_its_kind] =
        old->role == new->role && old->role != LP_ROLE_NONE
            ? 1 / (float)MAX(count_of_kind(forth, old), count_of_kind(back, new))
            : 0;
    row[LP_F_page_kept] = roundf(4 * alignment->kept_share) / 4; /* finer would name the site */
    row[LP_F_is_sparse] = alignment->old->is_sparse;
}

static void add_geometry(lp_rect a, lp_rect b, float *row)
{
    if (!(a.width > 0 && a.height > 0 && b.width > 0 && b.height > 0))
        a = b = (lp_rect){NAN, NAN, NAN, NAN};
    float width = MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x);
    float height = MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y);
    float shared = width < 0 || height < 0 ? 0 : width * height;
    row[LP_F_x_change] = fabsf(a.x + a.width / 2 - b.x - b.width / 2);
    row[LP_F_y_change] = fabsf(a.y + a.height / 2 - b.y - b.height / 2);
    row[LP_F_distance] = hypotf(row[LP_F_x_change], row[LP_F_y_change]);
    row[LP_F_overlap] = shared / (a.width * a.height + b.width * b.height - shared);
    row[LP_F_width_ratio] = MIN(a.width, b.width) / MAX(a.width, b.width);
    row[LP_F_height_ratio] = MIN(a.height, b.height) / MAX(a.height, b.height);
}

void lp_features_of_place(const lp_alignment *alignment, const lp_element *old,
                          const lp_element *new, float *row)
{
    add_surroundings(alignment, old, new, row);
    add_paths(alignment, old, new, row);
    add_alignment(alignment, old, new, row);
    add_geometry(alignment->old->page->nodes[old->node].rect,
                 alignment->new->page->nodes[new->node].rect, row);
}
