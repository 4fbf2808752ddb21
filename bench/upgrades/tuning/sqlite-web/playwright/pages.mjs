export class Database {
  constructor(page) {
    this.page = page;
    this.message = page.locator(".alert");
  }

  table(name) {
    return this.page.locator("#sidebar").getByRole("link", { name, exact: true });
  }

  async open(table) {
    await this.page.goto("/");
    await this.table(table).click();
  }

  async openTab(name) {
    await this.page.locator("ul.nav-tabs").getByRole("link", { name }).click();
  }
}

export class Structure {
  constructor(page) {
    this.page = page;
    this.confirmDrop = page.getByRole("button", { name: "Drop table" });
  }

  column(name) {
    return this.page.getByRole("cell", { name, exact: true });
  }

  async renameColumn(from, to) {
    await this.page.getByRole("row", { name: from }).getByText("Rename").click();
    await this.page.getByLabel("Rename to").fill(to);
    await this.page.getByRole("button", { name: "Rename column" }).click();
  }
}

export class Content {
  constructor(page) {
    this.page = page;
    this.rows = page.locator("#content tbody tr");
    this.position = page.locator(".pagination span.page-link");
    this.next = page.getByRole("link", { name: "›" });
    this.last = page.locator(".pagination li:last-child a");
  }

  async importCsv(text) {
    const file = { name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
    await this.page.locator("input[name='file']").setInputFiles(file);
    await this.page.getByRole("button", { name: "Import" }).click();
  }
}

export class Query {
  constructor(page) {
    this.sql = page.locator("textarea#sql");
    this.execute = page.getByRole("button", { name: "Execute" });
    this.exportJson = page.getByRole("button", { name: "Export JSON" });
    this.heading = page.getByRole("heading", { name: "Results" });
  }
}
