#include "hooks/dialect.h"

#include "base/sources.h"
#include "base/text.h"

static const struct {
    lp_dialect dialect;
    const char *names, *extensions;
    const char *syntax; /* what gives it away in a file whose extension leaves doubt */
} dialects[] = {
    {LP_DIALECT_JINJA, "django jinja twig", "jinja jinja2 j2 twig djhtml njk",
     "\\{%[-+~]?\\s*[a-z]|\\{#[\\s-]"},
    {LP_DIALECT_FREEMARKER, "freemarker", "ftl ftlh", "</?[#@][a-z]|<#--|\\[#(ftl|if|list)\\b"},
    {LP_DIALECT_HANDLEBARS, "handlebars", "hbs handlebars mustache", "\\{\\{~?[#/>!^]"},
    {LP_DIALECT_SVELTE, "svelte", "svelte", "\\{#(if|each|await) |<svelte:"},
    {LP_DIALECT_SMARTY, "smarty", "smarty",
     "\\{/(if|foreach|section|block|literal|t)\\}|\\{(include|extends) |\\{\\*\\s|"
     "(?<![{$])\\{\\$\\w[^;{}\\n]{0,200}\\}"},
    {LP_DIALECT_ANGULAR, "angular", "",
     "<ng-|\\s(\\*ng[A-Z]|\\[\\(?[\\w.-]{1,80}\\)?\\]=|\\([\\w.]{1,80}\\)=|ngNonBindable)|"
     "@(if|for|switch|defer) ?\\(|@let \\w|,\\s{0,9}(plural|select)\\s{0,9},"},
    {LP_DIALECT_VUE, "vue", "vue", "\\sv-(if|for|model|bind|on|show|slot|pre)\\b"},
    {LP_DIALECT_JSX, "jsx tsx", "jsx tsx js", NULL},
    {LP_DIALECT_ANGULAR_SCRIPT, "", "ts", NULL},
    {LP_DIALECT_HTML, "html", "", NULL},
};

#define DOUBTFUL_EXTENSIONS "html htm xhtml tpl"

/* Patterns are compiled once, and GRegex is safe to share. */
static bool matches(GRegex **regex, const char *pattern, const char *text)
{
    if (g_once_init_enter(regex))
        g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    return g_regex_match(*regex, text, 0, NULL);
}

lp_dialect lp_dialect_parse(const char *name, lp_error *err)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (lp_text_has_word(dialects[i].names, lower))
            return dialects[i].dialect;
    lp_fail(err, LP_E_INPUT,
            "there is no dialect '%s'; use html, angular, django, jinja, twig, freemarker, smarty, "
            "handlebars, vue, svelte, jsx or tsx",
            name);
    return LP_DIALECT_NONE;
}

static lp_dialect by_extension(const char *extension)
{
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (lp_text_has_word(dialects[i].extensions, extension))
            return dialects[i].dialect;
    return LP_DIALECT_NONE;
}

static lp_dialect by_syntax(const char *path, const char *text)
{
    static GRegex *syntaxes[G_N_ELEMENTS(dialects)];
    if (g_str_has_suffix(path, ".component.html"))
        return LP_DIALECT_ANGULAR;
    for (size_t i = 0; dialects[i].syntax; i++)
        if (matches(&syntaxes[i], dialects[i].syntax, text))
            return dialects[i].dialect;
    if (strstr(text, "{{"))
        return LP_DIALECT_JINJA;
    return g_str_has_suffix(path, ".tpl") ? LP_DIALECT_SMARTY : LP_DIALECT_HTML;
}

bool lp_dialect_is_template(const char *path)
{
    static GRegex *not_shipped;
    g_autofree char *extension = lp_sources_extension(path);
    return (by_extension(extension) || lp_text_has_word(DOUBTFUL_EXTENSIONS, extension)) &&
           !matches(&not_shipped, "\\.(test|spec|stories|min|d)\\.[jt]sx?$", path);
}

/* A text engine writes more than pages. A page about mail has controls, and a mail has none. */
static const char *other_output(const char *path, const char *text)
{
    static GRegex *text_name, *xml, *xhtml, *mail_name, *control;
    if (!strchr(text, '<'))
        return NULL;
    if (matches(&text_name,
                "(?i)\\.(te?xt|md|rst|xml|svg|rss|atom|js|ts|json|css|csv|ya?ml|toml|ini|conf|cfg|"
                "sh|py|php|java|sql|tex)\\.(?!html?$)\\w+$",
                path))
        return "it writes something other than HTML";
    if (matches(&xml, "(?m)^(\\xEF\\xBB\\xBF)?<(\\?xml|rss|feed|urlset)\\s", text) &&
        !matches(&xhtml, "(?i)<html[\\s>]|<!DOCTYPE html", text))
        return "it writes XML";
    if (matches(&mail_name, "(?i)(^|[/_.-])e?mail(s|ers?)?(/([^/]+/)?[^/]+|\\.[^/]+)$", path) &&
        !matches(&control, "(?i)<(form|input|button|select)\\b", text))
        return "it looks like a mail; if it is a page, name the file and give --dialect";
    return NULL;
}

lp_dialect lp_dialect_of(const char *path, const char *text, lp_dialect chosen, bool named,
                         const char **reason)
{
    g_autofree char *extension = lp_sources_extension(path);
    lp_dialect usual = by_extension(extension);
    bool forced = chosen && named;
    lp_dialect dialect = forced ? chosen : usual;
    if (!dialect && lp_text_has_word(DOUBTFUL_EXTENSIONS, extension))
        dialect = chosen && chosen != LP_DIALECT_JSX ? chosen : by_syntax(path, text);

    if (dialect == LP_DIALECT_VUE && usual == LP_DIALECT_VUE)
        dialect = LP_DIALECT_VUE_FILE;
    if (dialect == LP_DIALECT_ANGULAR && lp_text_has_word("ts js", extension))
        dialect = LP_DIALECT_ANGULAR_SCRIPT;
    *reason = !dialect ? "its extension is not a template's; give --dialect"
              : !forced && lp_dialect_is_textual(dialect) ? other_output(path, text)
                                                          : NULL;
    return *reason ? LP_DIALECT_NONE : dialect;
}
