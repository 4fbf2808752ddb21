/* Selectors Level 4, section 18, with the tokens of CSS Syntax Level 3. As in a browser, the end of
 * the text closes whatever is open. */
#include "locator/query/css.h"

#include "base/text.h"

#define SPACES " \t\r\n\f"

typedef struct {
    const char *start, *at;
    int depth;
    bool in_has;
    lp_error error;
} parser;

static const struct pseudo_class {
    const char *names;
    lp_css_kind kind;
} states[] = {
    {"root", LP_CSS_ROOT},
    {"scope", LP_CSS_SCOPE},
    {"empty", LP_CSS_EMPTY},
    {"link any-link", LP_CSS_LINK},
    {"enabled", LP_CSS_ENABLED},
    {"disabled", LP_CSS_DISABLED},
    {"checked", LP_CSS_CHECKED},
    {"required", LP_CSS_REQUIRED},
    {"optional", LP_CSS_OPTIONAL},
    {"read-only", LP_CSS_READ_ONLY},
    {"read-write", LP_CSS_READ_WRITE},
    {"target", LP_CSS_TARGET},
    {"visited hover active focus focus-within focus-visible", LP_CSS_NEVER},
};

static const char unsupported_pseudo_classes[] =
    "autofill default defined dir fullscreen host host-context in-range indeterminate invalid "
    "modal open out-of-range placeholder-shown popover-open state user-invalid user-valid valid";

/* HTML, "Case-sensitivity of selectors". */
static const char caseless_attributes[] =
    "accept accept-charset align alink axis bgcolor charset checked clear codetype color compact "
    "declare defer dir direction disabled enctype face frame hreflang http-equiv lang language "
    "link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope "
    "scrolling selected shape target text type valign valuetype vlink";

static lp_css *add_part(lp_css *parent, lp_css_kind kind)
{
    lp_css *part = g_new0(lp_css, 1);
    part->kind = kind;
    part->parts = g_ptr_array_new_with_free_func((GDestroyNotify)lp_css_free);
    if (parent)
        g_ptr_array_add(parent->parts, part);
    return part;
}

void lp_css_free(lp_css *selector)
{
    if (!selector)
        return;
    g_ptr_array_unref(selector->parts);
    g_free(selector->name);
    g_free(selector->lower_name);
    g_free(selector->value);
    g_free(selector);
}

static bool refuse(parser *p, const char *problem)
{
    return lp_fail(&p->error, LP_E_SYNTAX, "invalid CSS selector at byte %td: %s", p->at - p->start,
                   problem);
}

static bool is_among(char c, const char *characters)
{
    return c && strchr(characters, c);
}

static void skip_comments(parser *p)
{
    while (g_str_has_prefix(p->at, "/*")) {
        const char *end = strstr(p->at + 2, "*/");
        p->at = end ? end + 2 : strchr(p->at, '\0');
    }
}

static bool skip_space(parser *p)
{
    bool spaced = false;
    for (skip_comments(p); is_among(*p->at, SPACES); skip_comments(p)) {
        spaced = true;
        p->at++;
    }
    return spaced;
}

static bool accept(parser *p, const char *token)
{
    if (g_ascii_strncasecmp(p->at, token, strlen(token)) != 0)
        return false;
    p->at += strlen(token);
    return true;
}

static bool close_bracket(parser *p, const char *bracket)
{
    skip_space(p);
    return !*p->at || accept(p, bracket) ||
           refuse(p, *bracket == ']' ? "expected ]" : "expected )");
}

static bool starts_word(const char *at)
{
    return g_ascii_isalpha(*at) || *at == '_' || *at & 0x80 ||
           (*at == '\\' && !is_among(at[1], "\r\n\f"));
}

static bool at_name(const parser *p)
{
    return starts_word(p->at) || (*p->at == '-' && (p->at[1] == '-' || starts_word(p->at + 1)));
}

static void read_character(parser *p, GString *text)
{
    bool escaped = accept(p, "\\");
    if (*p->at && !(escaped && g_ascii_isxdigit(*p->at))) {
        g_string_append_c(text, *p->at++);
        return;
    }
    gunichar c = 0;
    for (int digits = 0; digits < 6 && g_ascii_isxdigit(*p->at); digits++)
        c = c * 16 + (gunichar)g_ascii_xdigit_value(*p->at++);
    if (!accept(p, "\r\n") && is_among(*p->at, SPACES))
        p->at++;
    g_string_append_unichar(text, c && g_unichar_validate(c) ? c : 0xFFFD);
}

static char *read_name(parser *p)
{
    if (!at_name(p)) {
        refuse(p, g_ascii_isdigit(*p->at)
                      ? "a name that starts with a digit needs quotes or an escape"
                      : "expected a name");
        return NULL;
    }
    GString *name = g_string_new(NULL);
    while (starts_word(p->at) || g_ascii_isdigit(*p->at) || *p->at == '-')
        read_character(p, name);
    return g_string_free(name, false);
}

static char *read_value(parser *p)
{
    if (!is_among(*p->at, "'\""))
        return read_name(p);
    g_autoptr(GString) value = g_string_new(NULL);
    char quote = *p->at++;
    while (*p->at && *p->at != quote) {
        if (is_among(*p->at, "\r\n\f")) {
            refuse(p, "a line ends inside quotes");
            return NULL;
        }
        if (!accept(p, "\\\r\n") && !accept(p, "\\\n"))
            read_character(p, value);
    }
    p->at += *p->at == quote;
    return g_strdup(value->str);
}

static bool read_name_into(parser *p, lp_css *part)
{
    part->name = read_name(p);
    if (part->name)
        part->lower_name = g_ascii_strdown(part->name, -1);
    return part->name;
}

static bool parse_attribute(parser *p, lp_css *test)
{
    skip_space(p);
    test->any_prefix = accept(p, "*|");
    if (!read_name_into(p, test))
        return false;
    skip_space(p);
    if (*p->at != '=' && !(is_among(*p->at, "~|^$*") && p->at[1] == '='))
        return close_bracket(p, "]");
    test->sign = *p->at;
    p->at += test->sign == '=' ? 1 : 2;
    skip_space(p);
    test->value = read_value(p);
    if (!test->value)
        return false;
    skip_space(p);
    test->ignores_case = accept(p, "i") || lp_text_has_word(caseless_attributes, test->lower_name);
    return close_bracket(p, "]");
}

static int64_t read_sign(parser *p)
{
    if (accept(p, "-"))
        return -1;
    accept(p, "+");
    return 1;
}

static bool read_digits(parser *p, int64_t *number)
{
    if (!g_ascii_isdigit(*p->at))
        return false;
    for (*number = 0; g_ascii_isdigit(*p->at); p->at++)
        *number = MIN(*number * 10 + (*p->at - '0'), INT32_MAX);
    return true;
}

static bool parse_formula(parser *p, lp_css *nth)
{
    bool odd = accept(p, "odd");
    if (odd || accept(p, "even")) {
        nth->step = 2;
        nth->offset = odd;
        return true;
    }
    int64_t sign = read_sign(p), number = 1;
    bool has_digits = read_digits(p, &number);
    if (!accept(p, "n")) {
        nth->offset = sign * number;
        return has_digits || refuse(p, "expected a number, odd, even or a formula such as 2n+1");
    }
    nth->step = sign * number;
    skip_space(p);
    if (!is_among(*p->at, "+-"))
        return true;
    sign = read_sign(p);
    skip_space(p);
    has_digits = read_digits(p, &number);
    nth->offset = sign * number;
    return has_digits || refuse(p, "expected a number");
}

static bool parse_list(parser *p, lp_css *list, bool forgiving);

static lp_css *add_nth(lp_css *chain, const char *name, bool from_end)
{
    lp_css *nth = add_part(chain, LP_CSS_NTH);
    nth->from_end = from_end;
    nth->of_type = g_str_has_suffix(name, "-type");
    return nth;
}

static bool refuse_pseudo_class(parser *p, const char *name, const char *start)
{
    p->at = start;
    if (lp_text_has_word(unsupported_pseudo_classes, name))
        return lp_fail(
            &p->error, LP_E_UNSUPPORTED,
            "CSS selector at byte %td: :%s needs browser state that limpet does not keep",
            p->at - p->start, name);
    return refuse(p, "browsers have no such pseudo-class");
}

static bool parse_arguments(parser *p, lp_css *chain, const char *name, const char *start)
{
    skip_space(p);
    if (lp_text_has_word("is where", name))
        return parse_list(p, add_part(chain, LP_CSS_LIST), true);
    if (lp_text_equal(name, "not"))
        return parse_list(p, add_part(chain, LP_CSS_NOT), false);
    if (lp_text_equal(name, "lang"))
        return read_name_into(p, add_part(chain, LP_CSS_LANG));
    if (lp_text_equal(name, "has")) {
        if (p->in_has)
            return refuse(p, ":has cannot be inside :has");
        p->in_has = true;
        bool parsed = parse_list(p, add_part(chain, LP_CSS_HAS), false);
        p->in_has = false;
        return parsed;
    }
    if (!lp_text_has_word("nth-child nth-last-child nth-of-type nth-last-of-type", name))
        return refuse_pseudo_class(p, name, start);
    lp_css *nth = add_nth(chain, name, strstr(name, "last"));
    if (!parse_formula(p, nth))
        return false;
    skip_space(p);
    return nth->of_type || !accept(p, "of") || parse_list(p, nth, false);
}

static bool parse_pseudo_element(parser *p, lp_css *chain, const char *name)
{
    if (!g_str_has_prefix(name, "-webkit-") &&
        !lp_text_has_word("before after first-line first-letter backdrop cue file-selector-button "
                          "marker placeholder selection",
                          name))
        return refuse(p, "unknown pseudo-element");
    skip_space(p);
    if (p->depth > 1 || (*p->at && *p->at != ','))
        return refuse(p, "a pseudo-element must come last");
    return add_part(chain, LP_CSS_NEVER);
}

static bool parse_pseudo(parser *p, lp_css *chain)
{
    const char *start = p->at - 1;
    bool is_element = accept(p, ":");
    g_autofree char *written = read_name(p);
    if (!written)
        return false;
    g_autofree char *name = g_ascii_strdown(written, -1);
    if (is_element || lp_text_has_word("before after first-line first-letter", name))
        return parse_pseudo_element(p, chain, name);
    if (accept(p, "("))
        return parse_arguments(p, chain, name, start) && close_bracket(p, ")");
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        if (lp_text_has_word(states[i].names, name))
            return add_part(chain, states[i].kind);
    bool only = lp_text_has_word("only-child only-of-type", name);
    bool first = only || lp_text_has_word("first-child first-of-type", name);
    bool last = only || lp_text_has_word("last-child last-of-type", name);
    if (first)
        add_nth(chain, name, false)->offset = 1;
    if (last)
        add_nth(chain, name, true)->offset = 1;
    return first || last || refuse_pseudo_class(p, name, start);
}

static bool parse_compound(parser *p, lp_css *chain)
{
    guint before = chain->parts->len;
    accept(p, "*|");
    if (accept(p, "*"))
        add_part(chain, LP_CSS_TAG);
    else if (at_name(p))
        read_name_into(p, add_part(chain, LP_CSS_TAG));
    for (bool parsed = true; parsed;) {
        skip_comments(p);
        if (accept(p, "#"))
            parsed = read_name_into(p, add_part(chain, LP_CSS_ID));
        else if (accept(p, "."))
            parsed = read_name_into(p, add_part(chain, LP_CSS_CLASS));
        else if (accept(p, "["))
            parsed = parse_attribute(p, add_part(chain, LP_CSS_ATTRIBUTE));
        else if (accept(p, ":"))
            parsed = parse_pseudo(p, chain);
        else
            return chain->parts->len > before || refuse(p, "expected a selector");
    }
    return false;
}

static void parse_combinator(parser *p, lp_css *chain)
{
    add_part(chain, LP_CSS_COMBINATOR)->sign = is_among(*p->at, ">+~") ? *p->at++ : ' ';
    skip_space(p);
}

static bool parse_chain(parser *p, lp_css *chain, bool relative)
{
    skip_space(p);
    if (relative)
        parse_combinator(p, chain);
    while (parse_compound(p, chain)) {
        bool spaced = skip_space(p);
        if (!*p->at || is_among(*p->at, ",)"))
            return true;
        if (!spaced && !is_among(*p->at, ">+~"))
            return refuse(p, "unexpected character");
        parse_combinator(p, chain);
    }
    return false;
}

static void skip_chain(parser *p)
{
    for (int open = 0; *p->at && (open > 0 || !is_among(*p->at, ",)"));) {
        const char *before = p->at;
        if (is_among(*p->at, "'\"\\"))
            g_free(read_value(p));
        if (p->at == before) {
            open += is_among(*p->at, "([") - (open > 0 && is_among(*p->at, ")]"));
            p->at++;
        }
    }
}

/* :is and :where drop a chain that is invalid, and keep the rest. */
static bool parse_list(parser *p, lp_css *list, bool forgiving)
{
    if (p->depth == LP_MAX_LOCATOR_DEPTH)
        return lp_fail(&p->error, LP_E_LIMIT,
                       "at byte %td, the selector nests deeper than the limit of %d",
                       p->at - p->start, LP_MAX_LOCATOR_DEPTH);
    p->depth++;
    bool parsed = true;
    do {
        const char *start = p->at;
        parsed = parse_chain(p, add_part(list, LP_CSS_CHAIN), list->kind == LP_CSS_HAS);
        if (!parsed && forgiving && p->error.code == LP_E_SYNTAX) {
            g_ptr_array_remove_index(list->parts, list->parts->len - 1);
            p->at = start;
            skip_chain(p);
            parsed = true;
        }
    } while (parsed && accept(p, ","));
    p->depth--;
    return parsed;
}

lp_css *lp_css_parse(const char *text, lp_error *err)
{
    parser p = {.start = text, .at = text};
    g_autoptr(lp_css) list = add_part(NULL, LP_CSS_LIST);
    if (parse_list(&p, list, false) && (!*p.at || refuse(&p, "this ) closes nothing")))
        return g_steal_pointer(&list);
    lp_fail(err, p.error.code, "%s", p.error.message);
    return NULL;
}
