import { test, expect } from "@playwright/test";
import { Editor, Events, Fava, NoteForm, TreeTable } from "./pages.mjs";

let fava;

test.beforeEach(async ({ page }) => {
  fava = new Fava(page);
  await page.goto("/");
});

test("a tag narrows the journal", async ({ page }) => {
  await fava.open("Journal");
  await expect(page.getByText("March salary")).toBeVisible();
  await fava.filter("#holiday");
  await expect(fava.payees).toHaveText(["Harbour Grill", "Coast Rail"]);
  await expect(page.getByText("March salary")).toBeHidden();
});

test("a branch of the trial balance collapses and expands", async ({ page }) => {
  await fava.open("Trial Balance");
  await expect(fava.title).toHaveText("Trial Balance");
  const tree = new TreeTable(page);
  await expect(tree.account("Groceries")).toBeVisible();
  await tree.collapse("Expenses:Food");
  await expect(tree.account("Groceries")).toBeHidden();
  await tree.expandAll.click();
  await expect(tree.account("Groceries")).toBeVisible();
});

test("events are sorted by description", async ({ page }) => {
  await fava.open("Events");
  const events = new Events(page);
  await expect(events.descriptions).toHaveCount(2);
  await events.sortBy("Description");
  await expect(events.descriptions).toHaveText(["Bergen", "Oslo"]);
  await events.sortBy("Description");
  await expect(events.descriptions).toHaveText(["Oslo", "Bergen"]);
});

test("a note is added to an account", async ({ page }) => {
  const form = new NoteForm(page);
  await form.add("Assets:Cash", "Counted the jar");
  await expect(form.dialog).toBeHidden();
  await fava.openAccount("Cash");
  await expect(fava.title).toContainText("Assets:Cash");
  await expect(page.locator(".journal li.note")).toContainText("Counted the jar");
});

test("a wrong balance saved in the editor is reported", async ({ page }) => {
  await fava.open("Editor");
  const editor = new Editor(page);
  await expect(editor.saveButton).toBeDisabled();
  await editor.append("2022-01-01 balance Assets:Cash 99.00 USD");
  await editor.saveButton.click();
  await expect(fava.errorCount).toHaveText("1");
  await fava.open("Errors");
  await expect(page.getByRole("cell", { name: "Balance failed" })).toContainText("Assets:Cash");
});
