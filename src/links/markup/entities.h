/* HTML's character references. */
#ifndef LP_LINKS_MARKUP_ENTITIES_H
#define LP_LINKS_MARKUP_ENTITIES_H

#include <glib.h>

/* Start it at zero. */
typedef struct {
    GHashTable *known;
} lp_entities;

void lp_entities_clear(lp_entities *entities);

/* Appends the text, with each reference that ends in a semicolon as its character. */
void lp_entities_decode(lp_entities *entities, GString *out, const char *at, const char *end);

/* Appends the text so that it stays text in HTML, on one line. */
void lp_entities_escape(GString *html, const char *text, size_t length);

#endif
