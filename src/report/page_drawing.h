/* A drawing of part of a recorded page, from its boxes and text. It can show nothing that the
 * store does not hold, so nothing typed or masked. */
#ifndef LP_REPORT_PAGE_DRAWING_H
#define LP_REPORT_PAGE_DRAWING_H

#include "page/page.h"

/* Appends an <svg> with the `marked` elements outlined. With none, it shows the area of `around`.
 */
void lp_page_draw(GString *out, const lp_page *page, const GArray *marked, lp_rect around);

#endif
