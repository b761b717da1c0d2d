import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, generate, trace } from "gridray";

test("clicks place, turn and take back a piece, and undo reverts each", () => {
  const game = new Game("place: 1 ?, any T?\n>..\n..*");
  assert.deepEqual(game.stock, [
    { cell: "?", count: 1 },
    { cell: "T?", count: Infinity },
  ]);
  const boards = [game.board];
  while (!game.trace().result && boards.length < 4) {
    assert.ok(game.click({ x: 2, y: 0 }));
    boards.push(game.board);
  }
  assert.deepEqual(game.trace({ beams: true }), trace(game.board, { beams: true }));
  assert.deepEqual([game.trace().result, game.stock[0].count, game.stockFor("/")], [true, 0, null]);
  assert.equal(game.click([1, 1]), false);
  assert.ok(game.takeBack([2, 0]));
  assert.equal(game.moves, boards.length);
  for (const board of boards.reverse()) assert.deepEqual([game.undo(), game.board], [true, board]);
  assert.equal(game.undo(), false);
});

test("following the hints wins a level", () => {
  for (const kind of ["turn", "place"]) {
    const game = new Game(generate({ kind, difficulty: 3 }).board);
    assert.ok(game.trace({ explain: true }).faults.length > 0);
    for (let click = 0; click < 100 && !game.trace().result; click++) {
      const { hint } = game.hint();
      game.click(hint, hint.action === "place" ? game.stockFor(hint.cell) : 0);
    }
    assert.deepEqual([game.trace().result, game.unset], [true, 0], kind);
    assert.match(game.render(), /^<svg/);
  }
});
