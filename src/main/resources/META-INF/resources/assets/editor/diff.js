// Shows how two texts differ: by line, and by word within a changed line, since a prompt's lines are paragraphs.
const MOST_CELLS = 4_000_000;
const { element } = plenum;

/** Runs of {same} or {gone, added}, by the longest common subsequence. Past the limit, all of it counts as changed. */
function runs(from, to) {
  if (from.length * to.length > MOST_CELLS) return [{ gone: from, added: to }];
  const common = Array.from({ length: from.length + 1 }, () => new Uint16Array(to.length + 1));
  for (let i = from.length - 1; i >= 0; i--) {
    for (let j = to.length - 1; j >= 0; j--) {
      common[i][j] = from[i] === to[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const found = [];
  for (let i = 0, j = 0; i < from.length || j < to.length; ) {
    const same = from[i] === to[j];
    if (!found.at(-1)?.[same ? "same" : "gone"]) found.push(same ? { same: [] } : { gone: [], added: [] });
    const run = found.at(-1);
    if (same) {
      run.same.push(from[i++]);
      j++;
    } else if (j === to.length || (i < from.length && common[i + 1][j] >= common[i][j + 1])) run.gone.push(from[i++]);
    else run.added.push(to[j++]);
  }
  return found;
}

function changed(lines) {
  const words = (side) => lines[side].join("\n").match(/[\p{L}\p{N}]+ ?|[^]/gu) ?? [];
  const parts = runs(words("gone"), words("added"));
  const block = (tag, side) => element(tag, {}, ...parts.map((run) =>
    run.same?.join("") ?? (parts.length > 1 ? element("mark", {}, run[side].join("")) : run[side].join(""))));
  return [["del", "gone"], ["ins", "added"]].filter(([, side]) => lines[side].length).map(([tag, side]) => block(tag, side));
}

function unchanged(lines) {
  const shown = lines.length > 4 ? [lines[0], `⋯ ${lines.length - 2} unchanged lines`, lines.at(-1)] : lines;
  return shown.map((line) => element("div", { className: "muted" }, line));
}

export function showDiff(target, from, to) {
  const [before, after] = [from, to].map((text) => text.split(/\r\n?|\n/));
  const found = runs(before, after);
  if (found.every((run) => run.same)) target.replaceChildren(...unchanged(["No differences."]));
  else target.replaceChildren(...found.flatMap((run) => (run.same ? unchanged(run.same) : changed(run))));
}
