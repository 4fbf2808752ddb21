import { describe, expect, test } from "vitest";
import { sum } from "./money.mjs";

describe("totals", () => {
  test("adds two prices", () => {
    console.log("adding 3 and 4");
    expect(sum([3, 4])).toBe(7);
  });
  test("is zero when empty", () => expect(sum([])).toBe(0));
});
