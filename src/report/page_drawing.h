/* A drawing of part of a recorded page, from its boxes and text. It can show nothing that the
 * store does not hold, so nothing typed or masked. */
#ifndef LP_REPORT_PAGE_DRAWING_H
#define LP_REPORT_PAGE_DRAWING_H

#include "page/page.h"

/* Appends an <svg> with the `marked` elements outlined, and numbered if they are candidates. It is
 * cropped to the first of them, or with none to `around`. */
void lp_page_draw(GString *out, const lp_page *page, const GArray *marked, bool are_candidates,
                  lp_rect around);

#endif
