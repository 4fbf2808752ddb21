#include "help.h"

#include <stdbool.h>

static char *ask(const char *program, const char *command)
{
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *line = g_strdup_printf("%s %s --help", quoted, command);
    g_auto(GStrv) arguments = NULL;
    char *output = NULL, *no_settings[] = {NULL};
    int status = 0;
    if (!g_shell_parse_argv(line, NULL, &arguments, NULL) ||
        !g_spawn_sync(NULL, arguments, no_settings, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output,
                      NULL, &status, NULL) ||
        (status && !*command)) /* a command of limpet-lab has no help where that is not built */
        g_error("%s failed", line);
    return output;
}

/* Each match, as an array of its groups. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch_all(match));
    return found;
}

static void free_command(void *data)
{
    help_command *command = data;
    g_free(command->name);
    g_free(command->arguments);
    g_free(command->description);
    g_free(command->summary);
    g_strfreev(command->actions);
    for (help_option *option = command->options; option->name; option++) {
        g_free(option->name);
        g_free(option->value);
        g_free(option->text);
    }
    g_free(command->options);
    g_free(command);
}

static help_command *read_command(const char *name, const char *summary, const char *help)
{
    g_autoptr(GPtrArray) usages =
        find_all("\\AUsage:\n.*?\\[OPTION[^]]*\\] ?(.*)\n\n((?s).*?)\\s*^Help Options:", help);
    GStrv usage = usages->len ? usages->pdata[0] : NULL; /* `version` has none */
    const char *arguments = usage ? usage[1] : "";
    g_autoptr(GPtrArray) actions = find_all("(?:^|\\|) ?\\[?([a-z][a-z-]*)", arguments);
    g_autoptr(GPtrArray) options = find_all("^  (?:-\\w, )?--([\\w-]+)=?((?: ?\\S)*)  +(.+)", help);
    help_command *command = g_new(help_command, 1);
    *command = (help_command){.name = g_strdup(name),
                              .arguments = g_strdup(arguments),
                              .description = g_strdup(usage ? usage[2] : summary),
                              .summary = g_strdup(summary),
                              .actions = g_new0(char *, actions->len + 1),
                              .options = g_new0(help_option, options->len + 1)};
    for (guint i = 0; i < actions->len; i++)
        command->actions[i] = g_strdup(((GStrv)actions->pdata[i])[1]);
    for (guint i = 0; i < options->len; i++) {
        GStrv part = options->pdata[i];
        command->options[i] =
            (help_option){g_strdup(part[1]), g_strdup(part[2]), g_strdup(part[3])};
    }
    return command;
}

GPtrArray *help_read(const char *program)
{
    GPtrArray *commands = g_ptr_array_new_with_free_func(free_command);
    g_autofree char *overview = ask(program, "");
    g_autoptr(GPtrArray) rows = find_all("^  ([a-z-]+) +(.+)", overview);
    for (guint i = 0; i < rows->len; i++) {
        GStrv row = rows->pdata[i];
        g_autofree char *help = ask(program, row[1]);
        help_command *command = read_command(row[1], row[2], help);
        g_ptr_array_add(commands, command);
        for (char **action = command->actions; *action; action++) {
            g_autofree char *name = g_strjoin(" ", row[1], *action, NULL);
            g_autofree char *own_help = ask(program, name);
            if (!g_str_equal(own_help, help))
                g_ptr_array_add(commands, read_command(name, NULL, own_help));
        }
    }
    return commands;
}
