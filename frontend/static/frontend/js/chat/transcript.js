// The entries of a thread, and how the server's rows and events change them. No entry is changed in place.
//
// What the person said:  {role: "user", id, text, at, pending}
// A reply:               {role: "assistant", id, turn, seq, activity, live}
//
// `turn` has the shape that the API gives it. `live` marks a reply that this page watched arrive.

import { fill, gettext } from "../i18n.js";

const waitingIn = (place) => fill(gettext("Many people are chatting. You are number %(place)s in the queue…"), { place });

export const isRunning = (entry) => ["queued", "running"].includes(entry.turn?.status);

export const pendingEntry = ({ key, text }) => ({ role: "user", id: key, text, at: Date.now(), pending: true });

export function replyEntry(turn) {
  const entry = { role: "assistant", id: turn.id, turn, seq: 0, activity: null, live: false };
  // A running turn is replayed from its first event.
  return isRunning(entry) ? { ...entry, live: true, turn: { ...turn, reply: "" } } : entry;
}

/** Turns stored messages, newest first, into entries, oldest first. */
export function entriesFrom(messages) {
  return [...messages].reverse().flatMap(({ id, role, text, at, turn }) => {
    // An imported reply has no turn.
    if (role === "assistant") return [{ ...replyEntry({ id, receipts: [], ...turn, reply: text }), imported: !turn }];
    return turn ? [{ role, id, text, at }, replyEntry(turn)] : [{ role, id, text, at }];
  });
}

/** Puts a reply after the message it answers, and after that message's earlier replies. */
export function withReply(entries, reply) {
  const asked = entries.findIndex((entry) => entry.id === reply.turn.message);
  const next = entries.findIndex((entry, index) => asked >= 0 && index > asked && entry.role === "user");
  return next < 0 ? [...entries, reply] : [...entries.slice(0, next), reply, ...entries.slice(next)];
}

export function withReceipt(turn, receipt) {
  const known = turn.receipts.some(({ id }) => id === receipt.id);
  const receipts = turn.receipts.map((each) => (each.id === receipt.id ? receipt : each));
  return { ...turn, receipts: known ? receipts : [...receipts, receipt] };
}

export function afterEvent(reply, event) {
  const { turn } = reply;
  const next = { ...reply, seq: event.seq };
  switch (event.type) {
    case "started":
      return { ...next, activity: event.place_in_line ? waitingIn(event.place_in_line) : null };
    case "activity":
      return { ...next, activity: event.text };
    case "delta":
      return { ...next, activity: null, turn: { ...turn, reply: turn.reply + event.text } };
    case "reset":
      return { ...next, turn: { ...turn, reply: "" } };
    case "receipt":
      return { ...next, turn: withReceipt(turn, event.receipt) };
    case "done":
      return { ...next, turn: event.result };
    case "error":
      return { ...next, turn: { ...turn, ...event.result, status: "failed", error: event } };
    default:
      return next;
  }
}
