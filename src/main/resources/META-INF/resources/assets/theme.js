// Runs before the first paint, so that a chosen theme does not flash the other.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme-switch]")) return;
  const dark = localStorage.theme ? localStorage.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = localStorage.theme = dark ? "light" : "dark";
});
