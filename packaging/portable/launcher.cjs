#!/usr/bin/env node
// The command of the npm package "limpet": runs the program from this machine's own package.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const COULD_NOT_RUN = 2;

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`limpet: ${message}`);
  process.exit(COULD_NOT_RUN);
}

function findProgram() {
  if (process.platform !== "linux") fail("it runs on Linux only; on Windows, install it in WSL");
  const name = `limpet-linux-${process.arch}`;
  try {
    return require.resolve(`${name}/bin/limpet`);
  } catch {
    return fail(`the package ${name} is missing; install it, and do not omit optional dependencies`);
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
// A terminal sends Ctrl-C to the program as well, and a second one would cut the suite's clean-up.
process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
process.on("SIGTERM", () => child.kill("SIGTERM"));
process.on("SIGHUP", () => child.kill("SIGHUP"));
