export class StudyList {
  constructor(page) {
    this.page = page;
    this.search = page.getByPlaceholder("Search study");
    this.newButton = page.getByRole("button", { name: "Create new study" });
    this.dialog = page.getByRole("dialog");
    this.name = this.dialog.getByLabel("Study name");
    this.createButton = this.dialog.getByRole("button", { name: "Create" });
  }

  async open() {
    await this.page.goto("/dashboard");
  }

  link(name) {
    return this.page.getByRole("link", { name });
  }

  row(name) {
    return this.page.getByRole("row").filter({ hasText: name });
  }

  async startStudy(kind, name) {
    await this.newButton.click();
    await this.page.getByRole("menuitem", { name: kind }).click();
    await this.name.fill(name);
  }
}

export class Study {
  constructor(page) {
    this.page = page;
    this.history = page.locator("#graph-history .main-svg").first();
    this.trials = page.getByRole("table", { name: "data grid" });
    this.home = page.getByTitle("Go to the top");
  }

  heading(name) {
    return this.page.getByRole("heading", { name });
  }

  async sortBy(column) {
    await this.trials.getByRole("button", { name: column, exact: true }).click();
  }
}
