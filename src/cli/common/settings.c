#include "cli/common/settings.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/lychee_settings.h"

#define SETTINGS_FILE "limpet.ini"
#define SECTION_NAME(name, summary) " " #name

struct lp_settings {
    const GOptionEntry *options;
    GHashTable *values; /* option -> GPtrArray of its values, the last of which wins */
};

static void add_value(GHashTable *values, const GOptionEntry *option, const char *value)
{
    GPtrArray *list = g_hash_table_lookup(values, option);
    if (!list) {
        list = g_ptr_array_new_null_terminated(1, g_free, true);
        g_hash_table_insert(values, (void *)option, list);
    }
    g_ptr_array_add(list, g_strdup(value));
}

static const GOptionEntry *find_option(const GOptionEntry *option, const char *key)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(key, -1), "_", '-');
    for (; option->long_name; option++)
        if (lp_text_equal(option->long_name, name))
            return option;
    return NULL;
}

static char *unquote(char *value)
{
    size_t length = strlen(value);
    if (length < 2 || !strchr("\"'", *value) || strchr(value + 1, *value) != value + length - 1)
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

/* A comment after a value has space on both sides of its mark, which "main #inbox" has not. */
static char *drop_comment(char *line)
{
    char quote = '\0';
    for (char *at = line; *at; at++) {
        if (*at == quote)
            quote = '\0';
        else if (!quote && strchr("\"'", *at))
            quote = *at;
        else if (!quote && strchr("#;", *at) && at > line && g_ascii_isspace(at[-1]) &&
                 g_ascii_isspace(at[1]))
            at[0] = at[1] = '\0';
    }
    return line;
}

/* Pasted text often has no-break spaces. */
static char *trim(char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    char *end = text + strlen(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    *end = '\0';
    return text;
}

/* Whether a shared key, which may be another command's, is the plural of one of this command's. */
static bool is_plural(const GOptionEntry *options, const char *key)
{
    g_autofree char *stem = g_strndup(key, MAX(strlen(key), 1) - 1);
    const GOptionEntry *option = g_str_has_suffix(key, "s") ? find_option(options, stem) : NULL;
    return option && option->arg == G_OPTION_ARG_FILENAME_ARRAY;
}

/* GKeyFile would keep only the last of a repeated key, and so drop a mask without a word. */
static bool read_file(lp_settings *settings, const char *command, lp_error *err)
{
    g_auto(GStrv) lines = lp_file_read_lines(SETTINGS_FILE, err);
    if (!lines)
        return false;
    g_autofree char *section = g_strdup("limpet");
    for (size_t i = 0; lines[i]; i++) {
        char *line = trim(drop_comment(lines[i]));
        if (!*line || *line == '#' || *line == ';')
            continue;
        if (*line == '[' && g_str_has_suffix(line, "]") && !strchr(line, '=')) {
            lp_text_take(&section, g_ascii_strdown(trim(g_strdelimit(line, "[]", ' ')), -1));
            if (!lp_text_has_word("limpet" LP_COMMANDS(SECTION_NAME), section))
                return lp_fail(err, LP_E_INPUT,
                               SETTINGS_FILE ":%zu: [%s] is neither [limpet] nor a command", i + 1,
                               section);
            continue;
        }
        char *equals = strchr(line, '=');
        if (!equals)
            return lp_fail(err, LP_E_SYNTAX, SETTINGS_FILE ":%zu: expected 'name = value'", i + 1);
        *equals = '\0';
        bool own_section = lp_text_equal(section, command);
        if (!own_section && !lp_text_equal(section, "limpet"))
            continue;
        const GOptionEntry *option = find_option(settings->options, trim(line));
        if (option)
            add_value(settings->values, option, unquote(trim(equals + 1)));
        else if (own_section || is_plural(settings->options, line))
            return lp_fail(err, LP_E_INPUT, SETTINGS_FILE ":%zu: 'limpet %s' has no setting '%s'",
                           i + 1, command, line);
    }
    return true;
}

static void read_variable(lp_settings *settings, const GOptionEntry *option)
{
    g_autofree char *suffix = g_strdelimit(g_ascii_strup(option->long_name, -1), "-", '_');
    g_autofree char *name = g_strconcat("LIMPET_", suffix, NULL);
    const char *value = g_getenv(name);
    if (!value || !*value)
        return;
    g_hash_table_remove(settings->values, option);
    g_auto(GStrv) lines = g_strsplit(value, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line)
            add_value(settings->values, option, *line);
}

static bool take_lychee_setting(void *data, const char *name, const char *value)
{
    lp_settings *settings = data;
    const GOptionEntry *option = find_option(settings->options, name);
    /* The hidden flags are those of lychee's that limpet accepts and does not obey. */
    if (!option || option->flags & G_OPTION_FLAG_HIDDEN)
        return false;
    add_value(settings->values, option, value);
    return true;
}

static bool add_lychee_settings(lp_settings *settings, const char *path, lp_error *err)
{
    g_autoptr(GHashTable) values =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GString) unhonoured = g_string_new("");
    if (!lp_lychee_settings_read(path, take_lychee_setting,
                                 &(lp_settings){settings->options, values}, unhonoured, err))
        return false;
    if (unhonoured->len)
        lp_cli_say("these settings of %s are not honoured: %s", path, unhonoured->str);
    GHashTableIter each;
    g_hash_table_iter_init(&each, values);
    for (void *option, *list; g_hash_table_iter_next(&each, &option, &list);)
        if (!g_hash_table_contains(settings->values, option))
            g_hash_table_insert(settings->values, option, g_ptr_array_ref(list));
    return true;
}

lp_settings *lp_settings_load(const lp_usage *usage, lp_error *err)
{
    g_autoptr(lp_settings) settings = g_new0(lp_settings, 1);
    settings->options = usage->options;
    settings->values = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autofree char *section = g_strndup(usage->command, strcspn(usage->command, " "));
    if (g_file_test(SETTINGS_FILE, G_FILE_TEST_EXISTS) && !read_file(settings, section, err))
        return NULL;
    for (const GOptionEntry *option = usage->options; option->long_name; option++)
        read_variable(settings, option);
    if (usage->lychee_file && !add_lychee_settings(settings, usage->lychee_file, err))
        return NULL;
    return g_steal_pointer(&settings);
}

void lp_settings_free(lp_settings *settings)
{
    if (!settings)
        return;
    g_hash_table_unref(settings->values);
    g_free(settings);
}

static bool set_switch(gboolean *target, const char *value)
{
    g_autofree char *word = g_ascii_strdown(value, -1);
    *target = lp_text_has_word("1 true yes on", word);
    return *target || lp_text_has_word("0 false no off", word);
}

static bool takes_next_argument(const GOptionEntry *options, const char *argument)
{
    for (; options->long_name; options++)
        if (argument[1] == '-' ? lp_text_equal(argument + 2, options->long_name)
                               : argument[strlen(argument) - 1] == options->short_name)
            return options->arg != G_OPTION_ARG_NONE;
    return false;
}

bool lp_settings_take_switches(const lp_usage *usage, int *argc, char **argv, lp_error *err)
{
    for (int i = 1; i < *argc && !lp_text_equal(argv[i], "--"); i++) {
        const char *argument = argv[i], *equals = strchr(argument, '=');
        if (*argument != '-' || !argument[1]) {
            if (usage->options_first)
                break;
            continue;
        }
        g_autofree char *name = g_strndup(argument + 2, strcspn(argument + 2, "="));
        const GOptionEntry *option = argument[1] == '-' ? find_option(usage->options, name) : NULL;
        if (!option || option->arg != G_OPTION_ARG_NONE) {
            i += takes_next_argument(usage->options, argument);
            continue;
        }
        if (!set_switch(option->arg_data, equals ? equals + 1 : "true"))
            return lp_fail(err, LP_E_INPUT, "--%s must be true or false, not '%s'", name,
                           equals ? equals + 1 : "");
        memmove(argv + i, argv + i + 1, (size_t)(*argc - i - 1) * sizeof *argv);
        argv[--*argc] = NULL;
        i--;
    }
    return true;
}

static bool set_number(const GOptionEntry *option, const char *value)
{
    if (option->arg == G_OPTION_ARG_DOUBLE) {
        char *end;
        *(double *)option->arg_data = g_ascii_strtod(value, &end);
        return end != value && !*end;
    }
    gint64 number = 0;
    bool valid = g_ascii_string_to_signed(value, 10, INT_MIN, INT_MAX, &number, NULL);
    *(int *)option->arg_data = (int)number;
    return valid;
}

bool lp_settings_apply_numbers(const lp_settings *settings, lp_error *err)
{
    for (const GOptionEntry *option = settings->options; option->long_name; option++) {
        const GPtrArray *list = g_hash_table_lookup(settings->values, option);
        if (!list)
            continue;
        const char *value = list->pdata[list->len - 1];
        if (option->arg == G_OPTION_ARG_NONE && !set_switch(option->arg_data, value))
            return lp_fail(err, LP_E_INPUT, "the setting '%s' must be true or false, not '%s'",
                           option->long_name, value);
        if ((option->arg == G_OPTION_ARG_INT || option->arg == G_OPTION_ARG_DOUBLE) &&
            !set_number(option, value))
            return lp_fail(err, LP_E_INPUT, "the setting '%s' must be a number, not '%s'",
                           option->long_name, value);
    }
    return true;
}

void lp_settings_apply_text(const lp_settings *settings)
{
    for (const GOptionEntry *option = settings->options; option->long_name; option++) {
        const GPtrArray *list = g_hash_table_lookup(settings->values, option);
        if (list && option->arg == G_OPTION_ARG_FILENAME && !*(char **)option->arg_data)
            *(char **)option->arg_data = g_strdup(list->pdata[list->len - 1]);
        if (list && option->arg == G_OPTION_ARG_FILENAME_ARRAY && !*(GStrv *)option->arg_data)
            *(GStrv *)option->arg_data = g_strdupv((GStrv)list->pdata);
    }
}
