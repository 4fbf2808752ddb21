#include "cli/common/cli.h"

#include "base/text.h"
#include "cli/common/settings.h"

#include <stdarg.h>
#include <stdio.h>

void lp_cli_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = lp_text_printable(message, 1000);
    fflush(stdout); /* so that a log of both streams has a terminal's order */
    fprintf(stderr, "limpet: %s\n", line);
}

int lp_cli_fail(const lp_error *err)
{
    lp_cli_say("%s", err->message);
    return LP_EXIT_FAILED;
}

static void drop_separator(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (lp_text_equal(argv[i], "--")) {
            memmove(argv + i, argv + i + 1, (size_t)(*argc - i - 1) * sizeof *argv);
            argv[--*argc] = NULL;
            return;
        }
    }
}

static bool has_later_option(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (argv[i][0] == '-' && argv[i][1])
            return true;
    return false;
}

bool lp_cli_parse(const lp_usage *usage, int *argc, char ***argv, lp_error *err)
{
    g_autofree char *name = g_strconcat("limpet ", usage->command, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->arguments);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_strict_posix(context, usage->options_first);
    g_option_context_add_main_entries(context, usage->options, NULL);

    g_autoptr(lp_settings) settings = lp_settings_load(usage, err);
    if (!settings || !lp_settings_apply_numbers(settings, err) ||
        !lp_settings_take_switches(usage, argc, *argv, err))
        return false;
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error))
        return lp_fail(err, LP_E_INPUT, "%s; see '%s --help'", error->message, name);
    (*argv)[*argc] = NULL;
    /* GLib leaves "--" in place when an argument after it starts with a dash. */
    if (usage->options_first ? lp_text_equal((*argv)[1], "--") : has_later_option(*argc, *argv))
        drop_separator(argc, *argv);
    lp_settings_apply_text(settings);
    return true;
}

bool lp_cli_check_format(const char *format, const char *choices, lp_error *err)
{
    return !format || lp_text_has_word(choices, format) ||
           lp_fail(err, LP_E_INPUT, "there is no format '%s'; choose among: %s", format, choices);
}
