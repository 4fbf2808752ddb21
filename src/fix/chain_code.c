#include "fix/chain_code.h"

#include "base/pattern.h"
#include "fix/imports.h"
#include "fix/reading/root.h"
#include "locator/query/chain_words.h"
#include "locator/query/playwright_selector.h"

#define JAVA_PACKAGE "com.microsoft.playwright."

static bool add_steps(const lp_chain_pen *pen, GString *out, const lp_chain_step *steps,
                      size_t count);

static lp_language language_of(const lp_chain_pen *pen)
{
    return pen->at.source->language;
}

static bool refuse(const lp_chain_pen *pen, const char *problem)
{
    pen->use->problem = pen->use->problem ? pen->use->problem : problem;
    return false;
}

/* Takes the text, which is NULL if it could not be spelled. */
static bool add(const lp_chain_pen *pen, GString *out, char *text)
{
    g_autofree char *taken = text;
    return taken ? g_string_append(out, taken) != NULL : refuse(pen, LP_CANNOT_BE_WRITTEN);
}

/* The expression of a hole that held this value; or NULL. */
static char *hole_for(const lp_chain_pen *pen, const char *value, lp_hole_content content)
{
    return pen->draft ? lp_use_draft_take_hole(pen->draft, pen->templates, value, content) : NULL;
}

static char *spell_string(const lp_chain_pen *pen, const char *value)
{
    return pen->draft
               ? lp_use_draft_spell(pen->draft, pen->templates, pen->at.source, pen->quote, value)
               : lp_string_spell(pen->at.source, pen->quote, value);
}

static const char *import(const lp_chain_pen *pen, const char *qualified)
{
    return lp_import(pen->use, pen->names, pen->at, qualified);
}

/* The client compiles it first, and then the page does. So both must take its syntax. */
static bool is_portable(const char *regex)
{
#define ESCAPE "\\\\(?:[dDwWsSbBnrtf]|u[0-9a-fA-F]{4}|[^\\w])"
    static lp_pattern portable = {.text = "^(?:" ESCAPE "|\\{\\d+(?:,\\d*)?\\}|\\[\\^?+(?:" ESCAPE
                                          "|[^\\[\\]\\\\&])++\\]|"
                                          "\\((?:\\?[:=!])?+(?!\\?)|[^\\\\\\[{(])*+$"};
#undef ESCAPE
    return lp_pattern_finds(&portable, regex);
}

static char *spell_pattern(const lp_chain_pen *pen, const char *pattern)
{
    const lp_source *source = pen->at.source;
    bool may_be_raw = source->language == LP_PYTHON && !strchr(pattern, pen->quote) &&
                      (source->is_utf8 || g_str_is_ascii(pattern));
    return may_be_raw ? g_strdup_printf("r%c%s%c", pen->quote, pattern, pen->quote)
                      : lp_string_spell(source, pen->quote, pattern);
}

static bool add_regex(const lp_chain_pen *pen, GString *out, const lp_chain_value *value)
{
    lp_language language = language_of(pen);
    g_autofree char *literal = g_strdup_printf("/%s/%s", value->text, value->flags);
    char *hole = hole_for(pen, literal, LP_HOLDS_TEXT);
    if (hole || language == LP_JAVASCRIPT)
        return add(pen, out, hole ? hole : g_steal_pointer(&literal));
    if (!is_portable(value->text) || strspn(value->flags, "ims") < strlen(value->flags))
        return refuse(pen,
                      "the new locator has a regular expression that only JavaScript can spell");
    const char *library = import(pen, language == LP_JAVA ? "java.util.regex.Pattern" : "re");
    if (!library)
        return refuse(pen, "the new locator has a regular expression, and `re` cannot be imported");
    g_string_append_printf(out, "%s.compile(", library);
    add(pen, out, spell_pattern(pen, value->text));
    for (const char *flag = value->flags; *flag; flag++)
        g_string_append_printf(out, "%s%s.%s", flag == value->flags ? ", " : " | ", library,
                               lp_chain_flag_word(language, *flag));
    return g_string_append_c(out, ')');
}

static bool add_java_role(const lp_chain_pen *pen, GString *out, const char *role)
{
    char *hole = hole_for(pen, role, LP_HOLDS_OTHER);
    if (hole)
        return add(pen, out, hole);
    g_autofree char *constant = g_ascii_strup(role, -1);
    if (!lp_chain_is_java_role(constant))
        return refuse(pen, "Java's AriaRole does not have the new locator's role");
    g_string_append_printf(out, "%s.%s", import(pen, JAVA_PACKAGE "options.AriaRole"), constant);
    return true;
}

/* It is printed without its page. */
static bool add_inner_chain(const lp_chain_pen *pen, GString *out, const lp_chain *chain)
{
    g_autofree char *page = pen->is_in_page ? lp_find_root(pen->names, pen->at, true) : NULL;
    if (!page)
        return refuse(pen, "the new locator has another inside it, and its page cannot be named");
    lp_chain_pen inner = *pen;
    inner.receiver = "Page";
    g_string_append_printf(out, "%s.", page);
    return add_steps(&inner, out, chain->steps, chain->count);
}

static bool add_value(const lp_chain_pen *pen, GString *out, const lp_chain_value *value)
{
    char *hole =
        value->type == LP_CHAIN_NUMBER ? hole_for(pen, value->text, LP_HOLDS_NUMBER) : NULL;
    switch (value->type) {
    case LP_CHAIN_ABSENT:
        return true;
    case LP_CHAIN_STRING:
        return add(pen, out, spell_string(pen, value->text));
    case LP_CHAIN_REGEX:
        return add_regex(pen, out, value);
    case LP_CHAIN_NUMBER:
        return add(pen, out, hole ? hole : g_strdup(value->text));
    case LP_CHAIN_BOOLEAN:
        g_string_append_c(out, language_of(pen) == LP_PYTHON ? g_ascii_toupper(*value->text)
                                                             : *value->text);
        return g_string_append(out, value->text + 1);
    case LP_CHAIN_LOCATOR:
        return add_inner_chain(pen, out, value->chain);
    default:
        return refuse(pen, LP_CANNOT_BE_WRITTEN);
    }
}

static bool add_option(const lp_chain_pen *pen, GString *out, const lp_chain_option *option,
                       bool is_first)
{
    lp_language language = language_of(pen);
    const char *word = lp_chain_option_word(language, option->name), *comma = is_first ? "" : ", ";
    g_autoptr(GString) value = g_string_new(NULL);
    if (!word || !add_value(pen, value, &option->value))
        return refuse(pen, LP_CANNOT_BE_WRITTEN);
    if (language == LP_JAVA)
        g_string_append_printf(out, ".%s(%s)", word, value->str);
    else if (language == LP_JAVASCRIPT && lp_text_equal(word, value->str))
        g_string_append_printf(out, "%s%s", comma, word);
    else
        g_string_append_printf(out, "%s%s%s%s", comma, word, language == LP_PYTHON ? "=" : ": ",
                               value->str);
    return true;
}

static bool add_options(const lp_chain_pen *pen, GString *out, const lp_chain_step *step,
                        const char *receiver)
{
    lp_language language = language_of(pen);
    g_string_append(out, step->argument.type == LP_CHAIN_ABSENT ? "" : ", ");
    if (language == LP_JAVA) {
        g_autofree char *class = g_strconcat(JAVA_PACKAGE, receiver, NULL);
        g_string_append_printf(out, "new %s.%c%sOptions()", import(pen, class),
                               g_ascii_toupper(*step->method), step->method + 1);
    }
    g_string_append(out, language == LP_JAVASCRIPT ? "{ " : "");
    for (size_t i = 0; i < step->option_count; i++)
        if (!add_option(pen, out, &step->options[i], !i))
            return false;
    return g_string_append(out, language == LP_JAVASCRIPT ? " }" : "");
}

static bool add_call(const lp_chain_pen *pen, GString *out, const lp_chain_step *step,
                     const char *receiver)
{
    lp_language language = language_of(pen);
    const char *word = lp_chain_method_word(language, step->method);
    if (!word)
        return refuse(pen, LP_CANNOT_BE_WRITTEN);
    g_string_append(out, word);
    if (lp_chain_is_property(language, step->method))
        return true;
    g_string_append_c(out, '(');
    bool is_role = language == LP_JAVA && lp_text_equal(step->method, "getByRole");
    return (is_role ? add_java_role(pen, out, step->argument.text)
                    : add_value(pen, out, &step->argument)) &&
           (!step->option_count || add_options(pen, out, step, receiver)) &&
           g_string_append_c(out, ')');
}

static bool add_clause(const lp_chain_pen *pen, GString *out, const lp_chain_step *step)
{
    if (lp_text_equal(step->method, "contentFrame"))
        return g_string_append(out, LP_INTO_FRAME);
    g_string_append(out, LP_THEN);
    if (lp_text_equal(step->method, "locator"))
        return add_value(pen, out, &step->argument);
    g_autofree char *clause = step->option_count
                                  ? g_strconcat("visible=", step->options->value.text, NULL)
                                  : g_strconcat("nth=", step->argument.text, NULL);
    return add(pen, out, spell_string(pen, clause));
}

const char *lp_chain_class_after(const char *method)
{
    return lp_text_has_word("contentFrame frameLocator", method) ? "FrameLocator" : "Locator";
}

static bool add_steps(const lp_chain_pen *pen, GString *out, const lp_chain_step *steps,
                      size_t count)
{
    bool is_cell = language_of(pen) == LP_ROBOT;
    for (size_t i = 0; i < count; i++) {
        g_string_append(out, i && !is_cell ? "." : "");
        const char *receiver = i ? lp_chain_class_after(steps[i - 1].method) : pen->receiver;
        if (!(is_cell ? add_clause(pen, out, &steps[i]) : add_call(pen, out, &steps[i], receiver)))
            return false;
    }
    return true;
}

char *lp_chain_code(const lp_chain_pen *pen, const lp_chain_step *steps, size_t count)
{
    g_autoptr(GString) out = g_string_new(NULL);
    return add_steps(pen, out, steps, count) ? g_strdup(out->str) : NULL;
}
