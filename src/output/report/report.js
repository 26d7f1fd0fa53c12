"use strict";
// The filter box. A row stays if each typed word is in it or in its group's heading.
const filter = document.getElementById("filter");
const input = filter.querySelector("input");
const plain = (text) => text.normalize("NFKC").toLowerCase();
const textOf = (...elements) => plain(elements.map((one) => one?.textContent).join("\n"));

const groups = [...document.querySelectorAll("section")].map((element) => ({
  element,
  heading: textOf(element.querySelector("header")),
  rows: [...element.querySelectorAll("tbody tr")].map((row) => ({
    element: row,
    text: textOf(...[...row.cells].map((cell) => cell.querySelector(".name summary") ?? cell)),
  })),
}));
const heatLines = [...document.querySelectorAll(".heat .line")];
const total = groups.reduce((sum, group) => sum + group.rows.length, 0);

function applyFilter() {
  const words = plain(input.value).split(/\s+/).filter(Boolean);
  const matches = (...texts) => words.every((word) => texts.some((text) => text.includes(word)));
  let shown = 0;
  for (const group of groups) {
    const before = shown;
    for (const row of group.rows) {
      row.element.hidden = !matches(row.text, group.heading);
      if (!row.element.hidden) shown += 1;
    }
    group.element.hidden = words.length > 0 && shown === before;
  }
  for (const line of heatLines) line.hidden = !matches(textOf(...line.children));
  filter.querySelector("output").value = words.length ? `${shown} of ${total} rows` : "";
}

input.addEventListener("input", applyFilter);
filter.hidden = false;
