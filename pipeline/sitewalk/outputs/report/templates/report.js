"use strict";
const FIRST_ROWS = 20;
const MORE_ROWS = 200;
const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function readable(url) {
  const address = url.replace(/^https?:\/\//, "");
  try {
    return decodeURI(address).replace(/[\p{Cc}\p{Bidi_Control}]/gu, "");
  } catch {
    return address;
  }
}

// The table of pages.

const { rows, reasons } = JSON.parse(byId("page-data").textContent);
const pages = rows.map(([url, title, rank, section, reason, kind, kindReason]) =>
  ({ url, title, rank, section, reason, kind, kindReason }));
let holders = new Set();
let matches = [];
let filteredOut = 0;

function search() {
  const words = fold(byId("words").value).split(/\s+/).filter(Boolean);
  const part = byId("part").value;
  const isInPart = (page) =>
    part === "holders"
      ? holders.has(page)
      : ["all", page.section < 0 ? "out" : "in", String(page.section), page.kind].includes(part);
  const hasWords = (page) =>
    words.every((word) =>
      (page.text ??= fold(`${page.title} ${page.url} ${readable(page.url)}`)).includes(word));
  const withWords = pages.filter(hasWords);
  matches = withWords.filter(isInPart);
  filteredOut = words.length || !matches.length ? withWords.length - matches.length : 0;
  byId("found").replaceChildren();
  show(FIRST_ROWS);
}

function choose(part, words = "") {
  byId("part").value = part;
  byId("words").value = words;
  search();
}

function show(count) {
  const body = byId("found");
  body.append(...matches.slice(body.rows.length, body.rows.length + count).map(row));
  const [shown, total] = [body.rows.length, matches.length].map((n) => n.toLocaleString("en"));
  const filter = `the filter “${byId("part").selectedOptions[0].text}”`;
  const hidden = filteredOut.toLocaleString("en");
  byId("count").textContent = matches.length
    ? `Showing ${shown} of ${total}${filteredOut ? `, and ${filter} hides ${hidden} more` : ""}`
    : filteredOut ? `Nothing to show: ${filter} is on, and hides ${hidden}.` : "No page matches.";
  byId("widen").hidden = !filteredOut;
  byId("more").hidden = shown === total;
}

function row({ url, title, rank, section, reason, kind, kindReason }) {
  const side = section < 0 ? "Out" : "In";
  return element("tr", {},
    element("td", {}, rank ? rank.toLocaleString("en") : "–"),
    element("td", {},
      element("a", { className: "title", dir: "auto", href: url }, title || "Untitled"),
      element("span", { className: "url quiet" }, readable(url))),
    element("td", {},
      element("div", { className: "line" },
        element("span", { className: `side ${side.toLowerCase()}` }, side),
        element("div", { className: "quiet why" },
          kind && element("div", {}, element("b", {}, kind[0].toUpperCase() + kind.slice(1)),
            reasons[kindReason] && `. ${reasons[kindReason]}`),
          kind
            ? element("details", {}, element("summary", {}, "Why it is in"), reasons[reason])
            : reasons[reason]))));
}

byId("words").addEventListener("input", search);
byId("part").addEventListener("change", search);
byId("widen").addEventListener("click", () => {
  choose("all", byId("words").value);
  byId("words").focus();
});
byId("more").addEventListener("click", () => {
  const first = byId("found").rows.length;
  show(MORE_ROWS);
  byId("found").rows[first].querySelector("a").focus();
});
byId("finder").hidden = false;
search();

// A section, a kind or a problem lists its pages in the table.

for (const link of all("[data-part]")) link.onclick = () => choose(link.dataset.part);

for (const link of all("[data-holders]")) {
  link.onclick = () => {
    const runs = link.dataset.holders.split(" ").map((run) => run.split("-").map(Number));
    holders = new Set(runs.flatMap(([first, last]) => pages.slice(first, last + 1)));
    const address = link.parentElement.querySelector(".url").textContent;
    Object.assign(document.querySelector("[value=holders]"), { hidden: false, text: `Pages that hold ${address}` });
    choose("holders");
  };
}

// The map: a row lights up its curves.

function light(name) {
  for (const curve of all(".map path")) {
    const isLit = curve.dataset.rows.split(" ").includes(name);
    curve.setAttribute("class", name ? (isLit ? "lit" : "dim") : "");
  }
}

for (const node of all(".node")) {
  node.onpointerenter = node.onfocus = () => light(node.dataset.row);
  node.onpointerleave = node.onblur = () => light(null);
}

// Commands.

for (const button of all(".command button")) {
  const command = button.previousElementSibling;
  button.hidden = false;
  button.onblur = () => (button.textContent = "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(command);
      button.textContent = "Selected";
    }
  };
}
