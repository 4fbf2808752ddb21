export class App {
  constructor(page) {
    this.page = page;
    this.sidebar = page.getByTestId("stSidebar");
    this.alert = page.getByRole("alert");
    this.rows = page.getByTestId("stTable").locator("tbody tr");
    this.searchBox = this.sidebar.getByLabel("Search");
  }

  async open() {
    await this.page.goto("/");
    // The first run of the script imports pandas, which takes longer than any later step.
    await this.page.getByTestId("stTable").waitFor({ timeout: 40000 });
  }

  async goTo(name) {
    await this.sidebar.getByRole("link", { name }).click();
    await this.page.getByRole("heading", { name }).waitFor();
  }

  tab(name) {
    return this.page.getByRole("tab", { name });
  }

  metric(label) {
    const metric = this.page.getByTestId("metric-container").filter({ hasText: label });
    return metric.getByTestId("stMetricValue");
  }

  async dropCategory(name) {
    const tag = this.sidebar.getByRole("button", { name: `${name}, close by backspace` });
    await tag.locator("svg").click();
  }

  async chooseFromMenu(name) {
    await this.page.locator("#MainMenu button").click();
    await this.page.getByTestId("main-menu-list").getByText(name, { exact: true }).click();
  }
}

export class ExpenseForm {
  constructor(page) {
    this.page = page;
    this.form = page.getByTestId("stForm");
    this.description = this.form.getByLabel("Description");
    this.amount = this.form.getByRole("spinbutton", { name: "Amount" });
    this.submit = this.form.getByRole("button", { name: "Add expense" });
  }

  async chooseCategory(name) {
    await this.form.locator(".stSelectbox [data-baseweb=select]").click();
    await this.page.getByRole("option", { name }).click();
  }
}
