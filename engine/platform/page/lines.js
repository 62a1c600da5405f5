// The page's connections. A server's is a WebSocket, with a WebRTC data channel beside it that text on
// the socket sets up. A relay's is a WebSocket alone.

import { Direct } from "./direct.js";
import { CLOSED, DATAGRAM, FORBIDDEN, Happenings, MESSAGE, OPENED } from "./happenings.js";
import { offer, readBytes, readText } from "./memory.js";
import { runTasksSoon } from "./timer.js";

/** Beyond this much unsent data, a message would only arrive late. */
const UNSENT_SOCKET_BYTES = 256 * 1024;
const UNSENT_CHANNEL_BYTES = 1200;
/** A channel that has brought nothing for this long is set up afresh. */
const CHANNEL_PATIENCE_MS = 15000;

/**
 * A browser hides why a WebSocket did not open, so another site's server is asked by plain HTTP.
 * @param {string} url
 */
async function isForbidden(url) {
  const address = new URL(url.replace("ws", "http"));
  const isOwnSite = address.origin === location.origin;
  return !isOwnSite && (await fetch(address).catch(() => undefined))?.status === 403;
}

class Line {
  /** @type {WebSocket | undefined} */
  socket;
  /** @type {RTCPeerConnection | undefined} */
  peer;
  /** @type {RTCDataChannel | undefined} */
  channel;
  channelAliveAt = -Infinity;

  /**
   * @param {string} url
   * @param {string} [relayProtocol]
   */
  constructor(url, relayProtocol) {
    this.happenings = new Happenings(relayProtocol ? runTasksSoon : undefined);
    try {
      this.socket = new WebSocket(url, relayProtocol);
    } catch (error) {
      console.warn(error);
      this.happenings.add(CLOSED);
      return;
    }
    this.socket.binaryType = "arraybuffer";
    let hasOpened = false;
    this.socket.onopen = () => {
      hasOpened = true;
      this.happenings.add(OPENED);
    };
    this.socket.onclose = async () => {
      const isRefused = !hasOpened && !relayProtocol && (await isForbidden(url));
      this.happenings.add(isRefused ? FORBIDDEN : CLOSED);
    };
    this.socket.onmessage = ({ data }) => {
      if (typeof data === "string") {
        this.peer?.setRemoteDescription({ type: "answer", sdp: data }).catch(console.warn);
      } else {
        this.happenings.add(MESSAGE, data);
      }
    };
  }

  /**
   * @param {boolean} isDatagram
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  send(isDatagram, bytes) {
    if (isDatagram) {
      this.sendDatagram(bytes);
    } else {
      this.write(bytes);
    }
  }

  /** @param {Uint8Array<ArrayBuffer> | string} message */
  write(message) {
    const socket = this.socket;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < UNSENT_SOCKET_BYTES) {
      socket.send(message);
    }
  }

  /** @param {Uint8Array<ArrayBuffer>} datagram */
  sendDatagram(datagram) {
    if (performance.now() - this.channelAliveAt > CHANNEL_PATIENCE_MS) {
      this.openChannel().catch(console.warn);
    }
    if (this.channel?.readyState === "open" && this.channel.bufferedAmount < UNSENT_CHANNEL_BYTES) {
      this.channel.send(datagram);
    }
  }

  /** It names no STUN server, and tells the game's server none of this machine's addresses. */
  async openChannel() {
    this.channelAliveAt = performance.now();
    this.peer?.close();
    const peer = new RTCPeerConnection();
    this.peer = peer;
    this.channel = peer.createDataChannel("updates", { ordered: false, maxRetransmits: 0 });
    this.channel.binaryType = "arraybuffer";
    this.channel.onmessage = ({ data }) => {
      this.channelAliveAt = performance.now();
      if (data instanceof ArrayBuffer) {
        this.happenings.add(DATAGRAM, data);
      }
    };
    const description = await peer.createOffer();
    await peer.setLocalDescription(description);
    this.write(description.sdp ?? "");
  }

  close() {
    if (this.socket) {
      this.socket.onclose = null;
      this.socket.close();
    }
    this.peer?.close();
  }
}

/** @type {Map<number, Line | Direct>} */
const lines = new Map();
let lastLine = 0;

/** @param {Line | Direct} line */
function keep(line) {
  lastLine += 1;
  lines.set(lastLine, line);
  return lastLine;
}

export const imports = {
  /** @type {(url: number, length: number) => number} */
  line_open: (url, length) => keep(new Line(readText(url, length))),

  /** @type {(url: number, length: number, protocol: number, protocolLength: number) => number} */
  line_open_relay(url, length, protocol, protocolLength) {
    return keep(new Line(readText(url, length), readText(protocol, protocolLength)));
  },

  /** @type {(stun: number, length: number, offers: number) => number} */
  line_open_direct(stun, length, offers) {
    return keep(new Direct(readText(stun, length).split(" ").filter(Boolean), Boolean(offers)));
  },

  /** @type {(line: number, isCandidate: number, text: number, length: number) => void} */
  line_signal(line, isCandidate, text, length) {
    const direct = lines.get(line);
    if (direct instanceof Direct) {
      direct.signal(Boolean(isCandidate), readText(text, length));
    }
  },

  /** @type {(line: number, isDatagram: number, bytes: number, length: number) => void} */
  line_send(line, isDatagram, bytes, length) {
    lines.get(line)?.send(Boolean(isDatagram), readBytes(bytes, length));
  },

  /** @type {(line: number) => number} */
  line_poll: (line) => offer(lines.get(line)?.happenings.waiting.shift()),

  /** @type {(line: number) => void} */
  line_close(line) {
    lines.get(line)?.close();
    lines.delete(line);
  },
};
