#include "base/text.h"
#include "match/published/repath.h"
#include "text/distance.h"

#include <math.h>
#include <stdlib.h>

const char *const lp_repath_feature_names[] = {
    "index_distance",
    "old_length",
    "new_length",
    "length_difference",
    "length_ratio",
    "text_equal",
    "text_within",
    "old_empty",
    "new_empty",
    "token_shared",
    "text_ratio",
    "candidates",
    "meaning",
    "parent_meaning",
    "sibling_meaning",
    "child_meaning",
    "context_meaning",
    "same_tag",
    "depth_difference",
    "near_ancestors",
    "ancestor_sequence",
    "path_tags",
    "place_difference",
    "sibling_tags",
    "child_tags",
    "label",
    "heading",
    "aria_label",
    "placeholder",
    "title",
    "id",
    "name",
    "class",
    "ancestor_tokens",
    "parent_ratio",
    "siblings_before",
    "siblings_after",
    "nearby",
    "same_role",
    "same_type",
    "same_displayed",
    "same_enabled",
    "id_within",
    "test_id_within",
    "identifier_within",
    "overlap",
    "distance",
    "size_ratio",
    "x_change",
    "y_change",
};

enum { ANCESTORS = 12 };

/* The first five are embedded. */
enum {
    FULL,
    PARENT,
    SIBLINGS,
    CHILDREN,
    CONTEXT,
    EMBEDDED,
    NEAR = EMBEDDED,
    BEFORE,
    AFTER,
    HEADING,
    LABEL,
    CHAIN,
    SIBLING_TAGS,
    CHILD_TAGS,
    PATH_TAGS,
    CONTEXT_TEXTS
};

typedef struct {
    const lp_group *group;
    char *texts[CONTEXT_TEXTS];
    guint ancestors[ANCESTORS]; /* hashes of their tags */
    int ancestor_count;
} context;

static char *ascii_words(const char *text)
{
    g_autofree char *plain = g_strcanon(g_strdup(text), G_CSET_a_2_z G_CSET_DIGITS, ' ');
    return lp_text_squeeze(plain);
}

typedef struct {
    guint a, b, shared;
} overlap;

static GHashTable *token_set(char *text, size_t least_length)
{
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    char *rest = NULL;
    for (char *token = strtok_r(text, " ", &rest); token; token = strtok_r(NULL, " ", &rest))
        if (strlen(token) >= least_length)
            g_hash_table_add(set, token);
    return set;
}

static overlap token_overlap(const char *a, const char *b, size_t least_length)
{
    g_autofree char *left = g_strcanon(g_strdup(a), G_CSET_a_2_z G_CSET_DIGITS, ' ');
    g_autofree char *right = g_strcanon(g_strdup(b), G_CSET_a_2_z G_CSET_DIGITS, ' ');
    g_autoptr(GHashTable) first = token_set(left, least_length),
                          second = token_set(right, least_length);
    overlap counts = {g_hash_table_size(first), g_hash_table_size(second), 0};
    GHashTableIter each;
    void *token;
    for (g_hash_table_iter_init(&each, first); g_hash_table_iter_next(&each, &token, NULL);)
        counts.shared += g_hash_table_contains(second, token) ? 1 : 0;
    return counts;
}

double lp_repath_jaccard(const char *a, const char *b, size_t least_length)
{
    overlap counts = token_overlap(a, b, least_length);
    return counts.shared ? (double)counts.shared / (counts.a + counts.b - counts.shared) : 0;
}

static double set_jaccard(const char *a, const char *b)
{
    return *a || *b ? lp_repath_jaccard(a, b, 1) : 1;
}

static double ascii_ratio(const char *a, const char *b)
{
    g_autofree char *left = ascii_words(a), *right = ascii_words(b);
    return lp_sequence_ratio(left, right);
}

static bool is_ascii_equal(const char *a, const char *b)
{
    g_autofree char *left = ascii_words(a), *right = ascii_words(b);
    return *left && lp_text_equal(left, right);
}

static bool is_within(const char *a, const char *b)
{
    overlap counts = token_overlap(a, b, 1);
    return counts.a > 0 && counts.shared == counts.a;
}

static void append_part(GString *text, const char *separator, const char *part)
{
    if (*part)
        g_string_append(g_string_append(text, text->len ? separator : ""), part);
}

static char *cut(const char *text, glong characters)
{
    return g_utf8_substring(text, 0, MIN(characters, g_utf8_strlen(text, -1)));
}

/* A tag is one token, even with a hyphen in it. */
static void append_tag(GString *tags, const char *tag)
{
    g_string_append_printf(tags, "%u ", g_str_hash(tag));
}

static char *sibling_texts(const lp_group *group, int step, GString *tags)
{
    GString *text = g_string_new(NULL);
    for (int i = 1; group->parent && i <= 2; i++) {
        int place = group->place + i * step;
        if (place < 0 || place >= (int)group->parent->children->len)
            break;
        const lp_group *sibling = group->parent->children->pdata[place];
        append_part(text, " | ", sibling->texts[LP_G_OWN]);
        append_tag(tags, sibling->tag);
    }
    return g_string_free(text, false);
}

static const char *heading_of(const lp_group *group)
{
    const lp_group *above = group->parent;
    for (int i = 0; above && i < 8; i++, above = above->parent) {
        g_autoptr(GPtrArray) queue = g_ptr_array_new();
        g_ptr_array_add(queue, (void *)above);
        for (guint k = 0; k < queue->len; k++) {
            const lp_group *at = queue->pdata[k];
            if (at->tag[0] == 'h' && g_ascii_isdigit(at->tag[1]) && *at->texts[LP_G_OWN])
                return at->texts[LP_G_OWN];
            g_ptr_array_extend(queue, at->children, NULL, NULL);
        }
    }
    return "";
}

static const char *label_of(const lp_group_tree *tree, const lp_group *group)
{
    const char *id = group->texts[LP_G_ID];
    const lp_group *above = group;
    for (int i = 0; above && i < 8; i++, above = above->parent)
        if (lp_text_equal(above->tag, "label"))
            return above->texts[LP_G_OWN];
    for (guint i = 0; i < tree->groups->len; i++) {
        const lp_group *at = tree->groups->pdata[i];
        if (lp_text_equal(at->tag, "label") && is_ascii_equal(at->texts[LP_G_FOR], id))
            return at->texts[LP_G_OWN];
    }
    const char *label = lp_page_attribute(tree->page, group->outer, "label");
    return label ? label : "";
}

static void read_ancestors(const lp_group_tree *tree, context *made)
{
    GString *chain = g_string_new(NULL), *tags = g_string_new(NULL);
    for (const lp_group *at = made->group->parent; at && made->ancestor_count < ANCESTORS;
         at = at->parent) {
        g_autofree char *classes = ascii_words(at->texts[LP_G_CLASS]);
        if (made->ancestor_count < 5)
            g_string_append_printf(chain, "%s %.*s ", at->tag, (int)strcspn(classes, " "), classes);
        made->ancestors[made->ancestor_count++] = g_str_hash(at->tag);
    }
    for (lp_node at = made->group->outer; at != LP_ROOT; at = tree->page->nodes[at].parent)
        if (!(tree->page->nodes[at].flags & LP_FOREIGN))
            append_tag(tags, tree->page->nodes[at].tag);
    made->texts[CHAIN] = g_string_free(chain, false);
    made->texts[PATH_TAGS] = g_string_free(tags, false);
}

static context context_of(const lp_group_tree *tree, const lp_group *group)
{
    context made = {.group = group};
    char **texts = made.texts;
    GString *sibling_tags = g_string_new(NULL), *child_tags = g_string_new(NULL);
    GString *siblings = g_string_new(NULL), *children = g_string_new(NULL);
    texts[FULL] = g_strdup(group->texts[LP_G_FULL]);
    texts[PARENT] = cut(group->parent ? group->parent->texts[LP_G_OWN] : "", 200);
    texts[NEAR] = cut(texts[PARENT], 120);
    append_part(siblings, " | ", texts[BEFORE] = sibling_texts(group, -1, sibling_tags));
    append_part(siblings, " | ", texts[AFTER] = sibling_texts(group, 1, sibling_tags));
    for (guint i = 0; i < group->children->len; i++) {
        const lp_group *child = group->children->pdata[i];
        append_part(children, " | ", i < 3 ? child->texts[LP_G_OWN] : "");
        append_tag(child_tags, child->tag);
    }
    g_autofree char *all =
        g_strjoin(" ", group->texts[LP_G_OWN], texts[PARENT], siblings->str, children->str,
                  group->texts[LP_G_ARIA_LABEL], group->texts[LP_G_PLACEHOLDER],
                  group->texts[LP_G_TITLE], group->texts[LP_G_VALUE], NULL);
    texts[CONTEXT] = lp_text_squeeze(all);
    texts[SIBLINGS] = g_string_free(siblings, false);
    texts[CHILDREN] = g_string_free(children, false);
    texts[SIBLING_TAGS] = g_string_free(sibling_tags, false);
    texts[CHILD_TAGS] = g_string_free(child_tags, false);
    texts[HEADING] = g_strdup(heading_of(group));
    texts[LABEL] = g_utf8_strdown(label_of(tree, group), -1);
    read_ancestors(tree, &made);
    return made;
}

static void context_clear(void *data)
{
    for (int i = 0; i < CONTEXT_TEXTS; i++)
        g_free(((context *)data)->texts[i]);
}

static double common_ancestors(const context *old, const context *new)
{
    int lengths[ANCESTORS + 1][ANCESTORS + 1] = {0};
    for (int i = 0; i < old->ancestor_count; i++)
        for (int k = 0; k < new->ancestor_count; k++)
            lengths[i + 1][k + 1] = old->ancestors[i] == new->ancestors[k]
                                        ? lengths[i][k] + 1
                                        : MAX(lengths[i][k + 1], lengths[i + 1][k]);
    int longer = MAX(old->ancestor_count, new->ancestor_count);
    return longer ? (double)lengths[old->ancestor_count][new->ancestor_count] / longer : 1;
}

/* The sequence ratio of the four nearest tags, each spelled as one letter. */
static double near_ancestors(const context *old, const context *new)
{
    const context *both[] = {old, new};
    char letters[2][5] = {"", ""};
    guint seen[8];
    int seen_count = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < MIN(4, both[side]->ancestor_count); i++) {
            int letter = 0;
            seen[seen_count++] = both[side]->ancestors[i];
            while (seen[letter] != both[side]->ancestors[i])
                letter++;
            letters[side][i] = (char)('a' + letter);
        }
    }
    return lp_sequence_ratio(letters[0], letters[1]);
}

static double place_of(const lp_group *group)
{
    guint count = group->parent ? group->parent->children->len : 1;
    return count > 1 ? (double)group->place / (count - 1) : 0;
}

static void add_words(const context *old, const context *new, guint candidates, double *row)
{
    const char *a = old->texts[FULL], *b = new->texts[FULL];
    row[0] = log1p(abs(old->group->index - new->group->index));
    row[1] = (double)g_utf8_strlen(a, -1);
    row[2] = (double)g_utf8_strlen(b, -1);
    row[3] = fabs(row[1] - row[2]);
    row[4] = *a || *b ? fmin(row[1], row[2]) / fmax(row[1], row[2]) : 0;
    row[5] = *a && lp_text_equal(a, b);
    row[6] = *a && *b && (strstr(a, b) || strstr(b, a));
    row[7] = !*a;
    row[8] = !*b;
    row[9] = token_overlap(a, b, 2).shared > 0;
    row[10] = lp_sequence_ratio(a, b);
    row[11] = candidates;
}

static void add_structure(const context *old, const context *new, double *row)
{
    const lp_group *a = old->group, *b = new->group;
    row[17] = lp_text_equal(a->tag, b->tag);
    row[18] = (double)abs(a->depth - b->depth) / MAX(MAX(a->depth, b->depth), 1);
    row[19] = near_ancestors(old, new);
    row[20] = common_ancestors(old, new);
    row[21] = set_jaccard(old->texts[PATH_TAGS], new->texts[PATH_TAGS]);
    row[22] = fabs(place_of(a) - place_of(b));
    row[23] = set_jaccard(old->texts[SIBLING_TAGS], new->texts[SIBLING_TAGS]);
    row[24] = set_jaccard(old->texts[CHILD_TAGS], new->texts[CHILD_TAGS]);
}

static void add_attributes(const context *old, const context *new, double *row)
{
    static const lp_group_text compared[] = {LP_G_ARIA_LABEL, LP_G_PLACEHOLDER, LP_G_TITLE,
                                             LP_G_ID,         LP_G_NAME,        LP_G_CLASS};
    char *const *a = old->group->texts, *const *b = new->group->texts;
    row[25] = ascii_ratio(old->texts[LABEL], new->texts[LABEL]);
    row[26] = ascii_ratio(old->texts[HEADING], new->texts[HEADING]);
    for (size_t i = 0; i < G_N_ELEMENTS(compared); i++)
        row[27 + i] = ascii_ratio(a[compared[i]], b[compared[i]]);
    row[33] = lp_repath_jaccard(old->texts[CHAIN], new->texts[CHAIN], 2);
    row[34] = ascii_ratio(old->texts[PARENT], new->texts[PARENT]);
    row[35] = lp_repath_jaccard(old->texts[SIBLINGS], new->texts[BEFORE], 2);
    row[36] = lp_repath_jaccard(old->texts[SIBLINGS], new->texts[AFTER], 2);
    row[37] = lp_repath_jaccard(old->texts[NEAR], new->texts[NEAR], 2);
    row[38] = is_ascii_equal(a[LP_G_ROLE], b[LP_G_ROLE]);
    row[39] = is_ascii_equal(a[LP_G_TYPE], b[LP_G_TYPE]);
    row[40] = 1; /* hidden elements are in no group */
    row[41] = old->group->is_enabled == new->group->is_enabled;
    row[42] = is_within(a[LP_G_ID], b[LP_G_ID]);
    row[43] = is_within(a[LP_G_TEST_ID], b[LP_G_TEST_ID]);
    row[44] = row[42] + row[43] > 0 || is_within(a[LP_G_NAME], b[LP_G_NAME]);
}

static void add_geometry(lp_rect a, lp_rect b, double *row)
{
    if (!(a.width > 0 && b.width > 0))
        return;
    double width = fmax(0, MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x));
    double height = fmax(0, MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y));
    double old_area = (double)a.width * a.height, new_area = (double)b.width * b.height;
    row[45] = width * height / (old_area + new_area - width * height);
    row[46] =
        hypotf(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
    row[47] = log1p(old_area / new_area);
    row[48] = fabsf(a.x - b.x);
    row[49] = fabsf(a.y - b.y);
}

bool lp_repath_features(const lp_group_tree *old, const lp_group *target, const lp_group_tree *new,
                        const GPtrArray *shortlist, lp_encoder *encoder, lp_stopwatch *watch,
                        float *rows, lp_error *err)
{
    g_autoptr(GArray) contexts = g_array_new(false, false, sizeof(context));
    g_array_set_clear_func(contexts, context_clear);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i <= shortlist->len; i++) {
        context made = i ? context_of(new, shortlist->pdata[i - 1]) : context_of(old, target);
        g_array_append_val(contexts, made);
        for (int k = 0; k < EMBEDDED; k++)
            g_ptr_array_add(texts, made.texts[k]);
    }
    size_t width = lp_encoder_dimensions(encoder);
    g_autofree float *vectors = g_new(float, texts->len *width);
    lp_lap(watch, LP_T_FEATURES);
    if (!lp_encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, vectors, err))
        return false;
    lp_lap(watch, LP_T_ENCODE);
    const context *before = &g_array_index(contexts, context, 0);
    for (size_t i = 1; i <= shortlist->len; i++) {
        double row[LP_REPATH_FEATURES] = {0};
        add_words(before, before + i, shortlist->len, row);
        for (size_t k = 0; k < EMBEDDED; k++)
            row[12 + k] =
                lp_vector_dot(vectors + k * width, vectors + (i * EMBEDDED + k) * width, width);
        add_structure(before, before + i, row);
        add_attributes(before, before + i, row);
        add_geometry(target->rect, before[i].group->rect, row);
        for (size_t k = 0; k < LP_REPATH_FEATURES; k++)
            *rows++ = (float)row[k];
    }
    return true;
}
