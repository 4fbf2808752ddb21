import { test, expect } from "@playwright/test";
import { Editor } from "./pages.mjs";

let editor;

test.beforeEach(async ({ page }) => {
  editor = new Editor(page);
  await editor.open();
});

test("a flow is added", async ({ page }) => {
  await page.locator("#red-ui-workspace .red-ui-tab-button.red-ui-tabs-add > a").click();
  await expect(editor.tabs).toHaveCount(2);
  await expect(editor.node("Sensor")).toBeHidden();
  const nodes = await editor.deploy();
  expect(nodes.filter((node) => node.type === "tab")).toHaveLength(2);
});

test("an inject node repeats", async () => {
  await editor.node("Sensor").dblclick();
  await editor.tray.locator("#inject-time-type-select").selectOption("interval");
  await editor.tray.locator("#inject-time-interval-count").fill("90");
  await editor.tray.getByLabel("Name").fill("Timer");
  await editor.tray.getByRole("button", { name: "Done" }).click();
  const nodes = await editor.deploy();
  expect(nodes.find((node) => node.id === "n1")).toMatchObject({ name: "Timer", repeat: "90" });
});

test("a node is found by search and deleted", async ({ page }) => {
  await editor.choose("Search flows");
  await page.getByPlaceholder("Search your flows").pressSequentially("Logger");
  await page.locator(".red-ui-search-result", { hasText: "Logger" }).click();
  await editor.node("Logger").dblclick();
  await editor.tray.getByRole("button", { name: "Delete" }).click();
  await expect(editor.node("Logger")).toHaveCount(0);
  expect((await editor.deploy()).map((node) => node.id)).toEqual(["f1", "n1"]);
});

test("a flow is exported", async ({ page }) => {
  await editor.choose("Export");
  const dialog = page.getByRole("dialog", { name: "Export nodes" });
  await dialog.getByText("all flows").click();
  await dialog.getByRole("link", { name: "JSON" }).click();
  await expect(dialog.locator("#red-ui-clipboard-dialog-export-text")).toHaveValue(/Greenhouse/);
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(dialog).toBeHidden();
});

test("the grid size is saved", async ({ page }) => {
  await editor.choose("Settings");
  await page.getByLabel("Grid size").fill("30");
  await editor.tray.getByRole("button", { name: "Close" }).click();
  const saved = async () => (await page.request.get("/settings/user")).json();
  await expect.poll(async () => String((await saved()).editor?.view?.["view-grid-size"])).toBe("30");
});
