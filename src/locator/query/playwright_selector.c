#include "locator/query/playwright_selector.h"

#include "base/pattern.h"
#include "locator/query/css.h"

const char *lp_selector_xpath(const char *selector)
{
    if (g_str_has_prefix(selector, "xpath="))
        return selector + strlen("xpath=");
    return *selector == '/' || *selector == '(' || g_str_has_prefix(selector, "..") ? selector
                                                                                    : NULL;
}

char *lp_selector_as_css(const char *selector)
{
    static struct {
        lp_pattern pattern;
        const char *replacement;
    } rewrites[] = {
        {{.text =
              "^(?:text=)?(\".*\"|'.*')$|:text-is\\((\"(?:\\\\.|[^\"])*\"|'(?:\\\\.|[^'])*')\\)"},
         "[" LP_TEXT_ATTRIBUTE "=\\1\\2]"},
        {{.text = ":(?:has-)?text\\((\"(?:\\\\.|[^\"])*\"|'(?:\\\\.|[^'])*')\\)"},
         "[" LP_TEXT_ATTRIBUTE "*=\\1 i]"},
        {{.text = "^(id|data-test[\\w-]*)=\"?([^\"]*)\"?$"}, "[\\1=\"\\2\"]"},
        {{.text = "^(nth|visible)=.*|^:visible$"}, "*"},
        {{.text = "^css=|:visible\\b"}, ""},
    };
    char *css = g_strdup(selector);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        lp_text_take(&css, g_regex_replace(lp_pattern_regex(&rewrites[i].pattern), css, -1, 0,
                                           rewrites[i].replacement, 0, NULL));
    return css;
}

bool lp_selector_read_text(char *selector, lp_chain_value *value)
{
    if (!g_str_has_prefix(selector, "text="))
        return false;
    char *text = selector + strlen("text="), *end = *text == '/' ? strrchr(text, '/') : text;
    *value = (lp_chain_value){.type = LP_CHAIN_STRING, .text = text};
    if (end > text) {
        *end = '\0';
        *value = (lp_chain_value){.type = LP_CHAIN_REGEX, .text = text + 1, .flags = end + 1};
    }
    return true;
}

static bool has_mark(const char *at, const char *end, const char *mark)
{
    return (size_t)(end - at) > strlen(mark) && strncmp(at, mark, strlen(mark)) == 0;
}

const char *lp_selector_clause_start(const char *start, const char *end)
{
    return start + (has_mark(start, end, LP_THEN) ? strlen(LP_THEN) : 0);
}

const char *lp_selector_clause_end(const char *start, const char *end)
{
    if (has_mark(start, end, LP_INTO_FRAME))
        return start + strlen(LP_INTO_FRAME);
    start = lp_selector_clause_start(start, end);
    char quote = '\0';
    const char *at = start;
    for (; at < end; at++) {
        if (quote)
            quote = *at == quote && at[-1] != '\\' ? '\0' : quote;
        else if (strchr("\"'", *at) && (at == start || strchr("=(, ", at[-1])))
            quote = *at;
        else if (has_mark(at, end, LP_THEN) || has_mark(at, end, LP_INTO_FRAME))
            break;
    }
    return at;
}
