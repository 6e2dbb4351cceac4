"use strict";
const FIRST_ROWS = 20;
const MORE_ROWS = 200;
const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const data = JSON.parse(byId("page-data").textContent);
const number = (n) => n.toLocaleString("en");

// As people type it: no accents, and a keyboard's dashes and quotation marks.
const fold = (text) =>
  text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "").replace(/[\p{Pd}−]/gu, "-")
    .replace(/[‘’‚ʼ`]/g, "'").replace(/[“”„«»]/g, '"').toLowerCase();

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

// A table with filters. They combine, show as chips, and live in the address, so a reload keeps them.

function finder(items, { textOf, filters, row, sorted = (found) => found }) {
  const controls = [...all("#finder [name]")];
  let matches = [];

  function search() {
    const chosen = controls.filter((control) => control.value);
    const words = fold(byId("words").value).split(/\s+/).filter(Boolean);
    const hasWords = (item) => words.every((word) => (item.text ??= fold(textOf(item))).includes(word));
    const passes = (item) => chosen.every(({ name, value }) => !filters[name] || filters[name](item, value));
    matches = sorted(items.filter((item) => passes(item) && hasWords(item)));
    const shown = chosen.filter((control) => control.name !== "sort");
    byId("chips").replaceChildren(...shown.map(chip));
    byId("clear").hidden = !shown.length;
    const address = new URL(location);
    address.search = new URLSearchParams(chosen.map(({ name, value }) => [name, value]));
    history.replaceState(null, "", address);
    byId("found").replaceChildren();
    show(FIRST_ROWS);
  }

  function chip(control) {
    const value = control.selectedOptions?.[0].text.trim() ?? control.value;
    const label = `${control.labels[0].firstChild.textContent.trim()}: ${value}`;
    const onclick = () => choose({ ...state(), [control.name]: "" });
    return element("button", { type: "button", className: "chip", ariaLabel: `Remove ${label}`, onclick }, `${label} ×`);
  }

  function show(count) {
    const body = byId("found");
    body.append(...matches.slice(body.rows.length, body.rows.length + count).map(row));
    byId("count").textContent = matches.length
      ? `Showing ${number(body.rows.length)} of ${number(matches.length)}`
      : "Nothing matches.";
    byId("more").hidden = body.rows.length === matches.length;
  }

  const state = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));

  function choose(values) {
    for (const control of controls) {
      control.value = values[control.name] ?? "";
      if (control.selectedIndex < 0) control.value = "";
    }
    search();
  }

  for (const control of controls) control.addEventListener("input", search);
  for (const link of all("[data-filter]")) {
    link.onclick = () => choose(Object.fromEntries(new URLSearchParams(link.dataset.filter)));
  }
  byId("clear").onclick = () => {
    choose({});
    byId("words").focus();
  };
  byId("more").onclick = () => {
    const first = byId("found").rows.length;
    show(MORE_ROWS);
    byId("found").rows[first].querySelector("a")?.focus();
  };
  byId("finder").hidden = false;
  choose(Object.fromEntries(new URLSearchParams(location.search)));
}

// On a map, a node lights up its curves.

function light(name) {
  for (const curve of all("path[data-ends]")) {
    const isLit = curve.dataset.ends.split(" ").includes(name);
    curve.classList.toggle("lit", isLit);
    curve.classList.toggle("dim", Boolean(name) && !isLit);
  }
}

for (const node of all("[data-node]")) {
  node.onpointerenter = node.onfocus = () => light(node.dataset.node);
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

