import { expect, test } from "@playwright/test";
import { outlineOf } from "../../../src/page/files/state/library.js";
import * as trees from "../../../src/page/files/state/tree.js";

const { add, clip, edit, EMPTY, find, insert, lineThrough, promote, remove, shared } = trees;

const path = (text) => text.split(" ").filter(Boolean);
const treeOf = (...lines) => lines.map(path).reduce((tree, line) => add(tree, line), EMPTY);
const linesOf = ({ move, children }) =>
  children.length === 0 ? [move] : children.flatMap(linesOf).map((line) => `${move} ${line}`.trim());

test("a new move goes behind those that are there, and the old tree is as it was", () => {
  const before = treeOf("a1 b1 c1");
  const after = add(before, path("a1 b2 c2"));
  expect([linesOf(before), linesOf(after)]).toEqual([["a1 b1 c1"], ["a1 b1 c1", "a1 b2 c2"]]);
  expect(find(after, path("a1 b1"))).toBe(find(before, path("a1 b1")));
  expect(add(after, path("a1 b2"))).toBe(after);
});

test("paths are found, clipped, compared and followed", () => {
  const tree = treeOf("a1 b1 c1", "a1 b2 c2", "a1 b2 c3");
  expect(find(tree, path("a1 c1"))).toBeUndefined();
  expect(clip(tree, path("a1 b2 c1 d1"))).toEqual(path("a1 b2"));
  expect(lineThrough(tree, [])).toEqual(path("a1 b1 c1"));
  expect(lineThrough(tree, path("a1 b2"))).toEqual(path("a1 b2 c2"));
  expect([shared(path("a1 b1"), path("a1 b2")), shared(path("a1 b1"), path("a1")), shared([], ["a1"])]).toEqual([
    1, 1, 0,
  ]);
});

test("a promoted path is first at every fork, and the others keep their order", () => {
  const tree = promote(treeOf("a1 b1", "a1 b2", "a1 b3 c1", "a1 b3 c2"), path("a1 b3 c2"));
  expect(linesOf(tree)).toEqual(["a1 b3 c2", "a1 b3 c1", "a1 b1", "a1 b2"]);
});

test("a branch that was removed goes back to its place, and joins what has been played since", () => {
  const tree = edit(treeOf("a1 b1 c1", "a1 b2"), path("a1 b1"), (node) => ({ ...node, comment: "old" }));
  const [branch, without] = [find(tree, path("a1 b1")), remove(tree, path("a1 b1"))];
  expect(linesOf(without)).toEqual(["a1 b2"]);
  expect(insert(without, ["a1"], branch, 0)).toEqual(tree);

  const since = edit(add(without, path("a1 b1 c2")), path("a1 b1"), (node) => ({ ...node, comment: "new" }));
  const joined = insert(since, ["a1"], branch, 0);
  expect(linesOf(joined)).toEqual(["a1 b1 c1", "a1 b1 c2", "a1 b2"]);
  expect(find(joined, path("a1 b1")).comment).toBe("old\nnew");
});

test("a move that a file has twice at a fork becomes one, with both comments", () => {
  const notes = [{ properties: { C: ["one"] } }, { mark: "bad", properties: { C: ["two"], BM: ["1"] } }];
  const tree = outlineOf({ moves: " a1:0 b1 ))a1:1 pass )))", notes }).node(0);
  expect(linesOf(tree)).toEqual(["a1 b1", "a1 pass"]);
  expect(tree.children[0]).toMatchObject({ comment: "one\ntwo", mark: "bad" });
});
