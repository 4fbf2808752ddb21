/* Pages that stand in for the one that was asked for, known by their stock phrases. */
#ifndef LP_LINKS_STOCK_H
#define LP_LINKS_STOCK_H

#include "links/summary.h"

typedef enum {
    LP_STOCK_NONE,
    LP_STOCK_NOT_FOUND,
    LP_STOCK_ERROR,
    LP_STOCK_PARKED,
    LP_STOCK_LOGIN,
    LP_STOCK_BOT_WALL,
    LP_STOCK_WORDLESS, /* pictures, or a shell that a script fills */
} lp_stock_kind;

typedef struct {
    lp_stock_kind kind;
    const char *phrase;      /* that gave it away, up to a '|'; or "" */
    bool in_heading;         /* else the phrase is only in the text below */
    bool sounds_like_notice; /* no stock phrase, but it briefly says that something is gone or down
                              */
} lp_stock;

lp_stock lp_stock_of(const lp_summary *page);

/* "a not-found page" */
const char *lp_stock_name(lp_stock_kind kind);

#endif
