import { test, expect } from "@playwright/test";
import { Dashboard, Flower, Task, Tasks, Worker } from "./pages.mjs";

let flower, dashboard, worker;

test.beforeEach(async ({ page }) => {
  flower = new Flower(page);
  dashboard = new Dashboard(page);
  worker = new Worker(page);
  await page.goto("/");
});

test("a worker is found, and shows its configuration", async () => {
  await expect(dashboard.worker("mail@shop")).toBeVisible();
  await dashboard.search.fill("billing");
  await expect(dashboard.worker("mail@shop")).toBeHidden();
  await dashboard.worker("billing@shop").click();
  await expect(worker.name).toHaveText("billing@shop");
  await worker.openTab("Config");
  await expect(worker.setting("timezone")).toHaveText("Europe/Oslo");
});

test("tasks are sorted by name and paged", async ({ page }) => {
  await flower.tasksLink.click();
  const tasks = new Tasks(page);
  await expect(tasks.summary).toContainText("of 20");
  await tasks.sortBy("Name");
  await expect(tasks.names.first()).toHaveText("shop.charge");
  await tasks.next.click();
  await expect(tasks.summary).toContainText("to 20 of 20");
  await expect(tasks.names.last()).toHaveText("shop.remind");
  await expect(page.getByRole("link", { name: "charge-1" })).toBeHidden();
});

test("a rate limit is set on a task", async () => {
  await dashboard.worker("billing@shop").click();
  await worker.openTab("Limits");
  await worker.limitRate("shop.invoice", "30/m");
  await expect(flower.alert).toContainText("new rate limit set successfully");
  await flower.closeAlert.click();
  await expect(flower.alert).toBeHidden();
  await flower.reloadUntil(async () => {
    await worker.openTab("Limits");
    await expect(worker.limits("shop.invoice")).toContainText("rate_limit=30/m", { timeout: 1000 });
  });
  await expect(worker.limits("shop.charge")).not.toContainText("rate_limit");
});

test("a scheduled task is revoked", async ({ page }) => {
  await dashboard.worker("mail@shop").click();
  await worker.openTab("Tasks");
  await expect(worker.revoked.getByRole("link")).toHaveCount(0);
  await worker.scheduled.getByRole("link", { name: "remind-later" }).click();
  const task = new Task(page);
  await expect(task.basics).toContainText("Glen");
  await task.revoke.click();
  await expect(flower.alert).toContainText("Revoked 'remind-later'");
  await task.workerLink.click();
  await expect(worker.name).toHaveText("mail@shop");
  await flower.reloadUntil(async () => {
    await worker.openTab("Tasks");
    await expect(worker.revoked).toContainText("remind-later", { timeout: 1000 });
  });
});

test("a worker that is shut down goes offline", async () => {
  await expect(dashboard.status("spare@shop")).toHaveText("Online");
  await dashboard.worker("spare@shop").click();
  await worker.shutDown();
  await expect(flower.alert).toContainText("Shutting down");
  await flower.dashboardLink.click();
  await expect(dashboard.status("spare@shop")).toHaveText("Offline", { timeout: 15000 });
  await expect(dashboard.status("mail@shop")).toHaveText("Online");
});
