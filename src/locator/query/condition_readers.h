/* What the readers of each syntax share while they fill an lp_conditions. For this folder only. */
#ifndef LP_LOCATOR_QUERY_CONDITION_READERS_H
#define LP_LOCATOR_QUERY_CONDITION_READERS_H

#include "locator/query/conditions.h"

typedef struct {
    lp_conditions *into;
    lp_locator_part *part; /* that conditions are added to */
    bool is_alternative;
} lp_condition_reader;

/* Returns a reader for the new part. */
lp_condition_reader lp_reader_start_part(lp_condition_reader reader, lp_part_place place);
/* A test of an attribute, or with NULL of the text. Copies the strings. */
lp_condition *lp_reader_add(lp_condition_reader reader, const char *attribute, char sign,
                            const char *literal);
lp_condition *lp_reader_add_state(lp_condition_reader reader);

/* Each adds the last step to the reader's part, and a part for each of the other steps. */
bool lp_reader_add_locator(lp_condition_reader reader, const char *strategy, const char *value);
void lp_reader_add_css(lp_condition_reader reader, const lp_css *list);
void lp_reader_add_xpath(lp_condition_reader reader, const lp_xpath *expression);
bool lp_reader_add_chain(lp_condition_reader reader, const char *text);

#endif
