import { randomUUID } from "node:crypto";
import { test, expect } from "@playwright/test";
import { Admin, Permissions, Records } from "./pages.mjs";

const properties = {
  title: { type: "string", title: "Title" },
  author: { type: "string", title: "Author" },
};
let shop, admin;

async function api(request, method, path, data) {
  const headers = { Authorization: `Basic ${btoa(`${shop}:secret`)}` };
  const options = { method, headers, data: data && { data } };
  return (await (await request.fetch(`/v1/buckets/${shop}${path}`, options)).json()).data;
}

test.beforeEach(async ({ page, request }) => {
  shop = `shop-${randomUUID().slice(0, 8)}`;
  const books = { schema: { type: "object", properties }, displayFields: ["title", "author"] };
  await api(request, "PUT", "");
  await api(request, "PUT", "/collections/books", books);
  for (const title of ["Hunger", "Emma", "Kindred"]) {
    await api(request, "PUT", `/collections/books/records/${title}`, { title, author: "Unknown" });
  }
  admin = new Admin(page);
  await admin.logIn(shop, "secret");
});

test("logging out hides the buckets", async () => {
  await expect(admin.userInfo).toContainText("basicauth:");
  await expect(admin.collection("books")).toBeVisible();
  await admin.logout.click();
  await expect(admin.signIn).toBeVisible();
  await expect(admin.collection("books")).toBeHidden();
});

test("a collection is created", async ({ request }) => {
  await admin.createCollection("orders");
  await expect(admin.success.filter({ hasText: "Collection created" })).toBeVisible();
  await expect(admin.collection("orders")).toBeVisible();
  expect((await api(request, "GET", "/collections/orders")).id).toBe("orders");
});

test("an edit of a record is kept in the history", async ({ page, request }) => {
  await admin.collection("books").click();
  const records = new Records(page);
  await records.changeAuthor("Emma", "Austen");
  await expect(records.rows.filter({ hasText: "Emma" })).toContainText("Austen");
  expect((await api(request, "GET", "/collections/books/records/Emma")).author).toBe("Austen");
  await admin.openTab("History");
  await expect(page.getByRole("row", { name: "update record" })).toContainText("Emma");
});

test("records are sorted by title", async ({ page }) => {
  await admin.collection("books").click();
  const records = new Records(page);
  await expect(records.titles).toHaveText(["Kindred", "Emma", "Hunger"]);
  await records.sortBy("Title");
  await expect(records.titles).toHaveText(["Emma", "Hunger", "Kindred"]);
});

test("a collection is made public", async ({ page, request }) => {
  const status = async () =>
    (await request.get(`/v1/buckets/${shop}/collections/books/records`)).status();
  expect(await status()).toBe(401);
  await admin.collection("books").click();
  await admin.openTab("Permissions");
  const permissions = new Permissions(page);
  await permissions.anonymousRead.check();
  await permissions.submit.click();
  await expect.poll(status).toBe(200);
});
