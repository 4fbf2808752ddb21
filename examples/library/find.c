/* find OLD NEW LOCATOR: says where an element of the page OLD is on the page NEW.
 *
 *     cc find.c -o find $(pkg-config --cflags --libs limpet)
 */
#include <limpet.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: find OLD NEW LOCATOR\n", stderr);
        return 2;
    }
    lp_error err = {0};
    lp_html_parser *parser = lp_html_parser_new(1, &err);
    lp_page *old_page = parser ? lp_page_load(parser, argv[1], &err) : NULL;
    lp_page *new_page = old_page ? lp_page_load(parser, argv[2], &err) : NULL;
    lp_matcher *matcher = new_page ? lp_matcher_new(NULL, &err) : NULL;
    lp_comparison *comparison = matcher ? lp_comparison_new(matcher, old_page, new_page) : NULL;

    lp_answer answer;
    int status = 2;
    if (!comparison || !lp_comparison_find(comparison, argv[3], &answer, &err)) {
        fprintf(stderr, "%s\n", err.message);
    } else if (answer.verdict != LP_FOUND) {
        printf("%s: %s\n", lp_verdict_name(answer.verdict), answer.reason);
        status = 1;
    } else {
        char *xpath = lp_page_xpath(new_page, answer.element);
        printf("%s (%.2f): %s\n", xpath, answer.confidence, answer.reason);
        free(xpath);
        status = 0;
    }
    lp_comparison_free(comparison);
    lp_matcher_free(matcher);
    lp_page_free(new_page);
    lp_page_free(old_page);
    lp_html_parser_free(parser);
    return status;
}
