#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/lab.h"
#include "os/process.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

#define TABLE_ROW(name, summary) {#name, summary, lp_command_##name},

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {LP_COMMANDS(TABLE_ROW)};

static void print_usage(FILE *stream)
{
    fputs("limpet keeps web tests and links pointing at what they meant.\n\n"
          "Usage: limpet COMMAND [OPTION...]\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i].summary)
            fprintf(stream, "  %-11s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'limpet COMMAND --help' lists a command's options.\n", stream);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return LP_EXIT_FAILED;
    }
    if (lp_text_has_word("--help -h help", argv[1])) {
        print_usage(stdout);
        return LP_EXIT_CLEAN;
    }
    const char *name = lp_text_equal(argv[1], "--version") ? "version" : argv[1];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (lp_text_equal(name, commands[i].name))
            return commands[i].run(argc - 1, argv + 1);
    lp_cli_say("there is no command '%s'; see 'limpet --help'", name);
    return LP_EXIT_FAILED;
}

int main(int argc, char **argv)
{
    lp_process_note_name(argv[0]);
    if (!setlocale(LC_CTYPE, "C.UTF-8")) /* older systems lack it */
        setlocale(LC_CTYPE, "en_US.UTF-8");
    /* A worker that ended as the program does would race with the clean-up of OpenSSL. */
    g_thread_pool_set_max_unused_threads(-1);
    /* Parsing takes the options out of argv, but leaves the strings alone. */
    g_autofree char **given = g_memdup2(argv, ((size_t)argc + 1) * sizeof *argv);
    int code = dispatch(argc, argv);
    if (code == LP_EXIT_NEEDS_LAB)
        return lp_lab_hand_over(given);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    lp_cli_say("cannot write the results: %s", g_strerror(errno));
    return LP_EXIT_FAILED;
}
