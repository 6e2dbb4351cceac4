// The table of sites.

const sites = data.map(([title, url, topic, content, citedBy, cites, stopped]) =>
  ({ title, url, topic, content, citedBy, cites, stopped }));

finder(sites, {
  textOf: (site) => `${site.title} ${site.url} ${readable(site.url)} ${site.topic}`,
  filters: {
    topic: (site, topic) => site.topic === topic,
    crawl: (site, state) => (site.stopped === "complete") === (state === "complete"),
  },
  sorted: (found) => {
    const key = byId("sort").value || "citedBy";
    return found.sort((one, other) => other[key] - one[key]);
  },
  row: ({ title, url, topic, content, citedBy, cites, stopped }) =>
    element("tr", {},
      element("td", {},
        element("a", { className: "title", dir: "auto", href: url }, title || "Untitled"),
        element("span", { className: "url quiet" }, readable(url), stopped === "complete" ? "" : ` · not complete (${stopped})`)),
      element("td", { className: "topic" }, topic),
      ...[[content, "pages"], [citedBy, "cite it"], [cites, "cited"]].map(([count, unit]) =>
        element("td", { className: "count" }, number(count), element("i", {}, ` ${unit}`)))),
});
