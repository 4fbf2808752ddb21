#include "cli/common/review_screen.h"

#include "base/text.h"
#include "cli/common/run_summary.h"
#include "report/wording.h"

#include <termios.h>
#include <unistd.h>

enum { MAX_VALUE = 40, MAX_TEXT_BYTES = 80, MAX_ATTRIBUTES = 6 };

static void print_markup(const char *label, const lp_page *page, lp_node element)
{
    if (!page || element <= LP_ROOT || element >= page->count)
        return;
    const lp_node_data *node = &page->nodes[element];
    g_autoptr(GString) tag = g_string_new(node->tag);
    for (unsigned i = 0; i < MIN(node->attribute_count, MAX_ATTRIBUTES); i++) {
        g_autofree char *value = lp_text_printable(node->attributes[i].value, MAX_VALUE);
        g_string_append_printf(tag, " %s=\"%s\"", node->attributes[i].name, value);
    }
    g_autofree char *text = lp_page_text(page, element, MAX_TEXT_BYTES);
    lp_print_line(stdout, label, "<%s>%s%s", tag->str, text,
                  node->flags & LP_HIDDEN ? "  (hidden)" : "");
}

static void print_command(lp_decided verb, const lp_finding *finding, const lp_lead *candidate,
                          const char *options)
{
    g_autofree char *command =
        options ? lp_review_command(verb, finding, candidate, options) : NULL;
    if (command)
        lp_print_line(stdout, verb == LP_TAKEN ? "take" : "reject", "%s", command);
}

void lp_review_show(const lp_finding *finding, lp_store *store, const char *review_options)
{
    lp_print_finding(stdout, finding);
    g_autoptr(lp_page) then = lp_store_page(store, finding->before.state, NULL);
    g_autoptr(lp_page) now = lp_store_page(store, finding->after.state, NULL);
    if (now)
        lp_print_line(stdout, "page", "%s", now->url);
    if (finding->before.nodes->len)
        print_markup("was", then, g_array_index(finding->before.nodes, lp_node, 0));
    if (finding->after.nodes->len)
        print_markup("now", now, g_array_index(finding->after.nodes, lp_node, 0));
    for (unsigned i = 0; finding->kind == LP_REFUSED && i < finding->candidates->len; i++) {
        const lp_lead *lead = finding->candidates->pdata[i];
        g_autofree char *number = g_strdup_printf("[%u]", i + 1);
        lp_print_line(stdout, number, "%s  %s", lead->locator, lead->element);
        print_markup("", now, lead->node);
        print_command(LP_TAKEN, finding, lead, review_options);
    }
    print_command(LP_TAKEN, finding, NULL, review_options);
    print_command(LP_REJECTED, finding, NULL, review_options);
}

/* An arrow key sends several bytes at once, and some of those are digits. */
static char read_key(const char *keys, const struct termios *terminal)
{
    for (;;) {
        char bytes[16];
        ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
        if (count <= 0 || (cc_t)*bytes == terminal->c_cc[VINTR] ||
            (cc_t)*bytes == terminal->c_cc[VEOF])
            return 'q';
        if (count == 1 && *bytes && strchr(keys, g_ascii_tolower(*bytes)))
            return g_ascii_tolower(*bytes);
    }
}

char lp_review_ask(const char *prompt, const char *keys)
{
    struct termios usual;
    if (tcgetattr(STDIN_FILENO, &usual))
        return 'q';
    /* Without ISIG, so that Ctrl-C cannot leave the terminal this way. */
    struct termios by_key = usual;
    by_key.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    by_key.c_cc[VMIN] = 1;
    by_key.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &by_key);
    printf("%s: ", prompt);
    fflush(stdout);
    char key = read_key(keys, &usual);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    printf("%c\n", key);
    return key;
}
