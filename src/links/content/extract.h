/* Finds a document's links, and the text that says what each one promises. */
#ifndef LP_LINKS_CONTENT_EXTRACT_H
#define LP_LINKS_CONTENT_EXTRACT_H

#include "links/content/document.h"

void lp_extract_links(lp_document *source, const lp_readable_text *reading, bool with_side_texts);

#endif
