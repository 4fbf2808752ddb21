// @playwright/test, with a `test` that works with `limpet run`. Without limpet it changes nothing.
const path = require("node:path");
const base = require("@playwright/test");
const { ask, everyRequest, isUnderLimpet } = require("./bridge");
const { ENGINE, leavePage, watchLocators } = require("./locators");

/** @type {import("@playwright/test").Fixtures<{limpetReport: void}, {}, import("@playwright/test").PlaywrightTestArgs, import("@playwright/test").PlaywrightWorkerArgs>} */
const fixtures = {
  browser: [
    async ({ browser, playwright }, use) => {
      await playwright.selectors.register("limpet", ENGINE);
      const page = await browser.newPage();
      watchLocators(page, await ask("/script", {}));
      await page.close();
      await use(browser);
    },
    { scope: "worker" },
  ],
  page: [
    async ({ page }, use) => {
      await use(page);
      await leavePage(page);
    },
    { scope: "test", box: true },
  ],
  limpetReport: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, use, info) => {
      everyRequest.project = info.project.name || undefined;
      const file = path.relative(process.cwd(), info.file);
      await ask("/test", { name: info.titlePath.join(" > "), file, line: info.line });
      await use();
      await ask("/test", { result: info.status === "passed" ? "passed" : "failed" });
    },
    { auto: true, box: true },
  ],
};

const test = isUnderLimpet ? base.test.extend(fixtures) : base.test;

module.exports = { ...base, test };
