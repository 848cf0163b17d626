import { now } from "../calendar.js";
import { gettext } from "../i18n.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { useLasting } from "./hooks.js";

const HAPPY_FOR_MS = 2_500;
const MOOD_LASTS_MS = 10 * 60_000;
const ASLEEP_AFTER_MS = 2 * 60_000;
const NIGHT = { from: "22:00", until: "06:00" };
const CLOCK_EVERY_MS = 30_000;
const STATE_OF_MOOD = { alert: "alert", caring: "sad", glad: "happy" };

const LABELS = {
  ready: gettext("HealthMate is ready"),
  failed: gettext("HealthMate has run into a problem"),
  listening: gettext("HealthMate is listening"),
  thinking: gettext("HealthMate is thinking"),
  speaking: gettext("HealthMate is speaking"),
};

function isNight() {
  const { time } = now();
  return time >= NIGHT.from || time < NIGHT.until;
}

function useNight() {
  const [night, setNight] = useState(isNight);
  useEffect(() => {
    const timer = setInterval(() => setNight(isNight()), CLOCK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return night;
}

function moodOf(turn) {
  if (turn?.triage === "crisis") return "caring";
  return turn?.mode === "safety" || turn?.triage === "high_risk" ? "alert" : turn?.face;
}

function activityOf(conversation, { listener, speaker }) {
  if (listener.phase === "listening") return "listening";
  if (speaker.sounding) return "speaking";
  const seeksVoice = speaker.busy && !conversation.inEmergency;
  return conversation.busy || seeksVoice || listener.phase === "transcribing" ? "thinking" : null;
}

/**
 * What the face shows. `state` is one of nine, and the eyes keep the `mood` while it speaks.
 * At night it falls asleep once nothing has happened for a while, and any change of `wokenBy` wakes it.
 */
export function useFace({ conversation, talk, offline, wokenBy }) {
  const last = conversation.entries[conversation.entries.length - 1];
  const activity = activityOf(conversation, talk);
  const answered = Boolean(last?.live) && last.turn.status === "done" && last.turn.triage === "none";
  const settled = useLasting(answered && !activity, HAPPY_FOR_MS);
  const faded = useLasting(!activity, MOOD_LASTS_MS);
  const night = useNight();
  const dozed = useLasting(night && !activity, ASLEEP_AFTER_MS, wokenBy);

  const mood = faded && !conversation.inEmergency ? null : moodOf(last?.turn);
  const resting = dozed ? "asleep" : night ? "sleepy" : "idle";
  const pleased = answered && !settled && !talk.remark && !talk.listener.problem;
  const state = activity ?? STATE_OF_MOOD[mood] ?? (pleased ? "happy" : resting);

  let light = "ready";
  if (!offline && (conversation.busy || activity === "thinking")) light = "busy";
  else if (offline || last?.turn?.status === "failed" || talk.listener.problem) light = "failed";
  return { state, mood, light };
}

export function Face({ state, mood, light }) {
  const label = light === "failed" ? LABELS.failed : (LABELS[state] ?? LABELS.ready);
  return html`<div class="face" role="img" aria-label=${label} data-state=${state} data-mood=${mood} data-light=${light}>
    <div class="face-eyes"><span /><span /></div>
    <div class="face-mouth"><span /><span /><span /><span /><span /></div>
    <span class="face-light" />
  </div>`;
}
