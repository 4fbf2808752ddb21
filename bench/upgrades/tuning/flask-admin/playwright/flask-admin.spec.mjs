import { test, expect } from "@playwright/test";
import { Form, ListPage } from "./pages.mjs";

const storedBooks = async (request) => (await request.get("/api/books")).json();

test.beforeEach(({ request }) => request.post("/api/reset"));

test("adds a book and is ready for another", async ({ page, request }) => {
  const books = new ListPage(page);
  const form = new Form(page);
  await books.open("Books");
  await books.create.click();
  await page.waitForURL(/\/new\//);
  await form.title.fill("Sanditon");
  await form.chooseAuthor("Jane Austen");
  await form.year.fill("1925");
  await form.onLoan.check();
  await form.saveAndAdd.click();
  await expect(books.message).toContainText("successfully created");
  await expect(form.title).toBeEmpty();
  const { Sanditon } = await storedBooks(request);
  expect(Sanditon).toMatchObject({ author: "Jane Austen", year: 1925, on_loan: true });
});

test("moves a book to another shelf from the list", async ({ page, request }) => {
  const books = new ListPage(page);
  await books.open("Books");
  await books.moveToShelf("Persuasion", "C7");
  await expect(books.row("Persuasion").locator(".col-shelf")).toHaveText("C7");
  expect((await storedBooks(request)).Persuasion.shelf).toBe("C7");
});

test("filters by year and shows a book's details", async ({ page }) => {
  const books = new ListPage(page);
  await books.open("Books");
  await books.filter("Year", "greater than", "1890");
  await expect(books.titles).toHaveText(["The Time Machine", "Kipps"]);
  await books.row("Kipps").getByTitle("View Record").click();
  await expect(page.locator("table.searchable tr", { hasText: "Year" })).toContainText("1905");
});

test("finds a book and deletes it", async ({ page, request }) => {
  const books = new ListPage(page);
  await books.open("Books");
  await books.search("Park");
  await expect(page.locator(".nav-tabs > li.active")).toHaveText("List (1)");
  page.once("dialog", (dialog) => dialog.accept());
  await books.row("Mansfield Park").getByTitle("Delete record").click();
  await expect(books.message).toContainText("successfully deleted");
  await expect(books.row("Mansfield Park")).toHaveCount(0);
  expect(await storedBooks(request)).not.toHaveProperty("Mansfield Park");
});

test("refuses an author's name that is taken, then takes another", async ({ page, request }) => {
  const authors = new ListPage(page);
  const form = new Form(page);
  await authors.open("Authors");
  await authors.row("Herbert Wells").getByTitle("Edit Record").click();
  await form.name.fill("Jane Austen");
  await form.save.click();
  await expect(form.error).toHaveText("Already exists.");
  await form.name.fill("H. G. Wells");
  await form.save.click();
  await expect(authors.row("H. G. Wells")).toBeVisible();
  expect((await storedBooks(request)).Kipps.author).toBe("H. G. Wells");
});
