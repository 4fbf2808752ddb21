/* What the link checker reads. The first byte picks the format, and its upper bits the generator.
 */
#include "cli/common/lychee_settings.h"
#include "fuzz/fuzz.h"
#include "links/baseline.h"
#include "links/content/extract.h"
#include "links/content/semlink_outline.h"
#include "links/content/sitemap.h"
#include "links/markup/front_matter.h"
#include "links/markup/html_skim.h"

static bool take_setting(void *data G_GNUC_UNUSED, const char *name, const char *value)
{
    return strlen(name) > strlen(value);
}

static void read_settings(const char *bytes, size_t length)
{
    g_autoptr(GString) unhonoured = g_string_new(""),
                       text = g_string_new_len(bytes, (gssize)length);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    const char *file = fuzz_file(bytes, length);
    lp_lychee_settings_read(file, take_setting, NULL, unhonoured, NULL);
    lp_baseline_apply(file, none, &(unsigned){0}, NULL);
    g_strfreev(lp_front_matter_list(text->str, lp_front_matter_length(text->str), "aliases"));
}

static void read_html(lp_document *document, lp_markup_dialect dialect, const char *bytes,
                      size_t length)
{
    g_autoptr(lp_page) page = lp_html_skim(bytes, length, NULL, NULL);
    if (!page)
        return;
    g_auto(lp_readable_text) reading = lp_readable_text_of(page);
    reading.heading_ids =
        document->format > LP_HTML ? lp_heading_ids(page, document->format, dialect) : NULL;
    document->summary =
        lp_page_summary_new(&reading, LP_KEEP_TEXT | LP_KEEP_OPENINGS | LP_KEEP_FINGERPRINT);
    document->stand_in = lp_stand_in_of(document->summary);
    document->summary->outline = lp_outline_of(&reading, document->summary->title);
    lp_extract_links(document, &reading, true);

    g_autoptr(GBytes) packed = lp_page_summary_pack(document->summary);
    g_autoptr(lp_page_summary) again = lp_page_summary_unpack(packed);
    g_assert_cmpstr(again->title, ==, document->summary->title);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size--)
        return 0;
    const char *bytes = (const char *)data + 1;
    lp_document *document = g_new0(lp_document, 1);
    document->url = g_strdup("http://a.test/b/c");
    document->format = (lp_format)(*data % 8 % (LP_ASCIIDOC + 1));
    lp_markup_dialect dialect = {.generator = (lp_generator)(*data / 8 % (LP_ANTORA + 1))};
    g_autoptr(GString) converted =
        document->format > LP_HTML ? lp_markup_to_html(bytes, size, document->format, dialect, NULL)
                                   : NULL;
    if (converted)
        read_html(document, dialect, converted->str, converted->len);
    else if (document->format == LP_HTML)
        read_html(document, dialect, bytes, size);
    else if (lp_is_sitemap(bytes, size))
        lp_extract_sitemap(document, bytes, size, NULL);
    else if (!document->format)
        read_settings(bytes, size);

    for (guint i = 0; document->links && i < document->links->len; i++) {
        const lp_link *link = &g_array_index(document->links, lp_link, i);
        const char *texts[] = {link->result.href, link->words, link->label, link->hint,
                               link->heading};
        for (size_t k = 0; k < G_N_ELEMENTS(texts); k++)
            g_assert(g_utf8_validate(texts[k], -1, NULL));
        g_assert(link->start <= link->end);
        g_assert(!document->summary || link->context_end <= strlen(document->summary->text));
    }
    lp_document_free(document);
    return 0;
}
