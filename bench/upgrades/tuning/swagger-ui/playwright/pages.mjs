export class Operation {
  constructor(page, id) {
    this.block = page.locator(`#operations-${id}`);
    this.executeButton = this.block.getByRole("button", { name: "Execute" });
    this.response = this.block.locator(".live-responses-table");
    this.status = this.response.locator("tbody .response-col_status");
    this.curl = this.block.locator("pre.curl");
  }

  async tryOut() {
    await this.block.locator(".opblock-summary-method").click();
    await this.block.getByRole("button", { name: "Try it out" }).click();
  }
}

export class Authorization {
  constructor(page) {
    this.openButton = page.locator(".scheme-container").getByRole("button", { name: "Authorize" });
    this.dialog = page.locator(".modal-ux");
  }

  async logIn(key) {
    await this.openButton.click();
    await this.dialog.getByRole("textbox").fill(key);
    await this.dialog.getByRole("button", { name: "Authorize" }).click();
  }

  async logOut() {
    await this.dialog.getByRole("button", { name: "Logout" }).click();
  }

  async close() {
    await this.dialog.getByRole("button", { name: "Close" }).click();
  }
}
