#include "hooks/dialect.h"

#include "base/pattern.h"
#include "base/text.h"
#include "edit/project_files.h"

static struct {
    lp_dialect dialect;
    const char *names, *extensions;
    lp_pattern syntax; /* what gives it away in a file whose extension leaves doubt */
} dialects[] = {
    {LP_DIALECT_JINJA,
     "django jinja twig",
     "jinja jinja2 j2 twig djhtml njk",
     {.text = "\\{%[-+~]?\\s*[a-z]|\\{#[\\s-]"}},
    {LP_DIALECT_FREEMARKER,
     "freemarker",
     "ftl ftlh",
     {.text = "</?[#@][a-z]|<#--|\\[#(ftl|if|list)\\b"}},
    {LP_DIALECT_HANDLEBARS, "handlebars", "hbs handlebars mustache", {.text = "\\{\\{~?[#/>!^]"}},
    {LP_DIALECT_SVELTE, "svelte", "svelte", {.text = "\\{#(if|each|await) |<svelte:"}},
    {LP_DIALECT_SMARTY,
     "smarty",
     "smarty",
     {.text = "\\{/(if|foreach|section|block|literal|t)\\}|\\{(include|extends) |\\{\\*\\s|"
              "(?<![{$])\\{\\$\\w[^;{}\\n]{0,200}\\}"}},
    {LP_DIALECT_ANGULAR,
     "angular",
     "",
     {.text = "<ng-|\\s(\\*ng[A-Z]|\\[\\(?[\\w.-]{1,80}\\)?\\]=|\\([\\w.]{1,80}\\)=|ngNonBindable)|"
              "@(if|for|switch|defer) ?\\(|@let \\w|,\\s{0,9}(plural|select)\\s{0,9},"}},
    {LP_DIALECT_VUE, "vue", "vue", {.text = "\\sv-(if|for|model|bind|on|show|slot|pre)\\b"}},
    {LP_DIALECT_JSX, "jsx tsx", "jsx tsx js", {0}},
    {LP_DIALECT_ANGULAR_SCRIPT, "", "ts", {0}},
    {LP_DIALECT_HTML, "html", "", {0}},
};

#define DOUBTFUL_EXTENSIONS "html htm xhtml tpl"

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
    if (g_str_has_suffix(path, ".component.html"))
        return LP_DIALECT_ANGULAR;
    for (size_t i = 0; dialects[i].syntax.text; i++)
        if (lp_pattern_finds(&dialects[i].syntax, text))
            return dialects[i].dialect;
    if (strstr(text, "{{"))
        return LP_DIALECT_JINJA;
    return g_str_has_suffix(path, ".tpl") ? LP_DIALECT_SMARTY : LP_DIALECT_HTML;
}

bool lp_dialect_is_template(const char *path)
{
    static lp_pattern not_shipped = {.text = "\\.(test|spec|stories|min|d)\\.[jt]sx?$"};
    g_autofree char *extension = lp_project_files_extension(path);
    return (by_extension(extension) || lp_text_has_word(DOUBTFUL_EXTENSIONS, extension)) &&
           !lp_pattern_finds(&not_shipped, path);
}

/* A text engine writes more than pages. A page about mail has controls, and a mail has none. */
static const char *other_output(const char *path, const char *text)
{
    static lp_pattern text_name = {
        .text = "(?i)\\.(te?xt|md|rst|xml|svg|rss|atom|js|ts|json|css|csv|ya?ml|toml|ini|conf|cfg|"
                "sh|py|php|java|sql|tex)\\.(?!html?$)\\w+$"};
    static lp_pattern xml = {.text = "(?m)^(\\xEF\\xBB\\xBF)?<(\\?xml|rss|feed|urlset)\\s"};
    static lp_pattern xhtml = {.text = "(?i)<html[\\s>]|<!DOCTYPE html"};
    static lp_pattern mail_name = {.text =
                                       "(?i)(^|[/_.-])e?mail(s|ers?)?(/([^/]+/)?[^/]+|\\.[^/]+)$"};
    static lp_pattern control = {.text = "(?i)<(form|input|button|select)\\b"};
    if (!strchr(text, '<'))
        return NULL;
    if (lp_pattern_finds(&text_name, path))
        return "it writes something other than HTML";
    if (lp_pattern_finds(&xml, text) && !lp_pattern_finds(&xhtml, text))
        return "it writes XML";
    if (lp_pattern_finds(&mail_name, path) && !lp_pattern_finds(&control, text))
        return "it looks like a mail; if it is a page, name the file and give --dialect";
    return NULL;
}

lp_dialect lp_dialect_of(const char *path, const char *text, lp_dialect chosen, bool named,
                         const char **reason)
{
    g_autofree char *extension = lp_project_files_extension(path);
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
