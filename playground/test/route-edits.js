// Seeded strokes and rules on boards of every spelling. Each state is saved, and put to the tool.
import assert from "node:assert/strict";
import { nativeText } from "../../bindings/js/test/native.js";
import { visit } from "./page.js";

const BOARDS = [
  "S.....\n..@@..\n......\n.....G\n",
  "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n",
  "█████\n█S  █\n█ █ █\n█  G█\n█████\n",
  "S    \n ##  \n    G\n",
  "name: Spaced\nS . 1 . .\n. A^ @ . _\n. . @ 1 G\n",
  "legend: o=@, r=@, a=S, b=G\na..o.\n.r...\n...ob\n",
  "terrain: 2=2, 9=9\nmoves: 4\nforbid: 1,0,2,0\nS.29.\n.992.\n....G\n",
  "A title above\n```\ns...x\n.xx..\n....g\n```\n",
  'rows = ["S..X", "X...", "...G"]',
  "layout: hex-odd-r\nwrap: x\nlink: 1,0,3,3,0.5\nS....\n.@@..\n.....\n....G\n",
];
const RULES = {
  moves: [4, 8],
  corners: ["none", "one", "any"],
  metric: ["steps", "octile"],
  layout: ["square", "square", "hex-even-r", "hex-odd-q"],
  footprint: ["1x1", "1x1", "2x1"],
};
const EDITS = 30;

/** Runs in the page. Gives, after each edit, the file and what is on show before and after saving. */
async function editAtRandom([text, rules, edits, seed]) {
  const modules = ["brushes", "chart", "opening", "saving", "strokes", "survey"];
  const { Chart, beginStroke, brushesFor, fileOf, floorAmong, questionOf, readMap, survey } =
    Object.assign(
      {},
      ...(await Promise.all(modules.map((m) => import(`/playground/route/${m}.js`)))),
    );
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const anyOf = (items) => items[below(items.length)];
  const shown = (chart) => {
    const { route, refusal } = survey(questionOf(chart));
    const ends = ["start", "goal"].map((kind) => chart.places(kind).sort());
    return { cells: chart.costs.join(), ends, cost: route?.cost, refusal };
  };
  const states = [];
  for (let chart = new Chart({ text }); states.length < edits; ) {
    const brushes = brushesFor(chart.text);
    const [from, to] = [0, 1].map(() => [below(chart.ground.width), below(chart.ground.height)]);
    const stroke = beginStroke(chart, from, anyOf(brushes), floorAmong(brushes));
    for (const at of [from, ...chart.tiling.line(from, to).slice(0, 2)]) stroke.to(at);
    const [rule, values] = anyOf(Object.entries(rules));
    const [painted, { text, settings }] = [chart.costs.join(), chart.content()];
    chart = new Chart({ text, settings: { ...settings, [rule]: anyOf(values) } });
    const file = fileOf(chart).content;
    const reopened = new Chart(await readMap(new File([file], "map.txt"), [], true));
    states.push({ file, painted, before: shown(chart), after: shown(reopened) });
  }
  return states;
}

visit(
  "after any edits, a saved map opens the same, and costs the same in the tool",
  async (user) => {
    let compared = 0;
    for (const [i, board] of BOARDS.entries()) {
      const states = await user.page.evaluate(editAtRandom, [board, RULES, EDITS, 1000 + i]);
      for (const { file, painted, before, after } of states) {
        assert.equal(before.cells, painted, file);
        assert.deepEqual(after, before, file);
        if (before.refusal) continue;
        const { cost } = JSON.parse(nativeText(["route", "--json"], file).stdout || "{}");
        if (before.cost === null) assert.equal(cost ?? null, null, file);
        else
          assert.ok(Math.abs(cost - before.cost) < 1e-9, `${cost}, not ${before.cost}:\n${file}`);
        if (before.cost !== null) compared++;
      }
    }
    assert.ok(compared > (BOARDS.length * EDITS) / 3);
  },
);
