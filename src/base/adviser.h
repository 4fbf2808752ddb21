/* Someone to put a multiple-choice question to: in practice a language model. Code that does no I/O
 * gets one of these in place of a connection. */
#ifndef LP_BASE_ADVISER_H
#define LP_BASE_ADVISER_H

#include "base/error.h"

enum { LP_NO_CHOICE = -1 };

typedef struct {
    /* The task, then the turns of the asker and the adviser by turns, up to a NULL. */
    const char *const *messages;
    const int *offered;
    size_t offered_count;
    bool allows_none, wants_reason;
} lp_question;

/* Release with g_free(). */
typedef struct {
    int choice;    /* one that was offered, or LP_NO_CHOICE where that is allowed */
    char reason[]; /* one short printable line; may be empty */
} lp_advice;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_advice, g_free)

typedef struct {
    /* NULL where there is no usable answer. Any thread may call it. */
    lp_advice *(*ask)(void *data, const lp_question *question);
    void *data;
    bool is_zero_shot, wants_reasons; /* the variants of von-similo-llm */
} lp_adviser;

#endif
