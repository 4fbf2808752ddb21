/* GLib leaks its table of interned strings on purpose each time that the table grows, which
 * LeakSanitizer would report. This takes its place in targets that intern their input. */
#ifndef INTERNING_H
#define INTERNING_H

#include <glib.h>

const gchar *g_intern_string(const gchar *string)
{
    static GStringChunk *strings;
    if (!strings)
        strings = g_string_chunk_new(4096);
    return string ? g_string_chunk_insert_const(strings, string) : NULL;
}

#endif
