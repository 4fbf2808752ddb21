#include "fix/reading/root.h"

#include "base/pattern.h"

static bool is_root_name(const lp_source *source, int token, bool is_chain)
{
    static lp_pattern driver = {.text =
                                    "^(?:_|web_|web(?=D))?[dD]river$|^(?:browser|selenium|wd)$"};
    const char *name = lp_source_token(source, token)->name;
    return name &&
           (is_chain ? lp_text_has_word("page _page", name) : lp_pattern_finds(&driver, name)) &&
           !lp_source_is(source, token + 1, "(") && !lp_is_imported(source, token) &&
           !(lp_source_is(source, token + 1, "=") && lp_source_is(source, token - 1, "( ,"));
}

static bool is_nested_parameter(const lp_source *source, int token)
{
    int open = lp_outline_opener(source->outline, token);
    open = lp_source_is(source, open, "{") ? lp_outline_opener(source->outline, open) : open;
    return lp_source_is(source, open, "(") &&
           lp_source_is(source, lp_outline_partner(source->outline, open) + 1, "=> { :");
}

/* The first reference to it that `function`, or with NULL the file, makes itself. */
static char *root_in(lp_mention at, const lp_function *function, bool is_chain)
{
    const lp_source *source = at.source;
    int end =
        function ? lp_outline_statement(source->outline, at.token).end : lp_source_count(source);
    for (int i = function ? function->parameters.first : 0; i < end; i++) {
        if (!is_root_name(source, i, is_chain))
            continue;
        int first = lp_outline_operand_start(source->outline, i);
        bool is_parameter = function && i < function->parameters.end;
        bool is_field =
            !function && source->language != LP_JAVA && lp_outline_opener(source->outline, i) >= 0;
        if (is_parameter ||
            (lp_outline_function(source->outline, i) == function && !is_field &&
             !is_nested_parameter(source, i) && lp_source_reference(source, first, i + 1) >= 0))
            return lp_source_text(source, first, i + 1);
    }
    return NULL;
}

static bool is_in_method(lp_mention at)
{
    const lp_outline *outline = at.source->outline;
    int class = lp_outline_class(outline, at.token);
    if (at.source->language != LP_PYTHON)
        return class >= 0 && at.token < lp_outline_statement(outline, class).end;
    const lp_function *function = lp_outline_function(outline, at.token);
    while (function && !lp_source_is(at.source, function->parameters.first, "self"))
        function = lp_outline_outer(outline, function);
    return function;
}

/* The name under which the suite's classes keep it, or NULL. */
static const char *member_name(const lp_names *names, const lp_source *source, bool is_chain)
{
    const GArray *selves =
        lp_names_mentions(names, source->language == LP_PYTHON ? "self" : "this");
    const char *name = NULL;
    for (guint i = 0; selves && i < selves->len; i++) {
        lp_mention at = g_array_index(selves, lp_mention, i);
        if (at.source->language == source->language && (!name || at.source == source) &&
            lp_source_is(at.source, at.token + 1, ".") &&
            is_root_name(at.source, at.token + 2, is_chain))
            name = lp_source_token(at.source, at.token + 2)->text;
    }
    return name;
}

/* The page object that the statement gives the locator to, as in form.click(SAVE); or -1. */
static int page_object_of(lp_mention at)
{
    const lp_source *source = at.source;
    int open = lp_outline_opener(source->outline, at.token);
    open -= lp_source_is(source, open - 1, "(");
    return lp_source_is(source, open, "(") && lp_source_is(source, open - 2, ".") &&
                   lp_outline_operand_start(source->outline, open - 1) == open - 3 &&
                   g_ascii_islower(*lp_source_token(source, open - 3)->text) &&
                   !lp_source_is(source, open - 3, "wait until")
               ? open - 3
               : -1;
}

/* As in `LoginPage page`. */
static bool is_page_object(const lp_names *names, lp_mention at)
{
    const char *type = lp_names_type(names, (lp_name_use){at, "page", .form = LP_BARE_NAME});
    return type && g_str_has_suffix(type, "Page") && !lp_text_equal(type, "Page");
}

char *lp_find_root(const lp_names *names, lp_mention at, bool is_chain)
{
    const lp_source *source = at.source;
    if (is_chain && is_page_object(names, at))
        return NULL;
    char *root = NULL;
    for (const lp_function *function = lp_outline_function(source->outline, at.token);
         function && !root; function = lp_outline_outer(source->outline, function))
        root = root_in(at, function, is_chain);
    const char *member = root ? NULL : member_name(names, source, is_chain);
    if (member && is_in_method(at))
        return g_strconcat(source->language == LP_PYTHON ? "self."
                           : source->language == LP_JAVA ? ""
                                                         : "this.",
                           member, NULL);
    root = root ? root : root_in(at, NULL, is_chain);
    int owner = root || !member || source->language == LP_JAVA ? -1 : page_object_of(at);
    return owner < 0 ? root : g_strconcat(lp_source_token(source, owner)->text, ".", member, NULL);
}
