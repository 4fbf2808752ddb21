export class Table {
  constructor(page) {
    this.page = page;
    this.search = page.getByLabel("Search:");
    this.apply = page.getByRole("button", { name: "Apply" });
    this.suggestions = page.locator(".suggested-facets");
    this.exports = page.locator("#export");
  }

  async open(name) {
    await this.page.goto("/");
    await this.page.getByRole("link", { name, exact: true }).click();
  }

  cells(column) {
    return this.page.locator(`td.col-${column}`);
  }

  facet(column) {
    return this.page.locator(`#facet-${column}`);
  }

  async columnAction(column, name) {
    await this.page.locator(`th[data-column="${column}"] svg`).click();
    await this.page.getByRole("link", { name }).click();
  }
}

export class Query {
  constructor(page) {
    this.page = page;
    this.editor = page.locator("form.sql .CodeMirror");
    this.format = page.getByRole("button", { name: "Format SQL" });
    this.run = page.getByRole("button", { name: "Run SQL" });
  }

  async open() {
    await this.page.goto("/");
    await this.page.getByRole("link", { name: "garden" }).click();
  }

  async write(sql) {
    await this.editor.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(sql);
  }
}
