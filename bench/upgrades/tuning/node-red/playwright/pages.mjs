import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

const FLOWS = JSON.parse(readFileSync(new URL("../flows.json", import.meta.url)));

export class Editor {
  constructor(page) {
    this.page = page;
    this.tabs = page.locator("#red-ui-workspace-tabs").getByRole("listitem");
    this.tray = page.locator(".red-ui-tray");
  }

  async open() {
    await this.page.request.post("/flows", { data: FLOWS });
    await this.page.goto("/");
    await expect(this.node("Sensor")).toBeVisible({ timeout: 40000 });
  }

  node(name) {
    return this.page.locator(".red-ui-flow-node-group").filter({ hasText: name });
  }

  async choose(item) {
    await this.page.locator("#red-ui-header-button-sidemenu").click();
    await this.page.getByRole("link", { name: item }).click();
  }

  async deploy() {
    await this.page.getByRole("link", { name: "Deploy" }).click();
    await expect(this.page.getByText("Successfully deployed")).toBeVisible();
    return (await this.page.request.get("/flows")).json();
  }
}
