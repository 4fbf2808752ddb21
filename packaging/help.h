/* A built limpet's commands and options, read from its --help. This runs only during the build, and
 * aborts on what it cannot read. */
#ifndef HELP_H
#define HELP_H

#include <glib.h>

typedef struct {
    char *name;  /* without its dashes */
    char *value; /* "FILE", or "" for a switch */
    char *text;
} help_option;

typedef struct {
    char *name; /* "train", or "train links" for an action that has options of its own */
    char *arguments, *description;
    char *summary;        /* from the list of commands; NULL for an action */
    GStrv actions;        /* the fixed words that its first argument may be */
    help_option *options; /* up to one with no name */
} help_command;

/* An array of help_command, in the order of --help, each followed by its actions. */
GPtrArray *help_read(const char *program);

#endif
