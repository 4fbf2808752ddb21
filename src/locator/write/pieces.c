#include "locator/write/pieces.h"

#include "locator/query/playwright_selector.h"
#include "locator/write/playwright_chain.h"

/* The first of the `stops` that is outside brackets and strings, or the end. */
static const char *find_outside(const char *at, const char *stops, bool has_escapes)
{
    char quote = 0;
    for (int depth = 0; *at && (quote || depth || !strchr(stops, *at)); at++) {
        if (has_escapes && *at == '\\' && at[1]) {
            size_t digits = MIN(strspn(at + 1, G_CSET_DIGITS "abcdefABCDEF"), 6);
            at += digits ? digits + (at[1 + digits] == ' ') : 1;
        } else if (quote || *at == '"' || *at == '\'') {
            quote = (char)(!quote ? *at : *at == quote ? 0 : quote);
        } else {
            depth += (*at == '[' || *at == '(') - (*at == ']' || *at == ')');
        }
    }
    return at;
}

static const char *after_css_joint(const char *at, bool is_first)
{
    if (is_first && g_str_has_prefix(at, ":scope") && at[6] && strchr(" >", at[6]))
        at += strlen(":scope");
    return at + strspn(at, " \t\r\n>+~");
}

static const char *after_xpath_joint(const char *at, bool is_first)
{
    at += is_first && g_str_has_prefix(at, "./");
    at += strspn(at, "/");
    const char *axis_end = at + strspn(at, G_CSET_a_2_z "-");
    return g_str_has_prefix(axis_end, "::") ? axis_end + 2 : at;
}

static bool split_selector(GArray *pieces, const char *selector, bool is_css, GStringChunk *texts)
{
    if (!*selector || *selector == '(' || *find_outside(selector, is_css ? ",=\"'" : "|", is_css))
        return false;
    for (const char *at = selector, *end; *at; at = end) {
        const char *start = (is_css ? after_css_joint : after_xpath_joint)(at, at == selector);
        end = find_outside(start, is_css ? " \t\r\n>+~" : "/", is_css);
        lp_locator_piece piece = {g_string_chunk_insert_len(texts, at, start - at),
                                  g_string_chunk_insert_len(texts, start, end - start),
                                  is_css ? LP_PIECE_CSS : LP_PIECE_XPATH,
                                  .starts_selector = at == selector};
        if (end > start)
            g_array_append_val(pieces, piece);
    }
    return true;
}

static void split_call(GArray *pieces, const char *chain, const lp_chain_step *call,
                       GStringChunk *texts)
{
    bool is_locator = lp_text_equal(call->method, "locator");
    const char *selector = call->argument.text, *path = lp_selector_xpath(selector);
    if (is_locator && call->argument.type == LP_CHAIN_STRING && !call->has_options &&
        !strstr(selector, ">>") && split_selector(pieces, path ? path : selector, !path, texts))
        return;
    bool finds = is_locator || g_str_has_prefix(call->method, "getBy");
    lp_locator_piece piece = {
        "",
        g_string_chunk_insert_len(texts, chain + call->start, (gssize)(call->end - call->start)),
        finds ? LP_PIECE_QUERY : LP_PIECE_FILTER, .starts_selector = true};
    g_array_append_val(pieces, piece);
}

GArray *lp_pieces_split(const char *locator, lp_syntax syntax, GStringChunk *texts)
{
    GArray *pieces = g_array_new(false, false, sizeof(lp_locator_piece));
    g_autoptr(lp_chain) chain = syntax == LP_SYNTAX_PLAYWRIGHT ? lp_chain_parse(locator) : NULL;
    for (size_t i = 0; chain && i < chain->count; i++)
        split_call(pieces, locator, &chain->steps[i], texts);
    if (syntax != LP_SYNTAX_PLAYWRIGHT &&
        !split_selector(pieces, locator, syntax == LP_SYNTAX_CSS, texts))
        g_array_append_val(pieces, ((lp_locator_piece){"", g_string_chunk_insert(texts, locator),
                                                       LP_PIECE_WHOLE, true, false}));
    return pieces;
}

const char *lp_piece_loose_joint(const lp_locator_piece *piece)
{
    if (piece->kind == LP_PIECE_CSS)
        return piece->starts_selector ? "" : " ";
    return piece->starts_selector && *piece->joint != '/' ? ".//" : "//";
}

typedef struct {
    lp_syntax syntax;
    GString *all, *selector;
    const lp_locator_piece *start; /* the first piece of the selector, even if it was left out */
} joiner;

static void add_call(joiner *j, const char *call)
{
    bool needs_dot = j->all->len && j->syntax == LP_SYNTAX_PLAYWRIGHT;
    g_string_append_printf(j->all, "%s%s", needs_dot ? "." : "", call);
}

static void end_selector(joiner *j)
{
    if (!j->selector->len)
        return;
    lp_syntax own = j->start->kind == LP_PIECE_XPATH ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS;
    g_autofree char *wrapped =
        j->syntax == LP_SYNTAX_PLAYWRIGHT ? lp_playwright_wrap(j->selector->str, own) : NULL;
    add_call(j, wrapped ? wrapped : j->selector->str);
    g_string_truncate(j->selector, 0);
}

char *lp_pieces_join(const lp_locator_piece *pieces, size_t count, lp_syntax syntax)
{
    g_autoptr(GString) selector = g_string_new(NULL);
    joiner j = {syntax, g_string_new(NULL), selector, pieces};
    bool is_loose = false;
    for (const lp_locator_piece *piece = pieces; piece < pieces + count; piece++) {
        bool is_call = piece->kind >= LP_PIECE_QUERY;
        if (piece->starts_selector || (piece->text && is_call)) {
            end_selector(&j);
            is_loose = false;
        }
        if (!is_call && (piece->starts_selector || j.start->kind != piece->kind))
            j.start = piece;
        is_loose |= piece->is_dropped;
        if (!piece->text)
            continue;
        if (is_call) {
            add_call(&j, piece->text);
            continue;
        }
        lp_locator_piece placed = {j.start->joint, .kind = piece->kind,
                                   .starts_selector = !selector->len};
        bool keeps_joint = !is_loose && placed.starts_selector == piece->starts_selector;
        g_string_append(selector, keeps_joint ? piece->joint : lp_piece_loose_joint(&placed));
        g_string_append(selector, piece->text);
        is_loose = false;
    }
    end_selector(&j);
    return g_string_free(j.all, false);
}

GStrv lp_piece_tests(const lp_locator_piece *piece)
{
    bool is_css = piece->kind == LP_PIECE_CSS;
    const char *starts = is_css ? "#.[:" : "[";
    GPtrArray *tests = g_ptr_array_new_null_terminated(2, NULL, true);
    const char *end = find_outside(piece->text, starts, is_css);
    g_ptr_array_add(tests, g_strndup(piece->text, (size_t)(end - piece->text)));
    for (const char *at = end; *at; at = end) {
        end = find_outside(at + 1, *at == '[' ? "]" : starts, is_css);
        end += *at == '[' && *end;
        g_ptr_array_add(tests, g_strndup(at, (size_t)(end - at)));
    }
    return (GStrv)g_ptr_array_free(tests, false);
}
