// What Playwright does by itself, which must stay so under limpet. Each test notes what it saw.
import { appendFileSync } from "node:fs";
import { chromium, expect, test } from "@playwright/test";

const { URL, BROWSER, BROWSER_ARGUMENTS } = process.env;
const launch = { executablePath: BROWSER, args: JSON.parse(BROWSER_ARGUMENTS) };
const note = (text) => appendFileSync("seen.txt", `${text}\n`);
// The number of tries in a call's log depends on the machine.
const noteError = (error) => note(error.message.replace(/\n[^\n]*(×|locator resolved|unexpected value)[^]*/, ""));

test("errors name the call's own locator and time-out", async ({ page }) => {
  await page.goto(URL);
  await page.locator("#never").click({ timeout: 700 }).catch(noteError);
  await expect(page.locator("#never")).toBeVisible({ timeout: 700 }).catch(noteError);
  await page.locator("a[").click().catch(noteError);
  await page.locator("li").click().catch((error) => note(error.message.split("\n")[0]));
  page.setDefaultTimeout(600);
  await page.frameLocator("#nowhere").locator("b").innerText().catch(noteError);
});

test("a locator handler runs while a call waits", async ({ page }) => {
  await page.goto(`${URL}/consent`);
  await page.addLocatorHandler(page.getByText("Cookies?"), () => page.getByRole("button", { name: "Agree" }).click());
  await page.locator("#enter").click({ timeout: 60000 });
  await expect(page.locator("#enter")).toHaveText("Entered");
});

test("a call can be aborted", async ({ page }) => {
  await page.goto(URL);
  const signal = AbortSignal.timeout(300);
  await page.locator("#never").click({ signal, timeout: 2000 }).catch((error) => note(error.name));
});

test("a trace has the suite's calls and no others", async ({ browser }) => {
  const context = await browser.newContext();
  await context.tracing.start();
  const page = await context.newPage();
  await page.goto(URL);
  await page.locator("h1").click();
  await context.tracing.stop({ path: "trace.zip" });
  await context.close();
});

test("an assertion that fails on a healed element names the suite's locator", async ({ page }) => {
  await page.goto(URL);
  await expect(page.locator("#total")).toHaveText("12 kg");
  const error = await expect(page.locator("#total")).toHaveText("13 kg", { timeout: 1500 }).catch((error) => error);
  expect(error.message).toContain("12 kg");
  expect(error.message).not.toContain("limpet=");
});

test("a persistent context", async () => {
  const context = await chromium.launchPersistentContext(test.info().outputPath("profile"), launch);
  const [page] = context.pages();
  await page.goto(URL);
  await page.locator("#save").click();
  await context.close();
});

test("connect()", async () => {
  const server = await chromium.launchServer({ ...launch, host: "127.0.0.1" });
  const browser = await chromium.connect(server.wsEndpoint());
  const page = await browser.newPage();
  await page.goto(URL);
  await page.locator("#print").click();
  await browser.close();
  await server.close();
});

test("two locators with one description", async ({ page }) => {
  await page.goto(URL);
  const described = (css) => page.locator(css).describe?.("a row's button") || page.locator(css);
  await described("#keep-ann").click();
  await described("#keep-bob").click({ timeout: 1500 }).catch(() => appendFileSync("gone.txt", ""));
});
