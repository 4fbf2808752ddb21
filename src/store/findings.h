/* What a run did about the locators that no longer worked. The store keeps the last run's. */
#ifndef LP_STORE_FINDINGS_H
#define LP_STORE_FINDINGS_H

#include "store/places.h"

typedef enum { LP_HEALED, LP_REFUSED, LP_DRIFTED } lp_finding_kind;

typedef enum { LP_RESULT_UNKNOWN, LP_PASSED, LP_FAILED } lp_result;

typedef struct {
    char *name;
    char *file; /* "" if unknown */
    int line;
    lp_result result;
} lp_test;

void lp_test_free(lp_test *test);

/* The run's result stands for that of a test that is NULL. One that was skipped or cut off has
 * none. */
lp_result lp_test_result(const lp_test *test, lp_result of_run);

/* Elements of a stored state. */
typedef struct {
    char *state; /* its id; "" for none */
    lp_node scope;
    GArray *nodes; /* lp_node */
} lp_selection;

void lp_selection_copy(lp_selection *to, const lp_selection *from);

/* What followed a heal. Of several uses, the highest stands. Stores keep these values. */
typedef enum {
    LP_UNCONFIRMED = 0,
    LP_CONFIRMED = 1,     /* the step did what it did when it was recorded */
    LP_ACTION_FAILED = 2, /* the click or the typing failed on the healed element */
    LP_CONTRADICTED = 3,  /* the step plainly did something else */
} lp_outcome;

/* "unconfirmed", "confirmed", "failed" or "contradicted". */
const char *lp_outcome_name(lp_outcome outcome);

/* Stores keep these values. */
typedef enum {
    LP_CANDIDATE,    /* the element that a refused locator may have meant */
    LP_STEP_OPEN,    /* click it, to open a menu, tab, disclosure or drawer */
    LP_STEP_DISMISS, /* click it if it is there, since a setting names it */
    LP_STEP_FRAME,   /* switch to this frame, and back afterwards */
    LP_STEP_SHADOW,  /* search from this host's shadow root */
} lp_lead_kind;

/* What a person said in `limpet review`. Stores keep these values. */
typedef enum { LP_UNDECIDED, LP_TAKEN, LP_REJECTED } lp_decided;

/* An element that a finding points to, besides its own. */
typedef struct {
    lp_lead_kind kind;
    char *element;            /* in a few words */
    char *strategy, *locator; /* both "" if there is none */
    lp_node node;             /* a candidate's, in the finding's `after` state */
    double score;             /* a candidate's, from 0 to 1 */
} lp_lead;

/* It has no locator yet. */
lp_lead *lp_lead_new(lp_lead_kind kind, const char *element);
lp_lead *lp_lead_copy(const lp_lead *lead);
void lp_lead_free(lp_lead *lead);

GPtrArray *lp_leads_new(void);
/* Appends a new one. */
lp_lead *lp_leads_add(GPtrArray *leads, lp_lead_kind kind, const char *element);

typedef struct {
    lp_finding_kind kind;
    char *strategy,
        *value; /* as on the wire; the strategy may also be "playwright" or "relative" */
    int count;
    char *new_strategy, *suggestion; /* a locator for what it meant; both "" if there is none */
    double confidence;
    char *reason;
    char *element;   /* the new element in a few words, or "" */
    char *runner_up; /* the next best, or "" */
    /* No test is known to have passed with it, in a run whose result is known. */
    bool failed;
    /* The same strategy and value still found what they meant elsewhere in the run. */
    bool works_elsewhere;
    /* A heal that a failed test may have been better off without, since it could go on unhealed. */
    bool may_have_failed_test;
    /* A refusal that is a passing check for absence, by a locator that was healed elsewhere. */
    bool checks_absence;
    /* The locator still found something, and the test could not use that. */
    bool was_unusable;
    /* A heal that stands only if it is confirmed. Not stored, since its outcome says the rest. */
    bool is_on_trial;
    /* The test checks that the element goes. Not stored. */
    bool should_go;
    lp_outcome outcome;   /* of a heal */
    char *outcome_reason; /* the evidence for it, or "" */
    /* lp_lead: what a test must do first, in order, for the suggestion to work. An opener's locator
     * starts at the top of the find's frame, and the first frame's or host's at the find's scope.
     * A Playwright suggestion enters frames and shadow roots by itself. */
    GPtrArray *steps;
    GPtrArray *candidates;    /* lp_lead: of a refusal, best first */
    GPtrArray *tests;         /* lp_test: those that it happened in, where known */
    GPtrArray *working_tests; /* lp_test: those in which the locator still worked */
    /* lp_place: where it happened, and where the locator still worked. NULL where not known. */
    GPtrArray *places, *working_places;
    char *key, *screen; /* of the recording */
    lp_selection before, after;
    bool wants_list;
    lp_decided decided;
    bool is_earlier; /* the last run did not get to its tests */
    /* In microseconds since 1970. The first two are the ends of runs that listed it. */
    int64_t first_listed, last_listed, written;
} lp_finding;

/* All strings are "" and all arrays empty, and its places are unknown. */
lp_finding *lp_finding_new(lp_finding_kind kind);
lp_finding *lp_finding_copy(const lp_finding *finding);
void lp_finding_free(lp_finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_finding, lp_finding_free)

/* What to tell the user beyond the reason, or NULL. */
char *lp_finding_warning(const lp_finding *finding);

/* Adds a copy to an array of a finding, unless it has a test of that name. */
void lp_tests_add(GPtrArray *tests, const lp_test *test);

json_object *lp_finding_to_json(const lp_finding *finding);
lp_finding *lp_finding_from_json(json_object *object);

/* One finding for each kind, locator, steps and suggestion or refusal's reason, with counts and
 * tests joined, sorted. */
GPtrArray *lp_findings_group(const GPtrArray *findings);

unsigned lp_findings_count(const GPtrArray *findings, lp_finding_kind kind);

/* "3 healed (1 contradicted), 1 refused, 0 drifted" */
char *lp_findings_headline(const GPtrArray *findings);

/* "healed", "refused" or "drifted". */
const char *lp_finding_kind_name(lp_finding_kind kind);

/* Node numbers as "3,17", and back. */
static inline lp_node lp_first_node(const GArray *nodes)
{
    return g_array_index(nodes, lp_node, 0);
}

char *lp_nodes_to_text(const GArray *nodes);
GArray *lp_nodes_from_text(const char *text);

#endif
