#include "lab/data/render.h"

#include "base/file.h"
#include "base/limits.h"
#include "page/snapshot.h"

lp_browser *lp_render_open(char **environment, lp_error *err)
{
    static const char *const arguments[] = {"--host-resolver-rules=MAP * ~NOTFOUND",
                                            "--no-proxy-server", "--disable-background-networking",
                                            "--hide-scrollbars", NULL};
    g_autoptr(lp_browser) browser = lp_browser_open(
        &(lp_browser_options){.environment = environment, .arguments = arguments}, err);
    return browser && lp_browser_stop_scripts(browser, err) ? g_steal_pointer(&browser) : NULL;
}

lp_page *lp_render_file(lp_browser *browser, const char *path, lp_error *err)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *url = g_filename_to_uri(whole, NULL, NULL);
    g_autoptr(lp_page) page = lp_browser_capture(browser, url, err);
    if (page && (page->screenshot = lp_browser_screenshot(browser, err))) {
        page->url = ""; /* or each relative link would differ by the name of its file */
        return g_steal_pointer(&page);
    }
    lp_error_prefix(err, "%s", path);
    return NULL;
}

static bool render_side(lp_browser *browser, const char *from, const char *to, const char *side,
                        lp_error *err)
{
    g_autofree char *html = g_strdup_printf("%s/%s.html", from, side);
    g_autofree char *snapshot = g_strdup_printf("%s/%s.snapshot", to, side);
    g_autofree char *png = g_strdup_printf("%s/%s.png", to, side);
    g_autoptr(lp_page) page = lp_render_file(browser, html, err);
    if (!page)
        return false;
    g_autoptr(GString) text = lp_snapshot_write(page);
    return lp_file_write(snapshot, text->str, text->len, err) &&
           lp_file_write(png, g_bytes_get_data(page->screenshot, NULL),
                         g_bytes_get_size(page->screenshot), err);
}

bool lp_render_applies(const lp_pair_source *source)
{
    g_autofree char *old = g_build_filename(source->folder, "old.html", NULL);
    g_autofree char *new = g_build_filename(source->folder, "new.html", NULL);
    return g_file_test(old, G_FILE_TEST_EXISTS) && g_file_test(new, G_FILE_TEST_EXISTS);
}

bool lp_render_pair(lp_browser *browser, lp_html_parser *parser, lp_pair_source *source,
                    const char *output, lp_error *err)
{
    g_autoptr(lp_pair) parsed = lp_pair_load(parser, source->root, source->folder, err);
    if (!parsed)
        return false;
    g_autofree char *root = g_build_filename(output, parsed->set, NULL);
    g_autofree char *folder = g_build_filename(root, parsed->name, NULL);
    if (!lp_file_make_folder(folder, err) ||
        !render_side(browser, source->folder, folder, "old", err) ||
        !render_side(browser, source->folder, folder, "new", err))
        return false;
    g_autofree char *from = g_build_filename(source->folder, "cases.jsonl", NULL);
    g_autofree char *to = g_build_filename(folder, "cases.jsonl", NULL);
    size_t length;
    g_autofree char *cases = lp_file_read(from, LP_MAX_TEXT_FILE_BYTES, &length, err);
    if (!cases || !lp_file_write(to, cases, length, err))
        return false;
    source->root = g_intern_string(root);
    source->folder = g_intern_string(folder);
    g_autoptr(lp_pair) rendered = lp_pair_load(parser, root, folder, err);
    return rendered || lp_error_prefix(err, "the browser built another tree than the labels name");
}
