// Keeps unsaved text in the browser, with the version that it started from.
// Each tab has its own copy, so two cannot overwrite each other; the shared copy outlives the tab.
export function drafts(key) {
  let own = null;
  let kept = true;
  addEventListener("beforeunload", (event) => kept || event.preventDefault());

  function keep(draft) {
    const text = draft && JSON.stringify(draft);
    try {
      if (text) sessionStorage[key] = localStorage[key] = text;
      else {
        sessionStorage.removeItem(key);
        if (localStorage[key] === own) localStorage.removeItem(key);
      }
      kept = true;
    } catch {
      kept = false;
    }
    own = text;
  }

  function find() {
    own = sessionStorage[key] ?? localStorage[key] ?? null;
    return JSON.parse(own);
  }

  return { keep, find };
}
