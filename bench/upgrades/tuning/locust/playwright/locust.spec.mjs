import { test, expect } from "@playwright/test";
import { Locust } from "./pages.mjs";

let locust;

test.beforeEach(async ({ page }) => {
  locust = new Locust(page);
  await locust.open();
});

test("a run starts with the users asked for", async () => {
  await locust.start(3);
  await expect(locust.status).toHaveText(/running/i);
  await expect(locust.form).toBeHidden();
  await expect.poll(async () => (await locust.report()).user_count).toBe(3);
});

test("a run with a time limit stops by itself", async () => {
  await locust.start(1, "1s");
  await expect.poll(async () => (await locust.report()).state).toBe("stopped");
  await expect(locust.newTest).toBeVisible();
});

test("resetting clears the counts", async () => {
  await locust.start(2);
  const logins = locust.statistics.getByRole("row", { name: "/shop/login" }).getByRole("cell");
  await expect(logins.nth(2)).toHaveText("2");
  await locust.resetButton.click();
  await expect(logins.nth(2)).toHaveText("0");
});

test("an exception is shown with its traceback", async ({ page }) => {
  await locust.start(1);
  await locust.openTab("Exceptions");
  await expect(page.locator("#exceptions")).toContainText("the basket is empty");
});

test("a second run follows a stopped one", async () => {
  await locust.start(1);
  await expect.poll(async () => (await locust.report()).state).toBe("running");
  await locust.stopButton.click();
  await locust.newTest.click();
  await locust.start(2);
  await expect.poll(async () => (await locust.report()).user_count).toBe(2);
});
