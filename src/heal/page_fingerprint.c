#include "heal/page_fingerprint.h"

#include "base/text.h"
#include "text/words.h"

/* Words weigh more than markup, since they are what outlives a redesign. */
enum { WORD_WEIGHT = 2, MAX_HEADING_BYTES = 120, FEW_WORDS = 20 };
static const uint32_t WORD_FLAG = 1U << 31;
static const double SAME_HEADING = 0.5;

typedef struct {
    uint32_t hash;
    int count;
} feature;

struct lp_fingerprint {
    GArray *features;      /* sorted by hash, markup before words */
    GArray *heading_words; /* the same, of the heading alone */
    char *heading;
    uint32_t route;
    bool is_wall; /* an error or login page */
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

static char *find_heading(const lp_page *page)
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
    if (heading != LP_NO_NODE)
        return lp_page_text(page, heading, MAX_HEADING_BYTES);
    return title == LP_NO_NODE ? g_strdup("") : lp_text_squeeze(page->nodes[title].text);
}

static void *compile_wall_heading(void *unused)
{
    (void)unused;
    return g_regex_new("^\\W*[45]\\d\\d\\b|error|exception|not found|forbidden|denied|unauthori|"
                       "unavailable|bad gateway|went wrong|maintenance|\\b(log|sign)[ -]?in\\b",
                       G_REGEX_CASELESS, 0, NULL);
}

static bool is_wall(const lp_page *page, const char *heading)
{
    static GOnce once = G_ONCE_INIT;
    LP_EACH_ELEMENT (page, LP_ROOT, element)
        if (lp_text_equal(page->nodes[element].tag, "input") &&
            !(page->nodes[element].flags & LP_HIDDEN) &&
            lp_text_equal(lp_page_attribute(page, element, "type"), "password"))
            return true;
    return g_regex_match(g_once(&once, compile_wall_heading, NULL), heading, 0, NULL);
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
    lp_fingerprint *fingerprint = g_new(lp_fingerprint, 1);
    fingerprint->features = tally(features);
    fingerprint->heading = scope == LP_ROOT ? find_heading(page) : g_strdup("");
    GArray *words = g_array_new(false, false, sizeof(feature));
    add_words(words, fingerprint->heading, false);
    fingerprint->heading_words = tally(words);
    fingerprint->is_wall = scope == LP_ROOT && is_wall(page, fingerprint->heading);
    fingerprint->route = hash_route(page->url);
    return fingerprint;
}

void lp_fingerprint_free(lp_fingerprint *fingerprint)
{
    if (!fingerprint)
        return;
    g_array_unref(fingerprint->features);
    g_array_unref(fingerprint->heading_words);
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

static int count_of(const lp_fingerprint *fingerprint, const feature *wanted)
{
    unsigned at;
    return g_array_binary_search(fingerprint->features, wanted, compare_features, &at)
               ? g_array_index(fingerprint->features, feature, at).count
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
        distance += CLAMP(count_of(then, lost) - count_of(now, lost), 0, lost->count);
    }
    return distance;
}

lp_page_likeness lp_fingerprint_likeness(const lp_fingerprint *a, const lp_fingerprint *b)
{
    overlap content = compare(a->features, b->features);
    double words = share(content, true);
    double alike = MAX(content.total[true] ? words : 0, share(content, false));
    bool have_headings = a->heading_words->len && b->heading_words->len;
    bool same_heading = share(compare(a->heading_words, b->heading_words), true) >= SAME_HEADING;

    bool same_route = a->route == b->route;
    if (a->is_wall != b->is_wall && !(have_headings ? same_heading : words >= 0.6))
        return LP_OTHER_PAGE;

    /* Pages of one site share most of their markup and many words, so content alone proves
     * little: the fewer the other signs, the more of it must agree. */
    if (have_headings && !same_heading)
        return same_route && words >= 0.5 ? LP_CHANGED_PAGE : LP_OTHER_PAGE;
    if (same_route ? alike < (have_headings ? 0.15 : 0.3) : words < (have_headings ? 0.3 : 0.5))
        return LP_OTHER_PAGE;
    return words < 0.3 && content.total[true] > FEW_WORDS ? LP_CHANGED_PAGE : LP_SAME_PAGE;
}

uint32_t lp_fingerprint_route(const lp_fingerprint *fingerprint)
{
    return fingerprint->route;
}

const char *lp_fingerprint_heading(const lp_fingerprint *fingerprint)
{
    return fingerprint->heading;
}
