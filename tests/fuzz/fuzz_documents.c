/* What the link checker reads from a site. The first byte picks HTML, Markdown or a sitemap. */
#include "fuzz/fuzz.h"
#include "fuzz/gumbo_guard.h"
#include "links/content/extract.h"
#include "links/content/markdown.h"
#include "links/content/semlink_outline.h"
#include "page/html_tree.h"

static void read_html(lp_document *document, const char *bytes, size_t length)
{
    g_autoptr(lp_page) page = lp_html_tree(bytes, length, NULL, NULL);
    if (!page)
        return;
    g_auto(lp_readable_text) reading = lp_readable_text_of(page);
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
    g_autoptr(GString) converted = *data % 3 == 1 ? lp_markdown_to_html(bytes, size, NULL) : NULL;
    if (converted)
        read_html(document, converted->str, converted->len);
    else if (*data % 3 == 0)
        read_html(document, bytes, size);
    else if (lp_is_sitemap(bytes, size))
        lp_extract_sitemap(document, bytes, size, NULL);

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
