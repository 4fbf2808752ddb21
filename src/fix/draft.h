/* One way in which the source may build a locator, and the edits that would make it build another.
 * Match each of its templates, rewrite those that differ, and then finish. */
#ifndef LP_FIX_DRAFT_H
#define LP_FIX_DRAFT_H

#include "fix/reading/template.h"
#include "fix/use.h"

typedef struct {
    lp_use *use;      /* what every use that comes of it has */
    GArray *bindings; /* private */
} lp_use_draft;

/* `token` is where the locator is spelled. */
lp_use_draft lp_use_draft_start(lp_source *source, int token);
void lp_use_draft_clear(lp_use_draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_use_draft, lp_use_draft_clear)

/* Whether the template could give `text`. If so, the draft knows what each hole then held. */
bool lp_use_draft_match(lp_use_draft *draft, const lp_string_template *template, const char *text);

/* Makes a matched template give `text`: by another literal for one hole, if it `may_refill`, or
 * else by other literal text around the same holes. False, with nothing changed, if neither will
 * do. */
bool lp_use_draft_rewrite(lp_use_draft *draft, const lp_string_template *template, const char *text,
                          bool may_refill);

/* Whether a literal is known to fill one of the matched holes. */
bool lp_use_draft_is_filled(const lp_use_draft *draft);

/* A new string for `text`, with the holes of the templates, a NULL-terminated array, wherever it
 * has their values. NULL if the language cannot spell it. */
char *lp_use_draft_spell(lp_use_draft *draft, const lp_string_template *const *templates,
                         const lp_source *source, char quote, const char *text);

/* For what is no string, such as a number: the expression of a hole that held it, or NULL. */
char *lp_use_draft_take_hole(lp_use_draft *draft, const lp_string_template *const *templates,
                             const char *value, lp_hole_content content);

/* Whether those two have found a place for each hole of the template. */
bool lp_use_draft_kept_holes(const lp_use_draft *draft, const lp_string_template *template);

/* Adds an lp_use for each literal that fills the template's holes, or else one. */
void lp_use_draft_finish(lp_use_draft *draft, GPtrArray *uses);

#endif
