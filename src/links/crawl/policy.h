/* The user's options, checked and compiled: what to skip, remap and accept, and what to send to
 * whom. Once the sites are added, any thread may read it. */
#ifndef LP_LINKS_CRAWL_POLICY_H
#define LP_LINKS_CRAWL_POLICY_H

#include "links/content/link.h"
#include "net/zone.h"

typedef struct lp_policy lp_policy;

lp_policy *lp_policy_new(const lp_link_options *options, lp_error *err);
void lp_policy_free(lp_policy *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_policy, lp_policy_free)

/* Notes a site that the user named. Returns the URL without its user name and password, which
 * become that site's credentials. */
char *lp_policy_add_site(lp_policy *policy, const char *url);
bool lp_policy_names_site(const lp_policy *policy, const char *url);

/* Fails if a header could hold a secret and there is no site to send it to. */
bool lp_policy_check_headers(const lp_policy *policy, lp_error *err);

/* The header lines for a request to `url`, borrowed from the policy. */
GPtrArray *lp_policy_headers(const lp_policy *policy, const char *url);

/* "" for a direct connection. */
const char *lp_policy_proxy(const lp_policy *policy, const char *url);

bool lp_policy_excludes(const lp_policy *policy, const char *url);
bool lp_policy_excludes_path(const lp_policy *policy, const char *path);
bool lp_policy_accepts(const lp_policy *policy, long http_status);
bool lp_policy_in_shard(const lp_policy *policy, const char *key);

/* `reach` without the zones that the user has ruled out. */
lp_zones lp_policy_narrow(const lp_policy *policy, lp_zones reach);

/* NULL if no rule applies. `chosen` says whether the result lies in a site or folder that the rule
 * spells out, and so in one that the user chose and the page did not. */
char *lp_policy_remap(const lp_policy *policy, const char *url, bool *chosen);

#endif
