// The table of addresses.

const STATES = { in: ["In", "in"], out: ["Out", "out"], broken: ["Broken", "bad"], skipped: ["Skipped", "out"], other: ["No page", "out"] };
const { reasons, sections } = data;
const pages = data.rows.map(([url, state, reason, title, rank, section, kind, kindReason], row) =>
  ({ url, state, reason, title, rank, section, kind, kindReason, row }));

function holds({ row }) {
  const option = byId("holds").selectedOptions[0];
  option.runs ??= option.dataset.rows.split(" ").map((run) => run.split("-").map(Number));
  return option.runs.some(([first, last]) => first <= row && row <= last);
}

function named({ url, title }) {
  const address = element("span", { className: "url quiet" }, readable(url));
  if (title !== undefined) return [element("a", { className: "title", dir: "auto", href: url }, title || "Untitled"), address];
  return [/^https?:/.test(url) ? element("a", { className: "url", href: url }, readable(url)) : address];
}

function why({ reason, kind, kindReason }) {
  if (!kind) return [reasons[reason]];
  return [
    element("div", {}, element("b", {}, kind[0].toUpperCase() + kind.slice(1)), reasons[kindReason] && `. ${reasons[kindReason]}`),
    element("details", {}, element("summary", {}, "Why it is in"), reasons[reason]),
  ];
}

finder(pages, {
  textOf: (page) => `${page.title ?? ""} ${page.url} ${readable(page.url)}`,
  filters: {
    show: (page, state) => page.state === state,
    kind: (page, kind) => page.kind === kind,
    section: (page, first) => first <= page.section && page.section <= sections[first],
    holds,
  },
  row: (page) =>
    element("tr", {},
      element("td", {}, page.rank ? number(page.rank) : "–"),
      element("td", {}, ...named(page)),
      element("td", {},
        element("div", { className: "line" },
          element("span", { className: `side wide ${STATES[page.state][1]}` }, STATES[page.state][0]),
          element("div", { className: "quiet why" }, ...why(page))))),
});
