import { gettext } from "./i18n.js";
import { forOpenRecord } from "./open-record.js";

const TIMEOUT_MS = 90_000;

/** `message` is fit to show. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(status, { code, detail, fields = {} }) {
    // For a 400, `detail` names the fields as a program knows them.
    super([...new Set(Object.values(fields).flat())].join(" ") || detail);
    Object.assign(this, { status, code, fields });
  }
}

/**
 * The address of a route, for a plain link or an upload. It names the open record, which routes that concern only
 * the user ignore.
 */
export const apiUrl = (path, query) => forOpenRecord(`/api/v1${path}${query ? `?${new URLSearchParams(query)}` : ""}`);

async function request(method, path, body) {
  const csrfToken = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  // The browser encodes a form itself, and names its type.
  const isForm = body instanceof FormData;
  let response, answer;
  try {
    response = await fetch(apiUrl(path), {
      method,
      headers: { Accept: "application/json", "X-CSRFToken": csrfToken, ...(!isForm && { "Content-Type": "application/json" }) },
      body: isForm ? body : body && JSON.stringify(body),
      signal: timeout.signal,
    });
    const isAudio = response.headers.get("Content-Type")?.startsWith("audio/");
    answer = response.status === 204 ? null : await (isAudio ? response.arrayBuffer() : response.json());
  } catch {
    const detail = gettext("HealthMate cannot be reached. Check your connection and try again.");
    throw new ApiError(0, { code: "unreachable", detail });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  // The server answers a signed-out page load with the sign-in page, which leads back here.
  if (answer.code === "not_authenticated") location.reload();
  throw new ApiError(response.status, answer);
}

/** The REST API, by paths below /api/v1. Each call gives the parsed answer or throws an ApiError. */
export const api = {
  get: (path, query) => request("GET", query ? `${path}?${new URLSearchParams(query)}` : path),
  post: (path, body = {}) => request("POST", path, body),
  put: (path, body) => request("PUT", path, body),
  patch: (path, body) => request("PATCH", path, body),
  delete: (path) => request("DELETE", path),
};
