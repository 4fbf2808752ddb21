/* The lines of a suite from which a locator was used: those of the action or assertion, and not
 * where it was built. A set of them is complete or it is NULL, so a use from no known line, or from
 * more than LP_MAX_PLACES lines, makes it NULL for good. */
#ifndef LP_STORE_PLACES_H
#define LP_STORE_PLACES_H

#include "base/json.h"

typedef struct {
    char *file; /* from the working directory */
    int line;
    char *digest; /* of the file as it was run */
} lp_place;

/* An empty array of lp_place. */
GPtrArray *lp_places_new(void);
void lp_places_forget(GPtrArray **places);

/* Each adds copies. `place` and `more` are NULL if unknown. */
void lp_places_add(GPtrArray **places, const lp_place *place);
void lp_places_join(GPtrArray **places, const GPtrArray *more);

char *lp_place_digest(const char *bytes, size_t length);

/* An unknown set has no member. */
void lp_places_to_json(const GPtrArray *places, json_object *object, const char *key);
GPtrArray *lp_places_from_json(json_object *object, const char *key);

#endif
