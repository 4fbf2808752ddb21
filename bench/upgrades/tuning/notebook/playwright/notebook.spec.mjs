import { randomUUID } from "node:crypto";
import { test, expect } from "@playwright/test";
import { FileList, Notebook, TextEditor } from "./pages.mjs";

let folder;

const read = async (request, name = "") =>
  (await (await request.get(`/api/contents/${folder}/${name}`)).json()).content;
const write = (request, name, data) => request.put(`/api/contents/${folder}/${name}`, { data });
const sessions = async (request) => (await request.get("/api/sessions")).json();

async function openNotebook(page, ...sources) {
  const empty = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const content = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "python3", display_name: "Python 3" } },
    cells: sources.map((source) => ({ ...empty, source })),
  };
  await write(page.request, "sales.ipynb", { type: "notebook", content });
  await page.goto(`/notebooks/${folder}/sales.ipynb`);
  const notebook = new Notebook(page);
  await expect(notebook.kernelIdle).toBeVisible();
  return notebook;
}

test.beforeEach(async ({ request }) => {
  folder = `work-${randomUUID().slice(0, 8)}`;
  await request.put(`/api/contents/${folder}`, { data: { type: "directory" } });
});

test.afterEach(async ({ request }) => {
  for (const { id } of await sessions(request)) await request.delete(`/api/sessions/${id}`);
});

test("a new notebook opens with a Python kernel", async ({ page, request }) => {
  await page.goto(`/tree/${folder}`);
  const notebook = await new FileList(page).newNotebook();
  await expect(notebook.title).toContainText("Untitled");
  await expect(notebook.kernelName).toContainText("Python 3");
  await expect(notebook.cells).toHaveCount(1);
  expect((await read(request)).map((file) => file.name)).toEqual(["Untitled.ipynb"]);
});

test("restarting clears what the cells printed", async ({ page }) => {
  const notebook = await openNotebook(page, "price = 20\nprint(price)", "print(price * 3)");
  await notebook.runAll();
  await expect(notebook.outputs).toHaveText(["20", "60"]);
  await notebook.restartAndClear();
  await expect(notebook.outputs).toHaveCount(0);
});

test("a new cell is moved up and saved", async ({ page, request }) => {
  const notebook = await openNotebook(page, "total = price");
  await notebook.insertButton.click();
  await notebook.type(1, "price = 5");
  await notebook.moveUpButton.click();
  await notebook.saveButton.click();
  await expect
    .poll(async () => (await read(request, "sales.ipynb")).cells.map((cell) => cell.source))
    .toEqual(["price = 5", "total = price"]);
});

test("a running notebook is shut down from the dashboard", async ({ page, request }) => {
  const data = { path: `${folder}/sales.ipynb`, type: "notebook", kernel: { name: "python3" } };
  await request.post("/api/sessions", { data });
  await page.goto(`/tree/${folder}`);
  const files = new FileList(page);
  await files.runningTab.click();
  await expect(files.running).toContainText("sales.ipynb");
  await files.shutdownButton.click();
  await expect(files.running).not.toContainText("sales.ipynb");
  await expect.poll(() => sessions(request)).toEqual([]);
});

test("a text file is edited and saved", async ({ page, request }) => {
  await write(request, "todo.txt", { type: "file", format: "text", content: "Call Maren.\n" });
  await page.goto(`/edit/${folder}/todo.txt`);
  const editor = new TextEditor(page);
  await expect(editor.text).toContainText("Call Maren.");
  await editor.append("Order paper.");
  await editor.save();
  await expect.poll(() => read(request, "todo.txt")).toBe("Call Maren.\nOrder paper.");
});
