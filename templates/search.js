// @ts-check
// Searches the essays in the browser. "/" goes to the box, the arrows move, Enter opens and Escape closes.
(() => {
  /** @typedef {{id: string, heading: string, text: string}} Section */
  /** @typedef {{url: string, title: string, sections: Section[]}} Essay */
  /** @typedef {{essay: Essay, section: Section, title: string, heading: string, text: string}} Entry */
  const MOST_RESULTS = 12;
  /** @type {Promise<Entry[]> | undefined} */
  let entries;

  /** Drops case, accents and the curl of quotes, and keeps every letter in its place. @param {string} text @returns {string} */
  const folded = (text) => text.replace(/[^\0-\x7f]/g, (letter) => ("‘’".includes(letter) ? "'" : letter.normalize("NFD")[0])).toLowerCase();

  /** @param {string} root @returns {Promise<Entry[]>} */
  function load(root) {
    return new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: `${root}static/search-index.js` });
      script.dataset.lazy = "";
      script.onload = script.onerror = () => {
        /** @type {Essay[]} */
        const essays = Reflect.get(globalThis, "rungsSearchIndex") ?? [];
        resolve(essays.flatMap((essay) => essay.sections.map((section) => (
          { essay, section, title: folded(essay.title), heading: folded(section.heading), text: folded(section.text) }
        ))));
      };
      document.head.append(script);
    });
  }

  /** Zero unless every word is there. @param {Entry} entry @param {string[]} words @returns {number} */
  function score(entry, words) {
    const scores = words.map((word) => (
      (entry.title.includes(word) ? (entry.section.id ? 1 : 20) : 0) + (entry.heading.includes(word) ? 8 : 0)
      + Math.min(entry.text.split(word).length - 1, 5)
    ));
    return scores.includes(0) ? 0 : scores.reduce((sum, one) => sum + one, entry.text.includes(words.join(" ")) ? 5 : 0);
  }

  /** @param {string} tag @param {...(string | Node)} children @returns {HTMLElement} */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /** @param {Entry} entry @param {string[]} words @param {string} root @returns {HTMLElement} */
  function result({ essay, section, text }, words, root) {
    const word = words.find((one) => text.includes(one)) ?? "";
    const at = text.indexOf(word);
    const [start, end] = [at < 50 ? 0 : text.indexOf(" ", at - 50) + 1, at + word.length];
    const excerpt = element("span", start ? "… " : "", section.text.slice(start, at), element("mark", section.text.slice(at, end)),
      section.text.slice(end, end + 90), section.text.length > end + 90 ? " …" : "");
    const link = element("a", element("b", essay.title), section.heading ? ` › ${section.heading}` : "", excerpt);
    link.setAttribute("href", `${root || "./"}${essay.url}${section.id ? `#${encodeURIComponent(section.id)}` : ""}`);
    return link;
  }

  /** The preview replaces the page's body, so the box is looked up each time. */
  function parts() {
    /** @type {HTMLElement | null} */
    const box = document.querySelector(".search");
    /** @type {HTMLElement | null | undefined} */
    const results = box?.querySelector(".results");
    const input = box?.querySelector("input");
    return box && input && results ? { box, input, results, root: box.dataset.root ?? "" } : null;
  }

  document.addEventListener("input", async (event) => {
    const search = parts();
    if (!search || event.target !== search.input) return;
    const all = await (entries ??= load(search.root));
    const words = folded(search.input.value).split(/\s+/).filter(Boolean);
    const found = all.map((entry) => ({ entry, score: score(entry, words) })).filter((one) => one.score).sort((a, b) => b.score - a.score);
    const links = found.slice(0, words.length && MOST_RESULTS).map((one) => result(one.entry, words, search.root));
    search.results.replaceChildren(...(links.length ? links : [element("p", "Nothing found.")]));
    search.results.hidden = !words.length;
  });

  document.addEventListener("keydown", (event) => {
    const search = parts();
    if (!search || !(event.target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {HTMLElement[]} */
    const stops = [search.input, ...(search.results.hidden ? [] : search.results.querySelectorAll("a"))];
    const at = stops.indexOf(event.target);
    if (event.key === "/" && !event.target.matches("input, textarea, [contenteditable]")) search.input.focus();
    else if (at < 0) return;
    else if (event.key === "ArrowDown") stops[(at + 1) % stops.length].focus();
    else if (event.key === "ArrowUp") stops[(at + stops.length - 1) % stops.length].focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") {
      search.input.focus();
      search.results.hidden = true;
    } else return;
    event.preventDefault();
  });

  document.addEventListener("click", (event) => {
    const search = parts();
    if (search) search.results.hidden = event.target !== search.input || !search.input.value.trim();
  });
})();
