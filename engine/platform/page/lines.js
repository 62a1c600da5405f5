// A WebSocket, with a WebRTC data channel beside it. Text on the socket sets the channel up.

import { offer, readBytes, readText } from "./memory.js";

/** The last byte of each happening says which it is. */
const OPENED = 0;
const CLOSED = 1;
const MESSAGE = 2;
const DATAGRAM = 3;
const FORBIDDEN = 4;

/** What may wait for the game, as while the tab is hidden. The server sends again what matters. */
const WAITING_MESSAGES = 1024;
const MESSAGE_BYTES = 65536;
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
  /** @type {Uint8Array[]} */
  happenings = [];
  /** @type {WebSocket | undefined} */
  socket;
  /** @type {RTCPeerConnection | undefined} */
  peer;
  /** @type {RTCDataChannel | undefined} */
  channel;
  channelAliveAt = -Infinity;

  /** @param {string} url */
  constructor(url) {
    try {
      this.socket = new WebSocket(url);
    } catch (error) {
      console.warn(error);
      this.note(CLOSED);
      return;
    }
    this.socket.binaryType = "arraybuffer";
    let hasOpened = false;
    this.socket.onopen = () => {
      hasOpened = true;
      this.note(OPENED);
    };
    this.socket.onclose = async () => {
      this.note(!hasOpened && (await isForbidden(url)) ? FORBIDDEN : CLOSED);
    };
    this.socket.onmessage = ({ data }) => {
      if (typeof data === "string") {
        this.peer?.setRemoteDescription({ type: "answer", sdp: data }).catch(console.warn);
      } else {
        this.receive(MESSAGE, data);
      }
    };
  }

  /** @param {number} kind */
  note(kind) {
    this.happenings.push(Uint8Array.of(kind));
  }

  /**
   * @param {number} kind
   * @param {ArrayBuffer} data
   */
  receive(kind, data) {
    if (data.byteLength > MESSAGE_BYTES) {
      return;
    }
    const happening = new Uint8Array(data.byteLength + 1);
    happening.set(new Uint8Array(data));
    happening[data.byteLength] = kind;
    this.happenings.push(happening);
    // The newest are kept, since the last may be a goodbye.
    if (this.happenings.length > WAITING_MESSAGES) {
      this.happenings.shift();
    }
  }

  /** @param {Uint8Array<ArrayBuffer> | string} message */
  send(message) {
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
        this.receive(DATAGRAM, data);
      }
    };
    const description = await peer.createOffer();
    await peer.setLocalDescription(description);
    this.send(description.sdp ?? "");
  }

  close() {
    if (this.socket) {
      this.socket.onclose = null;
      this.socket.close();
    }
    this.peer?.close();
  }
}

/** @type {Map<number, Line>} */
const lines = new Map();
let lastLine = 0;

export const imports = {
  /** @type {(url: number, length: number) => number} */
  line_open(url, length) {
    lastLine += 1;
    lines.set(lastLine, new Line(readText(url, length)));
    return lastLine;
  },

  /** @type {(line: number, isDatagram: number, bytes: number, length: number) => void} */
  line_send(line, isDatagram, bytes, length) {
    if (isDatagram) {
      lines.get(line)?.sendDatagram(readBytes(bytes, length));
    } else {
      lines.get(line)?.send(readBytes(bytes, length));
    }
  },

  /** @type {(line: number) => number} */
  line_poll: (line) => offer(lines.get(line)?.happenings.shift()),

  /** @type {(line: number) => void} */
  line_close(line) {
    lines.get(line)?.close();
    lines.delete(line);
  },
};
