#include "links/crawl/policy.h"

#include "base/text.h"
#include "text/url.h"

enum { HTTP_STATUSES = 1000 };

typedef struct {
    GRegex *pattern;
    char *replacement; /* in GRegex's syntax */
    char *fixed;       /* the site or folder that every result starts with, or NULL */
} remap_rule;

typedef struct {
    char *line;
    char *origin; /* NULL for the sites that the user named */
    bool harmless;
} header_rule;

struct lp_policy {
    const lp_link_options *options;
    GPtrArray *exclude, *include, *exclude_path, *remaps, *headers;
    GHashTable *sites;
    bool accepted[HTTP_STATUSES];
    guint64 shard, shards;
};

static void remap_rule_free(void *data)
{
    remap_rule *rule = data;
    g_regex_unref(rule->pattern);
    g_free(rule->replacement);
    g_free(rule->fixed);
    g_free(rule);
}

static void header_rule_free(void *data)
{
    header_rule *rule = data;
    g_free(rule->line);
    g_free(rule->origin);
    g_free(rule);
}

static GRegex *compile(const char *pattern, lp_error *err)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *valid = g_utf8_make_valid(pattern, -1);
    GRegex *regex = g_regex_new(valid, 0, 0, &error);
    if (!regex)
        lp_fail(err, LP_E_SYNTAX, "'%s' is not a regular expression: %s", valid, error->message);
    return regex;
}

static GPtrArray *compile_all(GStrv patterns, lp_error *err)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (; patterns && *patterns; patterns++) {
        GRegex *regex = compile(*patterns, err);
        if (!regex)
            return NULL;
        g_ptr_array_add(all, regex);
    }
    return g_steal_pointer(&all);
}

static char *fixed_part(const char *replacement)
{
    g_autofree char *literal = g_strndup(replacement, strcspn(replacement, "$"));
    return lp_url_is_web(literal) || lp_url_is_file(literal) ? lp_url_resolve(NULL, literal) : NULL;
}

static bool add_remap(lp_policy *policy, const char *text, lp_error *err)
{
    g_autofree char *squeezed = lp_text_squeeze(text);
    g_auto(GStrv) parts = g_strsplit(squeezed, " ", 2);
    if (g_strv_length(parts) != 2)
        return lp_fail(err, LP_E_SYNTAX, "--remap takes 'PATTERN REPLACEMENT', not '%s'", text);
    GRegex *pattern = compile(parts[0], err);
    if (!pattern)
        return false;
    g_autoptr(GRegex) group = g_regex_new("\\$(?|\\{(\\w+)\\}|(\\d+|\\w+))", 0, 0, NULL);
    remap_rule rule = {pattern, g_regex_replace(group, parts[1], -1, 0, "\\\\g<\\1>", 0, NULL),
                       fixed_part(parts[1])};
    g_ptr_array_add(policy->remaps, g_memdup2(&rule, sizeof rule));
    if (rule.fixed && lp_url_is_web(rule.fixed))
        g_hash_table_add(policy->sites, lp_url_origin(rule.fixed));
    return g_regex_check_replacement(rule.replacement, NULL, NULL) ||
           lp_fail(err, LP_E_SYNTAX, "--remap cannot use the replacement '%s'", parts[1]);
}

/* Splits "https://example.org REST". Without the URL, returns NULL and leaves `text` as it is. */
static char *take_origin(const char **text)
{
    size_t length = strcspn(*text, " ");
    g_autofree char *word = g_strndup(*text, length);
    g_autofree char *url = lp_url_is_web(word) ? lp_url_resolve(NULL, word) : NULL;
    if (!url)
        return NULL;
    *text += length + strspn(*text + length, " ");
    return lp_url_origin(url);
}

static void add_basic_auth(lp_policy *policy, char *origin, const char *credentials)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)credentials, strlen(credentials));
    header_rule rule = {g_strconcat("Authorization: Basic ", encoded, NULL), origin, false};
    g_ptr_array_add(policy->headers, g_memdup2(&rule, sizeof rule));
}

static bool add_header(lp_policy *policy, const char *text, lp_error *err)
{
    g_autofree char *origin = take_origin(&text);
    g_autofree char *name = g_ascii_strdown(text, (gssize)strcspn(text, ": "));
    if (!*name || text[strlen(name)] != ':' || strpbrk(text, "\r\n"))
        return lp_fail(err, LP_E_SYNTAX, "--header takes '[URL] Name: value' on one line");
    bool harmless = lp_text_has_word("accept accept-language cache-control dnt user-agent", name);
    header_rule rule = {g_strdup(text), origin, harmless && !origin};
    origin = NULL;
    g_ptr_array_add(policy->headers, g_memdup2(&rule, sizeof rule));
    return true;
}

static bool read_status(const char *text, guint64 if_empty, guint64 *status)
{
    *status = if_empty;
    return !*text || g_ascii_string_to_unsigned(text, 10, 100, HTTP_STATUSES, status, NULL);
}

/* lychee's ranges: "200..=204,429", "500..", "..204" and "200-204". */
static bool read_accepted(lp_policy *policy, const char *list, lp_error *err)
{
    g_autoptr(GRegex) dots = g_regex_new("(\\.\\.=?|-)", 0, 0, NULL);
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) parts = g_regex_split(dots, g_strstrip(*item), 0);
        unsigned count = g_strv_length(parts);
        guint64 first, last;
        if ((count != 1 && count != 3) || !read_status(parts[0], 100, &first) ||
            !read_status(parts[count - 1], HTTP_STATUSES, &last))
            return lp_fail(err, LP_E_SYNTAX,
                           "--accept takes a list such as '200..=204,429', not '%s'", list);
        last -= count == 3 && lp_text_equal(parts[1], "..");
        for (guint64 status = first; status <= last && status < HTTP_STATUSES; status++)
            policy->accepted[status] = true;
    }
    return true;
}

static bool read_shard(lp_policy *policy, const char *text, lp_error *err)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    return (g_strv_length(parts) == 2 &&
            g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &policy->shards, NULL) &&
            g_ascii_string_to_unsigned(parts[0], 10, 1, policy->shards, &policy->shard, NULL)) ||
           lp_fail(err, LP_E_SYNTAX, "--shard takes I/N with I from 1 to N, not '%s'", text);
}

lp_policy *lp_policy_new(const lp_link_options *options, lp_error *err)
{
    g_autoptr(lp_policy) policy = g_new0(lp_policy, 1);
    policy->options = options;
    policy->remaps = g_ptr_array_new_with_free_func(remap_rule_free);
    policy->headers = g_ptr_array_new_with_free_func(header_rule_free);
    policy->sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!(policy->exclude = compile_all(options->exclude, err)) ||
        !(policy->include = compile_all(options->include, err)) ||
        !(policy->exclude_path = compile_all(options->exclude_path, err)) ||
        !read_accepted(policy, options->accept ? options->accept : "200..=299", err) ||
        !read_shard(policy, options->shard ? options->shard : "1/1", err))
        return NULL;
    for (GStrv text = options->remap; text && *text; text++)
        if (!add_remap(policy, *text, err))
            return NULL;
    for (GStrv text = options->header; text && *text; text++)
        if (!add_header(policy, *text, err))
            return NULL;
    for (GStrv text = options->basic_auth; text && *text; text++) {
        const char *credentials = *text;
        char *origin = take_origin(&credentials);
        add_basic_auth(policy, origin, credentials);
        if (!origin || !strchr(credentials, ':')) {
            lp_fail(err, LP_E_SYNTAX, "--basic-auth takes 'https://HOST USER:PASSWORD'");
            return NULL;
        }
    }
    return g_steal_pointer(&policy);
}

void lp_policy_free(lp_policy *policy)
{
    if (!policy)
        return;
    g_clear_pointer(&policy->exclude, g_ptr_array_unref);
    g_clear_pointer(&policy->include, g_ptr_array_unref);
    g_clear_pointer(&policy->exclude_path, g_ptr_array_unref);
    g_ptr_array_unref(policy->remaps);
    g_ptr_array_unref(policy->headers);
    g_hash_table_unref(policy->sites);
    g_free(policy);
}

char *lp_policy_add_site(lp_policy *policy, const char *url)
{
    g_autofree char *origin = lp_url_origin(url);
    g_autofree char *user = NULL;
    if (g_uri_split(url, G_URI_FLAGS_NONE, NULL, &user, NULL, NULL, NULL, NULL, NULL, NULL) && user)
        add_basic_auth(policy, g_strdup(origin), user);
    g_hash_table_add(policy->sites, g_strdup(origin));
    return g_strconcat(origin, lp_url_path(url), NULL);
}

bool lp_policy_names_site(const lp_policy *policy, const char *url)
{
    g_autofree char *origin = lp_url_origin(url);
    return g_hash_table_contains(policy->sites, origin);
}

bool lp_policy_check_headers(const lp_policy *policy, lp_error *err)
{
    for (unsigned i = 0; i < policy->headers->len && !g_hash_table_size(policy->sites); i++) {
        const header_rule *rule = policy->headers->pdata[i];
        int name = (int)strcspn(rule->line, ":");
        if (!rule->harmless && !rule->origin)
            return lp_fail(err, LP_E_INPUT,
                           "the header %.*s could be a secret, so say which site it is for: "
                           "--header 'https://HOST %.*s: VALUE'",
                           name, rule->line, name, rule->line);
    }
    return true;
}

GPtrArray *lp_policy_headers(const lp_policy *policy, const char *url)
{
    GPtrArray *lines = g_ptr_array_new();
    g_autofree char *origin = lp_url_origin(url);
    for (unsigned i = 0; i < policy->headers->len; i++) {
        const header_rule *rule = policy->headers->pdata[i];
        if (rule->harmless || (rule->origin ? lp_text_equal(rule->origin, origin)
                                            : g_hash_table_contains(policy->sites, origin)))
            g_ptr_array_add(lines, rule->line);
    }
    return lines;
}

const char *lp_policy_proxy(const lp_policy *policy, const char *url)
{
    const lp_link_options *options = policy->options;
    const char *proxy = g_str_has_prefix(url, "https") ? options->https_proxy : options->http_proxy;
    if (!proxy)
        return "";
    g_autofree char *host = lp_url_host(url);
    g_autofree char *dotted = g_strconcat(".", host, NULL);
    g_auto(GStrv) direct = g_strsplit_set(options->no_proxy ? options->no_proxy : "", ", ", -1);
    for (char **name = direct; *name; name++) {
        g_autofree char *suffix = g_strconcat(".", *name + strspn(*name, "*."), NULL);
        if (lp_text_equal(*name, "*") || (**name && g_str_has_suffix(dotted, suffix)))
            return "";
    }
    return proxy;
}

/* People write a pattern for the address as they see it, which may be either spelling. */
static bool any_matches(const GPtrArray *patterns, const char *text)
{
    if (patterns->len == 0)
        return false;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *decoded = strchr(text, '%') ? lp_url_decode(text) : NULL;
    for (unsigned i = 0; i < patterns->len; i++)
        if (g_regex_match(patterns->pdata[i], valid, 0, NULL) ||
            (decoded && g_regex_match(patterns->pdata[i], decoded, 0, NULL)))
            return true;
    return false;
}

bool lp_policy_excludes(const lp_policy *policy, const char *url)
{
    bool only_included = policy->include->len > 0 && policy->exclude->len == 0;
    return (only_included || any_matches(policy->exclude, url)) &&
           !any_matches(policy->include, url);
}

bool lp_policy_excludes_path(const lp_policy *policy, const char *path)
{
    return any_matches(policy->exclude_path, path);
}

bool lp_policy_accepts(const lp_policy *policy, long http_status)
{
    return http_status > 0 && http_status < HTTP_STATUSES && policy->accepted[http_status];
}

bool lp_policy_in_shard(const lp_policy *policy, const char *key)
{
    guint32 mixed = g_str_hash(key) * 2654435761U;
    return (mixed * policy->shards >> 32) == policy->shard - 1;
}

lp_zones lp_policy_narrow(const lp_policy *policy, lp_zones reach)
{
    if (policy->options->exclude_loopback)
        reach &= ~(lp_zones)LP_ZONE_LOOPBACK;
    if (policy->options->exclude_private)
        reach &= ~(lp_zones)LP_ZONE_PRIVATE;
    return reach;
}

char *lp_policy_remap(const lp_policy *policy, const char *url, bool *chosen)
{
    for (unsigned i = 0; i < policy->remaps->len; i++) {
        const remap_rule *rule = policy->remaps->pdata[i];
        if (!g_regex_match(rule->pattern, url, 0, NULL))
            continue;
        g_autofree char *replaced =
            g_regex_replace(rule->pattern, url, -1, 0, rule->replacement, 0, NULL);
        char *result = replaced ? lp_url_resolve(NULL, replaced) : NULL;
        *chosen = result && rule->fixed && g_str_has_prefix(result, rule->fixed);
        return result ? result : g_strdup("");
    }
    return NULL;
}
