// Runs in Node. Replaces the jobs in the file that it is given with their answers.
/* global require, process */
const fs = require("node:fs");
const { join } = require("node:path");

/** @typedef {{path: string, prettier: string, before: string, after: string}} Job */

/** @param {Job} job */
async function format({ path, prettier: folder, before, after }) {
  const prettier = require(folder);
  const project = join(folder, "../..");
  process.chdir(project); // Plugins are named from there.
  const ignored = await prettier.getFileInfo(path, { ignorePath: ".prettierignore" });
  if (ignored.ignored) return {};
  const options = { ...(await prettier.resolveConfig(path, { editorconfig: true })), filepath: path };
  try {
    if (!(await prettier.check(before, options))) return {};
  } catch {
    return {}; // A language that it does not know.
  }
  // Prettier sometimes changes its own output once more.
  return { text: await prettier.format(await prettier.format(after, options), options) };
}

async function formatAll() {
  const answers = [];
  for (const job of JSON.parse(fs.readFileSync(process.argv[1], "utf8")))
    answers.push(await format(job).catch((error) => ({ error: String(error).split("\n")[0] })));
  fs.writeFileSync(process.argv[1], JSON.stringify(answers));
}

formatAll();
