#include "fix/reading/client_spellings.h"

#include "base/json.h"
#include "base/pattern.h"

static const char *const strategies[LP_BY_UNKNOWN] = {
    [LP_BY_CSS] = "css selector", [LP_BY_XPATH] = "xpath",
    [LP_BY_LINK] = "link text",   [LP_BY_PARTIAL_LINK] = "partial link text",
    [LP_BY_TAG] = "tag name",
};

#define IN(language) (1U << (language))
#define PYTHON (IN(LP_PYTHON) | IN(LP_ROBOT))
#define JAVASCRIPT (IN(LP_JAVASCRIPT) | IN(LP_SIDE))
#define ANY IN(LP_NO_LANGUAGE)

static const struct {
    const char *before, *after;
    lp_by kind;
    unsigned clients;
} forms[] = {
    {"[id=\"", "\"]", LP_BY_ID, PYTHON | ANY},
    {"[id='", "']", LP_BY_ID, ANY},
    {"*[id=\"", "\"]", LP_BY_ID, JAVASCRIPT},
    {"#", "", LP_BY_ID, IN(LP_JAVA) | IN(LP_CSHARP) | IN(LP_RUBY) | ANY},
    {"[name=\"", "\"]", LP_BY_NAME, PYTHON | ANY},
    {"[name='", "']", LP_BY_NAME, ANY},
    {"*[name=\"", "\"]", LP_BY_NAME, JAVASCRIPT | IN(LP_CSHARP)},
    {"*[name =\"", "\"]", LP_BY_NAME, IN(LP_CSHARP)},
    {"*[name='", "']", LP_BY_NAME, IN(LP_JAVA) | IN(LP_RUBY)},
    {".", "", LP_BY_CLASS, ~0U},
    {"", "", LP_BY_TAG, IN(LP_RUBY) | IN(LP_CSHARP) | ANY},
};

/* NULL unless the text is one CSS name, or with a `quote`, the inside of one string. */
static char *unescape(const char *at, char quote)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (*at) {
        if (*at != '\\') {
            if (quote ? *at == quote : !(g_ascii_isalnum(*at) || *at & 0x80 || strchr("-_", *at)))
                return NULL;
            g_string_append_c(text, *at++);
        } else if (g_ascii_isxdigit(*++at)) {
            gunichar c = 0;
            for (int i = 0; i < 6 && g_ascii_isxdigit(*at); i++)
                c = c * 16 + (gunichar)g_ascii_xdigit_value(*at++);
            g_string_append_unichar(text, c && g_unichar_validate(c) ? c : 0xFFFD);
            at += *at == ' ';
        } else if (*at) {
            g_string_append_c(text, *at++);
        }
    }
    return text->len ? g_strdup(text->str) : NULL;
}

static void undo_css(lp_spellings *spellings, lp_language language, const char *css)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        size_t before = strlen(forms[i].before), around = before + strlen(forms[i].after);
        if (!(forms[i].clients & IN(language)) || strlen(css) <= around ||
            !g_str_has_prefix(css, forms[i].before) || !g_str_has_suffix(css, forms[i].after))
            continue;
        g_autofree char *inside = g_strndup(css + before, strlen(css) - around);
        /* Python escapes nothing. So a new value must be plain, to suit every client. */
        char *value =
            IN(language) & PYTHON ? g_steal_pointer(&inside) : unescape(inside, *forms[i].after);
        if (value && !language &&
            (strpbrk(value, "\"'\\ \t\r\n") || (forms[i].kind == LP_BY_CLASS && strchr(css, '\\'))))
            g_clear_pointer(&value, g_free);
        spellings->values[forms[i].kind] = value;
    }
}

/* SeleniumLibrary sends //button[(@id='a' or @name='a' or ...)] for a bare "a". */
static char *undo_robot_default(const char *xpath)
{
    static lp_pattern search = {.text = "^//.*?\\(@id=(['\"])(.+?)\\1 or @name=\\1\\2\\1"};
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(lp_pattern_regex(&search), xpath, 0, &match) ? g_match_info_fetch(match, 2)
                                                                      : NULL;
}

/* WebdriverIO sends XPath for "button=Save" and "button*=Save". */
static char *undo_tag_and_text(const char *xpath)
{
    static lp_pattern search = {
        .text = "^\\.//([\\w-]+)\\[(?|normalize-space\\(text\\(\\)\\) = \"(.*?)\"\\] \\| |"
                "contains\\(\\., \"(.*?)\"\\) and not\\()"};
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(lp_pattern_regex(&search), xpath, 0, &match))
        return NULL;
    bool is_partial = g_str_has_prefix(strchr(xpath, '['), "[contains");
    return g_match_info_expand_references(match, is_partial ? "\\1*=\\2" : "\\1=\\2", NULL);
}

/* Its own selectors stand where CSS does. Over BiDi, "=Save", "*=Save" and "aria/Save" have
 * strategies of their own. */
static void undo_webdriverio(lp_spellings *spellings, const char *strategy, const char *value)
{
    if (spellings->own == LP_BY_XPATH) {
        spellings->values[LP_BY_CSS] = undo_tag_and_text(value);
    } else if (g_str_has_suffix(strategy, "innerText")) {
        spellings->values[*strategy == 'i' ? LP_BY_LINK : LP_BY_PARTIAL_LINK] = g_strdup(value);
    } else if (lp_text_equal(strategy, "accessibility")) {
        g_autoptr(json_object) wanted = lp_json_parse(value, strlen(value), NULL);
        spellings->values[LP_BY_CSS] = g_strconcat("aria/", lp_json_string(wanted, "name"), NULL);
    }
}

lp_spellings lp_spellings_of(lp_language language, const char *strategy, const char *value)
{
    lp_spellings spellings = {0};
    while (spellings.own < LP_BY_UNKNOWN && !lp_text_equal(strategies[spellings.own], strategy))
        spellings.own++;
    if (spellings.own != LP_BY_UNKNOWN)
        spellings.values[spellings.own] = g_strdup(value);
    if (spellings.own == LP_BY_CSS)
        undo_css(&spellings, language, value);
    if (spellings.own == LP_BY_XPATH && language == LP_ROBOT)
        spellings.values[LP_BY_ID_OR_NAME] = undo_robot_default(value);
    if (language == LP_JAVASCRIPT)
        undo_webdriverio(&spellings, strategy, value);
    return spellings;
}

void lp_spellings_clear(lp_spellings *spellings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(spellings->values); i++)
        g_free(spellings->values[i]);
}
