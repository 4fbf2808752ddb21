#include "base/limits.h"
#include "hooks/scanner.h"

lp_span lp_span_word(const char *at)
{
    return (lp_span){at, (size_t)(lp_after_word(at) - at)};
}

static bool span_in(lp_span span, const char *words, bool any_case)
{
    char word[32] = {0};
    if (span.length >= sizeof word)
        return false;
    for (size_t i = 0; i < span.length; i++)
        word[i] = any_case ? g_ascii_tolower(span.start[i]) : span.start[i];
    return lp_text_has_word(words, word);
}

bool lp_span_in(lp_span span, const char *words)
{
    return span_in(span, words, false);
}

bool lp_span_in_any_case(lp_span span, const char *words)
{
    return span_in(span, words, true);
}

bool lp_scanner_spend(lp_scanner *scanner, ptrdiff_t bytes)
{
    return (*scanner->budget -= bytes) >= 0;
}

const char *lp_scanner_after(lp_scanner *scanner, const char *from, const char *needle)
{
    if (*scanner->budget < 0)
        return NULL;
    const char *at = from;
    while (*at && !lp_at(at, needle))
        at++;
    lp_scanner_spend(scanner, at - from);
    return *at ? at + strlen(needle) : NULL;
}

static size_t offset(const lp_scanner *scanner, const char *at)
{
    return scanner->origin + (size_t)(at - scanner->text);
}

/* The line end before an attribute that starts its line, or else the attribute. */
static const char *line_break_before(const char *attribute)
{
    const char *indent = attribute;
    while (indent[-1] == ' ' || indent[-1] == '\t')
        indent--;
    return indent[-1] == '\n' ? indent - 1 - (indent[-2] == '\r') : attribute;
}

/* Whether a hook can go with its line: what follows it, at `rest`, then moves up to `above`. */
static bool may_have_own_line(const lp_scanner *scanner, const char *above, const char *rest)
{
    if (*rest == '\r' || *rest == '\n')
        return true;
    rest += strspn(rest, " \t");
    if (*rest != '>' && !lp_at(rest, "/>"))
        return false;
    for (; above > scanner->text && above[-1] != '\n'; above--)
        if (lp_at(above - 1, "//"))
            return false; /* the tag's end would land in a comment */
    return true;
}

void lp_scanner_add_slot(lp_scanner *scanner, const char *tag, const char *insert_at,
                         const char *neighbour, bool root, bool needs_value)
{
    lp_hook_slot slot = {offset(scanner, tag), offset(scanner, insert_at), .root = root,
                         .needs_value = needs_value || scanner->needs_values};
    const char *line_break = neighbour ? line_break_before(neighbour) : NULL;
    if (line_break != neighbour && may_have_own_line(scanner, insert_at, insert_at)) {
        slot.line_break = offset(scanner, line_break);
        slot.line_break_end = offset(scanner, neighbour);
    }
    g_array_append_val(scanner->found->slots, slot);
}

void lp_scanner_add_skip(lp_scanner *scanner, const char *at, const char *reason)
{
    lp_hook_skip skip = {offset(scanner, at), reason};
    g_array_append_val(scanner->found->skips, skip);
}

/* The space or the line break that came with the hook. */
static const char *cut_start(const lp_scanner *scanner, const char *name, const char *end)
{
    const char *line_break = line_break_before(name);
    if (line_break < name && may_have_own_line(scanner, line_break, end))
        return line_break;
    bool separated = g_ascii_isspace(*end) || *end == '>' || *end == '/';
    return name - (separated && (name[-1] == ' ' || name[-1] == '\t'));
}

/* limpet's prefix is "data". The hook paper's tool has one for each file, and there may be none. */
bool lp_scanner_add_if_hook(lp_scanner *scanner, lp_span name, const char *end)
{
    const char *name_end = name.start + name.length;
    const char *at = name.start;
    while (at < name_end && g_ascii_isalnum(*at))
        at++;
    at = lp_at(at, "-x-test-") ? at + 1 : name.start;
    bool root = lp_at(at, "x-test-tpl-");
    if (!root && !lp_at(at, "x-test-hook-"))
        return false;
    const char *id = at + strlen(root ? "x-test-tpl-" : "x-test-hook-");
    for (at = id; at < name_end; at++)
        if (!g_ascii_isalnum(*at) && *at != '-' && *at != '_')
            return false;
    if (id >= name_end)
        return false;
    lp_hook hook = {offset(scanner, name.start), offset(scanner, name_end),
                    offset(scanner, cut_start(scanner, name.start, end)), offset(scanner, end),
                    root};
    g_array_append_val(scanner->found->hooks, hook);
    return true;
}

/* Slots, hooks and skips all start with their offset. */
static int by_offset(const void *left, const void *right)
{
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    return (a > b) - (a < b);
}

lp_scan *lp_scan_template(const char *text, lp_dialect dialect, bool xhtml)
{
    lp_scan *scan = g_new0(lp_scan, 1);
    scan->slots = g_array_new(false, false, sizeof(lp_hook_slot));
    scan->hooks = g_array_new(false, false, sizeof(lp_hook));
    scan->skips = g_array_new(false, false, sizeof(lp_hook_skip));
    size_t length = strlen(text);
    int64_t budget = (int64_t)(LP_MAX_TEMPLATE_PASSES * length + LP_MIB);
    lp_scanner scanner = {
        .text = text,
        .end = text + length,
        .dialect = dialect,
        /* In JSX and Svelte a bare attribute means true, which React refuses to write. */
        .needs_values = xhtml || dialect == LP_DIALECT_JSX || dialect == LP_DIALECT_SVELTE,
        .literal_until = text,
        .frozen_until = text,
        .budget = &budget,
        .found = scan,
    };
    if (dialect == LP_DIALECT_JSX || dialect == LP_DIALECT_ANGULAR_SCRIPT)
        lp_script_scan(&scanner);
    else
        lp_markup_scan(&scanner);

    GArray *lists[] = {scan->slots, scan->hooks, scan->skips};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_sort(budget < 0 ? g_array_set_size(lists[i], 0) : lists[i], by_offset);
    if (budget < 0)
        lp_scanner_add_skip(&scanner, text, "too much in this file is unclosed or deeply nested");
    return scan;
}

void lp_scan_free(lp_scan *scan)
{
    if (!scan)
        return;
    g_array_unref(scan->slots);
    g_array_unref(scan->hooks);
    g_array_unref(scan->skips);
    g_free(scan);
}
