// The page itself: its address, its clock, its console and its files.

import { offer, readBytes, readText } from "./memory.js";
import { showFailure } from "./notice.js";
import { nameNoteAfterAddress } from "./storage.js";

const FILE_BYTES = 512 * 1024 * 1024;
/** A browser may ask before it takes a download. */
const DOWNLOAD_MS = 60_000;
const TOO_LARGE = `A page opens files of up to ${FILE_BYTES >> 20} MB.`;
/** The flags that an address may give. Whatever else sites add to a link is left alone. */
const SWITCHES = ["offline", "spectate", "shared-pointer", "relay-only", "autopilot", "verbose", "screen", "log-widgets"];
const VALUES = ["name", "players", "link", "choose", "relay", "stun", "language", "controller", "quit-after"];
const OFFLINE_VALUES = ["game", "mode", "level", "computers", "max-players", "option"];

const query = new URLSearchParams(location.search);
export const isVerifying = Boolean(query.get("replay")) && query.has("verify");
export const isController = query.has("controller");
/** @type {string[]} */
const flags = [];
/** @type {Uint8Array | undefined} */
let file;
let asksBeforeLeaving = false;
/** The server that this site names, if it names one. */
let sitesServer = "";

/**
 * Whether a link leads to a room on a relay. All of such an invite is in its fragment.
 * @param {{ hash: string }} link
 */
function isInvite(link) {
  return link.hash.startsWith("#relay=");
}

/** @param {string} url */
export async function fetchOrFail(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url} is not there (${response.status})`);
  }
  return response;
}

/** @param {Blob | undefined} blob */
async function takeFile(blob) {
  if (blob && blob.size > FILE_BYTES) {
    alert(TOO_LARGE);
  } else if (blob) {
    file = new Uint8Array(await blob.arrayBuffer());
  }
}

/** @param {string} url */
async function fetchFile(url) {
  let bytes = 0;
  const limiter = new TransformStream({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > FILE_BYTES) {
        showFailure(TOO_LARGE);
        throw new Error(TOO_LARGE);
      }
      output.enqueue(chunk);
    },
  });
  return new Response((await fetchOrFail(url)).body?.pipeThrough(limiter)).blob();
}

/** Under `cargo ledgehop dev`, loads the page again when the game has been rebuilt. The seat is kept. */
async function reloadWhenRebuilt() {
  const builtAt = async () => {
    const response = await fetch("game.wasm", { method: "HEAD" }).catch(() => undefined);
    return response?.ok ? response.headers.get("last-modified") : null;
  };
  const loaded = await builtAt();
  setInterval(async () => {
    const latest = await builtAt();
    if (latest && latest !== loaded) {
      location.reload();
    }
  }, 1000);
}

/**
 * The flag for the server in the address, or else the one that this site names. A server of many
 * rooms starts at its menu, unless the link has a room's code.
 */
async function findServer() {
  const site = await (await fetchOrFail("server.json")).json();
  if (site.rebuilds) {
    void reloadWhenRebuilt();
  }
  sitesServer = site.server ? new URL(site.server, location.href).href : "";
  if (isInvite(location)) {
    return `--connect=${location.href}`;
  }
  const named = query.get("server") ?? site.server;
  if (!named || ["offline", "host", "replay"].some((name) => query.has(name))) {
    return undefined;
  }
  const room = new URL(named, location.href);
  room.hash ||= location.hash;
  const hasCode = room.hash.slice(1).split("&").some((part) => part && !part.includes("="));
  const startsAtMenu = site.rooms && !query.has("server") && !hasCode;
  return `--${startsAtMenu ? "rooms" : "connect"}=${room.href}`;
}

/** Turns the page's address into a command line, and fetches any replay that it names. */
export async function readAddress() {
  const server = await findServer();
  if (server) {
    flags.push(server);
  } else if (query.has("host")) {
    flags.push("--invite=internet");
  }
  for (const [name, value] of query) {
    if (VALUES.includes(name) || (!server && OFFLINE_VALUES.includes(name))) {
      flags.push(`--${name}=${value}`);
    } else if (SWITCHES.includes(name)) {
      flags.push(`--${name}`);
    }
  }
  const replay = query.get("replay");
  if (replay) {
    await takeFile(await fetchFile(replay));
  }
  if (replay && isVerifying) {
    flags.splice(0, flags.length, "replay", "--verify", "--", replay);
  }
}

/**
 * Puts a room's link in the address bar, so that a reload or a copy leads there. With none, it takes
 * away the room's code.
 * @param {string} link
 */
function showRoom(link) {
  const address = new URL(location.href);
  if (link) {
    const room = new URL(link);
    const needsServer = !isInvite(room);
    address.hash = room.hash;
    room.hash = "";
    for (const name of ["offline", "host", "server"]) {
      address.searchParams.delete(name);
    }
    if (needsServer && room.href !== sitesServer) {
      address.searchParams.set("server", room.href);
    }
  } else if (isInvite(address)) {
    address.hash = "";
  } else {
    address.hash = address.hash.slice(1).split("&").filter((part) => part.includes("=")).join("&");
  }
  history.replaceState(null, "", address);
  nameNoteAfterAddress();
}

// Another invite to the same page differs only in its fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

addEventListener("beforeunload", (event) => {
  if (asksBeforeLeaving) {
    event.preventDefault();
  }
});

addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    event.stopPropagation();
    takeFile(event.dataTransfer?.files[0]);
  },
  { capture: true },
);

export const imports = {
  page_now: () => performance.now() / 1000,

  page_unix_time: () => Date.now() / 1000,

  /** @param {number} asks */
  page_ask_before_leaving(asks) {
    asksBeforeLeaving = Boolean(asks);
  },

  page_arguments: () => offer(flags.map((flag) => `${flag.replaceAll("\0", "")}\0`).join("")),

  page_link() {
    const link = new URL(location.href);
    const server = link.searchParams.get("server");
    link.search = server ? new URLSearchParams({ server }).toString() : "";
    return offer(link.href);
  },

  page_host: () => offer(location.hostname.replace(/[[\]]/g, "")),

  page_is_hidden: () => document.hidden,

  page_is_framed: () => window.top !== window,

  /** @type {(link: number, length: number) => void} */
  page_show_room(link, length) {
    showRoom(readText(link, length));
  },

  page_pick_file() {
    const picker = document.createElement("input");
    picker.type = "file";
    picker.onchange = () => takeFile(picker.files?.[0]);
    picker.click();
  },

  /** @type {(name: number, nameLength: number, start: number, length: number) => void} */
  page_download(name, nameLength, start, length) {
    const link = document.createElement("a");
    link.download = readText(name, nameLength);
    link.href = URL.createObjectURL(new Blob([readBytes(start, length)]));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
  },

  page_take_file() {
    const length = offer(file);
    file = undefined;
    return length;
  },

  /** @type {(text: number, length: number) => void} */
  page_set_title(text, length) {
    document.title = readText(text, length);
  },

  /** @type {(image: number, length: number) => void} */
  page_set_icon(image, length) {
    const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
    // The server's content policy refuses a blob's address.
    const reader = new FileReader();
    reader.onload = () => link.setAttribute("href", String(reader.result));
    reader.readAsDataURL(new Blob([readBytes(image, length)], { type: "image/png" }));
  },

  /** @type {(text: number, length: number, pixels: number, width: number) => number} */
  page_draw_text(text, length, pixels, width) {
    const sheet = Object.assign(document.createElement("canvas"), { width, height: pixels });
    const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
    pen.font = `${pixels * 0.8}px sans-serif`;
    pen.fillStyle = "white";
    pen.textAlign = "center";
    pen.fillText(readText(text, length), width / 2, pixels * 0.78, width);
    return offer(new Uint8Array(pen.getImageData(0, 0, width, pixels).data.buffer));
  },

  /** @type {(text: number, length: number) => void} */
  page_log(text, length) {
    console.log(readText(text, length));
  },

  /** @type {(text: number, length: number) => void} */
  page_fail(text, length) {
    showFailure(readText(text, length));
  },
};
