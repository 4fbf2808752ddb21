/* What the user names, as sources of the graph. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "edit/project_files.h"
#include "links/crawl/graph.h"
#include "text/url.h"

#include <fnmatch.h>

static const char *keep_folder_url(lp_graph *graph, const char *folder)
{
    g_autofree char *url = lp_url_from_path(folder);
    g_autofree char *closed = g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL);
    return g_string_chunk_insert_const(graph->strings, closed);
}

/* `folder` is the one that the user named, or NULL. */
static lp_document *add_file(lp_graph *graph, const char *path, const char *folder)
{
    g_autofree char *url = lp_url_from_path(path);
    lp_document *document = lp_graph_document(graph, url);
    if (!lp_graph_add_source(graph, document, path))
        return document;
    const char *root = graph->options->root_dir ? graph->options->root_dir : folder;
    if (document->site && !graph->options->base_url && !graph->options->root_dir &&
        (!root || document->site->dialect.generator))
        root = document->site->content;
    document->root = root ? keep_folder_url(graph, root) : NULL;
    document->wants |= LP_WANT_ANY_FORMAT;
    return document;
}

static bool is_page_name(const char *path)
{
    return lp_format_of(path) != LP_NO_FORMAT;
}

static bool is_document_name(const char *path)
{
    return is_page_name(path) || lp_format_is_unread(path);
}

static bool any_name(const char *path G_GNUC_UNUSED)
{
    return true;
}

static bool add_folder(lp_graph *graph, const char *folder, lp_error *err)
{
    g_auto(GStrv) paths =
        lp_project_files_list((const char *[]){folder, NULL}, NULL, is_document_name, err);
    unsigned pages = 0, skipped = 0;
    const char *example = NULL;
    for (GStrv path = paths; path && *path; path++) {
        bool is_page = is_page_name(*path),
             is_wanted = !lp_policy_excludes_path(graph->policy, *path);
        pages += is_page;
        skipped += is_wanted && !is_page;
        example = example || is_page || !is_wanted ? example : *path;
        if (is_page && is_wanted)
            add_file(graph, *path, folder);
    }
    g_autofree char *notice =
        example
            ? g_strdup_printf("skipped %u file%s in a format that limpet does not read, such as %s",
                              skipped, skipped == 1 ? "" : "s", example)
            : NULL;
    if (notice)
        lp_link_notice(graph->options, notice);
    return paths &&
           (pages ||
            lp_fail(err, LP_E_INPUT,
                    "%s holds no HTML, Markdown or other document that limpet reads", folder));
}

/* Both are split at slashes. "**" stands for any folders, or at the end for any pages. */
static bool glob_matches(char *const *pattern, char *const *path)
{
    if (!*pattern || !*path)
        return !*pattern && !*path;
    if (!lp_text_equal(*pattern, "**"))
        return fnmatch(*pattern, *path, 0) == 0 && glob_matches(pattern + 1, path + 1);
    return (!pattern[1] && !path[1] && is_page_name(*path)) || glob_matches(pattern + 1, path) ||
           glob_matches(pattern, path + 1);
}

static bool add_glob(lp_graph *graph, const char *glob, lp_error *err)
{
    const char *plain = g_str_has_prefix(glob, "./") ? glob + 2 : glob;
    g_autofree char *fixed = g_strndup(plain, strcspn(plain, "*?["));
    g_autofree char *folder = g_path_get_dirname(fixed);
    g_auto(GStrv) pattern = g_strsplit(plain, "/", -1);
    g_auto(GStrv) paths =
        lp_text_equal(fixed, plain)
            ? NULL
            : lp_project_files_list((const char *[]){folder, NULL}, NULL, any_name, NULL);
    bool found = false;
    for (GStrv path = paths; path && *path; path++) {
        g_auto(GStrv) parts = g_strsplit(*path, "/", -1);
        if (!glob_matches(pattern, parts))
            continue;
        found = true;
        if (!lp_policy_excludes_path(graph->policy, *path))
            add_file(graph, *path, NULL);
    }
    return found || lp_fail(err, LP_E_INPUT, "there is no file, folder or match for '%s'", glob);
}

static bool add_url(lp_graph *graph, const char *input, lp_error *err)
{
    g_autofree char *written = lp_url_resolve(NULL, input);
    if (!written)
        return lp_fail(err, LP_E_SYNTAX, "an input starts as a URL but is malformed");
    g_autofree char *url = lp_policy_add_site(graph->policy, written);
    url[strcspn(url, "#")] = '\0';
    if (graph->options->offline)
        return lp_fail(err, LP_E_INPUT, "cannot read %s with --offline", url);
    lp_document *document = lp_graph_document(graph, url);
    lp_graph_add_source(graph, document, url);
    document->reach = LP_REACH_ANY;
    document->wants |= LP_WANT_ANY_FORMAT;
    document->named = true;
    return true;
}

static bool add_standard_input(lp_graph *graph, lp_error *err)
{
    size_t length;
    char *bytes = lp_file_read("/dev/stdin", LP_MAX_PAGE_BYTES, &length, err);
    if (!bytes)
        return false;
    lp_document *document = add_file(graph, "-", NULL);
    g_clear_pointer(&document->given, g_bytes_unref);
    document->given = g_bytes_new_take(bytes, length);
    document->named = true;
    return true;
}

bool lp_graph_add_input(lp_graph *graph, const char *input, lp_error *err)
{
    if (lp_url_is_web(input))
        return add_url(graph, input, err);
    if (lp_text_equal(input, "-"))
        return add_standard_input(graph, err);
    g_autofree char *from_url = lp_url_is_file(input) ? lp_url_to_path(input) : NULL;
    const char *path = from_url ? from_url : input;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_folder(graph, path, err);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return add_glob(graph, path, err);
    if (!lp_policy_excludes_path(graph->policy, path))
        add_file(graph, path, NULL)->named = true;
    return true;
}
