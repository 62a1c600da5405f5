// A WebRTC connection to another player, with a data channel for each lane.

import { CANDIDATE, CLOSED, DESCRIPTION, Happenings, MESSAGE, OPENED } from "./happenings.js";
import { runTasksSoon } from "./timer.js";

/** The channel for messages and the one for datagrams, each with how much may be waiting to go. */
const LANES = [
  { label: "messages", options: {}, unsentBytes: 1 << 20 },
  { label: "updates", options: { ordered: false, maxRetransmits: 0 }, unsentBytes: 2400 },
];
/** Closing a connection drops what it has yet to send, which may be a goodbye. */
const LINGER_MS = 500;

export class Direct {
  happenings = new Happenings(runTasksSoon);
  /** @type {Map<string, RTCDataChannel>} */
  channels = new Map();
  /** @type {RTCPeerConnection | undefined} */
  peer;

  /**
   * @param {string[]} stunServers
   * @param {boolean} offers
   */
  constructor(stunServers, offers) {
    this.offers = offers;
    this.attempt(this.start(stunServers));
  }

  /**
   * A browser that has WebRTC turned off stays on the relay, like one that finds no path.
   * @param {Promise<void>} step
   */
  attempt(step) {
    step.catch((error) => {
      console.warn(error);
      this.happenings.add(CLOSED);
    });
  }

  /** @param {string[]} stunServers */
  async start(stunServers) {
    const peer = new RTCPeerConnection({ iceServers: stunServers.map((at) => ({ urls: `stun:${at}` })) });
    this.peer = peer;
    peer.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) {
        this.happenings.add(CANDIDATE, candidate.candidate);
      }
    };
    peer.onconnectionstatechange = () => {
      if (peer.connectionState === "failed") {
        this.happenings.add(CLOSED);
      }
    };
    peer.ondatachannel = ({ channel }) => this.adopt(channel);
    if (this.offers) {
      for (const { label, options } of LANES) {
        this.adopt(peer.createDataChannel(label, options));
      }
      await this.describe();
    }
  }

  async describe() {
    await this.peer?.setLocalDescription();
    this.happenings.add(DESCRIPTION, this.peer?.localDescription?.sdp);
  }

  /** @param {RTCDataChannel} channel */
  adopt(channel) {
    if (this.channels.has(channel.label) || !LANES.some(({ label }) => label === channel.label)) {
      this.peer?.close();
      this.happenings.add(CLOSED);
      return;
    }
    this.channels.set(channel.label, channel);
    channel.binaryType = "arraybuffer";
    channel.onmessage = ({ data }) => this.happenings.add(MESSAGE, data);
    channel.onopen = () => {
      if (LANES.every(({ label }) => this.channels.get(label)?.readyState === "open")) {
        this.happenings.add(OPENED);
      }
    };
  }

  /** @param {string} sdp */
  async takeDescription(sdp) {
    await this.peer?.setRemoteDescription({ type: this.offers ? "answer" : "offer", sdp });
    if (!this.offers) {
      await this.describe();
    }
  }

  /**
   * @param {boolean} isCandidate
   * @param {string} text
   */
  signal(isCandidate, text) {
    if (isCandidate) {
      this.peer?.addIceCandidate({ candidate: text, sdpMLineIndex: 0 }).catch(console.warn);
    } else {
      this.attempt(this.takeDescription(text));
    }
  }

  /**
   * @param {boolean} isDatagram
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  send(isDatagram, bytes) {
    const { label, unsentBytes } = LANES[Number(isDatagram)];
    const channel = this.channels.get(label);
    const fits = bytes.length <= (this.peer?.sctp?.maxMessageSize ?? 0);
    if (channel?.readyState === "open" && channel.bufferedAmount < unsentBytes && fits) {
      channel.send(bytes);
    }
  }

  close() {
    setTimeout(() => this.peer?.close(), LINGER_MS);
  }
}
