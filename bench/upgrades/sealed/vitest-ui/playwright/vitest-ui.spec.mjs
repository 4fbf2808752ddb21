import { test, expect } from "@playwright/test";
import { Dashboard, Explorer, FileDetail } from "./pages.mjs";

let explorer, dashboard, detail;

test.beforeEach(async ({ page }) => {
  explorer = new Explorer(page);
  dashboard = new Dashboard(page);
  detail = new FileDetail(page);
  await page.goto("/__vitest__/");
  // The server answers before its first run has ended.
  await expect(dashboard.passed).toContainText("5", { timeout: 30000 });
});

test("a file lists its tests, and the dashboard counts them", async () => {
  await explorer.file("coupons").click();
  await expect(detail.name).toContainText("coupons.check.mjs");
  await expect(detail.check("codes expire")).toBeVisible();
  await expect(detail.report).toContainText("All tests passed");
  await explorer.showDashboard.click();
  await expect(dashboard.skipped).toContainText("1");
  await expect(dashboard.total).toContainText("7");
});

test("the search finds a failed file", async () => {
  await explorer.search.fill("shipping");
  await expect(explorer.file("basket")).toBeHidden();
  await expect(explorer.failedGroup).toBeVisible();
  await explorer.file("shipping").click();
  await expect(detail.report).toContainText("parcels cost twelve");
});

test("the console shows what a file logged", async () => {
  await explorer.file("basket").click();
  await expect(detail.consoleTab).toContainText("(1)");
  await detail.consoleTab.click();
  await expect(detail.output).toHaveText("adding 3 and 4");
  await expect(detail.report).toBeHidden();
});

test("the graph shows what a file imports", async () => {
  await explorer.file("basket").click();
  await detail.graphTab.click();
  await expect(detail.modules.filter({ hasText: "basket.check.mjs" })).toBeVisible();
  await expect(detail.modules.filter({ hasText: "money.mjs" })).toBeVisible();
  await expect(detail.modules.filter({ hasText: "shipping" })).toHaveCount(0);
});

test("all files are run again", async () => {
  await explorer.file("clock").click();
  await detail.consoleTab.click();
  await expect(detail.output).toContainText("ran at");
  const first = await detail.output.textContent();
  await explorer.runAll.click();
  await expect(detail.output).not.toHaveText(first, { timeout: 30000 });
  await expect(detail.output).toContainText("ran at");
});
