#include "fix/reading/sites.h"

#include "base/limits.h"
#include "fix/reading/names.h"

/* How one API names the kinds, in the order of lp_by. After "|" comes another name that it takes.
 */
struct lp_style {
    const char *names[LP_BY_ID_OR_NAME];
    const char *separators; /* for a kind inside the string: what may follow it */
};

// clang-format off
static const lp_style
    python = {.names = {"ID", "NAME", "CLASS_NAME", "CSS_SELECTOR", "XPATH", "LINK_TEXT", "PARTIAL_LINK_TEXT", "TAG_NAME"}},
    python_string = {.names = {"id", "name", "class name", "css selector", "xpath", "link text", "partial link text", "tag name"}},
    python_method = {.names = {"id", "name", "class_name", "css_selector", "xpath", "link_text", "partial_link_text", "tag_name"}},
    java = {.names = {"id", "name", "className", "cssSelector", "xpath", "linkText", "partialLinkText", "tagName"}},
    java_how = {.names = {"ID", "NAME", "CLASS_NAME", "CSS", "XPATH", "LINK_TEXT", "PARTIAL_LINK_TEXT", "TAG_NAME"}},
    javascript = {.names = {"id", "name", "className", "css", "xpath", "linkText", "partialLinkText", "tagName"}},
    csharp = {.names = {"Id", "Name", "ClassName", "CssSelector", "XPath", "LinkText", "PartialLinkText", "TagName"}},
    ruby = {.names = {"id", "name", "class|class_name", "css", "xpath", "link_text|link", "partial_link_text", "tag_name"}},
    robot = {{"id", "name", "class", "css", "xpath", "link", "partial link", "tag"}, ":="},
    side = {{"id", "name", NULL, "css", "xpath", "linkText|link", "partialLinkText", NULL}, "="},
    webdriverio = {{[LP_BY_CSS] = "", [LP_BY_XPATH] = ""}, ""};
// clang-format on

#define RUBY_FINDERS "find_element find_elements first all"
#define JAVASCRIPT_FINDERS "findElement findElements elementLocated elementsLocated"

static lp_by kind_named(const lp_style *style, const char *name, size_t length)
{
    for (lp_by kind = 0; kind < LP_BY_ID_OR_NAME; kind++)
        for (const char *at = style->names[kind]; at && *at; at += *at == '|') {
            size_t count = strcspn(at, "|");
            if (count == length && (style == &robot ? g_ascii_strncasecmp(at, name, length)
                                                    : strncmp(at, name, length)) == 0)
                return kind;
            at += count;
        }
    return LP_BY_UNKNOWN;
}

static const char *text_at(const lp_source *source, int index)
{
    return lp_source_token(source, index)->text;
}

static bool is_string(const lp_source *source, int index)
{
    return lp_source_token(source, index)->type == LP_TOKEN_STRING;
}

/* The "id" of "find_element_by_id", or NULL. */
static const char *python_method_kind(const char *word)
{
    return g_str_has_prefix(word, "find_element") && strstr(word, "_by_") ? strstr(word, "_by_") + 4
                                                                          : NULL;
}

static bool take(lp_site *site, const lp_style *style, int kind_token, int first)
{
    const char *name = text_at(site->source, kind_token);
    name = style == &python_method ? python_method_kind(name) : name;
    site->style = style;
    site->kind = kind_named(style, name, strlen(name));
    site->kind_token = kind_token;
    site->first = first;
    return site->kind != LP_BY_UNKNOWN;
}

static int after_label(const lp_source *source, int index, const char *labels)
{
    return lp_source_is(source, index, labels) && lp_source_is(source, index + 1, "=") ? index + 2
                                                                                       : index;
}

static bool follows(const lp_source *source, int index, const char *owners)
{
    return lp_source_is(source, index - 1, ".") && lp_source_is(source, index - 2, owners);
}

static bool is_constant_name(const char *name)
{
    return g_ascii_isupper(*name) && !strpbrk(name, G_CSET_a_2_z);
}

/* ("name", "q") and {name: "q"} are locators only in a find, or as the whole value of a constant.
 */
static bool is_meant_as_locator(const lp_site *site, const char *finders)
{
    const lp_source *source = site->source;
    int open = site->kind_token - 1;
    open -= lp_source_is(source, open, ":"); /* a Ruby symbol */
    if (site->kind == LP_BY_CSS || site->kind == LP_BY_XPATH ||
        lp_text_has_word(finders, lp_source_callee(source, site->kind_token)) ||
        lp_source_is(source, open, finders))
        return true;
    return lp_source_is(source, open, "( [ {") && lp_source_is(source, open - 1, "=") &&
           is_constant_name(text_at(source, open - 2)) &&
           lp_source_is(source, site->first + 1, ") ] }");
}

static bool starts_python(lp_site *site, int i)
{
    const lp_source *source = site->source;
    if (lp_source_is(source, i + 1, "("))
        return python_method_kind(text_at(source, i)) && take(site, &python_method, i, i + 2);
    if (!lp_source_is(source, i + 1, ","))
        return false;
    int value = after_label(source, i + 2, "value");
    if (is_string(source, i))
        return take(site, &python_string, i, value) &&
               is_meant_as_locator(site, "find_element find_elements presence_of_element_located "
                                         "visibility_of_element_located element_to_be_clickable");
    return follows(source, i, "By AppiumBy") && take(site, &python, i, value);
}

static bool starts_java(lp_site *site, int i, bool imports_every_kind)
{
    const lp_source *source = site->source;
    if (follows(source, i, "How") && lp_source_is(source, i + 1, ","))
        return take(site, &java_how, i, after_label(source, i + 2, "using"));
    if (lp_source_is(source, i + 1, "=") && lp_source_is(source, i - 2, "FindBy"))
        return take(site, &javascript, i, i + 2);
    return lp_source_is(source, i + 1, "(") &&
           (follows(source, i, "By") ||
            (imports_every_kind && !lp_source_is(source, i - 1, "."))) &&
           take(site, &java, i, i + 2);
}

static bool starts_javascript(lp_site *site, int i)
{
    const lp_source *source = site->source;
    if (lp_source_is(source, i + 1, ":"))
        return lp_source_is(source, i - 1, "{") && take(site, &javascript, i, i + 2) &&
               is_meant_as_locator(site, JAVASCRIPT_FINDERS);
    if (!lp_source_is(source, i + 1, "("))
        return false;
    if (follows(source, i, "By by"))
        return take(site, &javascript, i, i + 2);
    *site = (lp_site){site->source, &webdriverio, LP_BY_CSS, -1, .first = i + 2};
    return lp_source_is(source, i, "$ $$") && is_string(source, i + 2);
}

static bool starts_csharp(lp_site *site, int i)
{
    const lp_source *source = site->source;
    return ((follows(source, i, "By") && lp_source_is(source, i + 1, "(")) ||
            (follows(source, i, "How") && lp_source_is(source, i + 1, ","))) &&
           take(site, &csharp, i, after_label(source, i + 2, "Using"));
}

static bool starts_ruby(lp_site *site, int i)
{
    const lp_source *source = site->source;
    bool symbol = lp_source_is(source, i - 1, ":");
    return !is_string(source, i) && lp_source_is(source, i + 1, symbol ? ", =>" : ":") &&
           take(site, &ruby, i, i + 2) && is_meant_as_locator(site, RUBY_FINDERS);
}

/* Without brackets, a Ruby call or a Python tuple ends with its line. */
static int value_end(const lp_source *source, int first)
{
    int end = lp_source_argument_end(source, first);
    for (int i = first + 1; i < end; i++) {
        bool joins = is_string(source, i) || lp_source_is(source, i, "+ . %") ||
                     lp_source_is(source, i - 1, "+ ( , %");
        if (lp_source_token(source, i)->indent >= 0 && !joins && !lp_source_is(source, i, ")"))
            return i;
    }
    return end;
}

/* Strings that are only joined make one literal. Anything else among them makes holes. */
static void read_value(lp_site *site)
{
    lp_source *source = site->source;
    site->name = lp_source_reference(source, site->first, site->end);
    if (site->name >= 0)
        return;
    bool literal = is_string(source, site->end - 1) && is_string(source, site->first);
    g_autoptr(GString) value = g_string_new(NULL);
    for (int i = site->first; i < site->end; i++) {
        literal &= is_string(source, i) || lp_source_is(source, i, "+");
        if (is_string(source, i))
            g_string_append(value, text_at(source, i));
    }
    site->value =
        g_string_chunk_insert(source->texts, g_string_append(value, literal ? "" : LP_HOLE)->str);
}

static bool looks_like_xpath(const char *text)
{
    return *text == '/' || *text == '(' || g_str_has_prefix(text, "./") ||
           g_str_has_prefix(text, "../");
}

/* For the styles that keep the kind inside the string. */
static void read_prefix(lp_site *site)
{
    const char *text = site->value;
    size_t length = strcspn(text, site->style->separators), name_length = length;
    while (name_length && text[name_length - 1] == ' ')
        name_length--;
    lp_by kind = text[length] ? kind_named(site->style, text, name_length) : LP_BY_UNKNOWN;
    if (looks_like_xpath(text)) {
        site->kind = LP_BY_XPATH;
    } else if (kind != LP_BY_UNKNOWN) {
        site->kind = kind;
        site->prefix = length + 1 + strspn(text + length + 1, " ");
    } else if (site->style == &webdriverio && (*text == '=' || g_str_has_prefix(text, "*="))) {
        site->kind = *text == '=' ? LP_BY_LINK : LP_BY_PARTIAL_LINK;
        site->prefix = *text == '=' ? 1 : 2;
    }
    site->value += site->prefix;
}

/* The first argument of a SeleniumLibrary keyword is a locator, even with no prefix. */
static bool follows_robot_keyword(const lp_source *source, int i)
{
    static const char *const starts[] = {
        "click",
        "doubleclick",
        "input",
        "clearelement",
        "select",
        "unselect",
        "element",
        "waituntilelement",
        "waituntilpagecontainselement",
        "pageshouldcontainelement",
        "gettext",
        "getvalue",
        "getelement",
        "getwebelement",
        "getlistitems",
        "getselected",
        "mouse",
        "presskeys",
        "submitform",
        "choosefile",
        "checkbox",
        "textfield",
        "textarea",
        "list",
        "table",
        "scrollelement",
    };
    const lp_token *keyword = lp_source_token(source, i - 1);
    bool leads = keyword->indent > 0 || lp_text_equal(text_at(source, i - 2), LP_HOLE) ||
                 g_str_has_suffix(text_at(source, i - 2), "=");
    for (size_t j = 0; leads && keyword->name && j < G_N_ELEMENTS(starts); j++)
        if (g_str_has_prefix(keyword->name, starts[j]) && lp_source_token(source, i)->indent < 0)
            return true;
    return false;
}

static bool read_robot_cell(lp_site *site, int i)
{
    const lp_source *source = site->source;
    const lp_token *cell = lp_source_token(source, i), *before = lp_source_token(source, i - 1);
    bool argument = follows_robot_keyword(source, i);
    *site = (lp_site){site->source, &robot, LP_BY_ID_OR_NAME, -1, i, i + 1, cell->text, .name = -1};
    if (lp_text_equal(cell->text, LP_HOLE)) {
        site->value = NULL;
        site->name = i;
        return argument;
    }
    read_prefix(site);
    if (site->kind == LP_BY_ID_OR_NAME && before->indent == 0 && *before->text == *LP_HOLE) {
        site->style = NULL;
        site->name = i - 1;
        return cell->indent < 0;
    }
    return cell->indent < 0 && (argument || site->kind != LP_BY_ID_OR_NAME);
}

static bool read_side_target(lp_site *site, int i)
{
    const lp_source *source = site->source;
    *site =
        (lp_site){site->source, &side, LP_BY_UNKNOWN, -1, i, i + 1, text_at(source, i), .name = -1};
    if (!is_string(source, i) || !lp_source_is(source, i - 1, ":") ||
        !lp_text_equal(text_at(source, i - 2), "target"))
        return false;
    read_prefix(site);
    return true;
}

/* A string with no kind beside it: a constant, or the argument of a helper. */
static bool read_loose_string(lp_site *site, int i)
{
    const lp_source *source = site->source;
    if (!is_string(source, i))
        return false;
    *site = (lp_site){site->source, NULL, LP_BY_UNKNOWN, -1, .first = i, .end = i + 1};
    while (site->end - i < LP_MAX_CALL_TOKENS && lp_source_is(source, site->end, "+") &&
           is_string(source, site->end + 1))
        site->end += 2;
    while (source->language == LP_PYTHON && site->end - i < LP_MAX_CALL_TOKENS &&
           is_string(source, site->end) &&
           (lp_source_is(source, i - 1, "( ,") || lp_source_token(source, site->end)->indent < 0))
        site->end++;
    site->first -= lp_source_is(source, i - 1, "+ +=");
    site->end += lp_source_is(source, site->end, "+ %");
    if (lp_source_is(source, site->end, ".") && !lp_source_is(source, site->end + 1, "freeze"))
        site->end += 2;
    read_value(site);
    site->name = lp_assigned_name(source, site->first);
    return true;
}

static bool read_site(lp_site *site, int i, bool imports_every_kind)
{
    lp_language language = site->source->language;
    if (language == LP_ROBOT)
        return read_robot_cell(site, i);
    if (language == LP_SIDE)
        return read_side_target(site, i);
    if (lp_source_token(site->source, i)->type == LP_TOKEN_MARK)
        return false;
    bool starts = language == LP_PYTHON   ? starts_python(site, i)
                  : language == LP_JAVA   ? starts_java(site, i, imports_every_kind)
                  : language == LP_CSHARP ? starts_csharp(site, i)
                  : language == LP_RUBY   ? starts_ruby(site, i)
                                          : starts_javascript(site, i);
    if (!starts)
        return read_loose_string(site, i);
    site->end = value_end(site->source, site->first);
    read_value(site);
    if (site->style->separators && site->value)
        read_prefix(site);
    return site->end > site->first;
}

void lp_sites_find(lp_source *source)
{
    GArray *sites = source->sites = g_array_new(false, false, sizeof(lp_site));
    bool imports_every_kind = strstr(source->patch->bytes, "selenium.By.*");
    for (int i = 0; i < lp_source_count(source);) {
        lp_site site = {.source = source};
        bool found = read_site(&site, i, imports_every_kind);
        if (found)
            g_array_append_val(sites, site);
        i = found ? site.end : i + 1;
    }
}

bool lp_sites_cover(const lp_source *source, int token)
{
    for (guint low = 0, high = source->sites->len; low < high;) {
        guint middle = (low + high) / 2;
        const lp_site *site = &g_array_index(source->sites, lp_site, middle);
        if (token < site->first)
            high = middle;
        else if (token >= site->end)
            low = middle + 1;
        else
            return site->style;
    }
    return false;
}

char *lp_sites_spell_locator(const lp_source *source, const char *strategy, const char *value,
                             bool has_by)
{
    g_auto(lp_spellings) spellings = lp_spellings_of(LP_NO_LANGUAGE, strategy, value);
    lp_by kind = spellings.values[LP_BY_ID]     ? LP_BY_ID
                 : spellings.values[LP_BY_NAME] ? LP_BY_NAME
                                                : spellings.own;
    if (kind == LP_BY_UNKNOWN)
        return NULL;
    g_autofree char *literal =
        lp_string_spell(source, lp_source_quote(source), spellings.values[kind]);
    if (source->language == LP_JAVA)
        return g_strdup_printf("%sBy.%s(%s)", has_by ? "" : "org.openqa.selenium.",
                               java.names[kind], literal);
    if (source->language == LP_JAVASCRIPT)
        return g_strdup_printf(has_by ? "By.%s(%s)" : "{ %s: %s }", javascript.names[kind],
                               literal);
    g_autofree char *named =
        has_by ? g_strconcat("By.", python.names[kind], NULL)
               : lp_string_spell(source, lp_source_quote(source), python_string.names[kind]);
    return g_strconcat(named, ", ", literal, NULL);
}

bool lp_site_can_take(const lp_site *site, lp_by kind, const char *value)
{
    /* Selenium IDE has no way to keep "${" from naming a variable. */
    if (site->style == &side && strstr(value, "${"))
        return false;
    return kind < LP_BY_ID_OR_NAME && site->style && site->style->names[kind];
}

char *lp_site_spell_kind(const lp_site *site, lp_by kind)
{
    if (kind == site->kind || site->kind_token < 0)
        return NULL;
    const lp_token *token = lp_source_token(site->source, site->kind_token);
    const char *names = site->style->names[kind];
    g_autofree char *name = g_strndup(names, strcspn(names, "|"));
    if (token->type == LP_TOKEN_STRING)
        return lp_string_spell(site->source, token->quote, name);
    int kept =
        site->style == &python_method ? (int)(python_method_kind(token->text) - token->text) : 0;
    return g_strdup_printf("%.*s%s", kept, token->text, name);
}

char *lp_site_spell_value(const lp_site *site, lp_by kind, const char *value)
{
    const char *separators = site->style ? site->style->separators : NULL;
    if (!separators || !*separators || kind == LP_BY_ID_OR_NAME ||
        (!site->prefix && kind == LP_BY_XPATH && g_str_has_prefix(value, "//")))
        return g_strdup(value);
    const char *old = site->prefix ? strpbrk(site->value - site->prefix, separators) : separators;
    const char *name = site->style->names[kind];
    return g_strdup_printf("%.*s%c%s", (int)strcspn(name, "|"), name, *old, value);
}
