/* It reads the part of TOML that lychee's settings use: strings, numbers, booleans, arrays and
 * tables. */
#include "cli/common/lychee_settings.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/common/cli.h"

#define HARMLESS                                                                                   \
    "verbose quiet mode threads include-fragments exclude-link-local suggest no-encoder"
#define JOINED_BY_COMMAS "accept fallback-extensions index-files"

typedef struct {
    const char *at;
    const char *trouble; /* NULL while all is well */
} scanner;

static void skip_space(scanner *s, const char *also)
{
    for (;;) {
        s->at += strspn(s->at, " \t\r");
        if (*s->at == '#')
            s->at = strchrnul(s->at, '\n');
        if (!*s->at || !strchr(also, *s->at))
            return;
        s->at++;
    }
}

static char *read_word(scanner *s, const char *enders)
{
    char quote = *s->at == '"' || *s->at == '\'' ? *s->at : '\0';
    size_t marks = !quote ? 0 : s->at[1] == quote && s->at[2] == quote ? 3 : 1;
    const char *opening = s->at, *start = s->at + marks,
               *end = quote ? start : start + strcspn(start, enders);
    while (quote && *end && strncmp(end, opening, marks) != 0 && (*end != '\n' || marks > 1))
        end += 1 + (quote == '"' && *end == '\\' && end[1]);
    if (quote ? *end != quote : end == start) {
        s->trouble = quote ? "a string is not closed" : "a name or a value is missing";
        return g_strdup("");
    }
    s->at = end + marks;
    g_autofree char *word = g_strndup(start, (size_t)(end - start));
    if (quote != '"')
        return g_steal_pointer(&word);
    g_autofree char *quoted = g_strconcat("\"", g_strdelimit(word, "\n", ' '), "\"", NULL);
    g_autoptr(json_object) decoded = lp_json_parse(quoted, strlen(quoted), NULL);
    s->trouble =
        decoded
            ? s->trouble
            : "a string in double quotes has an unknown escape; write a pattern in single quotes";
    return g_strdup(decoded ? lp_json_as_string(decoded) : "");
}

static char *read_key(scanner *s)
{
    char *key = read_word(s, " \t\r\n=#");
    skip_space(s, "");
    if (*s->at != '=' && !s->trouble)
        s->trouble = "expected 'name = value'";
    s->at += *s->at == '=';
    skip_space(s, "");
    return key;
}

/* The members of a table come as "name: value", which is how a header is written. */
static void read_value(scanner *s, GPtrArray *values)
{
    char closer = *s->at == '[' ? ']' : *s->at == '{' ? '}' : '\0';
    s->at += closer != '\0';
    do {
        if (closer)
            skip_space(s, ",\n");
        if (closer && *s->at == closer) {
            s->at++;
            return;
        }
        g_autofree char *key = closer == '}' ? read_key(s) : NULL,
                        *word = read_word(s, " \t\r\n,]}#");
        g_ptr_array_add(values, key ? g_strconcat(key, ": ", word, NULL) : g_steal_pointer(&word));
    } while (closer && !s->trouble);
}

typedef struct {
    bool (*take)(void *data, const char *name, const char *value);
    void *data;
    GString *unhonoured;
} taker;

static void give(const taker *to, const char *key, GPtrArray *values)
{
    g_autofree char *name = g_strdelimit(g_strdup(key), "_", '-'),
                    *joined = values->len ? g_strjoinv(",", (char **)values->pdata) : NULL;
    /* There it names a verb of HTTP, and here a way to judge. */
    bool is_verb = lp_text_equal(name, "method");
    if (joined && lp_text_equal(name, "include-fragments") &&
        lp_text_has_word("false none", joined))
        to->take(to->data, "no-fragments", "true");
    if (!joined || lp_text_has_word(HARMLESS, name) ||
        (is_verb && g_ascii_strcasecmp(joined, "get") == 0))
        return;
    bool is_joined = lp_text_has_word(JOINED_BY_COMMAS, name), is_taken = !is_verb;
    for (unsigned i = 0; is_taken && i < (is_joined ? 1 : values->len); i++)
        is_taken = to->take(to->data, name, is_joined ? joined : values->pdata[i]);
    if (!is_taken && !lp_text_equal(joined, "false") && !strstr(to->unhonoured->str, key))
        g_string_append_printf(to->unhonoured, "%s%s", to->unhonoured->len ? ", " : "", key);
}

bool lp_lychee_settings_read(const char *path,
                             bool (*take)(void *data, const char *name, const char *value),
                             void *data, GString *unhonoured, lp_error *err)
{
    g_autoptr(GString) text = lp_file_read_text(path, err);
    if (!text)
        return false;
    scanner s = {text->str, NULL};
    g_autofree char *table = NULL;
    for (skip_space(&s, "\n"); *s.at && !s.trouble; skip_space(&s, s.trouble ? "" : "\n")) {
        if (*s.at == '[') {
            lp_text_take(&table, g_strstrip(g_strndup(s.at + 1, strcspn(s.at + 1, "].\n"))));
            s.at = strchrnul(s.at, '\n');
            continue;
        }
        g_autofree char *key = read_key(&s);
        g_autoptr(GPtrArray) values = g_ptr_array_new_null_terminated(1, g_free, true);
        read_value(&s, values);
        if (table && values->len)
            lp_text_take((char **)values->pdata, g_strconcat(key, ": ", values->pdata[0], NULL));
        if (!s.trouble)
            give(&(taker){take, data, unhonoured}, table ? table : key, values);
    }
    int line = 1;
    for (const char *at = text->str; at < s.at; at++)
        line += *at == '\n';
    return !s.trouble || lp_fail(err, LP_E_SYNTAX, "%s:%d: %s", path, line, s.trouble);
}

static const struct {
    const char *name;
    char letter;
    bool has_value;
} idle_flags[] = {
    {"include-fragments", 0, false},
    {"exclude-link-local", 0, false},
    {"suggest", 0, false},
    {"no-encoder", 0, false},
    {"quiet", 'q', false},
    {"include-verbatim", 0, false},
    {"include-mail", 0, false},
    {"include-wikilinks", 0, false},
    {"require-https", 0, false},
    {"skip-missing", 0, false},
    {"no-ignore", 0, false},
    {"hidden", 0, false},
    {"glob-ignore-case", 0, false},
    {"accept-timeouts", 0, false},
    {"mode", 0, true},
    {"threads", 'T', true},
    {"scheme", 's', true},
    {"github-token", 0, true},
    {"cache-exclude-status", 0, true},
    {"extensions", 0, true},
    {"cookie-jar", 0, true},
    {"archive", 0, true},
    {"min-tls", 0, true},
    {"default-extension", 0, true},
};
G_STATIC_ASSERT(G_N_ELEMENTS(idle_flags) <= LP_LYCHEE_FLAGS);

GArray *lp_lychee_flags_add(lp_lychee_flags *flags, const GOptionEntry *own)
{
    GArray *entries = g_array_new(true, true, sizeof(GOptionEntry));
    for (; own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(idle_flags); i++) {
        bool has_value = idle_flags[i].has_value;
        GOptionEntry entry = {idle_flags[i].name,
                              idle_flags[i].letter,
                              G_OPTION_FLAG_HIDDEN,
                              has_value ? G_OPTION_ARG_FILENAME : G_OPTION_ARG_NONE,
                              has_value ? (void *)&flags->values[i] : &flags->switches[i],
                              NULL,
                              NULL};
        g_array_append_val(entries, entry);
    }
    return entries;
}

void lp_lychee_flags_confess(const lp_lychee_flags *flags)
{
    for (size_t i = 0; i < G_N_ELEMENTS(idle_flags); i++)
        if ((flags->switches[i] || flags->values[i]) &&
            !lp_text_has_word(HARMLESS, idle_flags[i].name))
            lp_cli_say("lychee's --%s is not honoured", idle_flags[i].name);
}

void lp_lychee_flags_clear(lp_lychee_flags *flags)
{
    for (size_t i = 0; i < LP_LYCHEE_FLAGS; i++)
        g_free(flags->values[i]);
}
