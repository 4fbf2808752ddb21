/* Passwords and cookies that a suite sent, to be masked wherever a page or locator repeats them.
 * Any thread may use the set. */
#ifndef LP_RECALL_SECRETS_H
#define LP_RECALL_SECRETS_H

#include "base/error.h"

typedef struct lp_secrets lp_secrets;

lp_secrets *lp_secrets_new(void);
void lp_secrets_free(lp_secrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_secrets, lp_secrets_free)

void lp_secrets_add(lp_secrets *secrets, const char *secret);

/* Keys that went into a secret field. `typed` has those that it got before, and gains these. Enter,
 * Tab and WebDriver's other special keys are no part of a secret, and may part two. */
void lp_secrets_add_keys(lp_secrets *secrets, GString *typed, const char *keys);

/* Adds the password in a URL, if it has one. */
void lp_secrets_add_from_url(lp_secrets *secrets, const char *url);

/* Grows with each new secret. */
unsigned lp_secrets_version(lp_secrets *secrets);

bool lp_secrets_are_in(lp_secrets *secrets, const char *text);

/* A short secret is masked only as a whole word, so "pass" leaves "password" alone. This and
 * the next also hide keys; see page/keys.h. */
char *lp_secrets_mask(lp_secrets *secrets, const char *text);

/* A secret that is a plain word, such as "admin", stays in ids, classes and paths: there it is the
 * developer's word and no echo. */
char *lp_secrets_mask_locator(lp_secrets *secrets, const char *strategy, const char *value);
char *lp_secrets_mask_snapshot(lp_secrets *secrets, const char *snapshot);

#endif
