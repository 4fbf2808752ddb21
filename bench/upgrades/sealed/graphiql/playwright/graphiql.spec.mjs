import { test, expect } from "@playwright/test";
import { Docs, History, Workbench } from "./pages.mjs";

test.beforeEach(async ({ page }) => {
  await page.goto("/");
});

test("sends request headers", async ({ page }) => {
  const bench = new Workbench(page);
  await bench.run("{ viewer }");
  await expect(bench.result).toContainText('"viewer": "anonymous"');
  await bench.headersTab.click();
  await bench.replace(bench.headers, '{"x-user": "ada"}');
  await expect(bench.headers).toContainText("ada");
  await bench.run("{ me: viewer }");
  await expect(bench.result).toContainText('"me": "ada"');
});

test("reports a bad field, then recovers", async ({ page }) => {
  const bench = new Workbench(page);
  await expect(page.getByTestId("graphiql-container")).toBeVisible();
  await bench.run("{ books { isbn } }");
  await expect(bench.result).toContainText("Cannot query field");
  await bench.run("{ books { title } }");
  await expect(bench.result).toContainText("Middlemarch");
  await expect(bench.result.getByText("errors")).toHaveCount(0);
});

test("merges fragments into the query", async ({ page }) => {
  const bench = new Workbench(page);
  await bench.run("{ book(id: 1) { ...Parts } } fragment Parts on Book { year }");
  await expect(bench.result).toContainText('"year": 1871');
  await bench.command("Merge").click();
  await expect(bench.query).not.toContainText("fragment");
  await expect(bench.query).toContainText("year");
});

test("labels a query and marks it as a favourite", async ({ page }) => {
  const bench = new Workbench(page);
  const history = new History(page);
  await bench.run("query Years { books { year } }");
  await expect(bench.result).toContainText("1897");
  await history.toggle.click();
  await history.entry("Years").hover();
  await history.entry("Years").getByLabel("Edit label").click();
  const label = history.panel.getByPlaceholder("Type a label");
  await label.fill("Print dates");
  await label.press("Enter");
  const entry = history.entry("Print dates");
  await entry.hover();
  await entry.getByRole("button", { name: "Add favorite" }).click();
  await expect(history.panel.getByLabel("Remove favorite").first()).toBeAttached();
  expect(await page.evaluate("localStorage['graphiql:favorites']")).toContain("Print dates");
});

test("finds a field in the documentation", async ({ page }) => {
  const docs = new Docs(page);
  await docs.toggle.click();
  await docs.search.fill("viewer");
  await docs.match("viewer").click();
  await expect(docs.title).toHaveText("viewer");
  await expect(docs.panel.getByText("Who is asking, from the x-user header.")).toBeVisible();
  await page.getByRole("button", { name: "Close Documentation Explorer" }).click();
  await expect(docs.panel).toBeHidden();
});
