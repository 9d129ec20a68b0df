// The line from a page to the app, which here is a server. The static site puts its own in place of
// each part.

export const line = {
  /** This page's address in the app. */
  here: () => new URL(location.href),

  /**
   * What the browser must be given, to go to an address in the app.
   * @param {string} address
   */
  href: (address) => address,

  /**
   * @param {string} address
   * @param {RequestInit} [options]
   */
  fetch: (address, options) => fetch(address, options),

  /**
   * Hears each version of this page's dungeon, and finds the server again when it has been away.
   * A hidden tab lets go, since a browser has few lines to one server.
   * @param {(news: string, isFirst: boolean) => unknown} hear
   */
  listen(hear) {
    const gone = /** @type {HTMLElement} */ (document.getElementById("gone"));
    /** @type {EventSource | undefined} */
    let source;
    let failures = 0;
    const connect = () => {
      source?.close();
      if (document.hidden) return;
      let isFirst = true;
      source = new EventSource("events");
      source.onmessage = ({ data }) => {
        failures = 0;
        gone.hidden = true;
        hear(data, isFirst);
        isFirst = false;
      };
      source.onerror = () => {
        // The server is there, but has this dungeon no more: its own page says why.
        if (source?.readyState === EventSource.CLOSED) location.reload();
        source?.close();
        gone.hidden = ++failures < 2;
        setTimeout(connect, failures < 2 ? 200 : 1000);
      };
    };
    document.addEventListener("visibilitychange", connect);
    connect();
  },
};

/** The file of the dungeon that this page is for; on any other page, nothing. */
export const ownFile = () => decodeURIComponent(line.here().pathname.split("/")[2] ?? "");
