// What only Playwright has: its own kinds of locator, and assertions that know their intent.
import { expect, test } from "@playwright/test";

const isAfter = process.env.RELEASE === "after";
test.use({ actionTimeout: 20000 });
test.beforeEach(({ page }) => page.goto(process.env.URL));

test("actions and positive assertions are healed", async ({ page }) => {
  await page.getByLabel("Passphrase").fill("tr0ub4dor");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByTestId("greeting")).toContainText("Welcome back");
  await page.locator(".widget").getByRole("link").first().hover();
  await expect(page.locator("x-box .inner")).toHaveText("Boxed");
  await page.fill("#city", "Oslo");
  await page.locator("#city").clear();
  const card = page.frameLocator("#card");
  await card.getByText("Use a card").or(card.locator("#use")).click();
});

test("a renamed locator's check for absence still passes", async ({ page }) => {
  await page.getByTestId(isAfter ? "welcome" : "greeting").evaluate((p) => (p.hidden = true));
  await expect(page.getByTestId("greeting")).toBeHidden();
});

test("negative checks are not healed", async ({ page }) => {
  if (!isAfter) return expect(page.getByTestId("banner")).toHaveCount(1);
  await expect(page.getByTestId("banner")).toBeHidden();
  await expect(page.getByTestId("banner")).toHaveCount(0);
  await expect(page.getByTestId("banner")).not.toBeVisible();
  await page.getByTestId("banner").waitFor({ state: "detached" });
});

test("text that is only read is an assertion", async ({ page }) => {
  const check = expect(page.getByText("Total: $100")).toBeVisible({ timeout: 2000 });
  await (isAfter ? expect(check).rejects.toThrow("Total: $100") : check);
});
