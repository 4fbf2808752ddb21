#include "base/error.h"

#include <stdarg.h>

static void set_message(lp_error *err, const char *message)
{
    const char *whole_characters_end;
    if (g_strlcpy(err->message, message, sizeof err->message) >= sizeof err->message &&
        !g_utf8_validate(err->message, -1, &whole_characters_end))
        err->message[whole_characters_end - err->message] = '\0';
}

bool lp_fail(lp_error *err, lp_code code, const char *format, ...)
{
    if (!err)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    err->code = code;
    set_message(err, message);
    return false;
}

bool lp_error_prefix(lp_error *err, const char *format, ...)
{
    if (!err)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *prefix = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strconcat(prefix, ": ", err->message, NULL);
    set_message(err, message);
    return false;
}
