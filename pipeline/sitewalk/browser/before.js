// Runs before a page's own scripts. What would wait for the screen waits for a timer instead,
// since timers run on a clock that a busy machine cannot slow.
window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 16);
window.requestIdleCallback = (work) =>
  setTimeout(() => work({ didTimeout: false, timeRemaining: () => 50 }), 1);
window.cancelAnimationFrame = window.cancelIdleCallback = (timer) => clearTimeout(timer);

// All of the page is in view, so whatever loads on scrolling is loaded.
window.IntersectionObserver = class {
  constructor(notify) {
    this.observe = (target) => {
      const box = target.getBoundingClientRect();
      const seen = { target, isIntersecting: true, intersectionRatio: 1, time: performance.now() };
      const boxes = { boundingClientRect: box, intersectionRect: box, rootBounds: box };
      setTimeout(() => notify([{ ...seen, ...boxes }], this), 16);
    };
  }
  unobserve() {}
  disconnect() {}
  takeRecords() {
    return [];
  }
};

// A closed shadow root is as visible to a reader as an open one.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (settings) {
  return attachShadow.call(this, { ...settings, mode: "open" });
};

// The tab may have shown another page.
if (window === top && location.host) {
  sessionStorage.clear();
  window.name = "";
}
