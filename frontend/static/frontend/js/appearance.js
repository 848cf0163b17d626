// A classic script, so that it runs before the first paint and the page never flashes in the wrong theme.
{
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  const apply = () => {
    const chosen = localStorage.getItem("theme") ?? "system";
    const system = prefersDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = chosen === "system" ? system : chosen;
    document.documentElement.dataset.text = localStorage.getItem("text") ?? "normal";
  };

  prefersDark.addEventListener("change", apply);
  addEventListener("storage", apply);
  addEventListener("pageshow", apply);
  addEventListener("appearancechange", apply);
  apply();
}
