// The program, as a server and on the command line. UNDERCROFT names one that is built already.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @param {string[]} options For `cargo build`. */
export function build(...options) {
  const lines = execFileSync("cargo", ["build", "--quiet", "--message-format=json", ...options], {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).executable)
    .findLast(Boolean);
}

/** The program, in a folder of its own. */
export class Undercroft {
  folder = mkdtempSync(join(tmpdir(), "undercroft-"));
  port = 0;

  constructor(program = process.env.UNDERCROFT ?? build()) {
    this.program = program;
  }

  run(...words) {
    return execFileSync(this.program, words, {
      cwd: this.folder,
      encoding: "utf8",
      maxBuffer: 1e8,
    });
  }

  json(file) {
    return JSON.parse(this.run("export", file, "--format", "json"));
  }

  bytes(file) {
    return readFileSync(join(this.folder, file));
  }

  dungeons() {
    return readdirSync(this.folder).filter((name) => name.endsWith(".undercroft"));
  }

  async serve(...options) {
    this.server = spawn(this.program, ["serve", "--no-open", "--port", this.port, ...options], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    // Or a script that fails would leave it running.
    const { server } = this;
    const stop = () => server.kill();
    process.once("exit", stop);
    server.once("exit", () => process.off("exit", stop));
    this.said = String(await once(this.server.stdout, "data"));
    [this.address, this.port] = this.said.match(/http:\/\/127\.0\.0\.1:(\d+)/);
    return this;
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
