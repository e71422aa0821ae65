// @ts-check
// Keeps a previewed page up to date. Each request is answered when the page differs from the version named.
(() => {
  const SAVED = `rungs-preview:${location.pathname}`;

  /** @param {Document} page @returns {DOMStringMap} */
  const stamp = (page) => page.getElementById("preview:live")?.dataset ?? {};

  /** Each fold under a name that survives an edit elsewhere. @returns {[string, HTMLDetailsElement][]} */
  const folds = () => [...document.querySelectorAll("details")].map((fold) => [`${fold.closest("[id]")?.id} ${fold.className}`, fold]);

  /** @typedef {{top: number, folds: Record<string, boolean>}} View */

  /** @returns {View} */
  const view = () => ({ top: scrollY, folds: Object.fromEntries(folds().map(([name, fold]) => [name, fold.open])) });

  /** @param {View} saved @returns {void} */
  function restore(saved) {
    for (const [name, fold] of folds()) fold.open = saved.folds[name] ?? fold.open;
    scrollTo({ top: saved.top, behavior: "instant" });
  }

  /** @param {Document} page @returns {void} */
  function show(page) {
    const saved = view();
    /** @param {Document} from @returns {string} */
    const loads = (from) => [...from.head.querySelectorAll("link, style, script:not([data-lazy])")].map((tag) => tag.outerHTML).join("");
    if (stamp(page).assets !== stamp(document).assets || loads(page) !== loads(document)) {
      sessionStorage.setItem(SAVED, JSON.stringify(saved));
      stamp(document).version = stamp(page).version;
      location.reload();
      return;
    }
    document.title = page.title;
    document.body.replaceChildren(...page.body.childNodes);
    restore(saved);
  }

  /** @returns {Promise<never>} */
  async function follow() {
    for (;;) {
      // A browser allows few connections to one host, so a hidden tab gives its own up.
      while (document.hidden) await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
      const hidden = new AbortController();
      document.addEventListener("visibilitychange", () => hidden.abort(), { signal: hidden.signal });
      try {
        const response = await fetch(`${location.pathname}?preview-after=${stamp(document).version}`, { signal: hidden.signal });
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        if (stamp(page).version !== stamp(document).version) show(page);
      } catch {
        await new Promise((retry) => setTimeout(retry, 500));
      }
      hidden.abort();
    }
  }

  addEventListener("load", () => {
    const saved = sessionStorage.getItem(SAVED);
    sessionStorage.removeItem(SAVED);
    if (saved) restore(JSON.parse(saved));
    follow();
  });
})();
