// An ordinary Playwright suite. SHOP_RELEASE says which release of the shop it tests, and CHROMIUM
// may name a browser in place of Playwright's own.
import { expect, test } from "@playwright/test";

const shop = new URL(`${process.env.SHOP_RELEASE ?? "before"}/index.html`, import.meta.url);

test.use({
  actionTimeout: 5_000,
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND"],
  },
});

test("check out", async ({ page }) => {
  await page.goto(shop.href);
  await page.locator("#checkout").click();
  await expect(page.locator("#message")).toContainText("Thank you");
});
