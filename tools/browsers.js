// Finds and launches the browsers. `node tools/browsers.js chromium` prints where one is, or fails.

import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

const BROWSERS = {
  chromium: {
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    onMac: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  },
  firefox: { commands: ["firefox-esr", "firefox"], onMac: "/Applications/Firefox.app/Contents/MacOS/firefox" },
};

/** The flags that give Chromium WebGPU on the CPU, canvas included. */
export const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];

/** @typedef {keyof typeof BROWSERS} BrowserName */

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * The path in the CHROMIUM or FIREFOX setting, or else the first on PATH.
 * @param {BrowserName} name
 */
function find(name) {
  const { commands, onMac } = BROWSERS[name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const usual = [...commands.flatMap((command) => folders.map((folder) => join(folder, command))), onMac];
  return process.env[name.toUpperCase()] || usual.find(isProgram);
}

/** @param {BrowserName} name */
export function pathOf(name) {
  const path = find(name);
  if (!path) throw new Error(`${name} is not on PATH: install it, or put its path in ${name.toUpperCase()}`);
  return path;
}

/**
 * Chromium gets software WebGL, so that results do not depend on a graphics card.
 * @param {BrowserName} name
 * @param {string[]} flags More for Chromium.
 */
export function launch(name, flags = []) {
  const executablePath = pathOf(name);
  if (name === "firefox") return puppeteer.launch({ browser: "firefox", executablePath });
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-component-update", ...flags];
  // Each window would otherwise load two pages of its own for the address bar, which takes seconds.
  args.push("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup");
  return puppeteer.launch({ executablePath, args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = find(process.argv[2] === "firefox" ? "firefox" : "chromium");
  if (path) console.log(path);
  else process.exitCode = 1;
}
