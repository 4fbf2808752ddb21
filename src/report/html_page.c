#include "report/html_page.h"

#include "base/markup.h"

static char *script_hash(const char *script)
{
    guint8 digest[32];
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    return g_base64_encode(digest, sizeof digest);
}

GString *lp_html_page_begin(const char *title, const char *style, const char *script)
{
    GString *out = g_string_new("<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
                                "<meta http-equiv=Content-Security-Policy "
                                "content=\"default-src 'none'; style-src 'unsafe-inline'");
    if (script) {
        g_autofree char *hash = script_hash(script);
        g_string_append_printf(out, "; script-src 'sha256-%s'", hash);
    }
    lp_markup(out, "\">\n<meta name=viewport content='width=device-width'><title>%s</title>\n",
              title);
    g_string_append_printf(out, "<style>%s</style>\n", style);
    return out;
}
