#include "links/content/sitemap.h"

#include "base/pattern.h"
#include "base/text.h"

enum { ADDRESS_DEPTH = 3 }; /* urlset, url, loc */

typedef struct {
    lp_document *source;
    bool is_index, has_dtd;
    int depth, line;
    GString *address; /* within a <loc> */
} sitemap_reading;

bool lp_is_sitemap(const char *bytes, size_t length)
{
    static lp_pattern root = {
        .text = "(?s)\\A(?:\\xEF\\xBB\\xBF)?(?:\\s++|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^\\[>]*+(?:"
                "\\[.*?\\])?>)*+<(\\w+:)?(urlset|sitemapindex)\\b"};
    return g_regex_match_full(lp_pattern_regex(&root), bytes, (gssize)length, 0, 0, NULL, NULL);
}

static bool is_named(const char *element, const char *name)
{
    const char *colon = strchr(element, ':');
    return lp_text_equal(colon ? colon + 1 : element, name);
}

static void enter(GMarkupParseContext *context, const char *element,
                  const char **names G_GNUC_UNUSED, const char **values G_GNUC_UNUSED, void *data,
                  GError **error G_GNUC_UNUSED)
{
    sitemap_reading *reading = data;
    if (++reading->depth == 1)
        reading->is_index = is_named(element, "sitemapindex");
    if (reading->depth == ADDRESS_DEPTH && is_named(element, "loc")) {
        g_markup_parse_context_get_position(context, &reading->line, NULL);
        reading->address = g_string_new(NULL);
    }
}

static void leave(GMarkupParseContext *context G_GNUC_UNUSED, const char *element G_GNUC_UNUSED,
                  void *data, GError **error G_GNUC_UNUSED)
{
    sitemap_reading *reading = data;
    if (reading->depth-- != ADDRESS_DEPTH || !reading->address)
        return;
    g_autofree char *address = g_string_free(g_steal_pointer(&reading->address), false);
    lp_document_add_link(reading->source, reading->is_index ? LP_SITEMAP_PART : LP_SITEMAP_PAGE,
                         g_strstrip(address), reading->line);
}

static void read_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                      void *data, GError **error G_GNUC_UNUSED)
{
    const sitemap_reading *reading = data;
    if (reading->address)
        g_string_append_len(reading->address, text, (gssize)length);
}

static void read_other(GMarkupParseContext *context G_GNUC_UNUSED, const char *text,
                       gsize length G_GNUC_UNUSED, void *data, GError **error G_GNUC_UNUSED)
{
    sitemap_reading *reading = data;
    reading->has_dtd |= g_str_has_prefix(text, "<!DOCTYPE");
}

bool lp_extract_sitemap(lp_document *source, const char *bytes, size_t length, lp_error *err)
{
    static const GMarkupParser parser = {enter, leave, read_text, read_other, NULL};
    static lp_pattern declaration = {.text = "\\A<\\?xml[^>]*\\sencoding\\s*=\\s*[\"']([\\w.-]+)"};
    g_autofree char *charset = lp_pattern_capture(&declaration, bytes, length);
    g_autoptr(GString) text = lp_text_decode(bytes, length, charset ? charset : "UTF-8", err);
    if (!text)
        return false;
    sitemap_reading reading = {.source = source};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &reading, NULL);
    bool is_whole = g_markup_parse_context_parse(context, text->str, (gssize)text->len, NULL) &&
                    g_markup_parse_context_end_parse(context, NULL);
    if (reading.address)
        g_string_free(reading.address, true);
    return (is_whole && !reading.has_dtd) ||
           lp_fail(err, LP_E_SYNTAX, "the sitemap is not well-formed XML without a DTD");
}
