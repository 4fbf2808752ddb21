/* A CSS selector's conditions. */
#include "locator/query/condition_readers.h"

/* As :not(:first-child) does. Having a child, as in :has(img), is more than that. */
static bool only_says_where(const lp_css *test)
{
    for (guint i = 0; i < test->parts->len; i++)
        if (!only_says_where(lp_css_part(test, i)))
            return false;
    return test->kind == LP_CSS_LIST || test->kind == LP_CSS_CHAIN ||
           test->kind == LP_CSS_COMBINATOR || test->kind == LP_CSS_TAG ||
           test->kind == LP_CSS_NTH || test->kind == LP_CSS_ROOT || test->kind == LP_CSS_SCOPE ||
           test->kind == LP_CSS_NOT;
}

static void add_test(lp_condition_reader reader, const lp_css *test)
{
    if (test->kind == LP_CSS_TAG) {
        reader.part->tag = reader.is_alternative ? NULL : test->name;
    } else if (test->kind == LP_CSS_ID) {
        lp_reader_add(reader, "id", '=', test->name);
    } else if (test->kind == LP_CSS_CLASS) {
        lp_reader_add(reader, "class", '~', test->name);
    } else if (test->kind == LP_CSS_ATTRIBUTE) {
        lp_reader_add(reader, test->lower_name, test->sign, test->sign ? test->value : NULL)
            ->ignores_case = test->ignores_case;
    } else if (test->kind == LP_CSS_NTH || test->kind == LP_CSS_LIST) {
        reader.into->ends_in_position |=
            test->kind == LP_CSS_NTH && reader.part->place == LP_PART_TARGET && !test->step;
        lp_reader_add_css(reader, test);
    } else if (test->kind == LP_CSS_HAS && !only_says_where(lp_css_part(test, 0))) {
        lp_reader_add_css(lp_reader_start_part(reader, LP_PART_NEAR), test);
    } else if (!only_says_where(test)) {
        lp_reader_add_state(reader)->css = test;
    }
}

void lp_reader_add_css(lp_condition_reader reader, const lp_css *list)
{
    reader.is_alternative |= list->parts->len > 1;
    for (guint i = 0; i < list->parts->len; i++) {
        const lp_css *chain = lp_css_part(list, i);
        lp_condition_reader at = reader;
        for (guint k = chain->parts->len; k-- > 0;) {
            const lp_css *test = lp_css_part(chain, k);
            if (test->kind != LP_CSS_COMBINATOR)
                add_test(at, test);
            else if (reader.part->place == LP_PART_NEAR || test->sign == '+' || test->sign == '~')
                at = lp_reader_start_part(reader, LP_PART_NEAR);
            else
                at = lp_reader_start_part(reader, LP_PART_ABOVE);
        }
    }
}
