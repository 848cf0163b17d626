import { useEffect } from "../ui/preact.js";

/** Keeps the screen on while `wanted`. The browser drops the lock whenever the page is hidden. */
export function useWakeLock(wanted) {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    let lock;
    // A low battery refuses it, and Safari does until the first tap.
    const take = () => (lock = Promise.resolve(lock).then(renew));
    const renew = (held) => (held?.released === false ? held : navigator.wakeLock.request("screen").catch(() => null));
    const occasions = ["visibilitychange", "click"];
    occasions.forEach((name) => document.addEventListener(name, take));
    take();
    return () => {
      occasions.forEach((name) => document.removeEventListener(name, take));
      lock.then((held) => held?.release());
    };
  }, [wanted]);
}
