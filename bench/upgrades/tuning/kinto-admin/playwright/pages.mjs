export class Admin {
  constructor(page) {
    this.page = page;
    this.sidebar = page.locator(".sidebar");
    this.userInfo = page.locator(".user-info");
    this.logout = page.getByRole("link", { name: "Logout" });
    this.signIn = page.getByRole("button", { name: "Sign in using" });
    this.success = page.locator(".notifications .alert-success");
  }

  async logIn(username, password) {
    await this.page.goto("/v1/admin/");
    await this.page.getByLabel("Basic Auth").click();
    await this.page.getByLabel("Username").fill(username);
    await this.page.getByLabel("Password").fill(password);
    await this.signIn.click();
  }

  collection(name) {
    return this.sidebar.getByRole("link", { name, exact: true });
  }

  async openTab(name) {
    await this.page.locator(".nav-tabs").getByText(name).click();
  }

  async createCollection(name) {
    await this.sidebar.getByText("Create collection").click();
    await this.page.getByLabel("Collection id").fill(name);
    await this.page.getByRole("button", { name: "Create collection" }).click();
  }
}

export class Records {
  constructor(page) {
    this.page = page;
    this.rows = page.locator(".record-list tbody tr");
    this.titles = this.rows.locator("td:first-child");
  }

  async sortBy(column) {
    await this.page.locator("th", { hasText: column }).locator(".sort-link").click();
  }

  async changeAuthor(title, author) {
    await this.rows.filter({ hasText: title }).getByTitle("Edit record").click();
    await this.page.getByLabel("Author").fill(author);
    await this.page.getByRole("button", { name: "Update record" }).click();
  }
}

export class Permissions {
  constructor(page) {
    this.anonymousRead = page.locator("#root_anonymous_0");
    this.submit = page.getByRole("button", { name: "Submit" });
  }
}
