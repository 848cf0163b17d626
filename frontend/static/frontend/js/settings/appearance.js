const form = document.getElementById("appearance");

for (const name of ["text", "theme"]) form.elements[name].value = localStorage.getItem(name);

form.addEventListener("change", ({ target }) => {
  localStorage.setItem(target.name, target.value);
  dispatchEvent(new Event("appearancechange"));
});
