import { fill, gettext } from "../i18n.js";

const { lang } = document.documentElement;

function nameCountries(select) {
  const names = new Intl.DisplayNames(lang, { type: "region" });
  const chosen = select.value;
  for (const option of select.options) option.text = option.value && names.of(option.value);
  select.append(...[...select.options].sort((a, b) => a.text.localeCompare(b.text, lang)));
  select.value = chosen;
}

function offerDeviceZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone === select.value || !select.querySelector(`option[value="${zone}"]`)) return;
  const textContent = fill(gettext("Use this device's: %(zone)s"), { zone });
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent });
  button.addEventListener("click", () => {
    select.value = zone;
    select.focus();
    button.remove();
  });
  select.after(button);
}

nameCountries(document.querySelector("select[name=country]"));
offerDeviceZone(document.querySelector("select[name=timezone]"));
