import { test, expect } from "@playwright/test";
import { Radicale } from "./pages.mjs";

let radicale;

async function dav(request, user, method, path = "", data = "") {
  const headers = { Authorization: `Basic ${btoa(`${user}:secret`)}`, Depth: "1" };
  return (await request.fetch(`/${user}/${path}`, { method, headers, data })).text();
}

function addCalendar(request, user, title) {
  const body = `<mkcalendar xmlns="urn:ietf:params:xml:ns:caldav" xmlns:D="DAV:">
    <D:set><D:prop><D:displayname>${title}</D:displayname></D:prop></D:set></mkcalendar>`;
  return dav(request, user, "MKCALENDAR", `${title.toLowerCase()}/`, body);
}

test.beforeEach(async ({ page }) => {
  radicale = new Radicale(page);
  await page.goto("/.web/");
});

test("an address book is created", async ({ request }) => {
  await radicale.logIn("maren");
  await radicale.create("Neighbours", "ADDRESSBOOK");
  await expect(radicale.card("Neighbours")).toBeVisible();
  await expect(radicale.createForm).toBeHidden();
  expect(await dav(request, "maren", "PROPFIND")).toContain("addressbook");
});

test("a calendar gets a description", async ({ request }) => {
  await addCalendar(request, "nils", "Football");
  await radicale.logIn("nils");
  await radicale.describe("Football", "Home matches");
  await expect(radicale.card("Football")).toContainText("Home matches");
  expect(await dav(request, "nils", "PROPFIND")).toContain("Home matches");
});

test("a calendar stays when deleting is called off", async ({ request }) => {
  await addCalendar(request, "omar", "Exams");
  await radicale.logIn("omar");
  await radicale.askToDelete("Exams");
  await expect(radicale.deleteForm.locator("h2")).toContainText("Exams");
  await radicale.keep();
  await expect(radicale.card("Exams")).toBeVisible();
  expect(await dav(request, "omar", "PROPFIND")).toContain("Exams");
});

test("a file of contacts is uploaded", async () => {
  const card = "BEGIN:VCARD\nVERSION:3.0\nUID:1\nFN:Ada Berg\nN:Berg;Ada;;;\nEND:VCARD\n";
  await radicale.logIn("priya");
  await radicale.upload({ name: "team.vcf", mimeType: "text/vcard", buffer: Buffer.from(card) });
  await expect(radicale.cards).toHaveCount(1);
  await expect(radicale.uploads).toBeHidden();
});

test("the next user does not see the last one's calendars", async ({ request }) => {
  await addCalendar(request, "zofia", "Doctor");
  await radicale.logIn("zofia");
  await expect(radicale.currentUser).toContainText("zofia");
  await expect(radicale.card("Doctor")).toBeVisible();
  await radicale.logout.click();
  await radicale.logIn("anders");
  await expect(radicale.currentUser).toContainText("anders");
  await expect(radicale.newLink).toBeVisible();
  await expect(radicale.cards).toHaveCount(0);
});
