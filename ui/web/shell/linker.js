/**
 * Lets a page import its modules with no request for each. ui/host/routes.py calls it, in a plain script.
 * A browser that refuses the import map fetches them one by one.
 * @param {Record<string, string>} sources By their paths from this script's folder.
 */
function link(sources) {
  // Given an import map by a script, Firefox now and then never fires `load`, and its tab spins for ever.
  if (navigator.userAgent.includes("Firefox")) {
    for (const path of Object.keys(sources)) {
      const href = new URL(path, document.currentScript.src).href;
      document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
    }
    return;
  }
  const imports = {};
  for (const [path, source] of Object.entries(sources)) {
    const url = new URL(path, document.currentScript.src).href;
    // A data URL has no folder, so every address in the module is written out.
    const placed = source
      .replace(/(from |import\()"(\.[\w./-]+)"/g, (_, how, other) => how + JSON.stringify(new URL(other, url)))
      .replaceAll("import.meta.url", () => JSON.stringify(url));
    imports[url] = `data:text/javascript,${encodeURIComponent(`${placed}\n//# sourceURL=${url}`)}`;
  }
  const map = Object.assign(document.createElement("script"), { type: "importmap", text: JSON.stringify({ imports }) });
  document.currentScript.after(map);
}
