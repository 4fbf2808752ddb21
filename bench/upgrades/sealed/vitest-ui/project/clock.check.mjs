import { test } from "vitest";

test("tells the time", () => console.log(`ran at ${Date.now()}`));
