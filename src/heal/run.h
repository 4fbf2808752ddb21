/* One run of a suite: it watches finds, heals misses from the recordings of earlier runs, and
 * writes what may be trusted when it ends. It knows no protocol. Any thread may use it. */
#ifndef LP_HEAL_RUN_H
#define LP_HEAL_RUN_H

#include "heal/find.h"
#include "match/match.h"
#include "recall/secrets.h"
#include "review/rulings.h"
#include "store/runs.h"

typedef struct {
    const char *store;
    const lp_matcher *matcher;
    const lp_matcher *drift_matcher; /* a cheap one, since passing suites call it too */
    lp_secrets *secrets;
    const lp_decisions *decisions; /* or NULL */
    bool heal;                     /* otherwise a heal is listed and not made */
    const char *const *ignore;     /* patterns of locators to leave alone; or NULL */
    const char *const *masks;      /* selectors of regions; or NULL */
    const char *const *dismiss; /* selectors of controls that close what is in the way; or NULL */
    void (*say)(const char *format, ...) G_GNUC_PRINTF(1, 2);
} lp_run_options;

typedef struct lp_run lp_run;

/* Borrows the options. If the store cannot be used, the run says why and changes no answer. */
lp_run *lp_run_new(const lp_run_options *options);
void lp_run_free(lp_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_run, lp_run_free)

const lp_run_options *lp_run_get_options(const lp_run *run);

/* False for a find to leave alone altogether. */
bool lp_run_watches(lp_run *run, const lp_find *find);

/* A request for capture.js, to which the caller adds the finds' elements. Only the last find may be
 * a miss. */
json_object *lp_run_prepare(lp_run *run, const lp_find *const *finds, size_t count, bool missed);

/* Most finds of a passing suite need only a probe; see heal/signs.h. */

/* Whether the find's sign can be of any use. */
bool lp_run_wants_sign(lp_run *run, const lp_find *find);
/* A request for probe.js, to which the caller adds the finds. */
json_object *lp_run_prepare_probe(const lp_run *run);
/* Takes the probe's line, and gives each find its sign. */
void lp_run_note_probe(lp_run *run, lp_find *const *finds, size_t count, json_object *head);
/* True if the find is familiar, and so needs no capture. */
bool lp_run_recall(lp_run *run, const lp_find *find, lp_client_waiting client);
/* See lp_signs_offer. A client that met one of them calls the second. */
json_object *lp_run_offer_signs(lp_run *run, const lp_find *find);
void lp_run_recall_offered(lp_run *run, const lp_find *find, json_object *signs);

typedef struct lp_heal lp_heal;

/* Takes what capture.js returned. If the last find was a miss that can be healed, returns the heal,
 * which must be passed to lp_run_conclude. */
lp_heal *lp_run_observe(lp_run *run, const lp_find *const *finds, size_t count, json_object *head,
                        const char *snapshot);

/* The request for capture.js that returns the heal's elements, and how many those must be. If that
 * is none, the heal is an errand: run the request if there is one, conclude, and look again. */
json_object *lp_heal_request(const lp_heal *heal, size_t *count);
/* How many frames lie between the find's and the elements. */
int lp_heal_count_frames(const lp_heal *heal);
/* Its element is a hidden <select> or an option of one, and the choice must be made by script. */
bool lp_heal_is_behind_widget(const lp_heal *heal);

/* Whether this run has healed the find before. */
bool lp_run_has_healed(lp_run *run, const lp_find *find);
/* Whether it is watched, and has ever been recorded finding something. */
bool lp_run_could_heal(lp_run *run, const lp_find *find);

/* What says whether a miss may only be early. heal/waiting.h weighs it. */
typedef struct {
    bool is_repeat;         /* this run has made this very heal before */
    bool looks_changed;     /* a person would see a difference in the element */
    bool is_on_trial;       /* see lp_match */
    bool arrived_late;      /* the test had to wait for it when it was recorded */
    bool is_loading;        /* the document is not complete, or is busier than the recorded one */
    bool is_newly_animated; /* an animation runs, and none did on the recorded page */
    bool shape_changed;     /* between two looks of this wait */
    bool never_rests;       /* see lp_run_note_restless */
    int64_t missed_ms;      /* since this wait's first miss */
    int64_t steady_ms;      /* since then, or since the page's shape last changed */
} lp_heal_signs;

const lp_heal_signs *lp_heal_get_signs(const lp_heal *heal);

/* The heal's screen did not settle in a whole wait. */
void lp_run_note_restless(lp_run *run, const lp_heal *heal);

/* Lists the heal if the suite got it, and frees it. */
void lp_run_conclude(lp_run *run, lp_heal *heal, bool delivered);

/* The test used what this find gave: LP_ACTED_ON, LP_READ_FROM or LP_PASSED_ON. */
void lp_run_used(lp_run *run, const lp_find *find, lp_recording_flag use);

/* The test clicked or typed into what this find gave, or tried to. */
void lp_run_acted(lp_run *run, const lp_find *find, bool succeeded);

/* These take the test's `last` find, or any that has its test and project. */

/* The test itself opened a page. */
void lp_run_navigated(lp_run *run, const lp_find *last);
/* Whether a glimpse (see capture.js) is worth its time before the test leaves the page. */
bool lp_run_awaits_effects(lp_run *run, const lp_find *last);
void lp_run_glimpse(lp_run *run, const lp_find *last, json_object *head);

/* The test checked that the find gives nothing, and limpet did not look at the page. True if it
 * must look after all; see heal/absence_checks.h. */
bool lp_run_note_absence(lp_run *run, const lp_find *find);

/* For the report: that the run has started, or how it ended. Losing it is worth no message. */
void lp_run_put_record(lp_run *run, const lp_run_record *record);

/* Says the message, unless this run has said it before. */
void lp_run_warn(lp_run *run, const char *message);

#endif
