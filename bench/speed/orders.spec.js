const { expect, test } = require("@playwright/test");

test.use({ launchOptions: { executablePath: process.env.BROWSER, args: JSON.parse(process.env.BROWSER_ARGUMENTS) } });

for (let load = 0; load < 10; load++)
  test(`orders ${load}`, async ({ page }) => {
    await page.goto(`${process.env.SITE}/${load}`);
    for (let row = 0; row < 17; row++) {
      const button = page.locator(`#r${row} button`);
      await (row % 5 === 4 ? button.click() : expect(button).toHaveText("Ship"));
    }
  });
