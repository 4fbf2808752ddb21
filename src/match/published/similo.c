#include "match/published/similo.h"

#include "base/text.h"
#include "text/distance.h"

#include <math.h>

enum { TAG, NAME, ID, IS_BUTTON, TEXT, CLASS, HREF, ALT, XPATH, ID_XPATH, PROPERTY_COUNT };
enum { NEIGHBOR_MARGIN = 50, MAX_COMPARED = 500 };

/* Those before TEXT are compared for equality, and the rest by edit distance. */
static const double weights[PROPERTY_COUNT] = {1.5, 1.5, 1.5, 0.5, 1.5, 0.5, 0.5, 0.5, 0.5, 0.5};
static const double total_weight = 12;

typedef struct {
    gunichar *letters; /* lower case */
    size_t count;
    size_t full_length; /* before punctuation was dropped; 0 if the property is absent */
} value;

typedef struct {
    value values[PROPERTY_COUNT];
    char *text;
    GStrv neighbors;
    GArray *merged; /* lp_node: itself, then those that lend it their values */
} widget;

typedef struct {
    const lp_similo_version *version;
    const lp_page *page;
    GArray *candidates;
    widget **widgets; /* by node, made on first use */
    GHashTable *first_with_id;
} side;

struct lp_similo {
    side old, new;
};

static const char *attribute(const lp_page *page, lp_node element, const char *name)
{
    const char *found = lp_page_attribute(page, element, name);
    return found ? found : "";
}

static char *short_text(const lp_page *page, lp_node element)
{
    g_autofree char *text = lp_page_text(page, element, 256);
    glong length = g_utf8_strlen(text, -1);
    if (length >= 3 && length <= 50)
        return g_steal_pointer(&text);
    const char *entered = attribute(page, element, "value");
    return lp_text_squeeze(*entered ? entered : attribute(page, element, "placeholder"));
}

bool lp_similo_is_button(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    if (data->listing && data->listing->is_button >= 0)
        return data->listing->is_button;
    if (lp_text_equal(data->tag, "input"))
        return lp_text_has_word("button submit reset", attribute(page, element, "type"));
    if (lp_text_equal(data->tag, "a"))
        return strstr(attribute(page, element, "class"), "btn");
    return lp_text_equal(data->tag, "button");
}

static char *id_xpath(const side *in, lp_node element, const char *xpath)
{
    const lp_node_data *nodes = in->page->nodes;
    if (nodes[element].listing)
        return g_strdup(nodes[element].listing->id_xpath);
    for (lp_node at = element; nodes[at].kind == LP_ELEMENT; at = nodes[at].parent) {
        const char *id = attribute(in->page, at, "id");
        if (*id && GPOINTER_TO_INT(g_hash_table_lookup(in->first_with_id, id)) == at) {
            g_autofree char *above = lp_page_xpath(in->page, at);
            return g_strdup_printf("//*[@id='%s']%s", id, xpath + strlen(above));
        }
    }
    return g_strdup(xpath);
}

static value value_of(const char *text, bool keeps_punctuation)
{
    value made = {.full_length = text ? MIN((size_t)g_utf8_strlen(text, -1), MAX_COMPARED) : 0};
    made.letters = g_new(gunichar, made.full_length);
    for (size_t i = 0; i < made.full_length; i++, text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (keeps_punctuation || g_unichar_isalnum(letter))
            made.letters[made.count++] = g_unichar_tolower(letter);
    }
    return made;
}

static widget *widget_of(const side *in, lp_node element)
{
    if (in->widgets[element])
        return in->widgets[element];
    const lp_page *page = in->page;
    widget *made = in->widgets[element] = g_new0(widget, 1);
    made->text = in->version->text(page, element);
    g_autofree char *xpath = lp_page_xpath(page, element);
    g_autofree char *from_id = id_xpath(in, element, xpath);
    const char *href = lp_page_attribute(page, element, "href");
    g_autofree char *url = href && *page->url
                               ? g_uri_resolve_relative(page->url, href, G_URI_FLAGS_ENCODED, NULL)
                               : NULL;
    const char *texts[PROPERTY_COUNT] = {
        [TAG] = page->nodes[element].tag,
        [NAME] = attribute(page, element, "name"),
        [ID] = attribute(page, element, "id"),
        [IS_BUTTON] = lp_similo_is_button(page, element) ? "yes" : "no",
        [TEXT] = made->text,
        [CLASS] = attribute(page, element, "class"),
        [HREF] = url ? url : href,
        [ALT] = attribute(page, element, "alt"),
        [XPATH] = xpath,
        [ID_XPATH] = from_id,
    };
    for (int i = 0; i < PROPERTY_COUNT; i++)
        made->values[i] = value_of(texts[i], i < TEXT || in->version->keeps_punctuation);
    return made;
}

static char *neighbor_text(const side *in, lp_node element)
{
    const lp_node_data *data = &in->page->nodes[element];
    if (data->listing)
        return g_strdup(data->listing->neighbor_text ? data->listing->neighbor_text : "");
    lp_rect box = data->rect;
    GString *text = g_string_new(NULL);
    for (guint i = 0; box.height <= 100 && box.width <= 600 && i < in->candidates->len; i++) {
        lp_node other = g_array_index(in->candidates, lp_node, i);
        lp_rect near = in->page->nodes[other].rect;
        if (other != element && near.height <= 100 &&
            near.x < box.x + box.width + NEIGHBOR_MARGIN &&
            near.x + near.width > box.x - NEIGHBOR_MARGIN &&
            near.y < box.y + box.height + NEIGHBOR_MARGIN &&
            near.y + near.height > box.y - NEIGHBOR_MARGIN)
            g_string_append_printf(text, "%s ", widget_of(in, other)->text);
    }
    return g_string_free(text, false);
}

static GStrv distinct_words(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_auto(GStrv) words = g_strsplit(lower, " ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) distinct = g_strv_builder_new();
    for (char **word = words; *word; word++)
        if (**word && g_hash_table_add(seen, *word))
            g_strv_builder_add(distinct, *word);
    return g_strv_builder_end(distinct);
}

static const widget *with_surroundings(const side *in, lp_node element)
{
    widget *found = widget_of(in, element);
    if (!found->merged) {
        g_autofree char *text = neighbor_text(in, element);
        found->neighbors = distinct_words(text);
        found->merged = g_array_new(false, false, sizeof(lp_node));
        g_array_append_val(found->merged, element);
        if (in->version->merge)
            in->version->merge(in->page, in->candidates, element, found->merged);
    }
    return found;
}

const GArray *lp_similo_merged(const lp_similo *similo, bool is_new, lp_node element,
                               GStrv *neighbors)
{
    const widget *found = with_surroundings(is_new ? &similo->new : &similo->old, element);
    *neighbors = found->neighbors;
    return found->merged;
}

static double hundredths(double part, double whole)
{
    return whole > 0 ? floor(100 * part / whole) / 100 : 0;
}

static double compare_values(int property, const value *a, const value *b)
{
    if (!a->full_length || !b->full_length)
        return 0;
    if (property < TEXT)
        return a->count == b->count && !memcmp(a->letters, b->letters, a->count * sizeof(gunichar));
    size_t longer = MAX(a->full_length, b->full_length);
    return hundredths(
        (double)(longer - lp_edit_distance(a->letters, a->count, b->letters, b->count)),
        (double)longer);
}

static double compare_words(GStrv old, GStrv new)
{
    glong found = 0, old_total = 0, new_total = 0;
    for (char **b = new; *b; b++)
        new_total += g_utf8_strlen(*b, -1);
    for (char **a = old; *a; a++) {
        bool has = false;
        for (char **b = new; *b && !has; b++)
            has = g_str_has_prefix(*a, *b) || g_str_has_prefix(*b, *a) ||
                  g_str_has_suffix(*a, *b) || g_str_has_suffix(*b, *a);
        old_total += g_utf8_strlen(*a, -1);
        found += has ? g_utf8_strlen(*a, -1) : 0;
    }
    return hundredths((double)found, (double)MAX(old_total, new_total));
}

static double ratio(double a, double b, double steps)
{
    return MAX(a, b) > 0 ? floor(steps * MIN(a, b) / MAX(a, b)) / steps : 0;
}

static double compare_boxes(const lp_similo_version *version, lp_rect a, lp_rect b)
{
    if (!(a.height > 0 && b.height > 0))
        return 0;
    float distance = floorf(hypotf(a.x - b.x, a.y - b.y));
    return MAX(0, version->radius - distance) / version->radius +
           ratio(a.width * a.height, b.width * b.height, version->ratio_steps) +
           ratio(floorf(100 * a.width / a.height), floorf(100 * b.width / b.height),
                 version->ratio_steps);
}

static double score(const lp_similo *similo, lp_node target, lp_node candidate, bool merges)
{
    const widget *old = with_surroundings(&similo->old, target);
    const widget *new = with_surroundings(&similo->new, candidate);
    double best[PROPERTY_COUNT] = {0};
    for (guint i = 0; i < (merges ? old->merged->len : 1); i++) {
        const widget *a = widget_of(&similo->old, g_array_index(old->merged, lp_node, i));
        for (guint j = 0; j < (merges ? new->merged->len : 1); j++) {
            const widget *b = widget_of(&similo->new, g_array_index(new->merged, lp_node, j));
            for (int k = 0; k < PROPERTY_COUNT; k++)
                best[k] = fmax(best[k], compare_values(k, &a->values[k], &b->values[k]));
        }
    }
    double sum = 1.5 * compare_words(old->neighbors, new->neighbors) +
                 0.5 * compare_boxes(similo->old.version, similo->old.page->nodes[target].rect,
                                     similo->new.page->nodes[candidate].rect);
    for (int k = 0; k < PROPERTY_COUNT; k++)
        sum += weights[k] * best[k];
    return best[TEXT] == 1 ? sum + similo->old.version->equal_text_bonus : sum;
}

/* A merged winner stands for several elements. The answer is the one most like the target. */
static void pick_member(const lp_similo *similo, const lp_query *query, GArray *ranked)
{
    lp_candidate *winner = &g_array_index(ranked, lp_candidate, 0);
    const GArray *members = widget_of(&similo->new, winner->node)->merged;
    lp_node head = winner->node;
    double best = -1;
    for (guint i = 0; i < members->len; i++) {
        lp_node member = g_array_index(members, lp_node, i);
        double own = score(similo, query->targets[0], member, false);
        if (own > best && lp_query_reaches(query, similo->new.page, member)) {
            best = own;
            winner->node = member;
        }
    }
    for (guint i = 1; i < ranked->len; i++)
        if (winner[i].node == winner->node)
            winner[i].node = head;
}

void lp_similo_match(void *work, const lp_query *query, lp_match *match)
{
    const lp_similo *similo = work;
    for (guint i = 0; i < similo->new.candidates->len; i++) {
        lp_node candidate = g_array_index(similo->new.candidates, lp_node, i);
        if (lp_query_reaches(query, similo->new.page, candidate))
            lp_match_add(match, candidate, score(similo, query->targets[0], candidate, true));
    }
    lp_match_rank(match);
    if (match->candidates->len == 0)
        return;
    pick_member(similo, query, match->candidates);
    double best = g_array_index(match->candidates, lp_candidate, 0).score;
    double most = total_weight + similo->old.version->equal_text_bonus;
    match->confidence = best / most;
    lp_match_decide(match, LP_FOUND, "the best score, %.2f of %g; this matcher never refuses", best,
                    most);
}

static side side_of(const lp_page *page, const lp_similo_version *version)
{
    side made = {version, page, g_array_new(false, false, sizeof(lp_node)),
                 g_new0(widget *, (size_t)page->count), g_hash_table_new(g_str_hash, g_str_equal)};
    for (lp_node node = 0; node < page->count; node++) {
        const lp_node_data *data = &page->nodes[node];
        const char *id = attribute(page, node, "id");
        if (*id && !g_hash_table_contains(made.first_with_id, id))
            g_hash_table_insert(made.first_with_id, (char *)id, GINT_TO_POINTER(node));
        if (data->kind == LP_ELEMENT && !(data->flags & (LP_HIDDEN | LP_PLACEHOLDER)) &&
            !(data->rect.width < 1 || data->rect.height < 1) &&
            lp_text_has_word(version->tags, data->tag))
            g_array_append_val(made.candidates, node);
    }
    return made;
}

static void side_clear(side *cleared)
{
    for (lp_node node = 0; node < cleared->page->count; node++) {
        widget *freed = cleared->widgets[node];
        if (!freed)
            continue;
        for (int i = 0; i < PROPERTY_COUNT; i++)
            g_free(freed->values[i].letters);
        g_free(freed->text);
        g_strfreev(freed->neighbors);
        g_clear_pointer(&freed->merged, g_array_unref);
        g_free(freed);
    }
    g_free(cleared->widgets);
    g_array_unref(cleared->candidates);
    g_hash_table_unref(cleared->first_with_id);
}

lp_similo *lp_similo_new(const lp_page *old_page, const lp_page *new_page,
                         const lp_similo_version *version)
{
    return g_memdup2(&(lp_similo){side_of(old_page, version), side_of(new_page, version)},
                     sizeof(lp_similo));
}

void lp_similo_release(void *work)
{
    lp_similo *similo = work;
    side_clear(&similo->old);
    side_clear(&similo->new);
    g_free(similo);
}

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    static const lp_similo_version first = {
        .tags = LP_SIMILO_TAGS, .radius = 100, .ratio_steps = 100, .text = short_text};
    return lp_similo_new(old_page, new_page, &first);
}

const lp_method lp_method_similo = {
    .name = "similo", .prepare = prepare, .release = lp_similo_release, .match = lp_similo_match};
