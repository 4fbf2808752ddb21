import { test, expect } from "@playwright/test";
import { Query, Table } from "./pages.mjs";

test("narrows a table with a facet", async ({ page }) => {
  const table = new Table(page);
  await table.open("plants");
  await table.suggestions.getByRole("link", { name: "kind" }).click();
  await table.facet("kind").getByRole("link", { name: "tree" }).click();
  await expect(table.cells("name")).toHaveText(["Silver birch", "Willow"]);
  await page.getByLabel("Remove this filter").first().click();
  await table.apply.click();
  await expect(page.getByRole("heading", { name: "8 rows" })).toBeVisible();
});

test("hides a column and shows it again", async ({ page }) => {
  const table = new Table(page);
  await table.open("plants");
  await table.columnAction("height", "Hide this column");
  await expect(page).toHaveURL(/_nocol=height/);
  await expect(table.cells("height")).toHaveCount(0);
  await table.columnAction("name", "Show all columns");
  await expect(table.cells("height").first()).toHaveText("40");
});

test("exports the results of a search", async ({ page }) => {
  const table = new Table(page);
  await table.open("plants");
  await table.search.fill("thyme");
  await table.apply.click();
  await expect(table.cells("name")).toHaveText(["Thyme"]);
  await table.exports.getByLabel("expand labels").uncheck();
  await table.exports.getByRole("button", { name: "Export CSV" }).click();
  await expect(page.locator("body")).toContainText("3,Thyme,herb,20,3");
  await expect(page.getByText("Kitchen")).toHaveCount(0);
});

test("runs a query with a parameter", async ({ page }) => {
  const query = new Query(page);
  await query.open();
  await query.write("select name from plants where kind = :kind order by name");
  await query.run.click();
  await expect(page.getByText("0 results")).toBeVisible();
  await page.getByLabel("kind", { exact: true }).fill("herb");
  await query.run.click();
  await expect(page.getByRole("cell")).toHaveText(["Basil", "Thyme", "Water mint"]);
});

test("formats a query and hides it", async ({ page }) => {
  const query = new Query(page);
  await query.open();
  await query.write("select count(*) as total from beds");
  await query.format.click();
  await expect(query.editor.locator(".CodeMirror-line")).toHaveCount(4);
  await query.run.click();
  await page.getByRole("link", { name: "hide", exact: true }).click();
  await expect(query.editor).toBeHidden();
  await expect(new Table(page).cells("total")).toHaveText("3");
});
