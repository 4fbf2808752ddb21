import { readFile } from "node:fs/promises";
import { test, expect } from "@playwright/test";
import { Detail, Flows, Menu, Options } from "./pages.mjs";

let menu, flows;

test.beforeEach(async ({ page }) => {
  menu = new Menu(page);
  flows = new Flows(page);
  await page.goto("/");
  await expect(flows.flow("/index.html")).toBeVisible();
});

test("flows are sorted by status, and failures are highlighted", async () => {
  await flows.sortBy("Status");
  await expect(flows.rows.last()).toContainText("/api/stock");
  await menu.highlight.fill("~c 404");
  await expect(flows.highlighted).toHaveText(["http://shop.test/misc/banner"]);
  await menu.highlight.clear();
  await expect(flows.highlighted).toHaveCount(0);
});

test("a flow is duplicated", async ({ request }) => {
  await flows.flow("/misc/basket").click();
  await menu.duplicate.click();
  await expect(flows.flow("/misc/basket")).toHaveCount(2);
  const all = await (await request.get("/flows")).json();
  expect(all.filter((flow) => flow.request.path === "/misc/basket")).toHaveLength(2);
});

test("the body of a response is downloaded", async ({ page }) => {
  await flows.flow("/api/orders").click();
  const detail = new Detail(page);
  await detail.responseTab.click();
  await expect(detail.body).toContainText("4711");
  const download = page.waitForEvent("download", { timeout: 20000 });
  await detail.download.click();
  const saved = await readFile(await (await download).path(), "utf8");
  expect(JSON.parse(saved)).toEqual({ order: 4711 });
});

test("an option is set in the editor", async ({ page, request }) => {
  await menu.openTab("Options");
  const options = new Options(page);
  await options.open.click();
  await options.anticomp.click();
  const value = async () => (await (await request.get("/options")).json()).anticomp.value;
  await expect.poll(value).toBe(true);
  await options.close.click();
  await expect(options.dialog).toBeHidden();
  await expect(menu.footer).toContainText("anticomp");
});

test("the flows are saved to a file", async ({ page }) => {
  const download = page.waitForEvent("download", { timeout: 20000 });
  await menu.saveFlows();
  const saved = await readFile(await (await download).path(), "latin1");
  expect(saved).toContain("/api/plants");
  expect(saved).toContain("The warehouse is closed");
});
