#include "cli/common/suite_command.h"

#include "base/pattern.h"
#include "base/text.h"
#include "page/page.h"
#include "review/decisions.h"

enum { MAX_CHARACTERS = 300 };

/* Options whose values choose tests. */
static const char CHOOSERS[] = "-m -k -g -t -n -Dtest --grep --project --test --tests --tags "
                               "--include --exclude --browser --workers --shard --reporter --tb";

static bool is_path(const char *word)
{
    g_autofree char *path = g_strndup(word, strcspn(word, ":"));
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_option(const char *word)
{
    static lp_pattern option = {.text = "^(--?|-\\w{1,3}|--[a-zA-Z][a-zA-Z-]*)$"};
    return lp_pattern_finds(&option, word);
}

/* `option` is what stands before the word, or NULL. */
static bool is_harmless(const char *option, const char *word)
{
    static lp_pattern plain = {.text = "^[a-z][a-z_.:-]{0,15}$"};
    if (strchr(word, '\n'))
        return false;
    return is_path(word) ||
           (option ? lp_text_has_word(CHOOSERS, option) : lp_pattern_finds(&plain, word));
}

static char *show_value(const char *option, const char *word)
{
    static lp_pattern bare = {.text = "^[\\w./:,+-]+$"};
    return !is_harmless(option, word)      ? g_strdup(LP_MASK)
           : lp_pattern_finds(&bare, word) ? g_strdup(word)
                                           : lp_quote(word);
}

static char *show(const char *before, const char *word)
{
    static lp_pattern assignment = {.text = "^-{0,2}[a-zA-Z][\\w.-]{0,39}=[^=]"};
    if (is_option(word))
        return g_strdup(word);
    if (!lp_pattern_finds(&assignment, word))
        return show_value(is_option(before) ? before : NULL, word);
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    g_autofree char *value = show_value(name, word + strlen(name) + 1);
    return g_strconcat(name, "=", value, NULL);
}

char *lp_suite_command_mask(char *const *command, lp_secrets *secrets)
{
    g_autofree char *program = g_path_get_basename(*command);
    g_autoptr(GString) line = g_string_new(program);
    for (size_t i = 1; command[i]; i++) {
        g_autofree char *word = show(command[i - 1], command[i]);
        g_string_append_printf(line, " %s", word);
    }
    g_autofree char *valid = g_utf8_make_valid(line->str, -1);
    g_autofree char *masked = lp_secrets_mask(secrets, valid);
    return lp_text_printable(masked, MAX_CHARACTERS);
}
