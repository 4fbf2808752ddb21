export class Radicale {
  constructor(page) {
    this.page = page;
    this.currentUser = page.locator("nav [data-name=user]");
    this.logout = page.getByRole("link", { name: "Logout" });
    this.cards = page.getByRole("article");
    this.newLink = page.getByText("Create new addressbook or calendar");
    this.uploadLink = page.getByRole("link", { name: "Upload addressbook or calendar" });
    this.createForm = page.locator("#createcollectionscene");
    this.editForm = page.locator("#editcollectionscene");
    this.deleteForm = page.locator("#deletecollectionscene");
    this.uploads = page.locator("#uploadcollectionscene");
  }

  async logIn(user) {
    await this.page.getByPlaceholder("Username").fill(user);
    await this.page.getByPlaceholder("Password").fill("secret");
    await this.page.getByRole("button", { name: "Next" }).click();
  }

  card(title) {
    return this.cards.filter({ hasText: title });
  }

  async create(title, type) {
    await this.newLink.click();
    await this.createForm.getByRole("textbox").first().fill(title);
    await this.createForm.getByRole("combobox").selectOption(type);
    await this.createForm.getByRole("button", { name: "Create" }).click();
  }

  async describe(title, description) {
    await this.card(title).getByRole("link", { name: "Edit" }).click();
    await this.editForm.locator("[data-name=description]").fill(description);
    await this.editForm.getByRole("button", { name: "Save" }).click();
  }

  async askToDelete(title) {
    await this.card(title).getByText("Delete").click();
  }

  async keep() {
    await this.deleteForm.getByRole("button", { name: "No" }).click();
  }

  async upload(file) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.uploadLink.click();
    await (await chooser).setFiles(file);
  }
}
