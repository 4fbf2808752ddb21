import { readFile } from "node:fs/promises";
import { test, expect } from "@playwright/test";
import { Content, Database, Query, Structure } from "./pages.mjs";

let database;

test.beforeEach(({ page }) => {
  database = new Database(page);
});

test("a long table is read page by page", async ({ page }) => {
  await database.open("sales");
  await database.openTab("Content");
  const content = new Content(page);
  await content.next.click();
  await expect(content.rows.first()).toContainText("R-051");
  await expect(content.position).toHaveText("Page 2 / 3");
  await content.last.click();
  await expect(content.rows).toHaveCount(20);
});

test("a column is renamed", async ({ page }) => {
  await database.open("suppliers");
  const structure = new Structure(page);
  await structure.renameColumn("town", "city");
  await expect(structure.column("city")).toBeVisible();
  await expect(structure.column("town")).toBeHidden();
});

test("a table is dropped", async ({ page }) => {
  await database.open("drafts");
  await database.openTab("Drop");
  await new Structure(page).confirmDrop.click();
  await expect(database.message).toContainText("dropped successfully");
  await expect(database.table("plants")).toBeVisible();
  await expect(database.table("drafts")).toHaveCount(0);
});

test("rows are imported from a file", async ({ page }) => {
  await database.open("tools");
  await database.openTab("Import");
  const content = new Content(page);
  await content.importCsv("tool,shed\nSpade,North\nRake,South\n");
  await expect(database.message).toContainText("imported 2 objects");
  await expect(content.rows).toContainText(["Spade", "Rake"]);
});

test("the result of a query is exported", async ({ page }) => {
  await database.open("plants");
  await database.openTab("Query");
  const query = new Query(page);
  await query.sql.fill("SELECT name FROM plants WHERE price > 8 ORDER BY name");
  await query.execute.click();
  await expect(query.heading).toContainText("2");
  const download = page.waitForEvent("download");
  await query.exportJson.click();
  const rows = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(rows).toEqual([{ name: "Dahlia" }, { name: "Quince" }]);
});
