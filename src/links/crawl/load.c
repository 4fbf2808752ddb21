#include "links/crawl/load.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "links/content/extract.h"
#include "links/content/ocr.h"
#include "links/content/semlink_outline.h"
#include "links/content/sitemap.h"
#include "links/crawl/fetch.h"
#include "links/markup/html_skim.h"
#include "text/url.h"
#include "webdriver/browser.h"

#include <zlib.h>

struct lp_loader {
    const lp_link_options *options;
    const lp_policy *policy;
    bool for_semlink;
    lp_fetcher *fetcher;
    lp_browser *browser; /* opened when first needed */
    GAsyncQueue *turns;  /* one for each processor, which bounds the pages in memory */
    GAsyncQueue *finished;
};

static unsigned processors(void)
{
    return MIN(g_get_num_processors(), 8);
}

lp_loader *lp_loader_new(const lp_link_options *options, const lp_policy *policy, bool for_semlink)
{
    lp_loader *loader = g_new(lp_loader, 1);
    *loader = (lp_loader){.options = options,
                          .policy = policy,
                          .for_semlink = for_semlink,
                          .fetcher = lp_fetcher_new(options, policy),
                          .turns = g_async_queue_new(),
                          .finished = g_async_queue_new()};
    for (unsigned i = 0; i < processors(); i++)
        g_async_queue_push(loader->turns, loader);
    return loader;
}

void lp_loader_free(lp_loader *loader)
{
    if (!loader)
        return;
    lp_browser_free(loader->browser);
    lp_fetcher_free(loader->fetcher);
    g_async_queue_unref(loader->turns);
    g_async_queue_unref(loader->finished);
    g_free(loader);
}

static lp_markup_dialect dialect_of(const lp_document *document)
{
    return document->site ? document->site->dialect : (lp_markup_dialect){0};
}

static void take_page(const lp_loader *loader, lp_document *document, const lp_page *page)
{
    g_auto(lp_readable_text) reading = lp_readable_text_of(page);
    if (document->format > LP_HTML)
        reading.heading_ids = lp_heading_ids(page, document->format, dialect_of(document));
    bool is_source = document->wants & LP_WANT_LINKS;
    document->summary = lp_page_summary_new(
        &reading, (is_source || document->zone == LP_ZONE_FILE ? LP_KEEP_TEXT : 0) |
                      (document->wants & LP_WANT_OPENINGS ? LP_KEEP_OPENINGS : 0) |
                      (loader->options->store ? LP_KEEP_FINGERPRINT : 0));
    document->stand_in = lp_stand_in_of(document->summary);
    if (loader->for_semlink)
        document->summary->outline = lp_outline_of(&reading, document->summary->title);
    if (is_source)
        lp_extract_links(document, &reading, loader->for_semlink);
}

typedef struct {
    const char *bytes;
    size_t length;
    const char *charset;
    bool is_html;
} content;

static GString *gunzip(content body, lp_error *err)
{
    g_autoptr(GString) out = g_string_new("");
    z_stream stream = {.next_in = (Bytef *)body.bytes, .avail_in = (uInt)body.length};
    int code = inflateInit2(&stream, 16 + MAX_WBITS);
    while (code == Z_OK && out->len <= LP_MAX_PAGE_BYTES) {
        g_string_set_size(out, stream.total_out + LP_MIB);
        stream.next_out = (Bytef *)out->str + stream.total_out;
        stream.avail_out = LP_MIB;
        code = inflate(&stream, Z_NO_FLUSH);
        g_string_truncate(out, stream.total_out);
    }
    inflateEnd(&stream);
    if (code == Z_STREAM_END)
        return g_steal_pointer(&out);
    lp_fail(err, LP_E_INPUT, "it is damaged, or unpacks to more than the limit of %zu MiB",
            LP_MAX_PAGE_BYTES / LP_MIB);
    return NULL;
}

static bool read_content(const lp_loader *loader, lp_document *document, content body,
                         lp_error *err)
{
    if (document->wants & (LP_WANT_TEXT | LP_WANT_OCR)) {
        document->text =
            document->wants & LP_WANT_TEXT
                ? g_strndup(body.bytes, body.length)
                : lp_ocr_read(body.bytes, body.length, document->wants & LP_WANT_CHINESE);
        return true;
    }
    bool takes_any = document->wants & LP_WANT_ANY_FORMAT;
    g_autoptr(GString) unpacked = NULL, converted = NULL;
    if (takes_any && body.length > 2 && memcmp(body.bytes, "\x1F\x8B", 2) == 0) {
        if (!(unpacked = gunzip(body, err)))
            return false;
        body = (content){unpacked->str, unpacked->len, NULL, false};
    }
    if (takes_any && document->format <= LP_HTML && lp_is_sitemap(body.bytes, body.length))
        return lp_extract_sitemap(document, body.bytes, body.length, err);
    if (!body.is_html && document->format <= LP_HTML && !takes_any)
        return true;
    document->format = body.is_html ? LP_HTML : MAX(document->format, LP_MARKDOWN);
    if (!body.is_html) {
        if (!(converted = lp_markup_to_html(body.bytes, body.length, document->format,
                                            dialect_of(document), err)))
            return false;
        body = (content){converted->str, converted->len, "UTF-8", true};
    }
    g_autoptr(lp_page) page = lp_html_skim(body.bytes, body.length, body.charset, err);
    if (page)
        take_page(loader, document, page);
    return page != NULL;
}

static void take_content(lp_loader *loader, lp_document *document, content body)
{
    lp_error error;
    void *turn = g_async_queue_pop(loader->turns);
    if (!read_content(loader, document, body, &error))
        lp_document_fail(document, LP_LINK_UNVERIFIED, g_strdup(error.message));
    g_async_queue_push(loader->turns, turn);
}

static bool starts_as_html(const char *bytes, size_t length)
{
    g_autofree char *start = g_ascii_strdown(bytes, (gssize)MIN(length, 256));
    const char *first = start + strspn(start, "\xEF\xBB\xBF \t\r\n");
    return g_str_has_prefix(first, "<!doctype") || g_str_has_prefix(first, "<html") ||
           g_str_has_prefix(first, "<?xml") || g_str_has_prefix(first, "<head") ||
           g_str_has_prefix(first, "<body");
}

static void load_file(lp_loader *loader, lp_document *document)
{
    document->first_zone = document->zone = LP_ZONE_FILE;
    g_autofree char *path = document->given ? g_strdup("") : lp_url_to_path(document->url);
    bool readable = (document->wants & (LP_WANT_ANY_FORMAT | LP_WANT_OCR)) ||
                    (document->wants && document->format);
    /* A pipe or a device would never end. */
    if (!readable ||
        !(document->named || document->given || g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return;
    lp_error error;
    size_t length = 0;
    g_autofree char *read =
        document->given ? NULL : lp_file_read(path, LP_MAX_PAGE_BYTES, &length, &error);
    if (!read && !document->given) {
        lp_document_fail(document, LP_LINK_UNVERIFIED, g_strdup(error.message));
        return;
    }
    const char *bytes = read ? read : g_bytes_get_data(document->given, &length);
    bool is_html =
        document->format == LP_HTML || (!document->format && starts_as_html(bytes, length));
    take_content(loader, document, (content){bytes, length, NULL, is_html});
}

static void load_file_in_pool(void *document, void *data)
{
    lp_loader *loader = data;
    load_file(loader, document);
    g_async_queue_push(loader->finished, document);
}

static bool is_bot_wall(const lp_link_answer *answer)
{
    g_autoptr(lp_page) page =
        lp_html_skim(answer->body->str, answer->body->len, answer->charset, NULL);
    if (!page)
        return false;
    g_auto(lp_readable_text) reading = lp_readable_text_of(page);
    g_autoptr(lp_page_summary) summary = lp_page_summary_new(&reading, 0);
    return lp_stand_in_of(summary).kind == LP_STAND_IN_BOT_WALL;
}

static void take_answer(void *owner, const lp_fetched *result, void *loader)
{
    lp_document *document = owner;
    const lp_link_answer *answer = result->answer;
    document->first_zone = result->first_zone;
    document->zone = answer->zone;
    if (!lp_text_equal(result->url, document->url))
        document->final_url = g_strdup(result->url);
    if (result->has_moved)
        document->moved_to = g_strdup(result->url);
    if (answer->verdict != LP_LINK_OK) {
        bool is_challenge = answer->body && is_bot_wall(answer);
        lp_document_fail(
            document, is_challenge ? LP_LINK_UNVERIFIED : answer->verdict,
            g_strconcat(answer->reason, is_challenge ? ": a wall against bots" : "", NULL));
    } else if (answer->body) {
        const GString *body = answer->body;
        bool is_html = *answer->media_type ? strstr(answer->media_type, "html") != NULL
                                           : starts_as_html(body->str, body->len);
        take_content(loader, document, (content){body->str, body->len, answer->charset, is_html});
    }
}

static bool open_browser(lp_loader *loader, lp_error *err)
{
    const char *arguments[] = {
        loader->options->offline ? "--host-resolver-rules=MAP * ~NOTFOUND"
                                 : "--host-resolver-rules=MAP 169.254.* ~NOTFOUND",
        loader->options->insecure ? "--ignore-certificate-errors" : NULL, NULL};
    lp_browser_options options = {.environment = loader->options->environment,
                                  .arguments = arguments,
                                  .timeout_seconds = (int)loader->options->timeout_s + 1};
    return loader->browser || (loader->browser = lp_browser_open(&options, err));
}

/* A script can go where the checker's rules would not, so only the user's own pages are run. */
static bool render(lp_loader *loader, lp_document *document, lp_error *err)
{
    const char *url = lp_document_url(document);
    if (!document->summary || document->format > LP_HTML || document->given ||
        *document->summary->refresh ||
        !(lp_url_is_file(url) || lp_policy_names_site(loader->policy, url)))
        return true;
    if (!open_browser(loader, err))
        return false;
    lp_error error;
    g_autoptr(lp_page) page = lp_browser_capture(loader->browser, url, &error);
    if (!page || !lp_url_same_origin(url, page->url)) {
        lp_document_fail(document, LP_LINK_UNVERIFIED,
                         g_strdup(page ? "in a browser it leaves its site" : error.message));
        return true;
    }
    lp_page_summary_free(document->summary);
    document->base = NULL;
    if (document->links)
        g_array_set_size(document->links, 0);
    take_page(loader, document, page);
    return true;
}

bool lp_loader_run(lp_loader *loader, const GPtrArray *documents, lp_error *err)
{
    g_autoptr(GArray) fetches = g_array_new(false, false, sizeof(lp_fetch));
    GThreadPool *readers =
        g_thread_pool_new(load_file_in_pool, loader, (int)processors(), false, NULL);
    for (unsigned i = 0; i < documents->len; i++) {
        lp_document *document = documents->pdata[i];
        lp_fetch fetch = {document->url, document->reach,
                          document->wants & (LP_WANT_ANY_FORMAT | LP_WANT_TEXT | LP_WANT_OCR),
                          document};
        if (document->given || lp_url_is_file(document->url))
            g_thread_pool_push(readers, document, NULL);
        else
            g_array_append_val(fetches, fetch);
    }
    for (size_t done = 0, files = documents->len - fetches->len; done < files;) {
        g_async_queue_pop(loader->finished);
        done++;
        lp_link_progress(loader->options, "Reading", done, files);
    }
    g_thread_pool_free(readers, false, true);
    lp_fetcher_run(loader->fetcher, fetches, take_answer, loader);
    for (unsigned i = 0; loader->options->render && i < documents->len; i++) {
        if (!render(loader, documents->pdata[i], err))
            return false;
        lp_link_progress(loader->options, "Rendering", i + 1, documents->len);
    }
    return true;
}
