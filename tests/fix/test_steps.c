/* What a fix writes for a heal's steps. In every row the locator is "#quit", and stays so unless
 * the row has a suggestion. */
#include "fix/marked_source.h"

#define PY_FIND "find_element(By.CSS_SELECTOR, '#quit')"
#define PY_OPEN "find_element(By.ID, 'menu').click()\n"
#define PW_OPEN "getByRole('button', { name: 'Menü' }).click();\n"
#define OPEN .kinds = {LP_STEP_OPEN}
#define FRAME .kinds = {LP_STEP_FRAME}
#define SHADOW .kinds = {LP_STEP_SHADOW}

static const struct step_case {
    const char *name, *path, *text;
    lp_lead_kind kinds[2];
    const char *refusal, *suggestion, *test;
    int count;
    bool works_too, is_chain;
} cases[] = {
    // clang-format off
    {"Python opens a menu", "a.py",
     "def test_a(driver):\n    driver.get(u)\n«→    driver." PY_OPEN "»    driver." PY_FIND ".click()\n", OPEN},
    {"with a new locator, over several lines, in CRLF", "a.py",
     "def test_a(d):\r\n«→\td.find_element(By.ID, 'menu').click()\r\n»\tassert (\r\n\t\td.find_element(By.CSS_SELECTOR, «'#quit'→'#exit'»)\r\n\t)\r\n",
     OPEN, .suggestion = "#exit"},
    {"a page object's tuple, and a file that waits", "a.py",
     "from x import WebDriverWait, EC\nclass P:\n  QUIT = (By.CSS_SELECTOR, '#quit')\n  def __init__(self, driver):\n    self.driver = driver\n"
     "  def quit(self):\n«→    WebDriverWait(self.driver, 10).until(EC.element_to_be_clickable((By.ID, 'menu'))).click()\n»    self.click(self.QUIT)\n", OPEN},
    {"only the healed test's statement", "a.py",
     "QUIT = (By.CSS_SELECTOR, '#quit')\ndef test_a(driver):\n«→  driver." PY_OPEN "»  driver.find_element(*QUIT)\n"
     "def test_b(driver):\n  driver.find_element(*QUIT)\n", OPEN, .test = "test_a"},
    {"one click serves two statements", "a.py",
     "def f(driver):\n«→  driver." PY_OPEN "»  assert driver." PY_FIND ".text\n  driver." PY_FIND ".click()\n", OPEN, .works_too = true},
    {"a statement that did not always need it", "a.py", "def f(driver):\n  driver." PY_FIND ".click()\n", OPEN, "still works", .works_too = true},
    {"each gets one if the run needed that", "a.py",
     "def f(driver):\n«→  driver." PY_OPEN "»  driver." PY_FIND ".click()\n«→  driver." PY_OPEN "»  driver." PY_FIND ".click()\n", OPEN, .count = 2},
    {"a helper's caller takes the step", "a.py",
     "def press(driver, name):\n  driver.find_element(By.CSS_SELECTOR, f'#{name}').click()\n"
     "def test_a(driver):\n  press(driver, 'save')\n«→  driver." PY_OPEN "»  press(driver, 'quit')\n", OPEN},
    {"no test is left half fixed", "a.py",
     "def f(driver):\n  driver." PY_FIND "\ndef g(driver):\n  while driver." PY_FIND ":\n    pass\n", OPEN,
     "by hand, click #menu, then use #exit", .suggestion = "#exit"},
    {"a page object has the driver", "a.py",
     "class P:\n  def __init__(self, driver):\n    self.driver = driver\ndef f(form):\n«→  form.driver." PY_OPEN "»  form.see((By.CSS_SELECTOR, '#quit'))\n", OPEN},
    {"no driver in sight", "a.py", "def f(form):\n  form.see((By.CSS_SELECTOR, '#quit'))\n", OPEN, .refusal = "name the driver"},
    {"an overlay", "a.py",
     "«→for overlay in driver.find_elements(By.ID, 'menu'):\n    overlay.click()\n»driver." PY_FIND "\n", .kinds = {LP_STEP_DISMISS}},
    {"Python's frame", "a.py",
     "def f(driver):\n«→  driver.switch_to.frame(driver.find_element(By.ID, 'menu'))\n»  e = driver." PY_FIND "  # it\n  e.clear()\n  e.click()\n"
     "«→  driver.switch_to.parent_frame()\n»  driver.get(u)\n", FRAME},
    {"an element that outlives its frame", "a.py",
     "def f(driver):\n  e = driver." PY_FIND "\n  driver.get(u)\n  e.click()\n", FRAME, .refusal = "leaves its frame"},
    {"one that is returned", "a.py", "def f(driver):\n  return driver." PY_FIND "\n", FRAME, .refusal = "leaves its frame"},
    {"Python's shadow root", "a.py", "driver«→.find_element(By.ID, 'menu').shadow_root»." PY_FIND ".click()\n", SHADOW},
    {"a shadow root behind a helper", "a.py", "def f(driver):\n  click(driver, (By.CSS_SELECTOR, '#quit'))\n", SHADOW, .refusal = "where to start"},
    {"a frame, and a shadow root in it", "a.py",
     "«→driver.switch_to.frame(driver.find_element(By.ID, 'menu'))\n»driver«→.find_element(By.ID, 'menu').shadow_root»." PY_FIND ".click()\n"
     "«→driver.switch_to.parent_frame()\n»", .kinds = {LP_STEP_FRAME, LP_STEP_SHADOW}},

    {"JavaScript opens a menu", "a.js",
     "it('a', async () => {\n«→  await driver.findElement(By.id('menu')).click()\n»  await driver\n    .findElement(By.css('#quit'))\n    .click()\n})\n", OPEN},
    {"JavaScript's frame", "a.js",
     "it('a', async function () {\n«→  await driver.switchTo().frame(await driver.findElement(By.id('menu')));\n»"
     "  await driver.findElement(By.css('#quit')).click();\n«→  await driver.switchTo().parentFrame();\n»});\n", FRAME},
    {"JavaScript's shadow root", "a.js",
     "await «driver→(await (await driver.findElement(By.id('menu'))).getShadowRoot())».findElement(By.css('#quit')).click();", SHADOW},
    {"a function that cannot wait", "a.js", "function f(driver) {\n  driver.findElement(By.css('#quit')).click();\n}\n", OPEN, .refusal = "not async"},
    {"a branch without braces", "a.js", "if (a)\n  await driver.findElement(By.css('#quit')).click();\n", OPEN, .refusal = "plain statement"},

    {"Java's field", "A.java",
     "class A {\n  WebDriver driver;\n  static final By QUIT = By.cssSelector(\"#quit\");\n  void quit() throws E {\n"
     "«→    driver.findElement(By.id(\"menu\")).click();\n»    driver.findElement(QUIT).click();\n  }\n}\n", OPEN},
    {"Java's annotation", "A.java",
     "class A {\n  WebDriver driver;\n  @FindBy(css = \"#quit\")\n  WebElement exit;\n  void quit() {\n"
     "«→    driver.findElement(org.openqa.selenium.By.id(\"menu\")).click();\n»    exit.click();\n  }\n}\n", OPEN},
    {"Java's frame and shadow root", "A.java",
     "class A {\n  void f(WebDriver driver) {\n«→    driver.switchTo().frame(driver.findElement(By.id(\"menu\")));\n»"
     "    driver«→.findElement(By.id(\"menu\")).getShadowRoot()».findElement(By.cssSelector(\"#quit\")).click();\n"
     "«→    driver.switchTo().parentFrame();\n»  }\n}\n", .kinds = {LP_STEP_FRAME, LP_STEP_SHADOW}},
    {"Ruby is told what to add", "a.rb", "driver.find_element(css: '#quit').click\n", OPEN, .refusal = "by hand, click #menu"},

    {"Playwright opens a menu", "a.ts",
     "test('a', async ({ page }) => {\n  const quit = page.locator('#quit');\n  await page.goto(u);\n"
     "«→  await page." PW_OPEN "»  await expect(quit).toBeVisible();\n  await quit.click();\n});\n", OPEN},
    {"Playwright's field", "a.ts",
     "class A {\n  constructor(page) {\n    this.page = page;\n    this.quit = page.locator(«'#quit'→'#exit'»);\n  }\n"
     "  async leave() {\n«→    await this.page." PW_OPEN "»    await this.quit.click();\n    await this.quit.locator('b').click();\n  }\n}\n",
     OPEN, .suggestion = "locator('#exit')"},
    {"Playwright's method with an argument", "a.ts",
     "class A {\n  item(id) {\n    return this.page.locator(`#${id}`);\n  }\n}\ntest('a', async ({ page, app }) => {\n"
     "  await app.item('save').click();\n«→  await page." PW_OPEN "»  await app.item('quit').click();\n});\n", OPEN},
    {"a test without a page", "a.ts",
     "class A {\n  get quit() { return this.p.locator('#quit'); }\n}\ntest('a', async ({ app }) => {\n"
     "«→  await app.quit.page()." PW_OPEN "»  await app.quit.click();\n});\n", OPEN},

    {"Playwright for Python", "test_a.py",
     "def test_a(page):\n    leave = page.locator(\"#quit\")\n«→    page.get_by_role(\"button\", name=\"Menü\").click()\n»    expect(leave).to_be_visible()\n    leave.click()\n",
     OPEN, .is_chain = true},
    {"its async API, and a property", "a.py",
     "class A:\n  @property\n  def leave(self) -> Locator:\n    return self.page.locator(«'#quit'→'#exit'»)\n  async def go(self):\n"
     "«→    await self.page.get_by_role('button', name='Menü').click()\n»    await self.leave.click()\n", OPEN, .suggestion = "locator('#exit')", .is_chain = true},
    {"its overlay, and a locator's page", "a.py",
     "class A:\n  def __init__(self, p):\n    self.leave = p.locator('#quit')\ndef test_a(app):\n"
     "«→  app.leave.page.add_locator_handler(app.leave.page.get_by_role('button', name='Menü'), lambda overlay: overlay.click())\n»  app.leave.click()\n",
     .kinds = {LP_STEP_DISMISS}, .is_chain = true},
    {"its selector in an action", "a.py", "def test_a(page):\n  page.goto(u)\n«→  page.get_by_role('button', name='Menü').click()\n»  page.click('#quit')\n", OPEN, .is_chain = true},
    {"its coroutine from a plain function", "a.py", "from playwright.async_api import Page\ndef f(page):\n  return page.locator('#quit').click()\n",
     OPEN, "not async", .is_chain = true},
    {"a frame's step is not the page's", "a.py", "def f(page):\n  page.frame('a').locator('#quit').click()\n", OPEN, "cannot name", .is_chain = true},
    {"Playwright for Java", "A.java",
     "import com.microsoft.playwright.*;\n«→import com.microsoft.playwright.options.AriaRole;\n»\nclass A {\n  private final Page page;\n  private final Locator leave;\n"
     "  A(Page page) {\n    this.page = page;\n    this.leave = page.locator(\"#quit\");\n  }\n  void go() {\n"
     "«→    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(\"Menü\")).click();\n»    leave.click();\n  }\n}\n", OPEN, .is_chain = true},
    {"a page object that is called page", "A.java",
     "import com.microsoft.playwright.*;\nimport com.microsoft.playwright.options.*;\nclass P {\n  Locator leave = p.locator(\"#quit\");\n}\nclass A {\n  void f(ShopPage page) {\n"
     "«→    page.leave.page().getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(\"Menü\")).click();\n»    page.leave.click();\n  }\n}\n",
     OPEN, .is_chain = true},
    {"the Browser library", "a.robot",
     "*** Variables ***\n${QUIT}    «\\#quit→\\#exit»\n*** Test Cases ***\nA\n«→    Click    role=button[name*=\"Menü\" i]\n»    Click    ${QUIT}\n",
     OPEN, .suggestion = "locator('#exit')", .is_chain = true},
    {"its overlay", "a.robot",
     "A\n«→    Add Locator Handler Click    role=button[name*=\"Menü\" i]    role=button[name*=\"Menü\" i]\n»    ${t}=    Get Text    css=#quit\n",
     .kinds = {LP_STEP_DISMISS}, .is_chain = true},
    {"a keyword that may do more", "a.robot", "A\n    Go    css=#quit\nGo\n    [Arguments]    ${s}\n    Reload\n    Click    ${s}\n", OPEN, "by hand", .is_chain = true},
    {"a row between pipes", "a.robot", "| A |\n|   | Click | css=#quit |\n", OPEN, "by hand", .is_chain = true},
    // clang-format on
};

static void check_steps(void **state)
{
    const struct step_case *c = *state;
    bool is_chain = c->is_chain || g_str_has_suffix(c->path, ".ts");
    const char *strategy = is_chain ? PW : CSS, *old = is_chain ? "locator('#quit')" : "#quit";
    g_autoptr(GPtrArray) heals = new_findings();
    lp_finding *heal = fix_heal(strategy, old, strategy, c->suggestion ? c->suggestion : old);
    g_ptr_array_add(heals, heal);
    heal->count = MAX(c->count, 1);
    heal->works_elsewhere = c->works_too;
    if (c->test)
        lp_tests_add(heal->tests, &(lp_test){(char *)c->test, "", 0, LP_PASSED});
    for (size_t i = 0; i < G_N_ELEMENTS(c->kinds) && c->kinds[i]; i++) {
        lp_lead *lead = lp_leads_add(heal->steps, c->kinds[i], "button");
        lp_text_take(&lead->strategy, g_strdup(strategy));
        lp_text_take(&lead->locator,
                     g_strdup(is_chain ? "getByRole('button', { name: 'Menü' })" : "#menu"));
    }
    expect_fix(heals, NULL, c->path, c->text, c->refusal);
}

int main(void)
{
    return TEST_ROWS(cases, check_steps);
}
