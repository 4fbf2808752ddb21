/* Gumbo fails its own assertions on some pages, which costs limpet one worker process. Here that
 * becomes a refusal, so that the search goes on. limpet's own assertions are GLib's. */
#ifndef GUMBO_GUARD_H
#define GUMBO_GUARD_H

#include <assert.h>
#include <dlfcn.h>
#include <glib.h>
#include <gumbo.h>
#include <setjmp.h>

static jmp_buf gumbo_gave_up;

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
void __assert_fail(const char *claim G_GNUC_UNUSED, const char *file G_GNUC_UNUSED,
                   unsigned line G_GNUC_UNUSED, const char *function G_GNUC_UNUSED)
{
    longjmp(gumbo_gave_up, 1);
}

GumboOutput *gumbo_parse_with_options(const GumboOptions *options, const char *buffer,
                                      size_t buffer_length)
{
    static GumboOutput *(*parse)(const GumboOptions *, const char *, size_t);
    if (!parse)
        *(void **)&parse = dlsym(RTLD_NEXT, __func__);
    if (setjmp(gumbo_gave_up))
        return NULL;
    return parse(options, buffer, buffer_length);
}

#endif
