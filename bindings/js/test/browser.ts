// Runs the installed package in the Chromium that WERSCORE_CHROMIUM names.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test } from "node:test";
import { chromium, type Page } from "playwright-core";
import { readText } from "./files.js";

const EXAMPLE = "node_modules/werscore/example";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
};

const server = createServer(async (request, response) => {
  const path = new URL(request.url ?? "", "file:").pathname;
  const body = await readFile(`.${path}`).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const executablePath = process.env.WERSCORE_CHROMIUM;
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });

/** Opens the example in `folder`, and fails if it logs or throws anything during `use`. */
async function visit(folder: string, use: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(`${origin}/${folder}/index.html`);
  await page.getByText("WER 50.00%: 1 substituted, 1 deleted, 1 inserted, of 6").waitFor();
  await use(page);
  assert.deepEqual(faults, []);
}

test("in Chromium", async (context) => {
  context.after(() => browser.close().finally(() => server.close()));

  await context.test("the golden cases", () =>
    visit(EXAMPLE, async (page) => {
      const { given, expected } = await page.evaluate(
        async ([script, table]) => (await import(script)).runGolden(table),
        ["/build/test/golden.js", readText("tests/data/golden.tsv")],
      );
      assert.ok(expected.length > 40);
      assert.deepEqual(given, expected);
    }),
  );

  await context.test("the example marks the errors, and text stays text", () =>
    visit(EXAMPLE, async (page) => {
      await page.getByLabel("Reference").fill("Ёлка stays <unk>");
      await page.getByLabel("Hypothesis").fill("палка stays <unk> <img src=x onerror=alert(1)>");
      assert.deepEqual(await page.locator("#edits del").allTextContents(), ["ёлка"]);
      assert.equal(await page.locator("#edits ins").first().textContent(), "палка");
      assert.deepEqual(await page.locator("#edits span").allTextContents(), ["stays", "<unk>"]);
      assert.equal(await page.locator("#edits :not(span, del, ins)").count(), 0);
      await page.getByLabel("Reference").fill("");
      assert.equal(await page.getByRole("status").textContent(), "The reference has no words.");
    }),
  );

  const bundle = process.env.WERSCORE_BUNDLE;
  if (bundle) await context.test("the example, bundled", () => visit(bundle, async () => {}));
});
