// Plays plan.json with Playwright, as support/reach_suite.py does with Selenium.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const plan = JSON.parse(readFileSync("plan.json", "utf8"));
const verbs = {
  again: (page) => page.reload(),
  there: (page, css) => expect(page.locator(css)).toBeAttached({ timeout: 2000 }),
  gone: (page, css) => expect(page.locator(css)).toHaveCount(0, { timeout: 2000 }),
  none: async (page, css) => expect(await page.locator(css).count()).toBe(0),
  lacks: (page, css) => expect(page.locator(css)).not.toContainText("Error"),
  await: (page, css) => page.locator(css).waitFor({ timeout: 15000 }),
  look: (page, css) => page.locator(css).waitFor({ timeout: 300 }).catch(() => {}),
  confirm: (page, css) => page.once("dialog", (dialog) => dialog.accept()).locator(css).click(),
  see: (page, css) => expect(page.locator(css)).toBeVisible({ timeout: 2000 }),
  choose: (page, css) => page.locator(css).selectOption({ index: 1 }),
  type: (page, css) => page.locator(css).fill("Oslo"),
  clear: (page, css) => page.locator(css).clear(),
  click: (page, css) => page.locator(css).click(),
};

for (const [name, steps] of Object.entries(plan.steps))
  test(name, async ({ page }) => {
    await page.goto(`${plan.url}/${name}`);
    let passes = true;
    try {
      for (const [verb, css] of steps) await verbs[verb](page, css);
    } catch {
      passes = false;
    }
    const log = await page.evaluate("window.log || []");
    writeFileSync(`${name}.json`, JSON.stringify({ passes, log }));
    test.fail(!passes);
    expect(passes).toBe(true);
  });
