/* The text in a picture, read by the tesseract program. */
#ifndef LP_LINKS_CONTENT_OCR_H
#define LP_LINKS_CONTENT_OCR_H

#include "base/error.h"

bool lp_ocr_available(void);

/* The words that it is sure of: "" where there are none, or the bytes are not a picture. */
char *lp_ocr_read(const char *bytes, size_t length, bool chinese);

#endif
