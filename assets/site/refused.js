// A browser that blocks site data throws at the mere name of its storage. The page then has one
// that lasts as long as it does.

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    window[name].getItem("");
  } catch {
    const items = Object.create({
      getItem: (/** @type {string} */ key) => (Object.hasOwn(items, key) ? items[key] : null),
      setItem: (/** @type {string} */ key, /** @type {string} */ value) => (items[key] = value),
      removeItem: (/** @type {string} */ key) => delete items[key],
    });
    Object.defineProperty(window, name, { value: items });
  }
}
