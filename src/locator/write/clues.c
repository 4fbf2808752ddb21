#include "locator/write/clues.h"

#include "base/text.h"
#include "locator/query/spell.h"
#include "locator/write/generated_names.h"
#include "locator/write/target.h"
#include "page/element_state.h"
#include "page/test_attributes.h"

#include <math.h>

/* A longer value reads badly, and more of a kind only slow the search. */
enum {
    LONGEST_VALUE = 80,
    LONGEST_PART = 40,
    SHORTEST_PATH = 4,
    MOST_ATTRIBUTES = 40,
    MOST_CLASSES = 6,
    MOST_CLUES = 24
};

typedef struct {
    const lp_page *page;
    lp_node element;
    char *words; /* its text, in lower case */
    GArray *clues;
} survey;

static void clue_clear(void *data)
{
    lp_clue *clue = data;
    g_free(clue->xpath);
    g_free(clue->css);
    g_free(clue->value);
}

void lp_weigh_value(const char *value, lp_basis_amounts *amounts)
{
    int digits = 0, letters = 0;
    bool odd = false;
    for (const char *at = value; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        digits += g_unichar_isdigit(c);
        letters += g_unichar_isalpha(c);
        odd |= c < ' ' || (c > '~' && !g_unichar_isalnum(c) && !g_unichar_ismark(c));
    }
    amounts->of[LP_BASIS_DIGITS] += (float)(digits > 0);
    amounts->of[LP_BASIS_NUMERIC] += (float)(digits > letters);
    amounts->of[LP_BASIS_ODD] += (float)odd;
    amounts->of[LP_BASIS_LENGTH] += log2f(MAX(1.0F, (float)strlen(value) / 24));
}

float lp_basis_amounts_cost(const lp_basis_amounts *amounts)
{
#define COST(name, cost) (float)(cost),
    static const float costs[] = {LP_BASES(COST)};
    float cost = 0;
    for (int i = 0; i < LP_BASIS_COUNT; i++)
        cost += amounts->of[i] * costs[i];
    return cost;
}

bool lp_clue_is_text(const lp_clue *clue)
{
    return clue->kind == LP_BASIS_CAPTION || clue->kind == LP_BASIS_PROSE ||
           clue->kind == LP_BASIS_PART_TEXT;
}

static bool echoes_text(const survey *s, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) words = g_strsplit_set(s->words, " ,.:!?", -1);
    for (char **word = words; *word; word++)
        if (strlen(*word) >= 4 && strstr(lower, *word))
            return true;
    return false;
}

static lp_clue *last_clue(const survey *s)
{
    return &g_array_index(s->clues, lp_clue, s->clues->len - 1);
}

static bool is_cryptic(const char *name)
{
    for (int letters = 0; *name; name++) {
        letters = g_ascii_isalpha(*name) || *name & 0x80 ? letters + 1 : 0;
        if (letters == 3)
            return false;
    }
    return true;
}

/* Takes `xpath` and `css`. */
static lp_clue *add(survey *s, lp_basis kind, const char *value, char *xpath, char *css)
{
    lp_clue clue = {.kind = kind, .xpath = xpath, .css = css, .value = g_strdup(value)};
    clue.amounts.of[kind] = 1;
    lp_weigh_value(value, &clue.amounts);
    if (kind == LP_BASIS_ID || kind == LP_BASIS_CLASS || kind == LP_BASIS_CLASSES ||
        kind == LP_BASIS_ATTRIBUTE) {
        clue.amounts.of[LP_BASIS_ECHO] = echoes_text(s, value);
        clue.amounts.of[LP_BASIS_CRYPTIC] = is_cryptic(value);
    }
    clue.needs_tag = kind != LP_BASIS_HOOK && kind != LP_BASIS_TEST_ID && kind != LP_BASIS_ID &&
                     kind != LP_BASIS_NAME && kind != LP_BASIS_ARIA_LABEL &&
                     kind != LP_BASIS_ROLE && kind != LP_BASIS_CLASS && kind != LP_BASIS_STEM;
    g_array_append_val(s->clues, clue);
    return last_clue(s);
}

static bool is_usable(const char *value)
{
    return value && !lp_is_blank(value) && strlen(value) <= LONGEST_VALUE &&
           !strstr(value, LP_MASK);
}

static void add_attribute(survey *s, lp_basis kind, const char *name, const char *value, bool whole)
{
    if (!is_usable(value))
        return;
    g_autofree char *attribute = lp_spell_xpath_attribute(name);
    g_autofree char *literal = lp_spell_xpath_string(value);
    g_autofree char *css_name =
        lp_spell_css_name(kind == LP_BASIS_ID || kind == LP_BASIS_CLASS ? value : name);
    g_autofree char *css_value = lp_spell_css_string(value);
    char *css = kind == LP_BASIS_CLASS ? g_strconcat(".", css_name, NULL)
                : kind == LP_BASIS_ID
                    ? g_strconcat("#", css_name, NULL)
                    : g_strdup_printf("[%s%s=%s]", css_name, whole ? "" : "*", css_value);
    char *xpath = g_strdup_printf(whole ? "[%s=%s]" : "[contains(%s, %s)]", attribute, literal);
    lp_clue *clue = add(s, kind, value, xpath, css);
    clue->attribute = name;
    if (kind == LP_BASIS_CLASS)
        clue->amounts.of[LP_BASIS_STYLE] = lp_class_is_style(value);
}

static void add_name(survey *s, lp_basis kind, const char *attribute, const char *value)
{
    if (!lp_name_is_generated(value)) {
        add_attribute(s, kind, attribute, value, kind != LP_BASIS_CLASS);
        return;
    }
    g_autofree char *stem = lp_name_stem(value);
    add_attribute(s, LP_BASIS_STEM, attribute, stem, false);
}

static void add_classes(survey *s, const char *value)
{
    g_auto(GStrv) classes = g_strsplit_set(value, " \t\r\n\f", 4 * MOST_CLASSES);
    guint first = s->clues->len;
    bool all_last = true, all_style = true;
    for (char **name = classes; *name; name++) {
        if (!**name)
            continue;
        bool passes = !is_usable(*name) || lp_name_is_state(*name);
        all_last &= !passes && !lp_name_is_generated(*name);
        all_style &= passes || lp_class_is_style(*name);
        if (!passes && s->clues->len - first < MOST_CLASSES)
            add_name(s, LP_BASIS_CLASS, "class", *name);
    }
    if (all_last && is_usable(value)) {
        add_attribute(s, LP_BASIS_CLASSES, "class", value, true);
        last_clue(s)->amounts.of[LP_BASIS_STYLE] = all_style;
    }
}

/* The last part of a path, with the slash before it. */
static const char *last_segment(const char *path)
{
    const char *at = path + strlen(path);
    at -= at > path && at[-1] == '/';
    while (at > path && *--at != '/')
        continue;
    return at;
}

/* A host tells a link only where it is another site's, and so is rare on the page. */
static void add_host(survey *s, const char *start, const char *end)
{
    g_autofree char *host = g_strndup(start, (size_t)(end - start));
    if (!strpbrk(host, ":@") && strchr(host, '.') && !g_hostname_is_ip_address(host))
        add_attribute(s, LP_BASIS_HREF_HOST, "href",
                      host + (g_str_has_prefix(host, "www.") ? 4 : 0), false);
}

/* Hosts, queries and tracking ids differ between deployments and visits; the path before them is
 * what a link means. */
static void add_link_target(survey *s, const char *url)
{
    if (g_str_has_prefix(url, "javascript:") || g_str_has_prefix(url, "data:") ||
        lp_text_equal(url, "#"))
        return;
    const char *host = strstr(url, "//"), *path = url;
    if (host && host <= url + strlen("https:")) {
        path = host + 2 + strcspn(host + 2, "/?#");
        add_host(s, host + 2, path);
    } else if (g_str_has_prefix(url, LP_MASK)) {
        path = url + strlen(LP_MASK);
    }
    size_t length = strcspn(path, "?;=");
    bool is_whole = !path[length] && (*path == '#' ? !lp_name_is_generated(path + 1) : true);
    if (is_whole && path == url)
        add_attribute(s, LP_BASIS_HREF, "href", url, true);
    g_autofree char *steady = g_strndup(path, strcspn(path, "?;=#"));
    if (path[strlen(steady)] == '=')
        steady[last_segment(steady) - steady] = '\0';
    /* So short a path is the start of many others, unless its query follows. */
    bool is_short = strlen(steady) < SHORTEST_PATH;
    g_autofree char *part = g_strconcat(steady, is_short ? "?" : "", NULL);
    if (strlen(steady) > 1 && g_str_has_prefix(path, part))
        add_attribute(s, LP_BASIS_HREF_PATH, "href", part, false);
    const char *end = last_segment(steady);
    if (end > steady && strlen(end) > 4)
        add_attribute(s, LP_BASIS_HREF_END, "href", end, false);
    const char *query = strchr(path, '?');
    g_autofree char *parameter = query ? g_strndup(query + 1, strcspn(query + 1, "&#")) : NULL;
    if (parameter && strchr(parameter, '=') && !lp_name_is_generated(parameter))
        add_attribute(s, LP_BASIS_ATTRIBUTE, "href", parameter, false);
}

static void add_file_name(survey *s, const char *url)
{
    g_autofree char *path = g_strndup(url, strcspn(url, "?#"));
    const char *file = last_segment(path);
    g_autofree char *name = g_strndup(file, strcspn(file, ".@"));
    if (!g_str_has_prefix(url, "data:") && strlen(name) > 3 && !lp_name_is_generated(name))
        add_attribute(s, LP_BASIS_SOURCE, "src", name, false);
}

static bool names_something(const char *name, const char *value)
{
    bool may_name = g_str_has_prefix(name, "data-") && !g_str_has_prefix(name, "data-v-") &&
                    !lp_attribute_is_hook(name) && !lp_name_is_state(name) &&
                    !lp_name_is_generated(name);
    return (may_name || lp_text_has_word("for action autocomplete aria-controls aria-labelledby "
                                         "routerlink ng-click slot part itemprop",
                                         name)) &&
           strlen(value) <= LONGEST_PART && !strpbrk(value, "{[?") &&
           !lp_text_has_word("true false on off", value) && !lp_name_is_generated(value);
}

static void add_clues_of_attribute(survey *s, const char *name, const char *value)
{
    static const struct {
        const char *name;
        lp_basis kind;
    } plain[] = {{"aria-label", LP_BASIS_ARIA_LABEL},
                 {"placeholder", LP_BASIS_PLACEHOLDER},
                 {"alt", LP_BASIS_ALT},
                 {"title", LP_BASIS_TITLE},
                 {"type", LP_BASIS_TYPE},
                 {"role", LP_BASIS_ROLE}};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        if (lp_text_equal(name, plain[i].name))
            add_attribute(s, plain[i].kind, name, value, true);
    if (lp_text_equal(name, "id"))
        add_name(s, LP_BASIS_ID, name, value);
    else if (lp_text_has_word("name formcontrolname ng-model", name))
        add_name(s, LP_BASIS_NAME, name, value);
    else if (lp_text_equal(name, "class"))
        add_classes(s, value);
    else if (lp_text_equal(name, "href"))
        add_link_target(s, value);
    else if (lp_text_equal(name, "src"))
        add_file_name(s, value);
    else if (lp_text_equal(name, "value") &&
             (lp_element_is(s->page, s->element, "button option") ||
              lp_element_is_input(s->page, s->element, "submit button reset radio checkbox")))
        add_attribute(s, LP_BASIS_VALUE, name, value, true);
    else if (!lp_attribute_is_test_id(name) && names_something(name, value))
        add_attribute(s, LP_BASIS_ATTRIBUTE, name, value, true);
}

static void add_test_marks(survey *s)
{
    const lp_node_data *data = &s->page->nodes[s->element];
    for (unsigned i = 0; i < MIN(data->attribute_count, MOST_ATTRIBUTES); i++)
        if (lp_attribute_is_test_id(data->attributes[i].name))
            add_name(s, LP_BASIS_TEST_ID, data->attributes[i].name, data->attributes[i].value);
    const char *hook = lp_hook_of(s->page, s->element);
    if (!hook)
        return;
    g_autofree char *attribute = lp_spell_xpath_attribute(hook);
    g_autofree char *name = lp_spell_css_name(hook);
    add(s, LP_BASIS_HOOK, "", g_strdup_printf("[%s]", attribute), g_strdup_printf("[%s]", name));
}

/* `before` and `after` surround the quoted text. */
static void add_text_test(survey *s, lp_basis kind, const char *before, const char *text,
                          const char *after)
{
    if (!is_usable(text))
        return;
    g_autofree char *literal = lp_spell_xpath_string(text);
    add(s, kind, text, g_strconcat(before, literal, after, NULL), NULL);
}

/* The longest run of words that has no numbers or odd characters, cut short between words. */
static char *steady_words(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) run = g_string_new(NULL);
    char *best = g_strdup("");
    for (char **word = words; *word; word++) {
        lp_basis_amounts amounts = {0};
        lp_weigh_value(*word, &amounts);
        if (amounts.of[LP_BASIS_DIGITS] + amounts.of[LP_BASIS_ODD] > 0) {
            g_string_truncate(run, 0);
            continue;
        }
        g_string_append_printf(run, "%s%s", run->len ? " " : "", *word);
        if (run->len > strlen(best) && run->len <= LONGEST_PART) {
            g_free(best);
            best = g_strdup(run->str);
        }
    }
    return best;
}

static bool shows_text(const lp_page *page, lp_node element)
{
    /* A text area's text is its value, and a list's is all its choices. */
    return !lp_text_has_word("html head body script style select textarea",
                             page->nodes[element].tag);
}

static bool has_own_words(const lp_page *page, lp_node element)
{
    LP_EACH_CHILD (page, element, child) {
        if (!lp_is_blank(page->nodes[child].text))
            return true;
    }
    return false;
}

char *lp_caption_of(const lp_page *page, lp_node element)
{
    if (!shows_text(page, element) || !has_own_words(page, element))
        return NULL;
    g_autofree char *text = lp_normalized_text(page, element, LONGEST_VALUE);
    return is_usable(text) ? g_steal_pointer(&text) : NULL;
}

static void add_text(survey *s)
{
    const lp_page *page = s->page;
    if (!shows_text(page, s->element))
        return;
    bool is_caption = lp_element_is(page, s->element,
                                    "a button summary label legend option th h1 h2 h3 h4 h5 h6") ||
                      lp_text_has_word("button link tab menuitem option heading",
                                       lp_page_attribute(page, s->element, "role"));
    /* The text of a container is that of all its parts, and changes with any of them. */
    int parts = 0;
    lp_node first_piece = s->element;
    for (lp_node at = s->element; at < page->nodes[s->element].end && parts < 2; at++)
        if (!lp_is_blank(page->nodes[at].text) && shows_text(page, page->nodes[at].parent) &&
            parts++ == 0)
            first_piece = at;
    g_autofree char *whole = lp_normalized_text(page, s->element, LONGEST_VALUE);
    if (is_usable(whole) && (is_caption || parts < 2 || has_own_words(page, s->element))) {
        add_text_test(s, is_caption ? LP_BASIS_CAPTION : LP_BASIS_PROSE,
                      "[normalize-space()=", whole, "]");
        last_clue(s)->amounts.of[LP_BASIS_PIECES] = parts > 1;
    }
    /* The first piece is the heading of a card, or the name of a link with a slogan. */
    g_autofree char *shown =
        lp_page_text(page, parts > 1 ? first_piece : s->element, 4 * LONGEST_VALUE);
    g_autofree char *part = steady_words(shown);
    if (g_utf8_strlen(part, -1) >= 4)
        add_text_test(s, LP_BASIS_PART_TEXT, "[contains(normalize-space(), ", part, ")]");
}

static void add_label(survey *s)
{
    const lp_page *page = s->page;
    if (!lp_element_is(page, s->element, "input select textarea"))
        return;
    const char *id = lp_page_attribute(page, s->element, "id");
    lp_node tree = page->nodes[s->element].tree;
    LP_EACH_ELEMENT (page, tree, label) {
        if (!lp_text_equal(page->nodes[label].tag, "label"))
            continue;
        bool wraps = lp_page_contains(page, label, s->element);
        if (!wraps && !lp_text_equal(lp_page_attribute(page, label, "for"), id))
            continue;
        g_autofree char *text = lp_normalized_text(page, label, LONGEST_VALUE);
        if (wraps && lp_element_is(page, s->element, "input"))
            add_text_test(s, LP_BASIS_LABEL, "[ancestor::label[normalize-space()=", text, "]]");
        else if (!wraps)
            add_text_test(s, LP_BASIS_LABEL, "[@id=//label[normalize-space()=", text, "]/@for]");
        return;
    }
}

/* An icon link is known by its picture. */
static void add_inner_label(survey *s)
{
    if (!lp_element_is(s->page, s->element, "a button"))
        return;
    LP_EACH_ELEMENT (s->page, s->element, inner) {
        const char *name = lp_page_attribute(s->page, inner, "alt") ? "alt" : "aria-label";
        const char *value = lp_page_attribute(s->page, inner, name);
        if (!is_usable(value))
            continue;
        g_autofree char *test = lp_spell_xpath_equals(name, value);
        g_autofree char *quoted = lp_spell_css_string(value);
        add(s, LP_BASIS_ALT, value, g_strdup_printf("[.//*[%s]]", test),
            g_strdup_printf(":has([%s=%s])", name, quoted))
            ->amounts.of[LP_BASIS_INNER] = 1;
        return;
    }
}

GArray *lp_clues_of(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    g_autofree char *text = lp_page_text(page, element, LONGEST_PART);
    g_autofree char *words = g_ascii_strdown(text, -1);
    survey s = {page, element, words, g_array_new(false, false, sizeof(lp_clue))};
    g_array_set_clear_func(s.clues, clue_clear);
    add_test_marks(&s);
    add_text(&s);
    add_label(&s);
    add_inner_label(&s);
    for (unsigned i = 0;
         i < MIN(data->attribute_count, MOST_ATTRIBUTES) && s.clues->len < MOST_CLUES; i++)
        add_clues_of_attribute(&s, data->attributes[i].name, data->attributes[i].value);
    bool is_landmark = strchr(data->tag, '-') ||
                       lp_text_has_word("html body header footer nav main aside form dialog search "
                                        "table h1",
                                        data->tag);
    add(&s, is_landmark ? LP_BASIS_LANDMARK : LP_BASIS_TAG, "", g_strdup(""), g_strdup(""));
    return s.clues;
}
