// What this site keeps in the browser. If the browser refuses, it lasts until the page is left.
// A browser has one storage for a whole origin, so the keys hold the site's path. 2 is their version.
const PREFIX = `credalnb:2:${new URL("../../", import.meta.url).pathname} `;
const unsaved = {};
const watchers = [];

// The values whose keys begin with `start`, by the rest of their keys.
export function startingWith(start) {
  let stored = unsaved;
  try {
    stored = { ...localStorage, ...unsaved };
  } catch {}
  const entries = Object.entries(stored).filter(([key]) => key.startsWith(start));
  return Object.fromEntries(entries.map(([key, text]) => [key.slice(start.length), JSON.parse(text)]));
}

export const loadAll = (kind) => startingWith(`${PREFIX}${kind}:`);

export function load(kind, name) {
  const key = `${PREFIX}${kind}:${name}`;
  try {
    return JSON.parse(unsaved[key] ?? localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export function save(kind, name, value) {
  const key = `${PREFIX}${kind}:${name}`;
  try {
    localStorage.setItem(key, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = JSON.stringify(value);
  }
  tellWatchers();
}

export const allKept = () => Object.keys(unsaved).length === 0;

// Call a function now, and whenever this tab or another may have saved something.
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

function tellWatchers() {
  for (const watcher of watchers) watcher();
}

addEventListener("storage", tellWatchers);
addEventListener("pageshow", tellWatchers); // a page that Back returns to has missed those events
