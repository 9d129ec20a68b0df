// The static site, served as plain files from a sub-folder. It stands in for the program: what a test does on the command line, another tab does here.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

import { Undercroft } from "./program.js";

const SUB_FOLDER = "/some/one's/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};

/** In a page: has `window.answer` wait for the next answer from a path. */
export async function watchAnswers(pattern) {
  const theme = document.querySelector("script[src$='theme.js']");
  const { line } = await import(new URL("line.js", theme.src));
  const { fetch } = line;
  window.answer = new Promise((resolve) => {
    line.fetch = async (address, options) => {
      const response = await fetch(address, options);
      if (!new RegExp(pattern).test(address)) return response;
      line.fetch = fetch;
      const text = await response.text();
      // The page has first to take it in.
      setTimeout(() => resolve(text), 50);
      return new Response(text, response);
    };
  });
}

/** In a page: asks the app. Bytes go both ways in base 64. */
async function ask({ address, body }) {
  const { line } = await import(
    new URL("line.js", document.querySelector("script[src$='theme.js']").src)
  );
  const response = await line.fetch(
    address,
    body && { method: "POST", body: Uint8Array.fromBase64(body) },
  );
  return new Uint8Array(await response.arrayBuffer()).toBase64();
}

export class Site {
  program = new Undercroft();
  /** The path of each file that has been sent. */
  sent = [];
  /** The edition's own name and another, under which it is served as if it were new. */
  renamed = null;
  /** The end of a file's name, and a promise until which only its start is sent. */
  slow = null;
  port = 0;

  constructor(files) {
    this.files = files;
  }

  async serve() {
    this.server = createServer((request, response) => {
      const path = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(
        /\/$/,
        "/index.html",
      );
      try {
        assert.ok(path.startsWith(SUB_FOLDER));
        const name = normalize(path.slice(SUB_FOLDER.length));
        const [own, other] = this.renamed ?? ["", ""];
        const stored = readFileSync(join(this.files, name.replace(other, own)));
        const bytes =
          own && !name.startsWith(other) ? String(stored).replaceAll(own, other) : stored;
        this.sent.push(name);
        response.writeHead(200, {
          "content-type": TYPES[extname(name)] ?? "text/plain",
          "cache-control": "max-age=600",
        });
        if (!this.slow || !name.endsWith(this.slow.name)) return response.end(bytes);
        response.write(bytes.subarray(0, 1000));
        this.slow.until.then(() => response.end(bytes.subarray(1000)));
      } catch {
        response.writeHead(404).end();
      }
    });
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.server.address().port;
    this.top = `http://127.0.0.1:${this.port}${SUB_FOLDER}`;
    this.address = `${this.top}?`;
    return this;
  }

  async stop() {
    this.server.closeAllConnections();
    await new Promise((closed) => this.server.close(closed));
  }

  async remove() {
    await this.stop();
    await this.program.remove();
  }

  /** Takes up an empty store. */
  async moveTo(browser) {
    this.context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    this.tab = undefined;
  }

  async newPage({ viewport, colorScheme } = {}) {
    const page = await this.context.newPage();
    if (viewport) await page.setViewportSize(viewport);
    if (colorScheme && !process.env.FIREFOX) await page.emulateMedia({ colorScheme });
    return page;
  }

  async ask(address, body) {
    if (!this.tab) {
      this.tab = await this.context.newPage();
      await this.tab.goto(`${this.address}/nowhere`);
      await this.tab.waitForSelector("h1:text('A dead end')");
    }
    return Buffer.from(
      await this.tab.evaluate(ask, { address, body: body && Buffer.from(body).toString("base64") }),
      "base64",
    );
  }

  async post(address, body) {
    const answer = JSON.parse(
      await this.ask(address, Buffer.isBuffer(body) ? body : JSON.stringify(body)),
    );
    assert.equal(answer.error ?? answer.refused, undefined);
    return answer;
  }

  bytes(file) {
    return this.ask(`/d/${file}/copy`);
  }

  async dungeons() {
    return [
      ...String(await this.ask("/")).matchAll(/data-manage="duplicate" data-file="([^"]+)"/g),
    ].map(([, file]) => file);
  }

  /** The program makes a dungeon, which is imported; and reads one, which is downloaded. */
  async run(command, ...words) {
    if (command === "new") {
      const said = this.program.run(command, ...words);
      const { go } = await this.post(`/import?name=${words[1]}`, this.program.bytes(words[1]));
      assert.equal(go, `/d/${words[1]}/`);
      return said;
    }
    const [file, ...rest] = words;
    if (command === "do") {
      const [typed, ...rolled] = rest.join(" ").split(" --rolled ");
      const { version } = await this.post(`/d/${file}/view`, {});
      return this.post(`/d/${file}/view`, {
        version,
        press: { typed },
        given: rolled.map((roll) => roll.split("=")),
      });
    }
    writeFileSync(join(this.program.folder, "downloaded"), await this.bytes(file));
    return this.program.run(command, "downloaded", ...rest);
  }

  async json(file) {
    return JSON.parse(await this.run("export", file, "--format", "json"));
  }
}
