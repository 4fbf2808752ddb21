export class Inbox {
  constructor(page) {
    this.page = page;
    this.items = page.locator(".email-item");
    this.searchBox = page.getByPlaceholder("Search...");
    this.refresh = page.getByTitle("Refresh emails");
    this.deleteAll = page.getByTitle("Delete all emails");
  }

  item(subject) {
    return this.page.getByRole("link", { name: subject });
  }

  async open(subject) {
    await this.item(subject).click();
    return new Message(this.page);
  }
}

export class Message {
  constructor(page) {
    this.page = page;
    this.toolbar = page.locator(".email-toolbar");
    this.subject = page.locator(".email-meta .subject");
    this.copies = page.locator(".row.cc");
    this.preview = page.locator("iframe.panel-html");
    this.body = page.frameLocator("iframe.panel-html");
    this.source = page.frameLocator("iframe.panel-source").locator("body");
    this.download = this.toolbar.getByRole("link", { name: "Download" });
    this.delete = this.toolbar.getByRole("link", { name: "Delete" });
  }

  async showSource() {
    await this.toolbar.getByRole("link", { name: "HTML" }).click();
    await this.toolbar.getByRole("link", { name: "Source" }).click();
  }

  async previewAt(width) {
    await this.toolbar.getByRole("link", { name: "100%" }).click();
    await this.toolbar.getByText(`${width}px`).click();
  }
}
