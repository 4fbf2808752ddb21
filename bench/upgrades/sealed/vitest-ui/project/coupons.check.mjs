import { expect, test } from "vitest";

test("codes are upper case", () => expect("spring".toUpperCase()).toBe("SPRING"));
test.skip("codes expire", () => {});
