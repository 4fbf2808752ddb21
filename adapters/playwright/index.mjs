import limpet from "./index.js";

export * from "@playwright/test";
export const test = limpet.test;
export default test;
