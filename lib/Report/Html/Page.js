// Filters and sorts the ranking, and the sections with it.
"use strict";

const PAGE = 100;
const root = document.documentElement;
root.classList.add("scripted", "loading");

/** @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * What a column sorts by. The worst is the greatest.
 * @param {HTMLElement} rows @param {number} column
 * @returns {number | string}
 */
function keyOf(rows, column) {
  const cell = all(rows, "tr:first-child > td")[column];
  const text = cell.textContent ?? "";
  /** @param {string} severity */
  const count = (severity) => parseInt(cell.querySelector(severity)?.textContent ?? "0");
  const figure = parseFloat(text.replace("≈", ""));
  switch (column) {
    case 1:
      return text;
    case 2:
      return count(".error") * 1e8 + count(".warning") * 1e4 + count(".note");
    case 3:
      return Number(rows.dataset.time);
    case 0:
    case 6:
    case 8:
      return Number.isNaN(figure) ? -Infinity : -figure;
    default:
      return figure || 0;
  }
}

function start() {
  const [table] = all(document, ".ranking table");
  const sections = all(document, "#sections > details");
  const entries = all(table, "tbody").map((rows, index) => ({ rows, section: sections[index] }));
  const buttons = all(document, ".more");
  let most = PAGE;

  const rules = new Set(all(document, ".finding").map((each) => each.dataset.rule ?? ""));
  field("rule").append(...[...rules].sort().map((rule) => new Option(rule, rule)));

  /**
   * Hides the findings that do not match, and tells whether the owner does.
   * @param {ParentNode} owner @param {string} name
   */
  function filter(owner, name) {
    const [severity, rule] = [field("severity").value, field("rule").value];
    const words = field("words").value.toLowerCase().split(" ");
    const lacking = words.filter((word) => !name.toLowerCase().includes(word));
    let matches = !severity && !rule && lacking.length === 0;
    for (const each of all(owner, ".finding")) {
      const text = () => (each.querySelector("summary") ?? each).textContent?.toLowerCase();
      each.hidden =
        (severity !== "" && !each.matches(severity)) ||
        (rule !== "" && each.dataset.rule !== rule) ||
        !lacking.every((word) => text()?.includes(word));
      matches ||= !each.hidden;
    }
    return matches;
  }

  function show() {
    let count = 0;
    for (const { rows, section } of entries) {
      const names = all(rows, ".who").map((cell) => `${cell.title} ${cell.textContent}`);
      rows.hidden = section.hidden = !filter(section, names.join(" ")) || ++count > most;
    }
    for (const loose of all(document, "#loose")) {
      loose.hidden = !filter(loose, "");
    }
    field("count").textContent = `${count} of ${entries.length}`;
    for (const button of buttons) {
      button.hidden = count <= most;
      button.textContent = `Show more (${count - most} left)`;
    }
  }

  const headings = all(table, "th");
  headings.forEach((heading, column) => {
    heading.onclick = () => {
      const worstFirst = [0, 1, 6, 8].includes(column) ? "ascending" : "descending";
      const isReversed = heading.ariaSort === worstFirst;
      headings.forEach((each) => (each.ariaSort = null));
      heading.ariaSort = (worstFirst === "ascending") !== isReversed ? "ascending" : "descending";
      const keys = new Map(entries.map((each) => [each, keyOf(each.rows, column)]));
      const sign = (column === 1) !== isReversed ? 1 : -1;
      entries.sort((a, b) => {
        const [first, second] = [keys.get(a) ?? 0, keys.get(b) ?? 0];
        return sign * (Number(first > second) - Number(first < second));
      });
      show();
      for (const { rows, section } of entries) {
        table.append(rows);
        field("sections").append(section);
      }
    };
  });
  for (const id of ["words", "severity", "rule"]) {
    field(id).oninput = show;
  }
  for (const button of buttons) {
    button.onclick = () => {
      most *= 2;
      show();
    };
  }
  // A link may lead to what a filter or the paging hides.
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    for (let each = target; each; each = each.parentElement) {
      each.hidden = false;
      if (each instanceof HTMLDetailsElement) {
        each.open = true;
      }
    }
    target?.scrollIntoView();
  };
  addEventListener("hashchange", reveal);
  show();
  root.classList.remove("loading");
  reveal();
}

document.addEventListener("DOMContentLoaded", () => {
  if (document.querySelector(".ranking")) {
    start();
  }
});
