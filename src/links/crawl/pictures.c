/* Fetches the pictures that links consist of, each once and by the rules of any link. */
#include "base/limits.h"
#include "links/content/ocr.h"
#include "links/crawl/graph.h"
#include "text/url.h"

static lp_document *picture_of(lp_graph *graph, const lp_link *link, GHashTable *pictures,
                               GPtrArray *unread)
{
    lp_link image = {.result.href = link->image, .source = link->source};
    const char *encoded =
        g_str_has_prefix(link->image, "data:") ? strstr(link->image, ";base64,") : NULL;
    if (!encoded)
        lp_graph_resolve(graph, &image);
    if (image.settled)
        return NULL;
    const char *address = encoded ? link->image : image.address;
    g_autofree char *key = g_strdup_printf("%u %s", image.reach, address);
    lp_document *picture = g_hash_table_lookup(pictures, key);
    g_autofree char *path = lp_url_is_file(address) ? lp_url_to_path(address) : NULL;
    if (picture || unread->len == LP_MAX_OCR_PICTURES || (lp_url_is_file(address) && !path))
        return picture;
    const lp_page_counts *counts = &link->source->summary->counts;
    bool chinese = counts->unspaced_words * 5 > counts->prose_words + counts->listed_words;
    picture = g_new(lp_document, 1);
    *picture = (lp_document){.url = lp_url_without_fragment(address),
                             .reach = image.reach,
                             .wants = LP_WANT_OCR | (chinese ? LP_WANT_CHINESE : 0)};
    if (encoded) {
        size_t length;
        guchar *bytes = g_base64_decode(encoded + strlen(";base64,"), &length);
        picture->given = g_bytes_new_take(bytes, length);
    }
    g_hash_table_insert(pictures, g_steal_pointer(&key), picture);
    g_ptr_array_add(unread, picture);
    return picture;
}

bool lp_graph_read_pictures(lp_graph *graph, const GPtrArray *links, lp_error *err)
{
    if (graph->options->no_ocr || links->len == 0)
        return true;
    if (!lp_ocr_available()) {
        lp_link_notice(graph->options,
                       "some links are pictures alone; install tesseract to have them read");
        return true;
    }
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func((GDestroyNotify)lp_document_free);
    g_autoptr(GPtrArray) by_link = g_ptr_array_new();
    for (unsigned i = 0; i < links->len; i++)
        g_ptr_array_add(by_link, picture_of(graph, links->pdata[i], pictures, unread));
    if (unread->len == LP_MAX_OCR_PICTURES)
        lp_link_notice(graph->options,
                       "OCR stops at the limit of " G_STRINGIFY(LP_MAX_OCR_PICTURES) " pictures");
    if (!lp_loader_run(graph->loader, unread, err))
        return false;
    for (unsigned i = 0; i < links->len; i++) {
        lp_link *link = links->pdata[i];
        const lp_document *picture = by_link->pdata[i];
        if (picture)
            link->read = lp_document_keep(link->source, picture->text);
    }
    return true;
}
