import { expect, type Locator, type Page, test } from "@playwright/test";

class AddressPage {
  readonly city: Locator;

  constructor(page: Page) {
    this.city = page.locator("[name=city]");
  }
}

test.beforeEach(({ page }) => page.goto(process.env.SITE!));

test("delivery", async ({ page }) => {
  await new AddressPage(page).city.fill("Oslo");
  await page.locator('[id="1st:zip"]').fill("1");
  await page.locator("p").locator(".primary").first().click();
  await page.locator("//button[@id='go']").click();
  await page.getByRole("link", { name: "Ask for help" }).click();
});

test("payment", async ({ page }) => {
  await expect(page.locator(".parcel")).toHaveText(["Green tea", "A teapot"]);
  await page.frameLocator("#card").locator("#holder").fill("Ann");
  await page.locator("#wrap").click();
});
