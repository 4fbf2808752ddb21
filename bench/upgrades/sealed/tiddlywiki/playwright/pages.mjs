export class Wiki {
  constructor(page) {
    this.page = page;
    this.sidebar = page.locator(".tc-sidebar-scrollable");
    this.newButton = page.getByRole("button", { name: "new tiddler", exact: true });
    this.advancedSearch = page.getByRole("button", { name: "advanced search", exact: true });
    this.hideSidebar = page.getByTitle("Hide sidebar");
    this.showSidebar = page.getByTitle("Show sidebar");
  }

  async open(title = "Home") {
    await this.page.goto(`/#${title}`);
  }

  tiddler(title) {
    return this.page.locator(`.tc-story-river > [data-tiddler-title="${title}"]`);
  }

  async selectTab(container, name) {
    await container.getByRole("button", { name, exact: true }).click();
  }

  async choose(title, action) {
    const tiddler = this.tiddler(title);
    await tiddler.getByRole("button", { name: "more", exact: true }).click();
    await tiddler.getByRole("button", { name: action, exact: true }).click();
  }
}

export class Editor {
  constructor(page) {
    this.frame = page.locator(".tc-tiddler-edit-frame");
    this.title = this.frame.locator("input.tc-titlebar");
    this.text = this.frame.frameLocator("iframe").locator("textarea");
    this.bold = this.frame.getByTitle("Apply bold formatting to selection");
    this.previewButton = this.frame.getByTitle("Show preview pane");
    this.preview = this.frame.locator(".tc-tiddler-preview-preview");
    this.done = this.frame.getByRole("button", { name: "ok", exact: true });
    this.cancel = this.frame.getByLabel("cancel");
  }
}
