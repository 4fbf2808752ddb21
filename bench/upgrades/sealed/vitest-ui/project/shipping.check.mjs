import { expect, test } from "vitest";

const postage = (grams) => (grams > 500 ? 9 : 4);

test("letters are cheap", () => expect(postage(20)).toBe(4));
test("parcels cost twelve", () => expect(postage(900)).toBe(12));
