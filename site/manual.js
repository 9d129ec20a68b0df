// The README and the manual, as pages of the site.

import { readFileSync, readdirSync } from "node:fs";

import { Marked } from "marked";

/** As GitHub makes them, so that the same links work in both. */
const anchorOf = (/** @type {string} */ heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} -]/gu, "").replaceAll(" ", "-");

/**
 * @param {string} markdown
 * @param {string} top From the page to the site's own folder.
 * @param {string} edition
 */
function page(markdown, top, edition) {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
    walkTokens(token) {
      if (!["link", "image"].includes(token.type) || token.href.startsWith("https:")) return;
      token.href = token.href
        .replace(/^docs\//, "")
        .replace(/^\.\.\/README\.md/, "index.html")
        .replace(/\.md(#|$)/, ".html$1")
        .replace(/^(LICENSE-\w+)$/, "$1.txt")
        .replace(/^assets\/fonts$/, "../licences.txt");
    },
  });
  const styles = ["app/fonts", "app/base", "site/manual"].map((sheet) => `<link rel="stylesheet" href="${top}${edition}/${sheet}.css">`);
  return `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${marked.parseInline(markdown.match(/^# (.*)/)[1])}</title>
<link rel="icon" href="${top}${edition}/app/icon.svg">
${styles.join("\n")}
<header class="bar"><a class="brand" href="${top}">Undercroft</a><nav class="modes" aria-label="Pages"><a href="${top}manual/">Manual</a></nav></header>
<main>${marked.parse(markdown)}</main>
`;
}

/**
 * @param {string} edition The folder that has the styles.
 * @returns {[string, Buffer | string][]}
 */
export function manual(edition) {
  const names = readdirSync("docs", { recursive: true }).sort();
  const pages = names.filter((name) => name.endsWith(".md")).map((name) => {
    const top = "../".repeat(name.split("/").length);
    return [`manual/${name.replace(/md$/, "html")}`, page(readFileSync(`docs/${name}`, "utf8"), top, edition)];
  });
  const others = names.filter((name) => /\.(png|json)$/.test(name)).map((name) => [`manual/${name}`, readFileSync(`docs/${name}`)]);
  const licences = ["LICENSE-MIT", "LICENSE-APACHE"].map((name) => [`manual/${name}.txt`, readFileSync(name)]);
  return [["manual/index.html", page(readFileSync("README.md", "utf8"), "../", edition)], ...pages, ...others, ...licences];
}
