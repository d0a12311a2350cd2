// Steps through a reviewed game. A step is the position after so many turns, and the address ends in
// its number, so that links and the browser's own buttons work.
"use strict";

{
  /** The least way across, in pixels, that makes a touch a swipe. */
  const SWIPE = 30;

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string | undefined} text */
  const words = (text) => text?.split(" ").filter(Boolean) ?? [];

  const board = byId("board");
  const list = byId("moves");
  const turns = /** @type {HTMLElement[]} */ ([...list.children]);
  const shapes = /** @type {NodeListOf<SVGElement>} */ (board.querySelectorAll("[data-cell]"));
  const cells = new Map([...shapes].map((cell) => [cell.dataset.cell ?? "", cell]));
  const marks = /** @type {HTMLTemplateElement} */ (byId("marks")).content;
  const graph = /** @type {SVGSVGElement} */ (document.querySelector("#graph"));
  const margin = Number(graph.dataset.margin);
  const span = graph.viewBox.baseVal.width - 2 * margin;
  let step = 0;

  /**
   * Draws a copy of one of a player's marks on a cell.
   * @param {string} name The cell.
   * @param {string} color
   * @param {string} selector The mark.
   * @param {string} kind A class for it.
   */
  const draw = (name, color, selector, kind) => {
    const mark = /** @type {Element} */ (marks.querySelector(`[data-cell]:has(.${color}) > ${selector}`)?.cloneNode(true));
    mark.classList.add("drawn", kind);
    cells.get(name)?.append(mark);
    return mark;
  };

  /**
   * The colour of each stone after so many turns, and the step at which it came.
   * @param {number} count
   */
  const stonesAfter = (count) => {
    /** @type {Map<string, {color: string, step: number}>} */
    const stones = new Map();
    [list, ...turns.slice(0, count)].forEach((turn, at) => {
      for (const [name, color] of words(turn.dataset.changes).map((change) => change.split(":"))) {
        if (color) stones.set(name, { color, step: at });
        else stones.delete(name);
      }
    });
    return stones;
  };

  /**
   * Draws the better moves, and the line of the best until it meets a stone.
   * @param {DOMStringMap} turn
   * @param {Map<string, unknown>} stones
   */
  const drawAdvice = ({ color = "", better, line }, stones) => {
    const colors = color === "black" ? ["black", "white"] : ["white", "black"];
    const moves = words(line);
    const blocked = moves.findIndex((name) => stones.has(name));
    const shown = blocked < 0 ? moves : moves.slice(0, blocked);
    shown.forEach((name, at) => {
      draw(name, colors[at % 2], "circle", "faint");
      if (at > 0) draw(name, "white", "text", "order").textContent = String(at + 1);
    });
    for (const name of words(better).filter((name) => !shown.includes(name, 1))) draw(name, color, ".key", "better");
  };

  /** @param {number} count */
  const show = (count) => {
    turns[step - 1]?.removeAttribute("aria-current");
    step = Math.max(0, Math.min(count, turns.length));
    const turn = turns[step - 1];
    const stones = stonesAfter(step);
    board.querySelectorAll("circle, .drawn").forEach((mark) => mark.remove());
    for (const [name, { color }] of stones) draw(name, color, "circle", "stone");
    if (turn) {
      const { cellPlayed, color = "", number = "" } = turn.dataset;
      if (cellPlayed) draw(cellPlayed, color, "text", "played").textContent = number;
      drawAdvice(turn.dataset, stones);
      turn.setAttribute("aria-current", "step");
    }
    byId("status").textContent = turn?.title ?? "Before the first move.";
    for (const id of ["first", "previous"]) byId(id).toggleAttribute("disabled", step === 0);
    for (const id of ["next", "last"]) byId(id).toggleAttribute("disabled", step === turns.length);
    const x = String(margin + (span * (step - 1)) / Math.max(turns.length - 1, 1));
    const visibility = turn ? "visible" : "hidden";
    Object.entries({ x1: x, x2: x, visibility }).forEach(([name, value]) => byId("cursor").setAttribute(name, value));
  };

  /** @param {number} count */
  const go = (count) => {
    show(count);
    // A browser may refuse so many changes of address, and the board is right without them.
    try {
      history.replaceState(null, "", `#turn-${step}`);
    } catch {
      /* The address lags behind. */
    }
  };

  const follow = () => show(Number(/^#turn-(\d+)$/.exec(location.hash)?.[1] ?? turns.length));
  addEventListener("hashchange", follow);
  follow();

  /** @type {Record<string, () => number>} */
  const BUTTONS = { first: () => 0, previous: () => step - 1, next: () => step + 1, last: () => turns.length };
  for (const [id, target] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => go(target()));

  /** @type {Record<string, string | undefined>} */
  const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
  document.addEventListener("keydown", (event) => {
    const id = KEYS[event.key];
    if (!id || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(BUTTONS[id]());
  });

  /** @param {PointerEvent} event */
  const scrub = (event) => {
    if (event.type === "pointermove" && event.buttons === 0) return;
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(graph.getScreenCTM()?.inverse());
    go(1 + Math.max(0, Math.round(((x - margin) / span) * (turns.length - 1))));
  };
  graph.addEventListener("pointerdown", scrub);
  graph.addEventListener("pointermove", scrub);

  let pressed = 0;
  board.addEventListener("pointerdown", (event) => (pressed = event.clientX));
  board.addEventListener("pointerup", (event) => {
    const way = event.clientX - pressed;
    if (Math.abs(way) >= SWIPE) return go(step - Math.sign(way));
    // A tap goes to the move on that cell, whether that is past or still to come.
    const name = /** @type {Element} */ (event.target).closest("[data-cell]")?.getAttribute("data-cell") ?? "";
    const stone = stonesAfter(step).get(name) ?? stonesAfter(turns.length).get(name);
    if (stone) go(stone.step);
  });
}
