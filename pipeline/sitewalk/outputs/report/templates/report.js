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
const pages = rows.map(([url, title, rank, section, reason]) => ({ url, title, rank, section, reason }));
let matches = [];

function search() {
  const words = fold(byId("words").value).split(/\s+/).filter(Boolean);
  const part = byId("part").value;
  const isInPart = ({ section }) =>
    part === "all" || part === (section < 0 ? "out" : "in") || part === String(section);
  const hasWords = (page) =>
    words.every((word) =>
      (page.text ??= fold(`${page.title} ${page.url} ${readable(page.url)}`)).includes(word));
  matches = pages.filter((page) => isInPart(page) && hasWords(page));
  byId("found").replaceChildren();
  show(FIRST_ROWS);
}

function show(count) {
  const body = byId("found");
  body.append(...matches.slice(body.rows.length, body.rows.length + count).map(row));
  const [shown, total] = [body.rows.length, matches.length].map((n) => n.toLocaleString("en"));
  byId("count").textContent = matches.length ? `Showing ${shown} of ${total}` : "No page matches.";
  byId("more").hidden = shown === total;
}

function row({ url, title, rank, section, reason }) {
  const side = section < 0 ? "Out" : "In";
  return element("tr", {},
    element("td", {}, rank ? rank.toLocaleString("en") : "–"),
    element("td", {},
      element("a", { className: "title", dir: "auto", href: url }, title || "Untitled"),
      element("span", { className: "url quiet" }, readable(url))),
    element("td", {},
      element("div", { className: "line" },
        element("span", { className: `side ${side.toLowerCase()}` }, side),
        element("span", { className: "quiet why" }, reasons[reason]))));
}

byId("words").addEventListener("input", search);
byId("part").addEventListener("change", search);
byId("more").addEventListener("click", () => show(MORE_ROWS));
byId("finder").hidden = false;
search();

// The map: a row lights up its curves, and a section opens its pages.

function light(name) {
  for (const curve of all(".map path")) {
    const isLit = curve.dataset.rows.split(" ").includes(name);
    curve.setAttribute("class", name ? (isLit ? "lit" : "dim") : "");
  }
}

for (const node of all(".node")) {
  node.onpointerenter = node.onfocus = () => light(node.dataset.row);
  node.onpointerleave = node.onblur = () => light(null);
  if (node.dataset.section) {
    node.onclick = () => {
      byId("part").value = node.dataset.section;
      byId("words").value = "";
      search();
    };
  }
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
