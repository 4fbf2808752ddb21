import { connect } from "node:net";
import { createInterface } from "node:readline";

/** Delivers one HTML message to the server under test. See `serve` for its address. */
export async function sendMail(baseURL, { subject, to = "ann@example.test", cc, html = "Hello" }) {
  const from = "shop@example.test";
  const headers = [`From: ${from}`, `To: ${to}`, `Subject: ${subject}`, "Content-Type: text/html"];
  if (cc) headers.push(`Cc: ${cc}`);
  const commands = [
    "HELO localhost",
    `MAIL FROM:<${from}>`,
    `RCPT TO:<${to}>`,
    "DATA",
    [...headers, "", `<html><body>${html}</body></html>`, "."].join("\r\n"),
    "QUIT",
  ];
  const socket = connect(Number(new URL(baseURL).port), "127.0.0.2");
  for await (const reply of createInterface({ input: socket })) {
    if (!/^[23]/.test(reply)) throw new Error(`The mail was refused: ${reply}`);
    if (commands.length) socket.write(`${commands.shift()}\r\n`);
  }
}
