export class ListPage {
  constructor(page) {
    this.page = page;
    this.titles = page.locator("td.col-title");
    this.message = page.locator(".alert-success");
    this.create = page.getByRole("link", { name: "Create" });
    this.searchBox = page.getByPlaceholder("Search: title");
  }

  async open(name) {
    await this.page.goto("/admin/");
    const navigation = this.page.getByRole("navigation");
    await navigation.getByRole("link", { name: "Catalogue" }).click();
    await navigation.getByRole("link", { name }).click();
    await this.page.waitForURL(/\/admin\/\w+\//);
  }

  row(text) {
    return this.page.getByRole("row").filter({ hasText: text });
  }

  async search(text) {
    await this.searchBox.fill(text);
    await this.searchBox.press("Enter");
    await this.page.waitForURL(/search=/);
  }

  async filter(column, operation, value) {
    await this.page.getByRole("link", { name: "Add Filter" }).click();
    await this.page.locator(".field-filters").getByRole("link", { name: column }).click();
    const form = this.page.locator("#filter_form");
    await form.locator(".filter-op .select2-choice").click();
    await this.page.getByRole("option", { name: operation }).click();
    await form.locator(".filter-val").fill(value);
    await form.getByRole("button", { name: "Apply" }).click();
  }

  async moveToShelf(title, shelf) {
    await this.row(title).locator(".col-shelf a").click();
    const editor = this.page.locator(".editable-container");
    await editor.getByRole("textbox").fill(shelf);
    await editor.locator(".editable-submit").click();
  }
}

export class Form {
  constructor(page) {
    this.page = page;
    this.title = page.getByLabel("Title");
    this.year = page.getByLabel("Year");
    this.onLoan = page.getByLabel("On Loan");
    this.name = page.getByLabel("Name");
    this.save = page.getByRole("button", { name: "Save", exact: true });
    this.saveAndAdd = page.getByRole("button", { name: "Save and Add Another" });
    this.error = page.locator(".has-error .input-errors");
  }

  async chooseAuthor(name) {
    await this.page.locator("#s2id_author").click();
    await this.page.locator("#select2-drop").getByText(name).click();
  }
}
