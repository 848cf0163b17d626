const SIZE = { width: 340, height: 520 };
const POP_UP_NAME = "healthmate-companion";

export const isPopUp = window.name === POP_UP_NAME;

/**
 * Moves `root` into a window that stays on top, and gives that window. The scripts run on in this page, so a reply
 * or a recording carries on. `onClose` is called once `root` is back.
 */
export async function floatOnTop(root, onClose) {
  const small = await documentPictureInPicture.requestWindow(SIZE);
  const { documentElement, head, body } = small.document;
  for (const name of ["lang", "data-theme", "data-text"]) {
    documentElement.setAttribute(name, document.documentElement.getAttribute(name));
  }
  for (const { href } of document.querySelectorAll("link[rel=stylesheet]")) {
    head.append(Object.assign(small.document.createElement("link"), { rel: "stylesheet", href }));
  }
  // The window closes if it is led anywhere, so links open in a tab.
  head.append(Object.assign(small.document.createElement("base"), { target: "_blank" }));
  small.document.title = document.title;

  const home = root.parentElement;
  body.append(root);
  small.addEventListener("pagehide", () => {
    home.prepend(root);
    onClose();
  });
  return small;
}

/** False if the browser blocked it. */
export function openPopUp() {
  return Boolean(open(location.href, POP_UP_NAME, `popup,width=${SIZE.width},height=${SIZE.height}`));
}
