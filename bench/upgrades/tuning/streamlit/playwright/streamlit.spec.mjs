import { test, expect } from "@playwright/test";
import { App, ExpenseForm } from "./pages.mjs";

let app;

test.beforeEach(async ({ page }) => {
  app = new App(page);
  await app.open();
});

test("asks for a description, then adds the expense", async ({ page }) => {
  const form = new ExpenseForm(page);
  await app.tab("New expense").click();
  await form.submit.click();
  await expect(app.alert).toHaveText("A description is required");
  await form.description.fill("Client dinner");
  await form.amount.fill("95");
  await form.chooseCategory("Meals");
  await form.submit.click();
  await expect(app.alert).toHaveText("Added Client dinner to Meals");
  await app.tab("List").click();
  await expect(app.rows.last()).toContainText(/Client dinner\s*Meals\s*95/);
});

test("narrows the list by category and by text", async ({ page }) => {
  await app.dropCategory("Travel");
  await expect(app.metric("Total")).toHaveText("$420");
  await expect(page.getByRole("cell", { name: "Airport taxi" })).toBeHidden();
  await app.searchBox.fill("hotel");
  await app.searchBox.press("Enter");
  await expect(app.alert).toHaveText("No expenses match");
});

test("removes unapproved expenses", async ({ page }) => {
  await page.getByRole("button", { name: "Bulk actions" }).click();
  await page.getByRole("button", { name: "Remove unapproved" }).click();
  await expect(app.rows).toHaveText([/Train to Leeds/, /Monitor/]);
});

test("works out the mileage for a return journey", async ({ page }) => {
  await app.goTo("Mileage");
  await page.getByRole("radiogroup", { name: "Vehicle" }).getByText("Motorcycle").click();
  await page.getByRole("slider", { name: "Miles" }).press("ArrowLeft");
  await expect(page.getByTestId("stThumbValue")).toHaveText("90");
  await page.getByText("Return journey").click();
  await expect(app.metric("Allowance")).toHaveText("$43.20");
});

test("imports a statement", async ({ page }) => {
  await app.goTo("Import");
  const choosing = page.waitForEvent("filechooser");
  await page.locator("button", { hasText: "Browse files" }).click();
  const buffer = Buffer.from("payee,amount\nHotel,210\nCafe,12\nBus,3\n");
  await (await choosing).setFiles({ name: "april.csv", mimeType: "text/csv", buffer });
  await expect(page.getByTestId("stFileUploader").getByText("april.csv")).toBeVisible();
  await expect(app.alert).toHaveText("Read 3 payments worth $225");
});

test("switches to wide mode in the settings", async ({ page }) => {
  await app.chooseFromMenu("Settings");
  const dialog = page.getByRole("dialog");
  await dialog.getByText("Wide mode", { exact: true }).click();
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(dialog).toBeHidden();
  await expect(page.locator(".main .block-container")).toHaveCSS("max-width", "none");
});
