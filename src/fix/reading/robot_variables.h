/* What a variable of Robot Framework may hold: a cell of a table of variables, of an assignment, or
 * of a call of the keyword whose argument it is. */
#ifndef LP_FIX_READING_ROBOT_VARIABLES_H
#define LP_FIX_READING_ROBOT_VARIABLES_H

#include "fix/reading/template.h"

/* Each lp_name_value of the variable, as it is read in this cell. */
GArray *lp_robot_values(const lp_names *names, lp_mention cell, const char *variable);

/* Whether an argument with these bytes, such as text=Go, is given by name to one of the suite's
 * keywords: the one with this name, or with NULL, any. */
bool lp_robot_names_parameter(const lp_names *names, const char *keyword, const char *argument);

/* lp_hole_find_fillings for a hole whose text names a variable. */
void lp_robot_find_fillings(lp_template_part *hole, const lp_names *names);

#endif
