/* Tells names that a person chose from those that a build or a framework made up, and will make up
 * differently next time. */
#ifndef LP_LOCATOR_WRITE_GENERATED_NAMES_H
#define LP_LOCATOR_WRITE_GENERATED_NAMES_H

#include <stdbool.h>

/* For an id, a class, or a value of that sort. */
bool lp_name_is_generated(const char *name);

/* The part of a generated name that a person chose, as "Cart_total" in "Cart_total__3xK9a"; or
 * NULL. */
char *lp_name_stem(const char *name);

/* A class or attribute that comes and goes as the page is used, such as "active". */
bool lp_name_is_state(const char *name);

/* A class that says how an element looks, and not what it is, such as "col-md-6". */
bool lp_class_is_style(const char *name);

/* One of those that only arranges or sizes it, and so cannot show a state as a colour can. */
bool lp_class_is_layout(const char *name);

#endif
