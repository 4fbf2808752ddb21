#include "match/features/traits.h"

#include "base/text.h"
#include "page/test_attributes.h"
#include "text/url.h"

static bool is_hook(const char *name)
{
    return lp_attribute_is_hook(name) && !lp_attribute_is_template_hook(name);
}

const char *lp_traits_hook(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    for (unsigned i = 0; i < data->attribute_count; i++)
        if (is_hook(data->attributes[i].name))
            return data->attributes[i].name;
    return NULL;
}

/* Styling, scoping marks that every build renames, and what has a trait of its own. */
static bool is_noise(const char *name)
{
    return name[0] == '_' || g_str_has_prefix(name, "data-v-") ||
           g_str_has_prefix(name, "ng-reflect") || strstr(name, "x-test-") ||
           lp_text_has_word("style value aria-label alt title placeholder d srcset", name);
}

/* Hosts differ between runs, and lists hold resolved addresses where files hold relative ones. */
static const lp_phrase *address(lp_lexicon *lexicon, const char *url)
{
    if (g_str_has_suffix(url, "#") || g_str_has_prefix(url, "javascript:void") ||
        g_str_has_prefix(url, "data:"))
        return NULL;
    size_t origin = lp_url_origin_length(url);
    if (!origin)
        return lp_text_equal(url, "/") ? lp_lexicon_code(lexicon, "index")
                                       : lp_lexicon_code(lexicon, url);
    const lp_phrase *path = lp_lexicon_code(lexicon, url + origin);
    return path ? path : lp_lexicon_code(lexicon, strstr(url, "//"));
}

/* "example" of "https://www.example.co.uk/". NULL for a test's own server. */
static const lp_phrase *domain(lp_lexicon *lexicon, const char *url)
{
    if (!lp_url_origin_length(url))
        return NULL;
    const char *host = strstr(url, "//") + 2;
    const char *end = host + strcspn(host, ":/?#"), *dot = g_strrstr_len(host, end - host, ".");
    if (!dot || g_ascii_isdigit(dot[1]))
        return NULL;
    const char *start = g_strrstr_len(host, dot - host, ".");
    if (start && dot - start <= 4 && end - dot == 3) {
        dot = start;
        start = g_strrstr_len(host, dot - host, ".");
    }
    start = start ? start + 1 : host;
    return lp_lexicon_text(lexicon, start, (size_t)(dot - start));
}

static void read_address(const lp_page *page, lp_lexicon *lexicon, const char *url,
                         const lp_phrase **traits)
{
    traits[LP_HREF] = traits[LP_PATH] = address(lexicon, url);
    traits[LP_DOMAIN] = domain(lexicon, url);
    if (traits[LP_DOMAIN] && traits[LP_DOMAIN] == domain(lexicon, page->url))
        traits[LP_DOMAIN] = NULL;
    if (strchr(url, '?')) {
        g_autofree char *path = g_strndup(url, strcspn(url, "?"));
        traits[LP_PATH] = address(lexicon, path);
    }
}

static const lp_phrase *file_name(lp_lexicon *lexicon, const char *url)
{
    if (g_str_has_prefix(url, "data:"))
        return NULL;
    g_autofree char *path = g_strndup(url, strcspn(url, "?"));
    const char *slash = strrchr(path, '/');
    return lp_lexicon_code(lexicon, slash ? slash + 1 : path);
}

static const lp_phrase *hint(const lp_page *page, lp_lexicon *lexicon, lp_node node)
{
    static const char *const names[] = {"aria-label", "alt", "placeholder", "title"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *text = lp_page_attribute(page, node, names[i]);
        const lp_phrase *phrase = text ? lp_lexicon_text(lexicon, text, strlen(text)) : NULL;
        if (phrase)
            return phrase;
    }
    return NULL;
}

static bool submits(const lp_page *page, lp_node button)
{
    const char *type = lp_page_attribute(page, button, "type");
    if (type)
        return lp_text_has_word("submit image", type);
    lp_node above = button;
    while (above != LP_ROOT && !lp_text_equal(page->nodes[above].tag, "form"))
        above = page->nodes[above].parent;
    return above != LP_ROOT;
}

void lp_traits_read(const lp_page *page, lp_lexicon *lexicon, lp_element *element)
{
    const lp_node_data *data = &page->nodes[element->node];
    const lp_phrase **traits = element->traits;
    const char *hook = NULL;
    char extras[256] = "";
    for (unsigned i = 0; i < data->attribute_count; i++) {
        const char *name = data->attributes[i].name, *value = data->attributes[i].value;
        if (lp_text_equal(name, "class")) {
            traits[LP_CLASS] = lp_lexicon_code(lexicon, value);
        } else if (lp_text_equal(name, "id")) {
            traits[LP_ID] = lp_lexicon_code(lexicon, value);
        } else if (lp_text_equal(name, "name") || lp_text_equal(name, "for")) {
            traits[LP_FIELD] = lp_lexicon_code(lexicon, value);
        } else if (lp_text_has_word("href action xlink:href", name)) {
            read_address(page, lexicon, value, traits);
        } else if (lp_text_equal(name, "src")) {
            traits[LP_SOURCE] = file_name(lexicon, value);
        } else if (lp_text_equal(name, "type")) {
            traits[LP_TYPE] = lp_lexicon_code(lexicon, value);
        } else if (is_hook(name)) {
            hook = name;
        } else if (lp_attribute_is_test_id(name)) {
            traits[LP_TEST_ID] = lp_lexicon_code(lexicon, value);
        } else if (!is_noise(name)) {
            size_t used = strlen(extras);
            const char *short_name = g_str_has_prefix(name, "data-") ? name + 5 : name;
            g_snprintf(extras + used, sizeof extras - used, "%s %.60s ", short_name, value);
            const char *end;
            g_utf8_validate(extras + used, -1, &end);
            extras[end - extras] = '\0';
        }
    }
    if (hook)
        traits[LP_TEST_ID] = lp_lexicon_code(lexicon, hook);
    traits[LP_EXTRAS] = lp_lexicon_code(lexicon, extras);
    traits[LP_HINT] = hint(page, lexicon, element->node);
    traits[LP_TAG] = lp_lexicon_text(lexicon, data->tag, strlen(data->tag));
    const char *value = lp_page_attribute(page, element->node, "value");
    if (value && element->role != LP_ROLE_TEXTBOX && element->role != LP_ROLE_UNSEEN)
        traits[LP_VALUE] = lp_lexicon_text(lexicon, value, strlen(value));
    element->submits = element->role == LP_ROLE_BUTTON && submits(page, element->node);
}

const lp_phrase *lp_traits_zone(const lp_page *page, lp_lexicon *lexicon, const lp_element *element)
{
    static const struct {
        const char *zone, *words;
    } zones[] = {
        {"footer", "footer foot contentinfo globalfooter"},
        {"header", "header masthead banner topbar navbar topnav globalnav"},
        {"aside", "aside sidebar sidenav complementary"},
        {"dialog", "dialog modal popup"},
        {"header", "nav navigation"},
        {"main", "main"},
    };
    if (element->size < 3)
        return NULL;
    const char *role = lp_page_attribute(page, element->node, "role");
    const lp_phrase *code = element->traits[element->traits[LP_ID] ? LP_ID : LP_CLASS];
    const char *last = code ? strrchr(code->text, ' ') : NULL;
    const char *names[] = {page->nodes[element->node].tag, role,
                           last   ? last + 1
                           : code ? code->text
                                  : NULL};
    for (size_t k = element->role == LP_ROLE_LANDMARK ? 0 : 2; k < G_N_ELEMENTS(names); k++)
        for (size_t i = 0; names[k] && i < G_N_ELEMENTS(zones); i++)
            if (strstr(zones[i].words, names[k]) && lp_text_has_word(zones[i].words, names[k]))
                return lp_lexicon_code(lexicon, zones[i].zone);
    return NULL;
}
