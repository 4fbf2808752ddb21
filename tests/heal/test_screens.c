#include "recall/page_fingerprint.h"
#include "support/support.h"

#define FRAME                                                                                      \
    "<nav><a href=/help>Hilfe und Kontakt</a><a href=/konto>Ihr Konto verwalten</a></nav>"         \
    "<footer>Alle Preise gelten ohne Versand und nur solange der Vorrat reicht</footer>"
#define FORM "<p>Wählen Sie, wie oft wir Ihnen schreiben dürfen</p><button>Speichern</button>"
#define PROFILE "<p>Mitglied im Team, darf Rechnungen lesen und neue Aufträge anlegen oder ändern. "

static const struct screen_case {
    const char *name, *old_url, *old_html, *url, *html;
    bool status_differs;
    lp_page_likeness want;
} cases[] = {
    {"other numbers", "/auftrag/17", "<h1>Auftrag 17</h1>" FORM, "/auftrag/18",
     "<h1>Auftrag 18</h1>" FORM, false, LP_SAME_PAGE},
    {"decomposed heading", "/a", "<h1>Größe ändern</h1>" FORM, "/b",
     "<h1>Gro\u0308ße a\u0308ndern</h1>" FORM, false, LP_SAME_PAGE},
    {"renamed route", "/a", "<h1>Optionen</h1>" FORM, "/b", "<h1>Optionen</h1>" FORM, false,
     LP_SAME_PAGE},
    {"renamed heading", "/a", "<h1>Optionen</h1>" FORM, "/a", "<h1>Vorlieben</h1>" FORM, false,
     LP_CHANGED_PAGE},
    {"both renamed", "/a", FRAME "<h1>Optionen</h1>" FORM, "/b", FRAME "<h1>Vorlieben</h1>" FORM,
     false, LP_RENAMED_PAGE},
    {"both renamed in a folder", "/app/a", "<h1>Optionen</h1>" FORM, "/app/b",
     "<h1>Vorlieben</h1>" FORM, false, LP_RENAMED_PAGE},
    {"a twin that links to the recorded screen", "/a", "<h1>Kunde</h1>" FORM, "/b",
     "<a href=/a>Kunde</a><h1>Lieferant</h1>" FORM, false, LP_OTHER_PAGE},
    {"another record", "/leute/anna", "<h1>Anna</h1>" PROFILE "Bonn", "/leute/bernd",
     "<h1>Bernd</h1>" PROFILE "Kiel", false, LP_OTHER_PAGE},
    {"only the site's frame in common", "/a", FRAME "<h1>Optionen</h1>", "/b",
     FRAME "<h1>Berichte</h1>", false, LP_OTHER_PAGE},
    {"an error with status 200", "/a", FRAME "<h1>Optionen</h1>" FORM, "/a",
     FRAME "<h1>Hoppla</h1><button>Speichern</button>", false, LP_OTHER_PAGE},
    {"an error under the site's name", "/a", FRAME "<h1>Laden</h1>" FORM, "/a",
     FRAME "<h1>Laden</h1><p>Nicht gefunden", true, LP_OTHER_PAGE},
    {"a form sent back with an error status", "/a", "<h1>Optionen</h1>" FORM, "/a",
     "<h1>Optionen</h1><p>Ungültig" FORM, true, LP_SAME_PAGE},
    {"a login wall", "/a", FRAME "<h1>Optionen</h1>" FORM, "/a",
     FRAME "<h1>Anmelden</h1><input type=password>" FORM, false, LP_OTHER_PAGE},
};

static lp_fingerprint *fingerprint_of(const char *url, const char *html)
{
    g_autoptr(lp_page) page = test_page(html);
    page->url = url;
    return lp_fingerprint_new(page, LP_ROOT);
}

static void check_screen(void **state)
{
    const struct screen_case *c = *state;
    g_autoptr(lp_fingerprint) then = fingerprint_of(c->old_url, c->old_html);
    g_autoptr(lp_fingerprint) now = fingerprint_of(c->url, c->html);
    assert_int_equal(lp_fingerprint_likeness(then, now, c->status_differs), c->want);
}

int main(void)
{
    return TEST_ROWS(cases, check_screen);
}
