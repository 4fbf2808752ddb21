/* Tells names that a person chose from those that a build or a framework made up, and will make up
 * differently next time. */
#ifndef LP_GENERATED_H
#define LP_GENERATED_H

#include <stdbool.h>

/* For an id, a class, or a value of that sort. */
bool lp_name_is_generated(const char *name);

#endif
