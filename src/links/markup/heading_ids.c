#include "links/markup/heading_ids.h"

#include "base/pattern.h"
#include "base/text.h"

enum { MOST_NODES = 64, LONGEST_BYTES = 2000 };

typedef struct {
    const char *kept; /* ASCII beside letters and digits */
    const char
        *parting; /* ASCII that becomes the separator, as white space does; NULL for all else */
    char separator;
    const char *counted; /* between a repeated id and its number */
    int first_repeat;
    enum { AS_WRITTEN, WITHOUT_ACCENTS, ASCII_ONLY } letters;
    bool collapses; /* runs of separators */
    bool keeps_case, keeps_symbols;
    const char *prefix, *before_digit;
} slug_rules;

static slug_rules rules_for(lp_format format, lp_markup_dialect dialect)
{
    slug_rules rules = {"-_", "", '-', "-", 1, .prefix = "", .before_digit = ""};
    if (format == LP_ASCIIDOC) {
        rules = (slug_rules){
            "", "_-.", '_', "_", 2, .collapses = true, .prefix = "_", .before_digit = ""};
    } else if (format == LP_NOTEBOOK) {
        rules.kept = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
        rules.keeps_case = rules.keeps_symbols = true;
    } else if (format == LP_RESTRUCTURED_TEXT) {
        rules = (slug_rules){
            "", NULL, '-', "-", 1, WITHOUT_ACCENTS, true, .prefix = "", .before_digit = ""};
    } else if (dialect.generator == LP_VITEPRESS) {
        rules = (slug_rules){"", NULL, '-', "-", 1, WITHOUT_ACCENTS, true, false, true, "", "_"};
    } else if (dialect.generator == LP_MKDOCS && dialect.keeps_unicode) {
        rules.counted = "_";
    } else if (dialect.generator == LP_MKDOCS) {
        rules =
            (slug_rules){"_", "-", '-', "_", 1, ASCII_ONLY, true, .prefix = "", .before_digit = ""};
    }
    return rules;
}

static char *slug_of(const char *text, const slug_rules *rules)
{
    g_autofree char *normal = rules->letters == AS_WRITTEN
                                  ? g_strdup(text)
                                  : g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    GString *slug = g_string_new(rules->prefix);
    for (const char *at = normal; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_ascii = c < 0x80, is_accent = c >= 0x300 && c <= 0x36F,
             is_quote = c == 0x2018 || c == 0x2019 || c == 0x201C || c == 0x201D;
        bool is_kept =
            is_ascii ? g_ascii_isalnum(*at) || strchr(rules->kept, *at)
                     : rules->letters != ASCII_ONLY && !(is_accent && rules->letters) &&
                           !(is_quote && !rules->parting) &&
                           (rules->keeps_symbols || g_unichar_isalnum(c) || g_unichar_ismark(c));
        bool parts =
            c == ' ' || c == '\n' ||
            (rules->parting ? is_ascii && strchr(rules->parting, *at) : is_ascii || is_quote);
        if (is_kept)
            g_string_append_unichar(slug, rules->keeps_case ? c : g_unichar_tolower(c));
        else if (parts && !(rules->collapses &&
                            (!slug->len || slug->str[slug->len - 1] == rules->separator)))
            g_string_append_c(slug, rules->separator);
    }
    if (rules->collapses && slug->len && slug->str[slug->len - 1] == rules->separator &&
        !(rules->letters == ASCII_ONLY && g_str_has_suffix(text, "-")))
        g_string_truncate(slug, slug->len - 1);
    if (g_ascii_isdigit(*slug->str))
        g_string_prepend(slug, rules->before_digit);
    return g_string_free(slug, false);
}

int lp_heading_level(const char *tag)
{
    return tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6' && !tag[2] ? tag[1] - '0' : 0;
}

/* NULL if the author gave it an id. */
static char *text_of(const lp_page *page, lp_node heading)
{
    g_autoptr(GString) text = g_string_new("");
    for (lp_node at = heading; at < MIN(page->nodes[heading].end, heading + MOST_NODES); at++) {
        if (lp_page_attribute(page, at, LP_MARK_OWN_ID))
            return NULL;
        if (text->len + strlen(page->nodes[at].text) < LONGEST_BYTES)
            g_string_append(text, page->nodes[at].text);
    }
    /* Line breaks before it only keep the count of lines. */
    return g_strdup(text->str + strspn(text->str, "\n"));
}

/* Takes the slug, and numbers it past those that the page has. */
static char *make_unique(char *slug, const slug_rules *rules, GHashTable *taken)
{
    g_autofree char *base = slug;
    int repeats = GPOINTER_TO_INT(g_hash_table_lookup(taken, base));
    char *id = g_strdup(base);
    while (g_hash_table_contains(taken, id) || (!*id && rules->letters == ASCII_ONLY))
        lp_text_take(
            &id, g_strdup_printf("%s%s%d", base, rules->counted, rules->first_repeat + repeats++));
    g_hash_table_insert(taken, g_strdup(id), NULL);
    g_hash_table_insert(taken, g_steal_pointer(&base), GINT_TO_POINTER(repeats));
    return id;
}

GHashTable *lp_heading_ids(const lp_page *page, lp_format format, lp_markup_dialect dialect)
{
    slug_rules rules = rules_for(format, dialect),
               github = rules_for(LP_MARKDOWN, (lp_markup_dialect){0});
    GHashTable *ids = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (lp_node node = 1; node < page->count; node++) {
        g_autofree char *text =
            lp_heading_level(page->nodes[node].tag) ? text_of(page, node) : NULL;
        if (!text)
            continue;
        char **own = g_new0(char *, 3);
        own[0] = make_unique(slug_of(text, &rules), &rules, taken);
        /* Generators differ on the space beside a picture or a tag, and on emoji and dashes, and
         * GitHub shows every format. */
        static lp_pattern typeset = {.text = "(?<!\\S):[a-z0-9_+-]+:(?!\\S)|---?"};
        if (dialect.generator && strpbrk(text, ":-"))
            lp_text_take(&text, g_regex_replace_literal(lp_pattern_regex(&typeset), text, -1, 0, "",
                                                        0, NULL));
        own[1] = slug_of(g_strstrip(text), format > LP_MDX ? &github : &rules);
        g_hash_table_insert(ids, GINT_TO_POINTER(node), own);
    }
    return ids;
}
