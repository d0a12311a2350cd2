// Calls each test that lib.rs exports. The variable MODULE names the compiled file.
//
// An application would have the `wasm-bindgen` tool write the JavaScript that the module imports.
// That tool takes minutes to build, and the solvers import only a clock, so here it is written out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

/** The limit that lib.rs gives a search that must run out, and how late it may stop: in ms. */
const LIMIT = 200;
const LATENESS = 5000;

const module = new WebAssembly.Module(readFileSync(process.env.MODULE ?? "MODULE is not set"));

/**
 * Rust holds a JavaScript object by a number. The only one that it ever uses is `performance`, so
 * this number stands for every object. It is above those of `undefined` and the other constants.
 */
const HANDLE = 1 << 16;

/**
 * The bindings through which `web-time` finds `globalThis.performance` and reads it. Each is under
 * its name, less any hash. A new version of `wasm-bindgen` may call others.
 *
 * @type {Record<string, () => unknown>}
 */
const CLOCK = {
  __wbg_static_accessor_GLOBAL_THIS: () => HANDLE,
  __wbg_static_accessor_GLOBAL: () => HANDLE,
  __wbg_static_accessor_SELF: () => HANDLE,
  __wbg_static_accessor_WINDOW: () => HANDLE,
  __wbg_performance: () => HANDLE,
  __wbg___wbindgen_is_undefined: () => false,
  // Numbers below this are never cloned or dropped.
  __wbindgen_externref_statics_end: () => HANDLE + 1,
  __wbg_now: () => performance.now(),
};

/**
 * A fresh instance, since a trap may leave the last one in any state.
 *
 * @returns {WebAssembly.Exports}
 */
function instantiate() {
  /** @type {(pointer: number, length: number) => never} */
  const fail = (pointer, length) => {
    const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
    throw new Error(new TextDecoder().decode(new Uint8Array(buffer, pointer >>> 0, length)));
  };
  /** @type {WebAssembly.Imports} */
  const imports = { test: { fail } };
  for (const { module: source, name } of WebAssembly.Module.imports(module)) {
    const missing = () => assert.fail(`the module called ${name}, which is no part of a clock`);
    (imports[source] ??= {})[name] ??= CLOCK[name.replace(/_[0-9a-f]{16}$/, "")] ?? missing;
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  return exports;
}

const names = WebAssembly.Module.exports(module)
  .map(({ name }) => name)
  .filter((name) => name.startsWith("test_"));

test("each game has a puzzle to solve, and one to run out of time on", () => {
  for (const game of ["hex", "retro", "heaps", "pegs"]) {
    assert.equal(names.filter((name) => name.startsWith(`test_${game}_`)).length, 2, game);
  }
});

for (const name of names) {
  test(name.slice("test_".length).replaceAll("_", " "), () => {
    const exported = /** @type {() => void} */ (instantiate()[name]);
    const started = performance.now();
    exported();
    const took = performance.now() - started;
    if (name.endsWith("out_of_time")) {
      assert.ok(took >= LIMIT && took < LIMIT + LATENESS, `it stopped after ${took} ms`);
    }
  });
}
