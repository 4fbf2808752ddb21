/* What became of the elements that a locator found when it was recorded. */
#ifndef LP_HEAL_JUDGE_H
#define LP_HEAL_JUDGE_H

#include "heal/run_log.h"
#include "reach/obstacles.h"

typedef struct {
    lp_state_cache *states;
    const lp_matcher *matcher;
    const lp_find *find;
    const lp_selection *now;
    lp_nearest nearest;
    const lp_run_log *log;
    const lp_locator_log *entry;
    const char *state_hash;
    lp_setting setting;
    const lp_obstacles *obstacles; /* of a miss */
    const lp_step *step;           /* of the test's recorded trail; or NULL */
    bool was_altered;              /* limpet has opened or dismissed something on the page */
    const char *const *dismiss;    /* see lp_run_options */
    lp_node named;                 /* see lp_query */
    unsigned page_flags;           /* LP_ERROR_STATUS and LP_ANIMATED */
    const char *animations;        /* the names of those that run; or NULL */
    bool is_loading;               /* the document is not complete */
    int64_t time;                  /* of the look, by the monotonic clock */
} lp_observation;

/* What a judgement leaves to do. */
typedef struct {
    bool looks_changed; /* see lp_match */
    bool is_final;      /* the refusal would stand wherever the element were found */
    lp_reach reach;     /* of `element` */
    lp_node element;    /* that was identified, whether it was refused or not; or LP_NO_NODE */
} lp_judgement;

/* A heal or a refusal. `nearest` has a hit. NULL if there is nothing to say. */
lp_finding *lp_judge_miss(const lp_observation *c, lp_judgement *judgement);

lp_element_use lp_judge_use(const lp_recording *hit);

/* Whether the nearest hit looks like a check for absence that failed: a list that was only counted,
 * as the last find of a failed test. */
bool lp_judge_hit_was_unwanted(const lp_observation *c);

/* A finding about what is observed now, and the recording `from`, which may be NULL. */
lp_finding *lp_judge_start_finding(const lp_observation *c, lp_finding_kind kind,
                                   const lp_recording *from);

/* Asks the matcher. The run's lock is let go meanwhile; see lp_run_log_let_go. */
lp_match *lp_judge_compare(const lp_observation *c, const lp_page *old_page,
                           const lp_page *new_page, lp_query query);

/* Where the nearest hit's elements are on `new_page`. With `asks`, the locator's claims must hold.
 */
lp_match *lp_judge_match(const lp_observation *c, const lp_page *old_page, const lp_page *new_page,
                         lp_node new_scope, bool asks);

/* A refusal for a miss on a page that has no recording. */
lp_finding *lp_judge_other_page(const lp_observation *c, const GPtrArray *recorded);

/* Turns a heal into a refusal, whose reason goes on "; but CAUSE; it would be ELEMENT". */
void lp_finding_refuse(lp_finding *finding, const char *cause);

#endif
