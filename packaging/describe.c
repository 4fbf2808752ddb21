/* describe PROGRAM TEMPLATE OUTPUT: fills in the man page or a shell's completions from the
 * program's --help, so that neither goes stale. The template's name picks the format. */
#include "help.h"

#include <stdbool.h>

/* Appends `before`, `text` with a backslash before each of `special`, and `after`. */
static void append(GString *out, const char *before, const char *text, const char *special,
                   const char *after)
{
    g_string_append(out, before);
    for (; *text; text++)
        g_string_append_printf(out, strchr(special, *text) ? "\\%c" : "%c", *text);
    g_string_append(out, after);
}

static void append_roff(GString *out, const char *before, const char *text, const char *after)
{
    g_autoptr(GString) safe = g_string_new(text);
    g_string_replace(safe, "\\", "\\e", 0);
    g_string_replace(safe, "-", "\\-", 0);
    g_string_replace(safe, "'", "\\(aq", 0);
    g_string_replace(safe, "\n", "\n\\&", 0);
    g_string_append_printf(out, "%s%s%s", before, safe->str, after);
}

static void write_man(GString *out, const help_command *command)
{
    append_roff(out, ".SS limpet ", command->name, *command->arguments ? " " : "");
    append_roff(out, "", command->arguments, "\n");
    bool is_table = strchr(command->description, '\n');
    append_roff(out, is_table ? ".nf\n\\&" : "\\&", command->description,
                is_table ? "\n.fi\n" : "\n");
    for (const help_option *option = command->options; option->name; option++) {
        if (g_str_equal(option->name, "help"))
            continue;
        append_roff(out, ".TP\n\\fB\\-\\-", option->name, *option->value ? "\\fR=" : "");
        append_roff(out, "\\fI", option->value, "\\fR\n");
        append_roff(out, "\\&", option->text, "\n");
    }
}

static bool takes_folder(const help_option *option)
{
    return g_str_equal(option->value, "DIR") || g_str_equal(option->value, "FOLDER");
}

static bool takes_file(const help_option *option)
{
    return strstr(option->value, "FILE") || g_str_equal(option->value, "PROGRAM");
}

static void write_bash(GString *out, const help_command *command)
{
    g_autofree char *actions = g_strjoinv(" ", command->actions);
    if (command->summary)
        g_string_append_printf(out, "    commands+=' %s'\n", command->name);
    g_string_append_printf(out, "    [[ $typed == '%s '* ]] && actions='%s' && options=(",
                           command->name, actions);
    for (const help_option *option = command->options; option->name; option++)
        g_string_append_printf(out, " [--%s]=%s", option->name,
                               takes_folder(option) ? "folder"
                               : takes_file(option) ? "file"
                               : *option->value     ? "text"
                                                    : "switch");
    g_string_append(out, " )\n");
}

static void write_zsh(GString *out, const help_command *command)
{
    static const char special[] = "\"\\$`";
    g_autofree char *actions = g_strjoinv(" ", command->actions);
    if (command->summary) {
        append(out, "commands+=(\"", command->name, "", ":");
        append(out, "", command->summary, special, "\")\n");
    }
    g_string_append_printf(out, "[[ $typed == '%s '* ]] && actions='%s' && options=(\n",
                           command->name, actions);
    for (const help_option *option = command->options; option->name; option++) {
        append(out, "    \"*--", option->name, "", *option->value ? "=" : "");
        append(out, "[", option->text, "\"\\$`[]", "]");
        if (*option->value)
            append(out, ":", option->value, "\"\\$`:",
                   takes_folder(option) ? ":_files -/"
                   : takes_file(option) ? ":_files"
                                        : ": ");
        g_string_append(out, "\"\n");
    }
    g_string_append(out, ")\n");
}

static void write_fish(GString *out, const help_command *command)
{
    if (command->summary) {
        append(out, "complete -c limpet -n __limpet_after -f -a ", command->name, "", "");
        append(out, " -d '", command->summary, "'\\", "'\n");
    }
    for (char **action = command->actions; *action; action++)
        g_string_append_printf(out, "complete -c limpet -n '__limpet_after %s' -a %s\n",
                               command->name, *action);
    for (const help_option *option = command->options; option->name; option++) {
        g_string_append_printf(out, "complete -c limpet -n '__limpet_within %s' -l %s%s",
                               command->name, option->name,
                               takes_folder(option) ? " -x -a '(__fish_complete_directories)'"
                               : takes_file(option) ? " -r"
                               : *option->value     ? " -x"
                                                    : "");
        append(out, " -d '", option->text, "'\\", "'\n");
    }
}

int main(int argc, char **argv)
{
    g_autofree char *template = NULL;
    if (argc != 4 || !g_file_get_contents(argv[2], &template, NULL, NULL))
        g_error("usage: describe PROGRAM TEMPLATE OUTPUT");
    void (*write_command)(GString *, const help_command *) =
        g_str_has_suffix(argv[2], ".bash.in")   ? write_bash
        : g_str_has_suffix(argv[2], ".zsh.in")  ? write_zsh
        : g_str_has_suffix(argv[2], ".fish.in") ? write_fish
                                                : write_man;
    g_autoptr(GPtrArray) commands = help_read(argv[1]);
    g_autoptr(GString) part = g_string_new(NULL), whole = g_string_new(template);
    for (guint i = 0; i < commands->len; i++)
        write_command(part, commands->pdata[i]);
    g_string_replace(whole, "@VERSION@", LP_VERSION, 0);
    g_string_replace(whole, "@COMMANDS@\n", part->str, 1);
    return !g_file_set_contents(argv[3], whole->str, -1, NULL);
}
