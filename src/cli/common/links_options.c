#include "cli/common/links_options.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/common/progress.h"

#define IGNORE_FILE ".lycheeignore"
#define FLAG G_OPTION_ARG_NONE
#define NUMBER G_OPTION_ARG_INT
#define TEXT G_OPTION_ARG_FILENAME
#define LIST G_OPTION_ARG_FILENAME_ARRAY

bool lp_add_listed(GStrv *list, const char *path, lp_error *err)
{
    g_auto(GStrv) lines = lp_file_read_lines(path, err);
    if (!lines)
        return false;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    if (*list)
        g_strv_builder_addv(all, (const char **)*list);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && **line != '#')
            g_strv_builder_add(all, *line);
    g_strfreev(*list);
    *list = g_strv_builder_end(all);
    return true;
}

bool lp_read_duration(const char *flag, const char *text, double *seconds, lp_error *err)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1},     {"ms", 0.001}, {"s", 1},     {"m", 60},
                 {"h", 3600}, {"d", 86400},  {"w", 604800}};
    if (!text)
        return true;
    char *unit;
    double number = g_ascii_strtod(text, &unit);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        *seconds = number * units[i].seconds;
        if (unit != text && lp_text_equal(unit, units[i].name) && *seconds >= 0 && *seconds < 1e9)
            return true;
    }
    return lp_fail(err, LP_E_INPUT, "%s takes a time such as 20, 500ms or 1d, not '%s'", flag,
                   text);
}

static void show_progress(const char *stage, size_t done, size_t total, void *data)
{
    lp_progress *bar = data;
    bar->label = stage;
    if (done < total)
        lp_progress_show(bar, done, total);
    else
        lp_progress_clear(bar);
}

static void show_notice(const char *message, void *bar)
{
    lp_progress_clear(bar);
    lp_cli_say("%s", message);
}

static char *proxy_setting(const char *given, const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    const char *value = given ? given : g_getenv(name) ? g_getenv(name) : g_getenv(upper);
    return value && *value ? g_strdup(value) : NULL;
}

static bool check_ranges(const lp_link_options *options, lp_error *err)
{
    if (options->max_concurrency < 1 || options->host_concurrency < 1 ||
        options->max_concurrency > 1024)
        return lp_fail(err, LP_E_INPUT, "concurrency must be from 1 to 1024");
    if (options->max_redirects < 0 || options->max_retries < 0 || options->max_depth < 0 ||
        options->max_pages < 0)
        return lp_fail(err, LP_E_INPUT, "a --max- flag cannot be negative");
    if (options->timeout_s < 0.001)
        return lp_fail(err, LP_E_INPUT, "--timeout must be more than 0");
    return !options->root_dir || g_file_test(options->root_dir, G_FILE_TEST_IS_DIR) ||
           lp_fail(err, LP_E_INPUT, "--root-dir %s is not a folder", options->root_dir);
}

bool lp_link_options_parse(const lp_usage *usage, int *argc, char ***argv, lp_link_options *options,
                           lp_error *err)
{
    g_autofree char *timeout = NULL;
    g_autofree char *retry_wait = NULL;
    g_autofree char *interval = NULL;
    g_autofree char *proxy = NULL;
    gboolean all_private = false, no_progress = false;
    // clang-format off
    const GOptionEntry shared[] = {
        {"offline", 0, 0, FLAG, &options->offline, "Make no request; web links are excluded", NULL},
        {"root-dir", 0, 0, TEXT, &options->root_dir, "Where /links in local files lead", "DIR"},
        {"base-url", 'b', 0, TEXT, &options->base_url, "Where the local files are published", "URL"},
        {"index-files", 0, 0, TEXT, &options->index_files, "What a link to a folder means", "NAME,..."},
        {"fallback-extensions", 0, 0, TEXT, &options->fallback_extensions, "Try these on a missing file", "EXT,..."},
        {"remap", 0, 0, LIST, &options->remap, "Check matching URLs elsewhere", "'PATTERN URL'"},
        {"exclude", 0, 0, LIST, &options->exclude, "Skip matching URLs", "REGEX"},
        {"include", 0, 0, LIST, &options->include, "Check matching URLs, even if excluded", "REGEX"},
        {"exclude-path", 0, 0, LIST, &options->exclude_path, "Do not read matching files", "REGEX"},
        {"exclude-all-private", 'E', 0, FLAG, &all_private, "Skip private and loopback addresses", NULL},
        {"exclude-private", 0, 0, FLAG, &options->exclude_private, "Skip private addresses", NULL},
        {"exclude-loopback", 0, 0, FLAG, &options->exclude_loopback, "Skip loopback addresses", NULL},
        {"max-depth", 0, 0, NUMBER, &options->max_depth, "Crawl this many links deep (30)", "N"},
        {"max-pages", 0, 0, NUMBER, &options->max_pages, "Crawl this many pages (10000)", "N"},
        {"render", 0, 0, FLAG, &options->render, "Read your own pages in a browser", NULL},
        {"accept", 'a', 0, TEXT, &options->accept, "HTTP statuses that pass (200..=299)", "LIST"},
        {"header", 'H', 0, LIST, &options->header, "Send a header", "'[URL] NAME: VALUE'"},
        {"basic-auth", 0, 0, LIST, &options->basic_auth, "Log in to a site", "'URL USER:PASSWORD'"},
        {"user-agent", 'u', 0, TEXT, &options->user_agent, "Send this User-Agent", "TEXT"},
        {"proxy", 0, 0, TEXT, &proxy, "Use this proxy, not that of http_proxy or https_proxy", "URL"},
        {"insecure", 'i', 0, FLAG, &options->insecure, "Accept any TLS certificate", NULL},
        {"timeout", 't', 0, TEXT, &timeout, "Wait this long for an answer (20s)", "TIME"},
        {"max-redirects", 'm', 0, NUMBER, &options->max_redirects, "Follow this many redirects (10)", "N"},
        {"max-retries", 0, 0, NUMBER, &options->max_retries, "Retry a passing failure (3)", "N"},
        {"retry-wait-time", 'r', 0, TEXT, &retry_wait, "The first wait, which doubles (1s)", "TIME"},
        {"max-concurrency", 0, 0, NUMBER, &options->max_concurrency, "Requests at a time (64)", "N"},
        {"host-concurrency", 0, 0, NUMBER, &options->host_concurrency, "The same for one host (6)", "N"},
        {"host-request-interval", 0, 0, TEXT, &interval, "Space the requests to one host (0)", "TIME"},
        {"no-ocr", 0, 0, FLAG, &options->no_ocr, "Do not read the text in pictures", NULL},
        {"no-progress", 'n', 0, FLAG, &no_progress, "Show no progress bar", NULL},
    };
    // clang-format on
    g_autoptr(GArray) entries = g_array_new(true, true, sizeof(GOptionEntry));
    for (const GOptionEntry *own = usage->options; own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    lp_usage whole = *usage;
    whole.options = (const void *)entries->data;
    if (!lp_cli_parse(&whole, argc, argv, err))
        return false;

    options->exclude_private |= all_private;
    options->exclude_loopback |= all_private;
    options->http_proxy = proxy_setting(proxy, "http_proxy");
    options->https_proxy = proxy_setting(proxy, "https_proxy");
    options->no_proxy = proxy ? NULL : proxy_setting(NULL, "no_proxy");
    options->environment = g_get_environ();
    options->listener = g_new0(lp_progress, 1);
    options->progress = no_progress ? NULL : show_progress;
    options->notice = show_notice;
    return lp_read_duration("--timeout", timeout, &options->timeout_s, err) &&
           lp_read_duration("--retry-wait-time", retry_wait, &options->retry_wait_s, err) &&
           lp_read_duration("--host-request-interval", interval, &options->host_interval_s, err) &&
           check_ranges(options, err) &&
           (!g_file_test(IGNORE_FILE, G_FILE_TEST_EXISTS) ||
            lp_add_listed(&options->exclude, IGNORE_FILE, err));
}

void lp_link_options_clear(lp_link_options *options)
{
    GStrv lists[] = {options->exclude, options->include,    options->exclude_path, options->remap,
                     options->header,  options->basic_auth, options->environment};
    void *texts[] = {options->root_dir,   options->base_url,    options->index_files,
                     options->accept,     options->user_agent,  options->fallback_extensions,
                     options->http_proxy, options->https_proxy, options->no_proxy,
                     options->method,     options->model,       options->store,
                     options->shard,      options->listener,    options->changed_since};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
