import { test, expect } from "@playwright/test";
import { Authorization, Operation } from "./pages.mjs";

test.beforeEach(async ({ page }) => {
  await page.goto("/");
});

test("a book is found by its number", async ({ page }) => {
  await page.getByRole("button", { name: /^get .?\/books.?\/\{number\}$/ }).click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByPlaceholder("number").fill("1");
  await page.getByRole("button", { name: "Execute" }).click();
  await expect(page.locator(".live-responses-table")).toContainText("Middlemarch");
});

test("a key is sent with the request", async ({ page }) => {
  const authorization = new Authorization(page);
  await authorization.logIn("open-sesame");
  await authorization.close();
  const members = new Operation(page, "members-listMembers");
  await members.tryOut();
  await members.executeButton.click();
  await expect(members.status).toHaveText("200");
  await expect(members.curl).toContainText("X-Staff-Key: open-sesame");
});

test("logging out forgets the key", async ({ page }) => {
  const authorization = new Authorization(page);
  await authorization.logIn("open-sesame");
  await authorization.logOut();
  await authorization.close();
  const members = new Operation(page, "members-listMembers");
  await members.tryOut();
  await members.executeButton.click();
  await expect(members.status).toHaveText("401");
});

test("a response is cleared", async ({ page }) => {
  const books = new Operation(page, "books-listBooks");
  await books.tryOut();
  await books.block.locator("tr[data-param-name='genre']").getByRole("combobox").selectOption("novel");
  await books.executeButton.click();
  await expect(books.response).toContainText("Middlemarch");
  await books.block.getByRole("button", { name: "Clear" }).click();
  await expect(books.response).toBeHidden();
});

test("a request body shows its example and its schema", async ({ page }) => {
  await page.getByText("Add a book").click();
  const body = page.locator(".opblock-section-request-body");
  await expect(body.locator("pre.body-param__example")).toContainText("Emma");
  await body.getByRole("tab", { name: "Schema" }).click();
  await expect(body.locator(".property-row.required")).toContainText("title");
});
