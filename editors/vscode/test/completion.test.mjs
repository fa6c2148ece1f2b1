// Writes a function key by key. Only new names and literals are typed in full; all else is the first offer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, User } from "./user.mjs";

const START = "func.func private @sum_all(i32) -> i32\n\n";

const WRITTEN = `func.func @sum(%count: index, %term: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = arith.constant 100 : i32
  %total = scf.for %i = %zero to %count step %one iter_args(%partial = %start) -> (i32) {
    %next = arith.addi %partial, %term : i32
    scf.yield %next : i32
  }
  return %total : i32
}`;

const GENERIC = `func.func @less(%a: i32, %b: i32) {
  %less = 
  return
}
`;

/** A quick typist's time from one key to the next. */
const KEY_DELAY_MS = 60;

test("completion", async (suite) => {
  // The first file may open before VS Code has read the extension's default.
  const settings = { "editor.tabSize": 2 };
  const user = await User.start(suite, { files: { "sum.mlir": START, "generic.mlir": GENERIC }, settings });
  const { page, keyboard } = user;
  const list = page.locator(".suggest-widget.visible");

  const type = (text) => keyboard.type(text, { delay: KEY_DELAY_MS });
  const nextPlaceholder = () => keyboard.press("Tab");

  async function assertFirstOffer(label) {
    const first = list.locator(".monaco-list-row.focused .label-name");
    await eventually(async () => assert.deepEqual(await first.allInnerTexts(), [label]));
  }

  async function take(typed, label) {
    await type(typed);
    await assertFirstOffer(label);
    await keyboard.press("Enter");
    await list.waitFor({ state: "hidden" });
  }

  async function fill(typed, label) {
    await take(typed, label);
    await nextPlaceholder();
  }

  async function define(name) {
    await type(name);

    // Only a request by hand shows that the answer is empty.
    await keyboard.press("Control+Space");
    await list.getByText("No suggestions").waitFor();
    await nextPlaceholder();
  }

  async function constant(name, literal, typed, typeName) {
    await take(`${name} = arith.c`, "arith.constant");
    await type(literal);
    await nextPlaceholder();
    await fill(typed, typeName);
    await keyboard.press("Enter");
  }

  async function assertSaved(name, expected) {
    await keyboard.press("Control+S");
    await eventually(() => assert.equal(user.onDisk(name), expected));
  }

  await user.step("Tab keeps a new name that starts like an old one", async () => {
    await user.hover(1, 21, "(i32) -> i32");
    await keyboard.press("Control+End");
    await take("func.f", "func.func");
    await define("@sum");
    await take("%count: ind", "index");
    await fill(", %term: i3", "i32");
    await fill("i3", "i32");
    await user.line(/func.func.@sum\(%count:.index,.%term:.i32\).->.i32.\{/).waitFor();
  });

  await user.step("the list reopens at the dot after a dialect", async () => {
    await take("%zero = ari", "arith");
    await take(".", "arith.constant");
    await type("0");
    await nextPlaceholder();
    await fill("ind", "index");
    await keyboard.press("Enter");

    await constant("%one", "1", "ind", "index");
    await constant("%start", "100", "i3", "i32");
  });

  await user.step("a loop with a result has iter_args, and its placeholders complete", async () => {
    await take("%total = scf.f", "scf.for");
    await define("%i");
    await fill("%z", "%zero");
    await fill("%c", "%count");
    await fill("%o", "%one");
    await define("%partial");
    await type("%");
    await assertFirstOffer("%start");
    await user.screenshot("completion");
    await fill("s", "%start");
    await fill("i3", "i32");
  });

  await user.step("the common op for the type comes first", async () => {
    await take("%next = arith.add", "arith.addi");
    await fill("%p", "%partial");
    await fill("%t", "%term");
    await fill("i3", "i32");
    await keyboard.press("Enter");
  });

  await user.step("terminators come with their operands, and the function is valid", async () => {
    await take("scf.y", "scf.yield");
    await nextPlaceholder();
    await keyboard.press("ArrowDown");
    await keyboard.press("End");
    await keyboard.press("Enter");
    await take("ret", "return");
    await nextPlaceholder();

    await assertSaved("sum.mlir", START + WRITTEN);
    await eventually(async () => assert.match(await user.problems.innerText(), /^\s*0\s+0\s*$/));
  });

  await user.step("the generic form completes its name and its attributes", async () => {
    await user.open("generic.mlir");
    await user.goTo(2, 11);
    await take('"arith.cmp', "arith.cmpi");
    await take('"(%a', "%a");
    await take(", %b", "%b");
    await take(") <{p", "predicate");
    await take("slt", "slt");
    await nextPlaceholder();
    await take("}> : (i3", "i32");
    await take(", i3", "i32");
    await take(") -> i1", "i1");

    const op = '"arith.cmpi"(%a, %b) <{predicate = 2 : i64}> : (i32, i32) -> i1';
    await assertSaved("generic.mlir", GENERIC.replace("= ", `= ${op}`));
  });

  await user.step("hover explains an attribute, and sums up an op with a link", async () => {
    await user.hover(2, 36, "Here it is slt");
    await keyboard.press("Escape");

    const hover = await user.hover(2, 14, "Operands and results");
    assert.match(await hover.getByText("Documentation").getAttribute("data-href"), /^https:\/\/mlir\.llvm\.org\//);
    await user.screenshot("op hover");
  });
});
