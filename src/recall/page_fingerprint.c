#include "recall/page_fingerprint.h"

#include "base/text.h"
#include "text/words.h"

/* Words weigh more than markup, since they are what outlives a redesign. */
enum { WORD_WEIGHT = 2, MAX_HEADING_BYTES = 120 };
static const uint32_t WORD_FLAG = 1U << 31;

typedef struct {
    uint32_t hash;
    int count;
} feature;

struct lp_fingerprint {
    GArray *features;      /* sorted by hash, markup before words */
    GArray *heading_words; /* the same, of the heading alone */
    GArray
        *content_words; /* of what is the page's own: not its heading, links or the site's frame */
    GArray *linked_routes;
    char *heading;
    uint32_t route, parent_route, shape;
    bool asks_password;
};

static uint32_t hash_bytes(uint32_t hash, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 16777619U;
    return hash;
}

static void add(GArray *features, uint32_t hash, int count)
{
    feature added = {hash, count};
    g_array_append_val(features, added);
}

/* All numbers are one word. */
static void add_words(GArray *features, const char *text, bool hidden)
{
    lp_text_word word = lp_words_of(text, strlen(text), LP_SPLIT_TEXT);
    while (lp_word_next(&word)) {
        uint32_t hash = 0;
        for (const char *at = word.folded; *at; at = g_utf8_next_char(at)) {
            gunichar letter = g_utf8_get_char(at);
            hash = g_unichar_isdigit(letter) ? hash | 1 : (hash ^ letter) * 16777619U + 2;
        }
        add(features, hidden ? hash & ~WORD_FLAG : hash | WORD_FLAG, hidden ? 1 : WORD_WEIGHT);
    }
}

/* With `named_in`, only the values that occur in that text. */
static void add_attributes(GArray *features, const lp_node_data *element, const char *named_in)
{
    for (unsigned i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name, *value = element->attributes[i].value;
        if (lp_text_has_word("value title alt placeholder aria-label", name) && !named_in) {
            add_words(features, value, element->flags & LP_HIDDEN);
            continue;
        }
        const char *separators = lp_text_equal(name, "class") ? " \t\n" : "";
        do {
            size_t length = strcspn(value, separators);
            if (!named_in || (length && memmem(named_in, strlen(named_in), value, length)))
                add(features, hash_bytes(g_str_hash(name), value, length) & ~WORD_FLAG, 1);
            value += length + strspn(value + length, separators);
        } while (*value);
    }
}

static int compare_features(const void *a, const void *b)
{
    uint32_t left = ((const feature *)a)->hash, right = ((const feature *)b)->hash;
    return (left > right) - (left < right);
}

/* Takes the array, and returns a sorted one with each hash once. */
static GArray *tally(GArray *added)
{
    g_array_sort(added, compare_features);
    GArray *features = g_array_new(false, false, sizeof(feature));
    for (unsigned i = 0; i < added->len; i++) {
        feature next = g_array_index(added, feature, i);
        if (i && next.hash == g_array_index(added, feature, i - 1).hash)
            g_array_index(features, feature, features->len - 1).count += next.count;
        else
            g_array_append_val(features, next);
    }
    g_array_unref(added);
    return features;
}

static uint32_t hash_route(const char *url)
{
    /* A fragment that is a path is a single-page application's route. */
    const char *fragment = strstr(url, "#/");
    const char *parts[] = {url, fragment ? fragment + 1 : ""};
    uint32_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (const char *at = parts[i]; *at == '/';) {
            size_t length = strcspn(++at, "/?#;");
            bool is_id = strcspn(at, "0123456789") < length;
            if (length)
                hash = hash_bytes(hash + 1, at, is_id ? 0 : length);
            at += length;
        }
    }
    return hash;
}

/* 0 at the top of a site. */
static uint32_t hash_parent_route(const char *url)
{
    g_autofree char *path = g_strndup(url, strstr(url, "#/") ? strlen(url) : strcspn(url, "?#"));
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    char *last = strrchr(path, '/');
    if (last)
        *last = '\0';
    return hash_route(path);
}

/* An h1, the text of the title, or LP_NO_NODE. */
static lp_node find_heading(const lp_page *page)
{
    lp_node title = LP_NO_NODE, heading = LP_NO_NODE;
    /* The last h1, since an earlier one is often the site's name. */
    LP_EACH_ELEMENT (page, LP_ROOT, element) {
        const lp_node_data *data = &page->nodes[element];
        if (lp_text_equal(data->tag, "h1") && !(data->flags & LP_HIDDEN))
            heading = element;
        else if (title == LP_NO_NODE && lp_text_equal(data->tag, "title") &&
                 data->end > element + 1)
            title = element + 1;
    }
    return heading != LP_NO_NODE ? heading : title;
}

static char *read_heading(const lp_page *page, lp_node heading)
{
    if (heading == LP_NO_NODE)
        return g_strdup("");
    return page->nodes[heading].kind == LP_TEXT ? lp_text_squeeze(page->nodes[heading].text)
                                                : lp_page_text(page, heading, MAX_HEADING_BYTES);
}

static bool asks_password(const lp_page *page)
{
    LP_EACH_ELEMENT (page, LP_ROOT, element)
        if (lp_text_equal(page->nodes[element].tag, "input") &&
            !(page->nodes[element].flags & LP_HIDDEN) &&
            lp_text_equal(lp_page_attribute(page, element, "type"), "password"))
            return true;
    return false;
}

static bool is_site_frame(const lp_page *page, lp_node element)
{
    const char *role = lp_page_attribute(page, element, "role");
    return lp_text_has_word("head a nav header footer aside", page->nodes[element].tag) ||
           (role && lp_text_has_word("navigation banner contentinfo complementary", role));
}

static GArray *list_content_words(const lp_page *page, lp_node heading)
{
    GArray *words = g_array_new(false, false, sizeof(feature));
    for (lp_node at = LP_ROOT; at < page->count;) {
        const lp_node_data *node = &page->nodes[at];
        if (node->kind == LP_TEXT && !(page->nodes[node->parent].flags & LP_HIDDEN))
            add_words(words, node->text, false);
        at = node->kind == LP_ELEMENT && (at == heading || is_site_frame(page, at)) ? node->end
                                                                                    : at + 1;
    }
    return tally(words);
}

static GArray *list_linked_routes(const lp_page *page)
{
    GArray *routes = g_array_new(false, false, sizeof(feature));
    LP_EACH_ELEMENT (page, LP_ROOT, element) {
        const char *address = lp_page_attribute(page, element, "href");
        /* A snapshot has a mask in place of the page's own origin. */
        if (address && g_str_has_prefix(address, LP_MASK))
            address += strlen(LP_MASK);
        if (address && (*address == '/' || g_str_has_prefix(address, "#/")))
            add(routes, hash_route(address), 1);
    }
    return tally(routes);
}

static uint32_t hash_without_digits(uint32_t hash, const char *text)
{
    for (; text && *text; text = g_utf8_next_char(text))
        if (!g_unichar_isdigit(g_utf8_get_char(text)))
            hash = (hash ^ g_utf8_get_char(text)) * 16777619U;
    return hash;
}

static uint32_t hash_shape(const lp_page *page)
{
    uint32_t hash = 1;
    for (lp_node at = LP_ROOT; at < page->count; at++) {
        const lp_node_data *node = &page->nodes[at];
        hash = hash_without_digits(hash + (node->flags & LP_HIDDEN), node->text);
        if (node->kind == LP_ELEMENT)
            hash = hash_without_digits(hash_without_digits(hash + node->attribute_count, node->tag),
                                       lp_page_attribute(page, at, "class"));
    }
    return hash;
}

static void describe_whole_page(lp_fingerprint *fingerprint, const lp_page *page)
{
    lp_node heading = find_heading(page);
    fingerprint->heading = read_heading(page, heading);
    GArray *words = g_array_new(false, false, sizeof(feature));
    add_words(words, fingerprint->heading, false);
    fingerprint->heading_words = tally(words);
    fingerprint->content_words = list_content_words(page, heading);
    fingerprint->linked_routes = list_linked_routes(page);
    fingerprint->asks_password = asks_password(page);
    fingerprint->route = hash_route(page->url);
    fingerprint->parent_route = hash_parent_route(page->url);
    fingerprint->shape = hash_shape(page);
}

lp_fingerprint *lp_fingerprint_new(const lp_page *page, lp_node scope)
{
    GArray *features = g_array_new(false, false, sizeof(feature));
    for (lp_node at = scope; at < page->nodes[scope].end; at++) {
        const lp_node_data *node = &page->nodes[at];
        if (node->kind == LP_TEXT) {
            const lp_node_data *parent = &page->nodes[node->parent];
            add_words(features, node->text,
                      parent->flags & LP_HIDDEN && !lp_text_equal(parent->tag, "title"));
        } else if (node->kind == LP_ELEMENT &&
                   !lp_text_has_word("html head body title meta link script style", node->tag)) {
            add(features, (g_str_hash(node->tag) + node->flags) & ~WORD_FLAG, 1);
            add_attributes(features, node, NULL);
        }
    }
    lp_fingerprint *fingerprint = g_new0(lp_fingerprint, 1);
    fingerprint->features = tally(features);
    if (scope == LP_ROOT)
        describe_whole_page(fingerprint, page);
    return fingerprint;
}

void lp_fingerprint_free(lp_fingerprint *fingerprint)
{
    if (!fingerprint)
        return;
    g_array_unref(fingerprint->features);
    g_clear_pointer(&fingerprint->heading_words, g_array_unref);
    g_clear_pointer(&fingerprint->content_words, g_array_unref);
    g_clear_pointer(&fingerprint->linked_routes, g_array_unref);
    g_free(fingerprint->heading);
    g_free(fingerprint);
}

typedef struct {
    int distance;
    int shared[2], total[2]; /* distinct features of markup, and of words */
} overlap;

static overlap compare(const GArray *a, const GArray *b)
{
    overlap result = {0};
    for (unsigned i = 0, j = 0; i < a->len || j < b->len;) {
        int order = i == a->len   ? 1
                    : j == b->len ? -1
                                  : compare_features(&g_array_index(a, feature, i),
                                                     &g_array_index(b, feature, j));
        feature left = order <= 0 ? g_array_index(a, feature, i++) : (feature){0};
        feature right = order >= 0 ? g_array_index(b, feature, j++) : (feature){0};
        bool is_word = (left.hash | right.hash) & WORD_FLAG;
        result.distance += abs(left.count - right.count);
        result.shared[is_word] += order ? 0 : 2;
        result.total[is_word] += order ? 1 : 2;
    }
    return result;
}

static double share(overlap result, bool of_words)
{
    return result.total[of_words] ? (double)result.shared[of_words] / result.total[of_words] : 1;
}

int lp_fingerprint_distance(const lp_fingerprint *a, const lp_fingerprint *b)
{
    return compare(a->features, b->features).distance;
}

double lp_fingerprint_shared_words(const lp_fingerprint *a, const lp_fingerprint *b)
{
    return share(compare(a->features, b->features), true);
}

static int count_of(const GArray *features, uint32_t hash)
{
    unsigned at;
    return g_array_binary_search((GArray *)features, &(feature){hash, 0}, compare_features, &at)
               ? g_array_index(features, feature, at).count
               : 0;
}

int lp_fingerprint_implied_distance(const lp_fingerprint *then, const lp_page *page,
                                    const GArray *elements, const char *locator,
                                    const lp_fingerprint *now)
{
    GArray *added = g_array_new(false, false, sizeof(feature));
    for (unsigned i = 0; i < elements->len; i++)
        add_attributes(added, &page->nodes[g_array_index(elements, lp_node, i)], locator);
    g_autoptr(GArray) named = tally(added);
    int distance = 0;
    for (unsigned i = 0; i < named->len; i++) {
        const feature *lost = &g_array_index(named, feature, i);
        distance +=
            CLAMP(count_of(then->features, lost->hash) - count_of(now->features, lost->hash), 0,
                  lost->count);
    }
    return distance;
}

/* Pages of one site share most of their markup and many words, so content alone proves little: the
 * fewer the other signs, the greater the share of it that must agree. These shares are judgements,
 * which tests/heal/test_screens.c holds against examples. None was fitted to data. */
static const double SAME_HEADING = 0.5;
static const double WITH_ROUTE_AND_HEADING = 0.15; /* of words or of markup */
static const double WITH_ROUTE_ALONE = 0.3;        /* the same, where a page has no heading */
static const double WITH_HEADING_ALONE = 0.3;      /* of words, as are the rest */
static const double WITH_NO_SIGN = 0.5;
static const double WITH_ROUTE_AGAINST_HEADING = 0.5;
static const double AGAINST_PASSWORD = 0.6;
static const double MOSTLY_REWORDED = 0.3;
static const double CONTENT_LOST = 0.5; /* if less of it is left */
static const double CONTENT_STAYED = 0.85;
enum { FEW_WORDS = 20, FEWEST_CONTENT_WORDS = 6 };

/* The share of one page's content that the other has anywhere. Words of its heading do not count,
 * since a new name for the screen changes those everywhere. */
static double content_kept(const lp_fingerprint *of, const lp_fingerprint *in)
{
    int kept = 0, total = 0;
    for (unsigned i = 0; i < of->content_words->len; i++) {
        uint32_t word = g_array_index(of->content_words, feature, i).hash;
        bool is_kept = count_of(in->features, word);
        kept += is_kept;
        total += is_kept || !count_of(of->heading_words, word);
    }
    return total ? (double)kept / total : 1;
}

/* A screen that links to the other exists beside it. */
static bool links_either_way(const lp_fingerprint *then, const lp_fingerprint *now)
{
    return count_of(then->linked_routes, now->route) || count_of(now->linked_routes, then->route);
}

/* /people/ann and /people/bob may be two records, whose template is most of their words. */
static bool may_be_records(const lp_fingerprint *then, const lp_fingerprint *now)
{
    return then->parent_route && then->parent_route == now->parent_route;
}

static bool is_renamed(const lp_fingerprint *then, const lp_fingerprint *now)
{
    return then->content_words->len >= FEWEST_CONTENT_WORDS && !links_either_way(then, now) &&
           MIN(content_kept(then, now), content_kept(now, then)) >=
               (may_be_records(then, now) ? 1 : CONTENT_STAYED);
}

lp_page_likeness lp_fingerprint_likeness(const lp_fingerprint *then, const lp_fingerprint *now,
                                         bool status_differs)
{
    overlap all = compare(then->features, now->features);
    double words = share(all, true);
    double alike = MAX(all.total[true] ? words : 0, share(all, false));
    bool have_headings = then->heading_words->len && now->heading_words->len;
    bool same_heading =
        share(compare(then->heading_words, now->heading_words), true) >= SAME_HEADING;
    bool other_heading = have_headings && !same_heading;
    bool same_route = then->route == now->route;
    bool lost_content = content_kept(then, now) < CONTENT_LOST;

    /* A form that comes back with status 422 keeps its heading and content. An error does not. */
    if (status_differs && (other_heading || lost_content))
        return LP_OTHER_PAGE;
    if (then->asks_password != now->asks_password &&
        !(have_headings ? same_heading : words >= AGAINST_PASSWORD))
        return LP_OTHER_PAGE;
    if (other_heading && !same_route)
        return is_renamed(then, now) ? LP_RENAMED_PAGE : LP_OTHER_PAGE;
    if (other_heading)
        return words >= WITH_ROUTE_AGAINST_HEADING && !lost_content ? LP_CHANGED_PAGE
                                                                    : LP_OTHER_PAGE;
    if (same_route ? alike < (have_headings ? WITH_ROUTE_AND_HEADING : WITH_ROUTE_ALONE)
                   : words < (have_headings ? WITH_HEADING_ALONE : WITH_NO_SIGN))
        return LP_OTHER_PAGE;
    return words < MOSTLY_REWORDED && all.total[true] > FEW_WORDS ? LP_CHANGED_PAGE : LP_SAME_PAGE;
}

bool lp_fingerprint_asks_password(const lp_fingerprint *fingerprint)
{
    return fingerprint->asks_password;
}

bool lp_fingerprint_is_beside(const lp_fingerprint *then, const lp_fingerprint *now)
{
    return links_either_way(then, now) && !may_be_records(then, now);
}

bool lp_fingerprint_keeps_content(const lp_fingerprint *then, const lp_fingerprint *now)
{
    if (then->route == now->route)
        return content_kept(then, now) >= CONTENT_LOST ||
               lp_fingerprint_shared_words(then, now) >= MOSTLY_REWORDED;
    return !links_either_way(then, now) &&
           content_kept(then, now) >= (may_be_records(then, now) ? 1 : CONTENT_LOST);
}

uint32_t lp_fingerprint_shape(const lp_fingerprint *fingerprint)
{
    return fingerprint->shape;
}

uint32_t lp_fingerprint_route(const lp_fingerprint *fingerprint)
{
    return fingerprint->route;
}

const char *lp_fingerprint_heading(const lp_fingerprint *fingerprint)
{
    return fingerprint->heading;
}
