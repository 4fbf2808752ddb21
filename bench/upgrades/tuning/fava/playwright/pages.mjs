export class Fava {
  constructor(page) {
    this.page = page;
    this.title = page.locator(".page-title");
    this.sidebar = page.locator("aside");
    this.tagFilter = page.getByPlaceholder("Filter by tag, payee, ...");
    this.goToAccount = page.getByPlaceholder("Go to account");
    this.payees = page.locator("ol.journal strong.payee");
    this.errorCount = page.locator("#error-count .bubble");
  }

  async open(report) {
    await this.sidebar.getByRole("link", { name: report }).click();
  }

  async filter(text) {
    await this.tagFilter.fill(text);
    await this.tagFilter.press("Enter");
  }

  async openAccount(name) {
    await this.goToAccount.fill(name);
    await this.sidebar.locator(".account-selector li").first().click();
  }
}

export class Events {
  constructor(page) {
    this.page = page;
    this.table = page.locator("table[is='sortable-table']");
    this.descriptions = this.table.locator("tbody td:nth-child(2)");
  }

  async sortBy(column) {
    await this.table.getByText(column).click();
  }
}

export class NoteForm {
  constructor(page) {
    this.openLink = page.getByRole("link", { name: "+", exact: true });
    this.dialog = page.getByRole("dialog");
  }

  async add(account, comment) {
    await this.openLink.click();
    await this.dialog.getByRole("button", { name: "Note" }).click();
    await this.dialog.getByPlaceholder("Account").fill(account);
    await this.dialog.locator("textarea").fill(comment);
    await this.dialog.getByRole("button", { name: "Save", exact: true }).click();
  }
}

export class Editor {
  constructor(page) {
    this.page = page;
    this.source = page.locator(".cm-content");
    this.saveButton = page.getByTitle("Save (Ctrl+s)");
  }

  async append(line) {
    await this.source.click();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.insertText(`\n${line}\n`);
  }
}

export class TreeTable {
  constructor(page) {
    this.table = page.locator("tree-table");
    this.expandAll = page.getByRole("button", { name: "Expand all" });
  }

  account(name) {
    return this.table.getByRole("link", { name, exact: true });
  }

  async collapse(name) {
    await this.table.locator(`.account-cell[data-account-name="${name}"]`).click();
  }
}
