export class Locust {
  constructor(page) {
    this.page = page;
    this.form = page.locator("#swarm_form");
    this.status = page.locator("#status_text");
    this.stopButton = page.getByRole("link", { name: "STOP" });
    this.resetButton = page.locator(".reset-button");
    this.newTest = page.getByRole("link", { name: "New test" });
    this.statistics = page.locator("table#stats");
  }

  async open() {
    await this.page.request.get("/start-over");
    await this.page.goto("/");
  }

  async start(users, runTime) {
    await this.form.getByLabel("Number of users").fill(String(users));
    await this.form.getByLabel("Spawn rate").fill("10");
    if (runTime) {
      await this.page.getByText("Advanced options").click();
      await this.page.getByLabel("Run time").fill(runTime);
    }
    await this.form.getByRole("button", { name: "Start swarming" }).click();
  }

  async openTab(name) {
    await this.page.getByRole("link", { name, exact: true }).click();
  }

  async report() {
    return (await this.page.request.get("/stats/requests")).json();
  }
}
