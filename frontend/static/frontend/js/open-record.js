// Whose record this page shows. It is fixed when the page is made, so no other tab can change where a write goes.
const { person, readOnly } = document.querySelector(".record-bar")?.dataset ?? {};

/** The id of the person whose record is open, unless it is the user's own. */
export const otherPerson = person;
/** False for a carer who may only look. Show them nothing that writes. */
export const mayWrite = readOnly === undefined;

/** The address, made to concern the open record unless it already names one. */
export function forOpenRecord(address) {
  if (!person) return address;
  const url = new URL(address, location.href);
  if (!url.searchParams.has("person")) url.searchParams.set("person", person);
  return url.pathname + url.search + url.hash;
}

/** A carer does not say "I took it" of someone else's dose. */
export const inTheirWords = (own, carers) => (otherPerson ? carers : own);
