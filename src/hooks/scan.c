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

void lp_scanner_add_slot(lp_scanner *scanner, const char *tag, const char *insert_at, bool root,
                         bool needs_value)
{
    lp_hook_slot slot = {offset(scanner, tag), offset(scanner, insert_at), root,
                         needs_value || scanner->needs_values};
    g_array_append_val(scanner->found->slots, slot);
}

void lp_scanner_add_skip(lp_scanner *scanner, const char *at, const char *reason)
{
    lp_hook_skip skip = {offset(scanner, at), reason};
    g_array_append_val(scanner->found->skips, skip);
}

/* The space that came with the hook, or its whole line where a formatter has given it one. */
static const char *cut_start(const char *name, const char *end)
{
    const char *indent = name;
    while (indent[-1] == ' ' || indent[-1] == '\t')
        indent--;
    if (indent[-1] == '\n' && (*end == '\r' || *end == '\n'))
        return indent - 1 - (indent[-2] == '\r');
    bool separated = g_ascii_isspace(*end) || *end == '>' || *end == '/';
    return name - (separated && indent < name);
}

/* The hook paper's tool puts a prefix of its own on each file's hooks. */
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
                    offset(scanner, cut_start(name.start, end)), offset(scanner, end), root};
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
    lp_scan *scan = g_new(lp_scan, 1);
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
