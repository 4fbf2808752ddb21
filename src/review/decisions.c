#include "review/decisions.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "locator/query/chain.h"
#include "review/selectors.h"

static const char HEADER[] = "# Heals that were taken or rejected in 'limpet review'. Commit this "
                             "file; delete a line to undo it.";

static const struct {
    const char *word;
    size_t offset;
} fields[] = {
    {"on", offsetof(lp_decision, route)},        {"titled", offsetof(lp_decision, heading)},
    {"as", offsetof(lp_decision, replacement)},  {"at", offsetof(lp_decision, selector)},
    {"element", offsetof(lp_decision, element)}, {"despite", offsetof(lp_decision, despite)},
};

typedef struct {
    char *text;
    lp_decision *decision; /* NULL for a comment or a blank line */
} line;

struct lp_decisions {
    char *path;
    GPtrArray *lines;
    GHashTable *by_locator; /* -> GPtrArray of lp_decision */
    bool has_crlf;
};

static char **field_of(const lp_decision *decision, size_t index)
{
    return (char **)((char *)decision + fields[index].offset);
}

void lp_decision_free(lp_decision *decision)
{
    if (!decision)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        g_free(*field_of(decision, i));
    g_free(decision->locator);
    g_free(decision);
}

char *lp_quote(const char *text)
{
    if (!strchr(text, '\'') || strchr(text, '!'))
        return g_shell_quote(text);
    GString *quoted = g_string_new("\"");
    for (; *text; text++) {
        if (strchr("\"\\$`", *text))
            g_string_append_c(quoted, '\\');
        g_string_append_c(quoted, *text);
    }
    return g_string_free(g_string_append_c(quoted, '"'), false);
}

static void add_word(GString *out, const char *word, const char *value)
{
    g_autofree char *on_one_line = g_strdelimit(g_strdup(value), "\r\n", ' ');
    g_autofree char *quoted = lp_quote(on_one_line);
    g_string_append_printf(out, "%s%s %s", out->len ? "  " : "", word, quoted);
}

char *lp_decision_spell(const lp_decision *decision)
{
    GString *out = g_string_new("");
    add_word(out, decision->verb == LP_TAKEN ? "take" : "reject", decision->locator);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (*field_of(decision, i))
            add_word(out, fields[i].word, *field_of(decision, i));
    return g_string_free(out, false);
}

static bool read_fields(lp_decision *decision, char **words, lp_error *err)
{
    for (; *words; words += 2) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(fields) && g_ascii_strcasecmp(fields[i].word, *words))
            i++;
        if (i == G_N_ELEMENTS(fields))
            return lp_fail(err, LP_E_SYNTAX,
                           "'%s' is none of on, titled, as, at, element and despite; put a value "
                           "with spaces in quotes",
                           *words);
        if (!words[1] || !*words[1])
            return lp_fail(err, LP_E_SYNTAX, "'%s' needs a value in quotes", *words);
        if (*field_of(decision, i))
            return lp_fail(err, LP_E_SYNTAX, "'%s' is given twice", *words);
        *field_of(decision, i) = g_strdup(words[1]);
    }
    return true;
}

static bool check_take(const lp_decision *take, lp_error *err)
{
    if (!take->replacement && !take->element)
        return lp_fail(err, LP_E_SYNTAX, "say what to take, with 'as' and the new locator");
    g_autoptr(lp_chain) chain = take->replacement ? lp_chain_parse(take->replacement) : NULL;
    const char *selector = take->selector ? take->selector : chain ? NULL : take->replacement;
    return !selector || lp_selector_check(selector, err) ||
           lp_error_prefix(err, "the locator '%s'", selector);
}

static bool read_decision(const char *text, lp_decision *decision, lp_error *err)
{
    static lp_pattern curly_quote = {.text =
                                         "^\\s*\\w+(\\s+(\\w+|'[^']*'|\"[^\"]*\"))*\\s+(“|‘|„)"};
    g_auto(GStrv) words = NULL;
    if (lp_pattern_finds(&curly_quote, text))
        return lp_fail(err, LP_E_SYNTAX, "use straight quotes, not curly ones");
    /* GLib sees a comment only after a space. */
    g_autofree char *spaced = g_strdelimit(g_strdup(text), "\t", ' ');
    if (!g_shell_parse_argv(spaced, NULL, &words, NULL))
        return lp_fail(err, LP_E_SYNTAX, "a quote is not closed");
    decision->verb = !g_ascii_strcasecmp(*words, "take")     ? LP_TAKEN
                     : !g_ascii_strcasecmp(*words, "reject") ? LP_REJECTED
                                                             : LP_UNDECIDED;
    if (!decision->verb)
        return lp_fail(err, LP_E_SYNTAX, "a line starts with take, reject or #, not '%s'", *words);
    if (!words[1] || !*words[1])
        return lp_fail(err, LP_E_SYNTAX, "'%s' needs a locator in quotes", *words);
    decision->locator = lp_text_squeeze(words[1]);
    return read_fields(decision, words + 2, err) &&
           (decision->verb == LP_REJECTED || check_take(decision, err));
}

static void free_line(void *data)
{
    line *freed = data;
    g_free(freed->text);
    lp_decision_free(freed->decision);
    g_free(freed);
}

/* Takes the text and the decision. */
static void insert_line(lp_decisions *decisions, unsigned index, char *text, lp_decision *decision)
{
    g_ptr_array_insert(decisions->lines, (int)index,
                       g_memdup2(&(line){text, decision}, sizeof(line)));
    if (!decision)
        return;
    if (!g_hash_table_contains(decisions->by_locator, decision->locator))
        g_hash_table_insert(decisions->by_locator, g_strdup(decision->locator), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(decisions->by_locator, decision->locator), decision);
}

static bool read_lines(lp_decisions *decisions, lp_error *err)
{
    g_autoptr(GString) whole = lp_file_read_text(decisions->path, err);
    g_auto(GStrv) lines = whole ? lp_file_read_lines(decisions->path, err) : NULL;
    if (!lines)
        return false;
    decisions->has_crlf = strstr(whole->str, "\r\n");
    for (unsigned i = 0; lines[i]; i++) {
        g_autofree char *squeezed = lp_text_squeeze(lines[i]);
        g_autoptr(lp_decision) decision =
            *squeezed && *squeezed != '#' ? g_new0(lp_decision, 1) : NULL;
        if (decision && !read_decision(lines[i], decision, err))
            return lp_error_prefix(err, "%s:%u", decisions->path, i + 1);
        insert_line(decisions, i, g_strdup(lines[i]), g_steal_pointer(&decision));
    }
    return true;
}

lp_decisions *lp_decisions_read(const char *path, lp_error *err)
{
    g_autoptr(lp_decisions) decisions = g_new0(lp_decisions, 1);
    decisions->path = g_strdup(path ? path : LP_DEFAULT_DECISIONS);
    decisions->lines = g_ptr_array_new_with_free_func(free_line);
    decisions->by_locator =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    if (!g_file_test(decisions->path, G_FILE_TEST_EXISTS)) {
        insert_line(decisions, 0, g_strdup(HEADER), NULL);
        insert_line(decisions, 1, g_strdup(""), NULL);
    } else if (!read_lines(decisions, err)) {
        return NULL;
    }
    return g_steal_pointer(&decisions);
}

void lp_decisions_free(lp_decisions *decisions)
{
    if (!decisions)
        return;
    g_free(decisions->path);
    g_ptr_array_unref(decisions->lines);
    g_hash_table_unref(decisions->by_locator);
    g_free(decisions);
}

const char *lp_decisions_path(const lp_decisions *decisions)
{
    return decisions->path;
}

const GPtrArray *lp_decisions_on(const lp_decisions *decisions, const char *locator)
{
    if (!decisions || !g_hash_table_size(decisions->by_locator))
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(locator, -1);
    g_autofree char *squeezed = lp_text_squeeze(valid);
    return g_hash_table_lookup(decisions->by_locator, squeezed);
}

static bool may_be_same(const char *a, const char *b)
{
    return !a || !b || lp_text_equal(a, b);
}

static bool replaces(const lp_decision *new, const lp_decision *old)
{
    if (!lp_text_equal(new->locator, old->locator))
        return false;
    if (new->verb == old->verb)
        return !g_strcmp0(new->route, old->route) && !g_strcmp0(new->heading, old->heading) &&
               !g_strcmp0(new->replacement, old->replacement) &&
               !g_strcmp0(new->element, old->element);
    const lp_decision *rejection = new->verb == LP_REJECTED ? new : old;
    bool names_same = new->replacement && old->replacement
                          ? lp_text_equal(new->replacement, old->replacement)
                          : lp_text_equal(new->element, old->element);
    return may_be_same(new->route, old->route) && may_be_same(new->heading, old->heading) &&
           (names_same || (!rejection->replacement && !rejection->element));
}

static bool sorts_before(const line *other, const lp_decision *decision, const char *text)
{
    int order = strcmp(other->decision->locator, decision->locator);
    return (order ? order : strcmp(other->text, text)) < 0;
}

/* In order, so that two branches seldom add at one place. A comment stays on the line below it. */
static unsigned find_place(const GPtrArray *lines, const lp_decision *decision, const char *text)
{
    unsigned place = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        const line *other = lines->pdata[i];
        if (other->decision && !sorts_before(other, decision, text))
            return place;
        if (other->decision || !*other->text)
            place = i + 1;
    }
    return lines->len;
}

void lp_decisions_add(lp_decisions *decisions, lp_decision *decision)
{
    for (unsigned i = decisions->lines->len; i--;) {
        lp_decision *old = ((line *)decisions->lines->pdata[i])->decision;
        if (old && replaces(decision, old)) {
            g_ptr_array_remove(g_hash_table_lookup(decisions->by_locator, old->locator), old);
            g_ptr_array_remove_index(decisions->lines, i);
        }
    }
    char *text = lp_decision_spell(decision);
    insert_line(decisions, find_place(decisions->lines, decision, text), text, decision);
}

bool lp_decisions_write(const lp_decisions *decisions, lp_error *err)
{
    g_autoptr(GString) out = g_string_new("");
    for (unsigned i = 0; i < decisions->lines->len; i++)
        g_string_append_printf(out, "%s%s", ((line *)decisions->lines->pdata[i])->text,
                               decisions->has_crlf ? "\r\n" : "\n");
    return lp_file_write(decisions->path, out->str, out->len, err);
}
