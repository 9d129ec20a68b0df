// Several copies of the site may share a host, and so its storage. Each names what is its own by
// its folder.

export const FOLDER = new URL("../../", import.meta.url);

/** Of the store, and of the channel on which tabs tell each other of changes. */
export const OWN_NAME = `undercroft ${FOLDER.pathname}`;
