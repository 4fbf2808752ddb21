/* Snapshots as the store keeps them: compressed, and named by their content. */
#ifndef LP_STORE_PACKING_H
#define LP_STORE_PACKING_H

#include "base/error.h"

char *lp_content_id(const char *text);
GBytes *lp_pack(const char *text);
char *lp_unpack(GBytes *packed, lp_error *err);

#endif
