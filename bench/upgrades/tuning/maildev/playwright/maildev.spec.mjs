import { readFile } from "node:fs/promises";
import { test, expect } from "@playwright/test";
import { Inbox } from "./pages.mjs";
import { sendMail } from "./smtp.mjs";

test("finds a reset message and reads its link", async ({ page, baseURL }) => {
  const html = '<a href="https://example.test/reset/81f3">Choose a password</a>';
  await sendMail(baseURL, { subject: "Forgotten password", to: "carol@example.test", html });
  await sendMail(baseURL, { subject: "Newsletter" });
  await page.goto("/");
  const inbox = new Inbox(page);
  await expect(inbox.item("Newsletter")).toBeVisible();
  await inbox.searchBox.fill("carol");
  await expect(inbox.items).toHaveCount(1);
  const message = await inbox.open("Forgotten password");
  const link = message.body.getByRole("link", { name: "Choose a password" });
  await expect(link).toHaveAttribute("href", "https://example.test/reset/81f3");
});

test("previews a message at a phone's width", async ({ page, baseURL }) => {
  await sendMail(baseURL, { subject: "Summer sale", html: "<h1>Half price</h1>" });
  await page.goto("/");
  const message = await new Inbox(page).open("Summer sale");
  await expect(message.body.getByRole("heading")).toHaveText("Half price");
  await message.previewAt(375);
  await expect(message.preview).toHaveCSS("width", "375px");
});

test("shows who was copied, and the source", async ({ page, baseURL }) => {
  await sendMail(baseURL, { subject: "Contract signed", cc: "legal@example.test" });
  await page.goto("/");
  const message = await new Inbox(page).open("Contract signed");
  await expect(message.subject).toHaveText("Contract signed");
  await expect(message.copies).toContainText("legal@example.test");
  await message.showSource();
  await expect(message.source).toContainText("Subject: Contract signed");
});

test("downloads a message and deletes it", async ({ page, baseURL }) => {
  await sendMail(baseURL, { subject: "Receipt 1042" });
  await page.goto("/");
  const inbox = new Inbox(page);
  const message = await inbox.open("Receipt 1042");
  const [download] = await Promise.all([page.waitForEvent("download"), message.download.click()]);
  expect(await readFile(await download.path(), "utf8")).toContain("Subject: Receipt 1042");
  await page.goto("/"); // Following the download link closes the socket for live updates.
  await inbox.open("Receipt 1042");
  await message.delete.click();
  await expect(inbox.item("Receipt 1042")).toBeHidden();
});

test("empties the inbox and goes on receiving", async ({ page, baseURL }) => {
  await sendMail(baseURL, { subject: "Old reminder" });
  await page.goto("/");
  const inbox = new Inbox(page);
  await expect(inbox.item("Old reminder")).toBeVisible();
  await inbox.deleteAll.dblclick(); // The second click confirms.
  await expect(inbox.items).toHaveCount(0);
  await sendMail(baseURL, { subject: "New reminder" });
  await inbox.refresh.click();
  await expect(inbox.items).toHaveText([/New reminder/]);
});
