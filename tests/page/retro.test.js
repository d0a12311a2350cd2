// The page of `retro unplay`.
import assert from "node:assert/strict";
import { test } from "node:test";

import { SMALL_PHONE, assertFits, run, scratch, visit } from "./browser.js";

const SCHERER = "2QRNbqr/pk1pBppp/RppKp3/P2N4/8/7P/2P1P1P1/5B2 b - -";

test("the arrow keys step back through the forced plies, one board at a time", async () => {
  const file = scratch("retro.html");
  run("retro", "unplay", SCHERER, "--output", file);
  const steps = async (page) => {
    await page.click("label >> nth=0");
    for (const words of [/c7-c8=Q/, /Ka8xBb7/, /Bc8-b7/, /b7-b6/, /two games part/]) {
      assert.equal(await page.locator("svg:visible").count(), 1);
      assert.match(await page.textContent("h2:visible"), words);
      await assertFits(page);
      await page.keyboard.press("ArrowRight");
    }
  };
  await visit(file, steps, SMALL_PHONE);
});
