/* global describe, it */
const { chromium } = require("playwright-core");
const { click } = require("./remote.cjs");

describe("shop", () => {
  it("passes", () => click("passes"));
  it("fails", async () => {
    const browser = await chromium.launch({ executablePath: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) });
    const page = await browser.newPage();
    await page.goto(process.env.SITE);
    await page.locator("#fails").click();
    await browser.close();
    throw new Error("no");
  });
});
