import { expect, test } from "@playwright/test";

const routes = {
  fill: (page, secret) => page.locator("#word").fill(secret),
  keys: async (page, secret) => {
    await page.locator("#word").click();
    for (const key of secret) await page.keyboard.press(key);
  },
  insert: async (page, secret) => {
    await page.locator("#word").focus();
    await page.keyboard.insertText(secret);
  },
  handle: async (page, secret) => (await page.$("#word")).type(secret),
  devtools: async (page, secret) => {
    await page.locator("#word").focus();
    await (await page.context().newCDPSession(page)).send("Input.insertText", { text: secret });
  },
};

for (const [route, enter] of Object.entries(routes))
  test(route, async ({ page }) => {
    await page.goto(`${process.env.SITE}/login`);
    await enter(page, `Zq ${route} phrase`);
    await page.keyboard.press("Enter");
    await expect(page.locator("#echo")).toContainText("phrase");
  });
