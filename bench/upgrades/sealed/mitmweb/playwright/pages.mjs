export class Menu {
  constructor(page) {
    this.page = page;
    this.highlight = page.getByPlaceholder("Highlight");
    this.duplicate = page.getByTitle("[D]uplicate flow");
    this.footer = page.locator("#container > footer");
  }

  async openTab(name) {
    await this.page.locator("header nav").getByRole("link", { name, exact: true }).click();
  }

  async saveFlows() {
    await this.page.getByRole("link", { name: "mitmproxy", exact: true }).click();
    await this.page.getByText("Save...").click();
  }
}

export class Flows {
  constructor(page) {
    this.page = page;
    this.rows = page.locator(".flow-table tbody tr.has-request");
    this.highlighted = page.locator("tr.highlighted .col-path");
  }

  flow(path) {
    return this.page.getByRole("cell", { name: path });
  }

  async sortBy(column) {
    await this.page.locator(".flow-table th", { hasText: column }).click();
  }
}

export class Detail {
  constructor(page) {
    this.pane = page.locator(".flow-detail");
    this.responseTab = this.pane.getByRole("link", { name: "Response" });
    this.body = this.pane.locator(".contentview pre");
    this.download = this.pane.getByTitle("Download the content of the flow.");
  }
}

export class Options {
  constructor(page) {
    this.open = page.getByText("Edit Options");
    this.dialog = page.locator("#optionsModal");
    this.anticomp = this.dialog.locator("input[name='anticomp']");
    this.close = this.dialog.locator("button.close");
  }
}
