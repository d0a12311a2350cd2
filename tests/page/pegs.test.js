// The page of `pegs --animate`.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, run, scratch, visit } from "./browser.js";

const file = scratch("pegs.html");
run("pegs", "solve", "triangle5", "--animate", file);

/** The texts of the elements that have not faded, once the next frame is drawn. */
const showing = (page, selector) =>
  page.$$eval(selector, async (all) => {
    await new Promise(requestAnimationFrame);
    return all.filter((each) => getComputedStyle(each).opacity === "1").map((each) => each.textContent);
  });

test("with reduced motion it waits, and the buttons, keys and slider step through the jumps", () => {
  const steps = async (page) => {
    const assertAfter = async (jumps, caption) => {
      assert.equal((await showing(page, ".peg")).length, 14 - jumps);
      assert.match((await showing(page, ".caption")).join("|"), caption);
      assert.deepEqual([await page.inputValue("input"), await page.textContent("#play")], [String(jumps), "Play"]);
    };
    await assertAfter(0, /^Jump 1 of 13: [^|]*$/);
    await page.click("#next");
    await page.keyboard.press("ArrowRight");
    await assertAfter(2, /^Jump 3 of 13: [^|]*$/);
    await page.click("#back");
    await assertAfter(1, /^Jump 2 of 13: [^|]*$/);
    await page.fill("input", "13");
    await assertAfter(13, /^1 peg left$/);
  };
  return visit(file, steps, { ...PHONE, reducedMotion: "reduce" });
});

test("otherwise it plays by itself, until it is paused", () =>
  visit(file, async (page) => {
    await page.waitForFunction(() => document.querySelector("input").value !== "0");
    await page.click("text=Pause");
    assert.ok(await page.$eval("svg", (picture) => picture.animationsPaused()));
    assert.equal(await page.textContent("#play"), "Play");
  }));
