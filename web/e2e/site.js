// The site's engine has addresses of 32 bits and no compiler, so it is held to the installed one.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

import { click, isFirefox, isSite, linkTo, open, scenario, status, writeRules } from "./harness.js";
import { askWorker, serveProgram } from "./hosts.js";

const EXAMPLES = new URL("../../examples/", import.meta.url);
const read = (path) => readFileSync(new URL(path, EXAMPLES), "utf8");

/** Expressions that a size or an address of 32 bits could spoil. */
const EXPRESSIONS = [
  "2**62 + n, -2**63 + n, 2**100 // 7, (2**40 + n) * (2**21 + 1), 2**63 % 1000003",
  "repr(0.1 + n), int(1e18), round(2.675, 2), round(1.5, 2**32)",
  "(2**32, 1) in {(0, 1)}, (2**32 + 1) in {1}, len({(0, 1), (2**32, 1)})",
  '"abcabc".find("a", 2**32), "abcabc".count("b", 2**32 + 1), "abc".startswith("", 2**32), "a,b".split(",", 2**32)[0]',
  "(1, 2, 3)[2**32:], (1, 2, 3)[::2**32 + 1], (1, 2, 3)[-2**32:2**32], len(range(2**40)), range(2**40)[2**33]",
  "tuple(deque((1, 2), maxlen=2**32)), () * 2**32, tuple(sorted({2**32, 2**33, 1}))",
  "[1][2**32]",
  "bool(2**62 * n), bool(-2**63 * n), not 2**62 + 2**32, all([n << 62]), len({0.5 * n, 1.5, 2.5})",
  "tuple(int(k ** 3) for k in range(60) if int((k ** 3) ** (1 / 3)) < k), tuple(int(log(3 ** k, 3)) for k in range(1, 40))",
  "tuple({(r, c) for r in range(20) for c in range(r, 20, 7)})",
];

function* requests() {
  for (const name of readdirSync(new URL("answers", EXAMPLES))) {
    const [rules, cases] = [read(name.replace(/jsonl$/, "py")), read(`answers/${name}`).trim().split("\n")];
    for (const { at, set } of cases.filter((_, index) => index % 8 === 0).map((line) => JSON.parse(line))) {
      yield ["play", { rules, at, set, limit: 5, figures: true }];
    }
  }
  for (const expression of EXPRESSIONS) {
    const rules = `from collections import deque\nfrom math import log\ndef moves(n):\n    if n == 1:\n        yield (${expression})\n`;
    yield ["solve", { rules, at: [1] }];
  }
  yield [
    "solve",
    {
      game: "digits-board",
      at: [Array.from({ length: 20 }, (_, row) => `${7n ** BigInt(40 + row)}`.replaceAll("0", "2").slice(0, 25))],
    },
  ];
  yield ["play", { game: "octal:0.77", at: "4294967301\n999999999999999999", limit: 3, wins: 2 }];
  yield ["solve", { game: "moore-nim", at: [[2 ** 40, 2 ** 33 + 1, 5]], set: { K: 2 ** 32 + 1 } }];
  yield ["table", { game: "subtraction:1,3,4294967298", to: 30 }];
  yield ["table", { game: "octal:0.137", from: 2 ** 32 - 3, to: 2 ** 32 + 3 }];
  yield ["plot", { game: "grundys-game", to: 3000, columns: 50 }];
  yield ["period", { game: "octal:0.16", to: 1_000_000 }];
  yield ["soldiers", { game: "soldiers", at: [["G--R-", "-R--G"]], set: { K: 2 } }];
  yield ["solve", { rules: read("chomp.py"), at: [[7, 7, 7, 7, 7]], need: "winner" }];
  yield ["solve", { rules: read("domineering.py"), at: [Array(4).fill(".....")], need: "winner" }];
  yield ["guess", { rules: read("stick-game.py"), to: 200 }];
  yield ["prove", { rules: read("benches.py"), claim: read("claims/benches.py") }];
  yield ["value", { rules: read("toads-and-frogs.py"), at: "TTT..FFF", explain: true }];
  yield ["calc", { expression: "{4294967297|1/4294967296} + *4" }];
  yield ["export", { rules: read("nim-game-two.py"), lang: "cpp", checks: 0, method: "search" }];
  const odds =
    "from grundy import case\nP = 0.0\ndef moves(n):\n    return range(int(n * P))\ndef read(words):\n    yield case(9, P=0.5)";
  yield ["read", { rules: odds, input: "" }];
  yield ["read", { game: "digits-board", input: "4294967298\n12\n34" }];
}

scenario(
  "the site gives the server's answers",
  async (page) => {
    const all = [...requests()].map(([route, request]) => [route, JSON.stringify(request)]);
    const server = await serveProgram(process.env.GRUNDY_PROGRAM);
    try {
      await open(page, "");
      const answers = await askWorker(page, all);
      // As text, which keeps every digit. An error's keys come in the same order from both.
      for (const [index, [route, body]] of all.entries()) {
        const expected = await (await fetch(`${server.address}api/${route}`, { method: "POST", body })).text();
        assert.equal(answers[index].text, expected, `${route} ${body.slice(-200)}`);
      }
    } finally {
      server.stop();
    }
  },
  { when: isSite && !isFirefox },
);

scenario(
  "what is too large for a browser says that the installed program is faster",
  async (page) => {
    const deep = "def down(n):\n    return n and 1 + down(n - 1)\ndef moves(n):\n    return range(min(n, down(n)))";
    await open(page, linkTo("rules", { rules: deep, at: "200", tab: "play" }));
    assert.match(await status(page), /You can win/);
    for (const [rules, cause] of [
      [deep.replace("down(n))", "down(10**6))"), /too deeply/],
      ["def moves(n):\n    return [0] * 10**8", /memory/],
    ]) {
      await writeRules(page, rules);
      assert.match(
        await page.getByRole("alert").filter({ hasText: cause }).innerText(),
        /installed program is many times faster/,
      );
    }
    await writeRules(page, deep);
    await click(page, "Hint");
    assert.match(await page.locator(".hint").innerText(), /200 → 0/);
  },
  { when: isSite },
);
