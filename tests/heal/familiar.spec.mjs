import { expect, test } from "@playwright/test";

test("ships an order", async ({ page }) => {
  await page.goto(process.env.SITE);
  await expect(page.locator("#clock")).toContainText(":");
  await page.getByLabel("Note").fill("fragile");
  await page.locator("tr:nth-child(2) button").click();
  await expect(page.getByRole("status")).toHaveText("Shipped", { timeout: 1500 });
  await expect(page.locator(".error")).toHaveCount(0);
});
