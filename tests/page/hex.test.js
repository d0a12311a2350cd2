// The page of `hex explain`.
import assert from "node:assert/strict";
import { test } from "node:test";

import { SMALL_PHONE, assertFits, hex, scratch, visit as visitFile } from "./browser.js";

const DEMER = "...../XO.../..O../....X/...../Black to move";

/** Runs `steps` on a position's page. */
function visit(position, steps, options) {
  const file = scratch("page.html");
  const proof = scratch("proof");
  const explanation = hex("explain", position, "--output", file, "--proof", proof);
  const withHelpers = (page) => {
    // Each is one step in the page, since a redraw between two would leave the shapes detached.
    const cells = (selector) =>
      page.$eval(
        "#board",
        (board, selector) => [...board.querySelectorAll(selector)].map((shape) => shape.closest("[data-cell]").dataset.cell),
        selector,
      );
    const moves = () =>
      page.$eval("#board", (board) =>
        [...board.querySelectorAll("text.drawn")]
          .sort((a, b) => a.textContent - b.textContent)
          .map((number) => number.parentNode.dataset.cell),
      );
    const click = (cell) => page.click(`#board [data-cell="${cell}"]`, { force: true });
    return steps({ page, explanation, proof, cells, moves, click });
  };
  return visitFile(file, withHelpers, options);
}

test("a wrong first move is refuted as the text says, and undo takes it back", () =>
  visit(DEMER, async ({ page, explanation, moves, click }) => {
    for (const { tries, reply } of explanation.tries.variations) {
      await click(tries[0]);
      assert.deepEqual(await moves(), [tries[0], reply]);
      assert.match(await page.textContent("#status"), new RegExp(`White answers at ${reply}`));
      await page.click("#undo");
      assert.deepEqual(await moves(), []);
    }
    assert.ok(explanation.tries.variations.length > 0 && (await page.isDisabled("#undo")));
  }));

test("after the winning move the reader defends, and taken cells do nothing", () =>
  visit(DEMER, async ({ page, moves, click }) => {
    for (const cell of ["a3", "a3", "c3", "b3"]) await click(cell);
    assert.deepEqual(await moves(), ["a3", "b3", "a4"]);
    await page.focus('#board [data-cell="a5"]');
    await page.keyboard.press("Enter");
    assert.deepEqual(await moves(), ["a3", "b3", "a4", "a5", "b4"]);
    await page.click("#undo");
    assert.deepEqual(await moves(), ["a3", "b3", "a4"]);
    await page.click("#reset");
    assert.deepEqual(await moves(), []);
  }));

test("hovering over a threat shades its carrier and marks its key", () =>
  visit(DEMER, async ({ page, explanation, cells, moves, click }) => {
    await click("a3");
    assert.ok(explanation.tries.threats.length > 0);
    for (const { key, carrier } of explanation.tries.threats) {
      await page.getByText(`${key} [${carrier.join(" ")}]`).hover();
      assert.deepEqual([await cells(".carrier"), await cells(".key"), await moves()], [carrier, [key], []]);
      const fill = await page.$eval("#board .key", (shape) => shape.ownerDocument.defaultView.getComputedStyle(shape).fill);
      assert.equal(fill, "rgb(0, 255, 255)");
    }
    await page.hover("h1");
    assert.deepEqual([await cells(".carrier"), await moves()], [[], ["a3"]]);
  }));

test("clicking a move of the text plays the game up to it", () =>
  visit(DEMER, async ({ page, moves }) => {
    await page.click('[data-moves="a3 b3 a4"] >> nth=0');
    await page.hover("h1");
    assert.deepEqual(await moves(), ["a3", "b3", "a4"]);
  }));

test("the page plays exactly as the library does, and always wins", async () => {
  /** In the page: clicks free cells at random until the game ends, and returns them. */
  const playOut = (seed) => {
    const clicked = [];
    for (let free; (free = document.querySelectorAll("#board .free")).length > 0; ) {
      seed = (seed * 48271) % 2147483647;
      const cell = free[seed % free.length];
      clicked.push(cell.dataset.cell);
      cell.dispatchEvent(new MouseEvent("click"));
    }
    return clicked;
  };
  let seed = 1942;
  for (const position of [
    DEMER,
    "X.O.O/...../...../...../....X/Black to move",
    "....../..O.../....../.....X/....../....../Black to move",
    "......./......./..X..../......./......./White to move",
    "...../...../..X../...../...../White to move",
  ]) {
    await visit(position, async ({ page, proof, moves }) => {
      for (let game = 0; game < 12; game += 1) {
        const clicked = await page.evaluate(playOut, (seed += 7919));
        const played = hex("check", proof, "--play", ...clicked);
        assert.deepEqual(await moves(), played.game);
        const moverWins = played.winning_moves.includes(clicked[0]);
        const winner = moverWins === (played.to_move === "black") ? "Black" : "White";
        assert.match(await page.textContent("#status"), new RegExp(`${winner} has won`));
        await page.dispatchEvent("#reset", "click");
      }
    });
  }
});

test("a finished game cannot be played on", () =>
  visit("X./XO/White to move", async ({ page, cells }) => {
    assert.deepEqual([await cells(".free"), await page.textContent("#status")], [[], "Black has won."]);
  }));

test("on a phone the page fits, and a tap shows a threat's cells", () =>
  visit(
    DEMER,
    async ({ page, explanation, cells }) => {
      await assertFits(page);
      const [{ key, carrier }] = explanation.tries.threats;
      await page.getByText(`${key} [${carrier.join(" ")}]`).tap();
      assert.deepEqual([await cells(".carrier"), await cells(".key")], [carrier, [key]]);
    },
    SMALL_PHONE,
  ));

test("on a phone the board's panel takes less than half the screen, and keeps its key in view", async () => {
  const steps = async ({ page, click }) => {
    for (const cell of ["a3", "b3"]) {
      await click(cell);
      await page.locator(".phrase").last().scrollIntoViewIfNeeded();
      const { width, height } = page.viewportSize();
      const [panel, key] = [await page.locator("aside").boundingBox(), await page.locator("#key").boundingBox()];
      assert.ok(panel.width * panel.height < 0.45 * width * height && panel.y + panel.height <= height, JSON.stringify(panel));
      assert.ok(key.y >= 0 && key.height > 0);
    }
  };
  for (const phone of [SMALL_PHONE, { ...SMALL_PHONE, viewport: { width: 640, height: 360 } }]) await visit(DEMER, steps, phone);
});

test("a tap on a threat keeps the game in progress", () =>
  visit(
    DEMER,
    async ({ page, cells, moves, click }) => {
      const threat = page.locator('.phrase[data-moves=""]:not([data-key=""])').first();
      for (const cell of ["a3", "b3"]) await click(cell);
      const game = await moves();
      for (const leave of [() => page.tap("#resume"), () => page.tap('#board [data-cell="e1"]', { force: true })]) {
        await threat.tap();
        assert.deepEqual([await cells(".key"), await moves()], [[await threat.getAttribute("data-key")], []]);
        await leave();
        assert.deepEqual([await cells(".key"), await moves()], [[], game]);
      }
      await threat.tap();
      await page.tap("#adopt");
      assert.deepEqual([await moves(), await page.isDisabled("#undo")], [[], true]);
    },
    SMALL_PHONE,
  ));

test("the proof takes a win in one", () =>
  visit(DEMER, async ({ page, click }) => {
    for (const cell of ["a3", "b3", "a1", "d5"]) await click(cell);
    /** In the page: whether Black, who is not to move, has a cell that joins top and bottom. */
    const passedOver = () => {
      const named = (selector) => [...document.querySelectorAll(selector)].map((it) => it.closest("[data-cell]").dataset.cell);
      const last = [...document.querySelectorAll("#board text.drawn")].sort((a, b) => b.textContent - a.textContent)[0];
      const earlier = named("#board circle.black").filter((cell) => cell !== last.parentNode.dataset.cell);
      const steps = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
      return named("#board .free").some((extra) => {
        const stones = [...earlier, extra];
        const reached = new Set(stones.filter((cell) => cell[1] === "1"));
        for (const cell of reached) {
          const around = steps.map(([x, y]) => String.fromCharCode(cell.charCodeAt(0) + x) + (Number(cell[1]) + y));
          for (const next of around) if (stones.includes(next)) reached.add(next);
        }
        return [...reached].some((cell) => cell[1] === "5");
      });
    };
    for (let seed = 1; seed <= 12; seed += 1) {
      for (let free = page.locator("#board .free"), count; (count = await free.count()) > 0; ) {
        assert.equal(await page.evaluate(passedOver), false);
        await free.nth((seed * seed + 3 * seed) % count).dispatchEvent("click");
      }
      await page.dispatchEvent("#reset", "click");
      await click("a3");
    }
  }));

test("arrow keys move among the cells and the words, and the board is never far", () =>
  visit(DEMER, async ({ page, moves }) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.evaluate(() => document.activeElement.dataset.cell ?? document.activeElement.textContent);
    };
    assert.equal(await press("Tab", "ArrowLeft", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft"), "a3");
    await press("Enter");
    assert.deepEqual(await moves(), ["a3"]);
    const phrases = await page.locator("main :is(.phrase, summary):visible").allTextContents();
    assert.equal(await press("Escape", "ArrowRight"), phrases[1]);
    await page.locator(".phrase:visible").last().focus();
    assert.deepEqual([await press("Escape"), await press("Escape")], ["a3", phrases.at(-1)]);
    assert.equal(await press("Shift+Tab", "Shift+Tab", "Shift+Tab"), "a3");
  }));
