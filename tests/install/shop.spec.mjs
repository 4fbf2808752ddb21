// The example shop as a Playwright suite, for scripts/check-install.
import { expect, test } from "@playwright/test";

test.use({
  launchOptions: {
    executablePath: "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND"],
  },
});

test("check out", async ({ page }) => {
  await page.goto(new URL(`${process.env.SHOP_RELEASE}/index.html`, import.meta.url).href);
  await page.locator("#checkout").click({ timeout: 10_000 });
  await expect(page.locator("#message")).toContainText("Thank you");
});
