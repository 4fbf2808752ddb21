/* A page as text: what capture.js and the HTML workers send, and what the store keeps.
 *
 * One line per node, in document order, with tabs between fields. Within a field, \t, \n and \\
 * stand for a tab, a newline and a backslash.
 *
 *   limpet-page  1  URL  QUIRKS  STYLED-CLASSES                     (the last may be absent)
 *   E  DEPTH  TAG  FLAGS  LINE  X,Y,WIDTH,HEIGHT  NAME  VALUE ...   (the box may be empty)
 *   T  DEPTH  TEXT
 *   C  DEPTH                                                        (a comment)
 *   S  DEPTH                                                        (a shadow root)
 *
 * A box may go on with an lp_look, as ,TEXT,FILL,EDGE,MARKS,GLYPH.
 */
#ifndef LP_PAGE_SNAPSHOT_H
#define LP_PAGE_SNAPSHOT_H

#include "page/page.h"

lp_page *lp_snapshot_read(const char *text, size_t length, lp_error *err);

/* An element list loses its listings. */
GString *lp_snapshot_write(const lp_page *page);

#endif
