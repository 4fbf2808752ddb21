#include "links/sites/site.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/pattern.h"
#include "base/text.h"
#include "links/sites/routes.h"

struct lp_sites {
    GHashTable *by_settings;   /* a folder -> the site whose settings it holds, or NULL */
    GHashTable *by_repository; /* its top -> the site for documents of no generator */
    GHashTable *by_folder;     /* of a document -> one of those */
};

static const struct {
    lp_generator generator;
    const char *files;       /* of settings; any one gives it away */
    const char *needs;       /* a folder that must be there too */
    const char *content_key; /* a pattern for the setting that moves the content */
    const char *content, *assets;
} generators[] = {
    {LP_MKDOCS, "mkdocs.yml mkdocs.yaml", ".", "(?m)^docs_dir: *['\"]?([^\\s'\"]+)", "docs",
     "@ overrides"},
    {LP_MDBOOK, "book.toml", ".", "(?m)^src *= *['\"]([^'\"]+)", "src", "@"},
    {LP_VITEPRESS,
     ".vitepress/config.ts .vitepress/config.mts .vitepress/config.js .vitepress/config.mjs "
     ".vitepress/config/index.ts .vitepress/config/shared.ts .vuepress/config.ts "
     ".vuepress/config.js .vitepress .vuepress",
     ".", "\\bsrcDir: *['\"]([^'\"]+)", ".", "@/public .vuepress/public @"},
    {LP_DOCUSAURUS,
     "docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs docusaurus.config.cjs "
     "siteConfig.js",
     ".", NULL, ".", "static ."},
    {LP_HUGO,
     "hugo.toml hugo.yaml hugo.yml hugo.json config.toml config.yaml config.yml "
     "config/_default/hugo.toml "
     "config/_default/hugo.yaml config/_default/config.toml config/_default/config.yaml "
     "config/_default",
     "content", NULL, "content", "static assets @"},
    {LP_JEKYLL, "_config.yml _config.yaml", ".", NULL, ".", "."},
    {LP_ANTORA, "antora.yml", "modules", NULL, "modules", "@"},
    {LP_SPHINX, "conf.py", ".", NULL, ".", "."},
};

/* They name addresses that work with no page here. */
#define REDIRECT_FILES                                                                             \
    "_redirects static/_redirects public/_redirects netlify.toml vercel.json "                     \
    "layouts/index.redirects .gitignore"

static void free_site(void *data)
{
    lp_docs_site *site = data;
    if (!site)
        return;
    g_free(site->folder);
    g_free(site->content);
    g_free(site->more);
    g_free(site->repository);
    g_strfreev(site->assets);
    g_free(site->settings);
    lp_routes_free(site->routes);
    g_free(site);
}

lp_sites *lp_sites_new(void)
{
    lp_sites *sites = g_new(lp_sites, 1);
    *sites = (lp_sites){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_site),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_site),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return sites;
}

void lp_sites_free(lp_sites *sites)
{
    g_hash_table_unref(sites->by_settings);
    g_hash_table_unref(sites->by_repository);
    g_hash_table_unref(sites->by_folder);
    g_free(sites);
}

bool lp_path_is_within(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || length == 1);
}

static bool has(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Whether any of the files is there. */
static bool read_files(GString *text, const char *folder, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    bool has_any = false;
    for (char **name = each; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        has_any = true;
        size_t length;
        g_autofree char *bytes = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                     ? lp_file_read(path, LP_MIB, &length, NULL)
                                     : NULL;
        g_string_append_printf(text, "%s\n", bytes ? bytes : "");
    }
    return has_any;
}

static char *find_repository(const char *folder)
{
    for (g_autofree char *at = g_strdup(folder); strlen(at) > 1;
         lp_text_take(&at, g_path_get_dirname(at)))
        if (has(at, ".git"))
            return g_steal_pointer(&at);
    g_autofree char *current = g_get_current_dir();
    return g_strdup(lp_path_is_within(folder, current) ? current : folder);
}

static char *setting(const char *pattern, const char *settings)
{
    g_autoptr(GRegex) regex = pattern ? g_regex_new(pattern, G_REGEX_RAW, 0, NULL) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, settings, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static void read_plugins(lp_docs_site *site)
{
    static lp_pattern makes_pages = {.text = "(?m)gen-files|monorepo|multirepo|^INHERIT|- "
                                             "i18n|\\brewrites\\b|\\[\\[module\\.imports\\.mounts"};
    static lp_pattern defines_labels = {
        .text = "mkdocstrings|autorefs|auto_append|(?m)^\\[preprocessor\\."};
    const char *settings = site->settings;
    lp_generator generator = site->dialect.generator;
    site->adds_pages = lp_pattern_finds(&makes_pages, settings);
    site->rewrites_links = has(site->folder, "layouts/_markup/render-link.html") ||
                           has(site->folder, "layouts/_default/_markup/render-link.html");
    site->dialect.keeps_unicode = strstr(settings, "slugify");
    site->dialect.has_own_references =
        lp_pattern_finds(&defines_labels, settings) || generator == LP_SPHINX;
    site->dialect.adds_ids = generator == LP_SPHINX || generator == LP_ANTORA ||
                             (generator == LP_MDBOOK && strstr(settings, "[preprocessor.")) ||
                             (generator == LP_HUGO && strstr(settings, "autoDefinitionTermID")) ||
                             (generator == LP_VITEPRESS && site->dialect.keeps_unicode);
    site->dialect.runs_comments = generator == LP_MKDOCS && strstr(settings, "\nhooks:");
    g_autofree char *beside = generator == LP_DOCUSAURUS
                                  ? setting("\\bpath['\"]?: *['\"](\\.\\./[^'\"]+)", settings)
                                  : NULL;
    site->more = beside ? g_canonicalize_filename(beside, site->folder) : NULL;
}

static lp_docs_site *read_site(const char *folder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++) {
        g_autoptr(GString) settings = g_string_new("");
        if (!read_files(settings, folder, generators[i].files) || !has(folder, generators[i].needs))
            continue;
        g_autofree char *moved = setting(generators[i].content_key, settings->str);
        lp_docs_site *site = g_new(lp_docs_site, 1);
        *site =
            (lp_docs_site){{.generator = generators[i].generator},
                           g_strdup(folder),
                           g_canonicalize_filename(moved ? moved : generators[i].content, folder),
                           .repository = find_repository(folder),
                           .assets = g_strsplit(generators[i].assets, " ", -1)};
        /* "@" stands for the content's folder. */
        for (char **asset = site->assets; *asset; asset++)
            lp_text_take(asset, **asset == '@' ? g_strconcat(site->content, *asset + 1, NULL)
                                               : g_canonicalize_filename(*asset, folder));
        site->settings = settings->str;
        read_plugins(site);
        read_files(settings, folder, REDIRECT_FILES);
        read_files(settings, site->content, REDIRECT_FILES);
        read_files(settings, site->repository, REDIRECT_FILES);
        site->settings = g_strdup(settings->str);
        return site;
    }
    return NULL;
}

static lp_docs_site *site_at(lp_sites *sites, const char *folder)
{
    void *site = NULL;
    if (!g_hash_table_lookup_extended(sites->by_settings, folder, NULL, &site))
        g_hash_table_insert(sites->by_settings, g_strdup(folder), site = read_site(folder));
    return site;
}

bool lp_sites_own(lp_sites *sites, const char *path, const char *top)
{
    for (g_autofree char *at = g_path_get_dirname(path);
         strlen(at) > 1 && lp_path_is_within(at, top); lp_text_take(&at, g_path_get_dirname(at)))
        if (site_at(sites, at))
            return true;
    return false;
}

static lp_docs_site *find_for_folder(lp_sites *sites, const char *folder)
{
    /* Docusaurus's settings often lie beside the documents, and not above them. */
    static const char *const places[] = {".", "website"};
    g_autofree char *top = find_repository(folder);
    bool is_checkout = has(top, ".git");
    for (g_autofree char *at = g_strdup(folder);
         strlen(at) > 1 && (!is_checkout || lp_path_is_within(at, top));
         lp_text_take(&at, g_path_get_dirname(at))) {
        for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
            g_autofree char *place = g_canonicalize_filename(places[i], at);
            lp_docs_site *site = site_at(sites, place);
            if (site &&
                (lp_path_is_within(folder, site->content) || lp_path_is_within(folder, site->more)))
                return site;
        }
    }
    lp_docs_site *plain = g_hash_table_lookup(sites->by_repository, top);
    if (!plain) {
        plain = g_new(lp_docs_site, 1);
        *plain = (lp_docs_site){.folder = g_strdup(top),
                                .content = g_strdup(top),
                                .repository = g_strdup(top),
                                .assets = g_strdupv((char *[]){top, NULL}),
                                .settings = g_strdup("")};
        g_hash_table_insert(sites->by_repository, g_strdup(top), plain);
    }
    return plain;
}

lp_docs_site *lp_site_of(lp_sites *sites, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    lp_docs_site *site = g_hash_table_lookup(sites->by_folder, folder);
    if (!site)
        g_hash_table_insert(sites->by_folder, g_strdup(folder),
                            site = find_for_folder(sites, folder));
    return site;
}
