import { test, expect } from "@playwright/test";
import { Addons, Canvas, Sidebar, Toolbar } from "./pages.mjs";

let sidebar, toolbar, addons, canvas;

test.beforeEach(async ({ page }) => {
  sidebar = new Sidebar(page);
  toolbar = new Toolbar(page);
  addons = new Addons(page);
  canvas = new Canvas(page);
  await page.goto("/?path=/story/forms-button--primary");
  await expect(canvas.button).toHaveText("Add to basket");
});

test("the tree opens a story and folds a group", async () => {
  await sidebar.story("Sold Out").click();
  await expect(canvas.button).toHaveText("Sold out");
  await addons.disabled.click();
  await expect(canvas.button).toBeEnabled();
  await sidebar.group("Forms").click();
  await expect(sidebar.story("Checkout")).toBeHidden();
});

test("changed controls are kept in the address", async ({ page }) => {
  await sidebar.group("Price").click();
  await sidebar.story("Discounted").click();
  await expect(canvas.price).toHaveText("15 EUR per piece");
  await addons.amount.fill("42");
  await addons.unit("kilo").click();
  await expect(canvas.price).toHaveText("42 EUR per kilo");
  await expect(page).toHaveURL(/unit:kilo/);
  await page.reload();
  await expect(canvas.price).toHaveText("42 EUR per kilo");
});

test("a viewport resizes the canvas", async () => {
  await toolbar.chooseViewport("Small mobile");
  await expect(canvas.frame).toHaveCSS("width", "320px");
  await toolbar.chooseViewport("Large mobile");
  await expect(canvas.frame).toHaveCSS("width", "414px");
});

test("a grid and outlines are drawn over the story", async () => {
  await toolbar.grid.click();
  await expect(canvas.body).toHaveCSS("background-image", /linear-gradient/);
  await toolbar.outline.click();
  await expect(canvas.button).toHaveCSS("outline-style", "solid");
  await toolbar.grid.click();
  await expect(canvas.body).toHaveCSS("background-image", "none");
});

test("the add-ons are hidden, and shown from the menu", async () => {
  const height = async () => (await canvas.frame.boundingBox()).height;
  await addons.hide.click();
  await expect.poll(height).toBeGreaterThan(800);
  await sidebar.choose("Show addons");
  await expect.poll(height).toBeLessThan(700);
  await expect(addons.controlsTab).toContainText("3");
});
