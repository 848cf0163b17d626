import { html, useState } from "./preact.js";

const SPRITE = new URL("../../vendor/lucide/icons.svg", import.meta.url);

export function Icon({ name }) {
  return html`<svg class="icon" aria-hidden="true"><use href="${SPRITE}#${name}" /></svg>`;
}

/** `kind` is primary, quiet or icon; an icon button's `label` is heard but not seen. With `href` it is a link. */
export function Button({ kind, icon, label, class: extra = "", ...rest }) {
  const classes = `button ${kind ? `button-${kind}` : ""} ${extra}`;
  const attributes = kind === "icon" ? { "aria-label": label, title: label, ...rest } : rest;
  const content = [icon && html`<${Icon} name=${icon} />`, kind !== "icon" && label];
  if (rest.href) return html`<a class=${classes} ...${attributes}>${content}</a>`;
  return html`<button type="button" class=${classes} ...${attributes}>${content}</button>`;
}

export function Note({ icon = "info", children }) {
  return html`<div class="note"><${Icon} name=${icon} /><div class="grow">${children}</div></div>`;
}

/** Says what went wrong, if anything did. */
export function Problem({ text, children }) {
  if (!text) return null;
  return html`<div class="note note-warning" role="alert">
    <${Icon} name="triangle-alert" />
    <div class="grow stack stack-tight"><p>${text}</p>${children}</div>
  </div>`;
}

let fieldCount = 0;

/** A labelled control. `as` is its tag, and `errors` one entry of an ApiError's `fields`. */
export function Field({ as = "input", label, help, errors, children, ...rest }) {
  const [id] = useState(() => `field-${++fieldCount}`);
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <${as} id=${id} aria-describedby="${id}-about" aria-invalid=${Boolean(errors)} ...${rest}>${children}<//>
    <div id="${id}-about">
      ${errors && html`<p class="field-error" role="alert"><${Icon} name="triangle-alert" />${errors.join(" ")}</p>`}
      ${help && html`<p class="field-help">${help}</p>`}
    </div>
  </div>`;
}
