import { expect } from "@playwright/test";

export class Flower {
  constructor(page) {
    this.page = page;
    this.navbar = page.locator(".navbar");
    this.dashboardLink = this.navbar.getByRole("link", { name: "Dashboard" });
    this.tasksLink = this.navbar.getByRole("link", { name: "Tasks" });
    this.alert = page.locator("#alert");
    this.closeAlert = this.alert.getByText("×");
  }

  // Flower asks its workers in the background, so a page can be one load behind.
  async reloadUntil(check) {
    await expect(async () => {
      await this.page.reload();
      await check();
    }).toPass({ timeout: 20000 });
  }
}

export class Dashboard {
  constructor(page) {
    this.table = page.locator("#workers-table");
    this.search = page.getByLabel("Search:");
  }

  worker(name) {
    return this.table.getByRole("link", { name });
  }

  status(name) {
    return this.table.getByRole("row", { name }).locator(".label");
  }
}

export class Tasks {
  constructor(page) {
    this.page = page;
    this.names = page.locator("#tasks-table tbody td:first-child");
    this.next = page.locator("#tasks-table_next");
    this.summary = page.locator(".dataTables_info");
  }

  async sortBy(column) {
    await this.page.locator(".dataTables_scrollHead").getByText(column, { exact: true }).click();
  }
}

export class Task {
  constructor(page) {
    this.basics = page.getByRole("table", { name: "Basic task options" });
    this.revoke = page.getByRole("button", { name: "Revoke" });
    this.workerLink = page.locator("a[href^='/worker/']");
  }
}

export class Worker {
  constructor(page) {
    this.page = page;
    this.name = page.getByRole("heading", { level: 1 });
    this.tabs = page.locator(".nav-tabs");
    this.actions = page.locator(".btn-group .dropdown-toggle");
    this.scheduled = page.locator("h2:has-text('Scheduled') + table");
    this.revoked = page.locator("h2:has-text('Revoked') + table");
  }

  async openTab(name) {
    await this.tabs.getByRole("link", { name }).click();
  }

  setting(name) {
    return this.page.locator("#tab-config").getByRole("row", { name }).getByRole("cell").last();
  }

  limits(task) {
    return this.page.locator("#tab-limits tr", { hasText: task });
  }

  async limitRate(task, rate) {
    await this.limits(task).locator("input.input-small").first().fill(rate);
    await this.limits(task).getByRole("button", { name: "Apply" }).click();
  }

  async shutDown() {
    await this.actions.click();
    await this.page.getByRole("link", { name: "Shut Down" }).click();
  }
}
