// The page of `hex review`.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, SMALL_PHONE, assertFits, hex, run, scratch, visit } from "./browser.js";

const cells = (page, selector) =>
  page.$eval("#board", (board, it) => [...board.querySelectorAll(it)].map((shape) => shape.parentNode.dataset.cell), selector);
const step = (page) => page.$$eval("#moves > *", (moves) => moves.findIndex((move) => move.ariaCurrent) + 1);

test("a mistake links to its position, its better moves and its explanation, and names stay text", async () => {
  const file = scratch("review.html");
  const name = "<script>document.title = 1</script>";
  const review = hex("review", `(;SZ[4]PB[${name}];B[b2];W[a1];B[c2];W[b3])`, "--output", file);
  assert.ok(review.mistakes.length > 0);
  const steps = async (page) => {
    assert.equal(await page.title(), `${name} against White, on 4x4`);
    for (const move of review.moves.filter((move) => move.mistake)) {
      await page.click(`#points a[href="#turn-${move.number}"]`);
      await page.waitForSelector(`#status >> text=Move ${move.number},`);
      const [keys, line] = [await cells(page, ".better"), await cells(page, ".faint")];
      assert.ok(keys.includes(move.best_move) && keys.every((key) => move.winning_moves.includes(key)));
      assert.ok(line.includes(move.best_move) && line.every((cell) => move.best_line.includes(cell)));
      await page.click(`#why-${move.number} summary`);
      assert.match(await page.innerText(`#why-${move.number} pre`), new RegExp(`${move.move} loses`));
    }
    await assertFits(page);
  };
  await visit(file, steps, SMALL_PHONE);
});

test("the board steps by buttons, keys, the graph and the stones, through a swap", async () => {
  const file = scratch("steps.html");
  hex("review", "5x5 a2 swap-pieces c3 d2 b4", "--output", file);
  await visit(file, async (page) => {
    const stones = async () => [await cells(page, ".stone.black"), await cells(page, ".stone.white")];
    assert.deepEqual(await stones(), [["c3", "b4"], ["b1", "d2"]]);
    assert.ok(await page.isDisabled("#next"));
    await page.keyboard.press("Home");
    assert.deepEqual(await stones(), [[], []]);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await stones(), [["a2"], []]);
    await page.click("#next");
    assert.deepEqual(await stones(), [[], ["b1"]]);
    await page.click('#board [data-cell="d2"]', { force: true });
    assert.deepEqual([await step(page), await cells(page, ".played")], [4, ["d2"]]);
    await page.reload();
    await page.keyboard.press("ArrowLeft");
    assert.equal(await step(page), 3);
    await page.click("#graph", { position: { x: 2, y: 40 } });
    assert.equal(await step(page), 1);
  });
});

test("on a phone a large game is stepped by taps and swipes, and its estimates are called so", async () => {
  const file = scratch("large.html");
  // It is not all proved, so the status is 3.
  assert.throws(() => run("hex", "review", "13x13 a3 j10 d10 a1 g7", "--nodes", "60", "--output", file), { status: 3 });
  const steps = async (page) => {
    await assertFits(page);
    assert.match(await page.textContent("#status"), /^Move 5, .*Estimate/);
    await page.tap("#previous");
    assert.equal(await step(page), 4);
    assert.equal((await cells(page, ".better")).length, 1);
    const touch = await page.context().newCDPSession(page);
    const { x, y, height } = await page.locator("#board").boundingBox();
    const at = (across) => [{ x: x + across, y: y + height / 2 }];
    for (const [type, touchPoints] of [["touchStart", at(100)], ["touchMove", at(150)], ["touchMove", at(200)], ["touchEnd", []]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    assert.equal(await step(page), 3);
    await page.tap("#graph", { position: { x: 3, y: 30 } });
    assert.equal(await step(page), 1);
  };
  await visit(file, steps, PHONE);
});

test("a review of very many mistakes tells them all", async () => {
  const file = scratch("passes.html");
  const review = hex("review", `(;GM[11]SZ[3]${";B[pass];W[pass]".repeat(100)})`, "--output", file);
  assert.ok(review.mistakes.length > 190);
  const steps = async (page) => {
    const told = await page.$$eval("#points a", (links) => links.map((link) => Number(link.text.match(/Move (\d+),/)[1])));
    assert.deepEqual(told, review.mistakes);
    await assertFits(page);
  };
  await visit(file, steps, PHONE);
});
