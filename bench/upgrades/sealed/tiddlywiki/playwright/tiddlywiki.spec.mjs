import { test, expect } from "@playwright/test";
import { Editor, Wiki } from "./pages.mjs";

async function stored(request, title) {
  const response = await request.get(`/recipes/default/tiddlers/${title}`);
  return response.ok() ? response.json() : undefined;
}

test("formats, previews and saves a tiddler", async ({ page, request }) => {
  const wiki = new Wiki(page);
  const editor = new Editor(page);
  await wiki.open();
  await wiki.newButton.click();
  await editor.title.fill("Reminder");
  await editor.text.fill("Water the plants");
  await editor.text.selectText();
  await editor.bold.click();
  await editor.previewButton.click();
  await expect(editor.preview.locator("strong")).toHaveText("Water the plants");
  await editor.done.click();
  await expect(wiki.tiddler("Reminder").getByRole("heading")).toHaveText("Reminder");
  await expect.poll(() => stored(request, "Reminder")).toMatchObject({
    text: "''Water the plants''",
  });
});

test("discards an edit", async ({ page }) => {
  const wiki = new Wiki(page);
  const editor = new Editor(page);
  page.on("dialog", (dialog) => dialog.accept());
  await wiki.open("Packing");
  await wiki.tiddler("Packing").getByRole("button", { name: "edit", exact: true }).click();
  await editor.text.fill("Nothing at all");
  await editor.cancel.click();
  await expect(editor.frame).toHaveCount(0);
  await expect(wiki.tiddler("Packing").locator(".tc-tiddler-body")).toHaveText(
    "Passport and tickets.",
  );
});

test("follows a tag and shows who links to a tiddler", async ({ page }) => {
  const wiki = new Wiki(page);
  await wiki.open("Pancakes");
  const pancakes = wiki.tiddler("Pancakes");
  await pancakes.getByText("Recipe", { exact: true }).click();
  await pancakes.getByRole("link", { name: "Lentil Soup" }).click();
  await wiki.choose("Lentil Soup", "info");
  const info = wiki.tiddler("Lentil Soup").locator(".tc-tiddler-info");
  await wiki.selectTab(info, "Backlinks");
  await expect(info.getByRole("link")).toHaveText(["Home"]);
});

test("searches with a filter", async ({ page }) => {
  const wiki = new Wiki(page);
  await wiki.open();
  await wiki.advancedSearch.click();
  const search = wiki.tiddler("$:/AdvancedSearch");
  await wiki.selectTab(search, "Filter");
  await search.getByRole("searchbox").fill("[tag[Recipe]sort[title]]");
  await expect(search.locator(".tc-menu-list-item")).toHaveText(["Lentil Soup", "Pancakes"]);
  await search.getByRole("link", { name: "Pancakes" }).click();
  await expect(wiki.tiddler("Pancakes").getByText("Whisk flour")).toBeVisible();
});

test("opens a recent tiddler and reads it alone", async ({ page }) => {
  const wiki = new Wiki(page);
  await wiki.open();
  await wiki.selectTab(wiki.sidebar, "Recent");
  await wiki.sidebar.getByRole("link", { name: "Pancakes" }).click();
  await wiki.choose("Pancakes", "close others");
  await expect(wiki.tiddler("Home")).toHaveCount(0);
  await wiki.hideSidebar.click();
  await expect(page.getByRole("heading", { name: "My TiddlyWiki" })).toBeHidden();
  await wiki.showSidebar.click();
  await expect(wiki.newButton).toBeVisible();
});
