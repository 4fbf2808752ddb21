/* Pages that stand in for the one that was asked for, known by their stock phrases. */
#ifndef LP_LINKS_CONTENT_STAND_IN_H
#define LP_LINKS_CONTENT_STAND_IN_H

#include "links/content/page_summary.h"

typedef enum {
    LP_STAND_IN_NONE,
    LP_STAND_IN_NOT_FOUND,
    LP_STAND_IN_ERROR,
    LP_STAND_IN_PARKED,
    LP_STAND_IN_MOVED, /* it only says where its content has gone */
    LP_STAND_IN_LOGIN,
    LP_STAND_IN_BOT_WALL,
    LP_STAND_IN_WORDLESS, /* pictures, or a shell that a script fills */
} lp_stand_in_kind;

typedef struct {
    lp_stand_in_kind kind;
    const char *phrase;      /* that gave it away, up to a '|'; or "" */
    bool in_heading;         /* else the phrase is only in the text below */
    bool sounds_like_notice; /* no stock phrase, but it briefly says that something is gone or down
                              */
} lp_stand_in;

lp_stand_in lp_stand_in_of(const lp_page_summary *page);

/* "a not-found page" */
const char *lp_stand_in_name(lp_stand_in_kind kind);

#endif
