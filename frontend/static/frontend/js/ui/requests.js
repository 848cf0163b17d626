import { api, ApiError } from "../api.js";
import { useEffect, useRef, useState } from "./preact.js";

/** Wraps something that calls the API, and tracks whether it is running and how it failed. */
export function useAction(action) {
  const [state, setState] = useState({ busy: false, error: null });
  async function run(...args) {
    if (state.busy) return;
    setState({ busy: true, error: null });
    try {
      await action(...args);
      setState({ busy: false, error: null });
    } catch (error) {
      setState({ busy: false, error });
      if (!(error instanceof ApiError)) throw error;
    }
  }
  return { ...state, run };
}

/** GETs a path, again whenever an argument changes or `reload` is called. Old data stays until the new arrives. */
export function useResource(path, query, revision) {
  const [state, setState] = useState({ data: null, error: null });
  const latest = useRef(0);
  async function reload() {
    const request = ++latest.current;
    const outcome = await api.get(path, query).then(
      (data) => ({ data, error: null }),
      (error) => ({ error }),
    );
    if (request === latest.current) setState((before) => ({ ...before, ...outcome }));
  }
  useEffect(() => void reload(), [path, JSON.stringify(query), revision]);
  return { ...state, reload };
}
