// The page as a reader sees it: each shadow root in its host, and each slot filled.
(asked) => {
  const copy = document.implementation.createHTMLDocument(""); // Nothing in it loads or runs.
  const shown = (node) => {
    if (node.localName === "script" && !node.src && node.type !== "application/ld+json") return [];
    if (node instanceof HTMLSlotElement) {
      const given = node.assignedNodes();
      return [...(given.length ? given : node.childNodes)].flatMap(shown);
    }
    if (node instanceof HTMLTemplateElement) return [copy.importNode(node, true)];
    const twin = copy.importNode(node, false);
    for (const child of (node.shadowRoot ?? node).childNodes) twin.append(...shown(child));
    // The copy is in UTF-8 and stays at the address asked for, which the page may not be.
    const href = node instanceof HTMLAnchorElement ? node.getAttribute("href") : null;
    const hasMoved = location.pathname !== new URL(asked).pathname && !href?.startsWith("#");
    if (href && (hasMoved || /\?.*[^\0-\x7f]/.test(href))) twin.setAttribute("href", node.href);
    return [twin];
  };
  const [root] = shown(document.documentElement);
  const words = [...root.querySelectorAll("p, li, td, pre, div, span")].flatMap((element) =>
    [...element.childNodes].filter((child) => child instanceof Text).map((text) => text.data.trim()),
  );
  return [location.href, words.join("").length, root.outerHTML.slice("<html".length)];
}
