/* Locators that a suite puts together: format strings, arguments, and chains on variables. */
#include "fix/marked_source.h"

#define ID(name) "[id=\"" name "\"]"
#define ROW(name) "locator('tr').filter({ hasText: '" name "' })"
#define BUTTON(name) "getByRole('button', { name: '" name "' })"

static const struct template_case {
    const char *name, *path, *strategy;
    const char *heals[4]; /* old, new, and perhaps another pair */
    const char *text;
    const char *refusal, *new_strategy, *working;
} cases[] = {
    // clang-format off
    {"one template explains two heals", "a.py", CSS,
     {ID("id_tags_add_link"), ID("id_tags_add"), ID("id_users_add_link"), ID("id_users_add")},
     .text = "def add(field):\n    d.find_element(By.ID, 'id_%s«_add_link→_add»' % field).click()\n"},
    {"two heals that disagree", "a.py", CSS,
     {ID("id_tags_add_link"), ID("id_tags_add"), ID("id_users_add_link"), ID("id_users_new")},
     "d.find_element(By.ID, 'id_%s_add_link' % field)", .refusal = "needs another change"},
    {"a template that still works for another value", "a.py", CSS, {ID("id_tags_add_link"), ID("id_tags_add")},
     "d.find_element(By.ID, 'id_%s_add_link' % field)", "still works", .working = ID("id_users_add_link")},
    {"a working literal is no concern of the template", "a.py", CSS, {ID("id_tags_add_link"), ID("id_tags_add")},
     "f(By.ID, 'id_%s«_add_link→_add»' % field)\nf(By.ID, 'id_x_add_link')", .working = ID("id_x_add_link")},
    {"an f-string", "a.py", CSS, {"#row-7 .edit", "#order-7 .edit-button"},
     .text = "f(By.CSS_SELECTOR, f\"«#row-→#order-»{n['a']}« .edit→ .edit-button»\")"},
    {"another kind", "a.py", CSS, {ID("row-7"), "[data-row='7']"},
     .text = "f(By.«ID→CSS_SELECTOR», f\"«row-→[data-row='»{n}«→']»\")"},
    {"a value is not written into the template", "a.py", "xpath", {"//a[.='Tea']", "//b[.='Tea'][@title='Tea']"},
     "f(By.XPATH, f\"//a[.='{name}']\")", .refusal = "built at run time"},
    {"the value must be whole", "a.py", CSS, {ID("row-7"), "#row-17"}, "f(By.ID, f'row-{n}')", .refusal = "built at run time"},
    {"format with names, and braces", "a.py", "xpath", {"//tr[td='Zoë']/a[2]", "//tr[td='Zoë']/b[@c='{}'][2]"},
     .text = "f(By.XPATH, \"//tr[td='{who}«']/a[→']/b[@c='{{}}'][»{0}]\".format(n, who=w))"},
    {"a sum", "a.py", "xpath", {"//li[.='茶']", "//option[.='茶']"},
     .text = "f(By.XPATH, «\"//li[.='\"→\"//option[.='\"» + name + \"']\")"},
    {"a format in a constant", "a.py", "xpath", {"//li[.='a']", "//p[.='a']"},
     .text = "class P:\n  ROW = \"«//li→//p»[.='{}']\"\n  def row(self, t):\n    return self.see((By.XPATH, self.ROW.format(t)))\n"},
    {"a template in a template", "a.py", "xpath", {"//div[@a='m'][.='Sum']/b", "//div[@a='n'][.='Sum']/b"},
     .text = "def f(label):\n  box = f\"//div[@a='«m→n»'][.='{label}']\"\n  g((By.XPATH, f'{box}/b'))\nf('Sum')"},
    {"a slash stays with its step", "a.py", "xpath", {"//a[b='x']/i", "//a[.//b='x'][c]//i"},
     .text = "def f(t):\n  box = f\"//a[«→.//»b='{t}']«→[c]»\"\n  g((By.XPATH, f'{box}«→/»/i'))"},
    {"a template in a variable", "a.py", "xpath", {"//a[@n='1']", "//b[@n='1']"},
     .text = "def f(n):\n  path = f\"//«a→b»[@n='{n}']\"\n  g(By.XPATH, path)"},
    {"a template for a helper", "a.py", CSS, {"#row-7 a", "#item-7 a"},
     .text = "import selenium\nclick(f'#«row→item»-{n} a')"},
    {"an argument changes, and not the template", "a.py", "xpath", {"//li[.='Save']", "//li[.='Save all']"},
     "def menu(self, item):\n  f(By.XPATH, f\"//li[.='{item}']\")\np.menu(«'Save'→'Save all'»)\np.menu(item='Open')\nq('Save')",
     .working = "//li[.='Open']"},
    {"link text from an argument of an argument", "a.py", "link text", {"Книги", "Все книги"},
     .text = "def go(text):\n  f((By.LINK_TEXT, text))\ndef open(name):\n  go(name)\nopen(«'Книги'→'Все книги'»)"},
    {"an argument that is checked too", "a.py", "link text", {"Books", "All books"},
     "def go(text):\n  f((By.LINK_TEXT, text))\n  assert title == text\ngo('Books')", .refusal = "something else"},
    {"links that all became buttons", "a.py", "link text", {"Save", "//button[.='Save']"},
     "def go(text):\n  f(By.«LINK_TEXT→XPATH», «text→f\"//button[.='{text}']\"»)\ngo(\"Save\")", .new_strategy = "xpath"},
    {"a template that no call fills so", "a.py", "xpath", {"//li[.='a']", "//p[.='a']"},
     "def go(t):\n  f(By.XPATH, f\"//li[.='{t}']\")\ngo('b')", .refusal = "no literal"},
    {"Java's format", "A.java", "xpath", {"//a[7]", "//b[@w='5%'][7]"},
     .text = "By.xpath(String.format(\"//«a[→b[@w='5%%'][»%d]\", n))"},
    {"Java's sum gains an end", "A.java", CSS, {"#row7", "#row7 a"},
     .text = "By.cssSelector(«\"#row\" + n→\"#row\" + n + \" a\"»)"},
    {"C#'s interpolation", "A.cs", CSS, {"#row7", "#item7"}, .text = "By.Id($\"«row→item»{n}\")"},
    {"Ruby's interpolation", "a.rb", CSS, {"#row7", "#item7"}, .text = "find_element(id: \"«row→item»#{n}\")"},
    {"Robot's variable", "a.robot", CSS, {"#row7 a", "#item7 a"}, .text = "T\n  Go  css:#«row→item»${n} a"},
    {"Robot's link text, with a masked origin", "a.robot", "xpath",
     {"//a[(@id='In' or @name='In' or @href='" LP_MASK "/In')]", "//a[(@id='Log in' or @name='Log in')]"},
     .text = "T\n    Click Link    «In→Log in»"},
    {"Robot's link, found in another way", "a.robot", "xpath",
     {"//a[(@id='In' or @name='In' or @href='" LP_MASK "/In')]", "//a[@title='In']"},
     .text = "T\n    Click Link    «In→//a[@title='In']»"},
    {"a literal origin", "a.py", CSS, {"a[href='" LP_MASK "/in']", "#in"},
     .text = "f(By.CSS_SELECTOR, «\"a[href='http://localhost:8000/in']\"→\"#in\"»)"},
    {"an origin in a variable", "a.py", CSS, {"a[href='" LP_MASK "/in']", "#in"},
     .text = "f(By.CSS_SELECTOR, «f\"a[href='{base}/in']\"→\"#in\"»)"},
    {"a secret", "a.py", CSS, {"[k='" LP_MASK "']", "#in"}, "f(By.CSS_SELECTOR, \"[k='x']\")", .refusal = "secret"},

    {"a field in another method", "a.ts", PW, {"locator('.d')." BUTTON("OK"), "locator('.d')." BUTTON("Done")},
     .text = "class A {\n  ok() { return this.dialog.getByRole('button', { name: «'OK'→'Done'» }) }\n"
             "  constructor(page: Page) { this.dialog = page.locator('.d') }\n}"},
    {"the variable is what broke", "a.ts", PW,
     {"locator('.d').locator('a')", "getByRole('dialog').locator('a')", "locator('.d').locator('b')", "getByRole('dialog').locator('b')"},
     .text = "const d = page.«locator('.d')→getByRole('dialog')»\nawait d.locator('a').click()\nawait d.locator('b').click()"},
    {"a variable that still works is left, and the chain starts anew", "a.ts", PW, {"locator('.d').locator('a')", "locator('.e').locator('a')"},
     "const d = page.locator('.d'); «d.locator('a')→page.locator('.e').locator('a')»; d.locator('b')", .working = "locator('.d').locator('b')"},
    {"a field does not become its own button", "a.ts", PW, {"locator('.d').getByText('OK')", "locator('#ok')"},
     .text = "class A {\n  constructor(page) { this.page = page; this.d = page.locator('.d') }\n"
             "  async ok() { await «this.d.getByText('OK')→this.page.locator('#ok')».click() }\n}"},
    {"a row's argument cannot be left out", "a.ts", PW, {ROW("Tea") ".locator('a')", "locator('#tea')"},
     "const row = (t) => page.locator('tr').filter({ hasText: t }); row(x).locator('a')", .refusal = "built at run time"},
    {"a getter, and both ends broke", "a.ts", PW, {"locator('.d').locator('.a')", "locator('.e').locator('.b')"},
     .text = "class A {\n  get box(): Locator {\n    return this.page.locator(«'.d'→'.e'»);\n  }\n}\nawait a.box.locator(«'.a'→'.b'»).click();"},
    {"a method with an argument", "a.ts", PW, {ROW("Tea") ".getByTitle('Edit')", ROW("Tea") "." BUTTON("Edit")},
     .text = "class A {\n  row(text: string) { return this.page.locator('tr').filter({ hasText: text }); }\n}\n"
             "await a.row('Tea').«getByTitle('Edit')→" BUTTON("Edit") "».click();"},
    {"an arrow function", "a.ts", PW, {ROW("Tea") ".locator('a')", "locator('li').filter({ hasText: 'Tea' }).locator('a')"},
     .text = "const row = (page, t) => page.locator(«'tr'→'li'», { hasText: t });\nrow(page, x).locator('a');"},
    {"a locator that is passed in", "a.ts", PW, {"locator('.d').locator('a')", "locator('.e').locator('a')"},
     .text = "class Box {\n  constructor(root) { this.link = root.locator('a'); }\n}\nnew Box(page.locator(«'.d'→'.e'»));"},
    {"a loop's variable", "a.ts", PW, {"locator('tr').nth(2).locator('.a')", "locator('tr').nth(2).locator('.b')"},
     .text = "for (const row of await rows.all()) await row.locator(«'.a'→'.b'»).click();"},
    {"what broke is out of sight", "a.ts", PW, {"locator('tr').locator('.a')", "locator('li').locator('.a')"},
     "export const f = (row) => row.locator('.a');", .refusal = "cannot be followed"},
    {"a name that only sounds like a page", "a.ts", PW, {"locator('a')", "locator('b')"},
     "const pageHeader = page.locator('header'); pageHeader.locator('a');", .refusal = "no literal"},
    {"a template literal", "a.ts", PW, {"locator('.card[data-k=\"a\"]')", "locator('.tile[data-k=\"a\"]')"},
     .text = "page.locator(`.«card→tile»[data-k=\"${key}\"]`)"},
    {"a role changes around a name", "a.ts", PW, {"getByRole('link', { name: 'A' })", "getByRole('tab', { name: 'A' })"},
     .text = "page.getByRole(«'link'→'tab'», { name })"},
    {"another method keeps the argument", "a.ts", PW, {"getByText('Blau')", "getByRole('option', { name: 'Blau' })"},
     .text = "function pick(name) { return page.«getByText(name)→getByRole('option', { name })» }\npick('Blau')"},
    {"a name is changed where it is given", "a.ts", PW, {BUTTON("Save"), BUTTON("Store")},
     "async function press(name) { await page.getByRole('button', { name }).click() }\npress(«'Save'→'Store'»); press('Open')",
     .working = BUTTON("Open")},
    {"a name that is typed too", "a.ts", PW, {"getByText('Milk')", "getByText('milk')", },
     "test('a', async () => {\n  const item = 'Milk';\n  await box.fill(item);\n  await page.getByText(item).click();\n});",
     .refusal = "something else"},
    {"a computed position", "a.ts", PW, {"locator('.a').first().locator('b')", "locator('.c').first().locator('b')"},
     .text = "page.locator(«'.a'→'.c'»).nth(index).locator('b')"},
    {"a step is dropped", "a.ts", PW, {"locator('#a').locator('.b').getByText('c')", "locator('#a').getByText('c')"},
     .text = "page\n  .locator('#a')«\n  .locator('.b')→»\n  .getByText('c')"},
    {"a filter is added", "a.ts", PW, {"locator('#a').getByText('c')", "locator('#a').getByText('c').filter({ visible: true })"},
     .text = "const a = page.locator('#a'); a.«getByText('c')→getByText('c').filter({ visible: true })».click()"},
    {"it moved into a frame", "a.ts", PW, {"getByText('c')", "locator('#f').contentFrame().getByText('c')"},
     .text = "page.«getByText('c')→locator('#f').contentFrame().getByText('c')».click()"},
    {"a locator inside a filter", "a.ts", PW,
     {"locator('li').filter({ has: getByText('a') })", "locator('li').filter({ has: getByText('b') })", "getByText('a')", "getByText('c')"},
     "page.locator('li').filter({ has: page.getByText(«'a'→'b'») })", .refusal = "no literal"},
    // clang-format on
};

static void check_template(void **state)
{
    const struct template_case *c = *state;
    g_autoptr(GPtrArray) heals = new_findings(), working = new_findings();
    for (size_t i = 0; i < G_N_ELEMENTS(c->heals) && c->heals[i]; i += 2)
        g_ptr_array_add(heals,
                        fix_heal(c->strategy, c->heals[i],
                                 c->new_strategy ? c->new_strategy : c->strategy, c->heals[i + 1]));
    if (c->working)
        add_working(working, c->strategy, c->working);
    expect_fix(heals, working, c->path, c->text, c->refusal);
}

static void spliced_sources_keep_the_laws(void **state G_GNUC_UNUSED)
{
    expect_laws_of_splices(&cases->text, G_N_ELEMENTS(cases), sizeof *cases, fix_paths,
                           G_N_ELEMENTS(fix_paths));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(spliced_sources_keep_the_laws)};
    return TEST_ROWS(cases, check_template) + cmocka_run_group_tests(tests, NULL, NULL);
}
