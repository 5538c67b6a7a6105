import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { readText } from "./files.js";

// An example says what it prints in a comment after each `console.log`.
for (const page of ["bindings/js/README.md", "docs/languages/javascript.md"]) {
  test(`the examples of ${page}`, () => {
    const examples = [...readText(page).matchAll(/^```js\n(.*?)^```/gms)];
    assert.notEqual(examples.length, 0);
    for (const [, input] of examples) {
      const lines = [...input.matchAll(/console\.log.* \/\/ (.*\n)/g)].map(([, line]) => line);
      const printed = execFileSync(process.execPath, ["--input-type=module"], { input });
      assert.equal(printed.toString(), lines.join(""));
    }
  });
}
