/* What a suite may have written, given what its client sent. WebDriver has no By.id, By.name or
 * By.className: each client turns them into CSS in a way of its own. */
#ifndef LP_FIX_READING_CLIENT_SPELLINGS_H
#define LP_FIX_READING_CLIENT_SPELLINGS_H

#include "fix/reading/source.h"

typedef enum {
    LP_BY_ID,
    LP_BY_NAME,
    LP_BY_CLASS,
    LP_BY_CSS,
    LP_BY_XPATH,
    LP_BY_LINK,
    LP_BY_PARTIAL_LINK,
    LP_BY_TAG,
    LP_BY_ID_OR_NAME, /* Robot Framework's default */
    LP_BY_UNKNOWN,
} lp_by;

/* For each kind, the value with which it means the locator, or NULL. */
typedef struct {
    char *values[LP_BY_UNKNOWN + 1];
    lp_by own; /* the kind that the strategy names */
} lp_spellings;

/* Only what the language's client would send as exactly this: Python's By.ID "a" and its
 * By.CSS_SELECTOR "#a" are two locators. With LP_NO_LANGUAGE, all that mean the same. */
lp_spellings lp_spellings_of(lp_language language, const char *strategy, const char *value);
void lp_spellings_clear(lp_spellings *spellings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_spellings, lp_spellings_clear)

#endif
