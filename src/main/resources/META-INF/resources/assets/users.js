// A token is shown once, so the list is fetched again in place: a reload would lose it.
document.addEventListener("plenum:done", ({ target, detail }) => {
  if (!target.matches("[data-issues-token]")) return;
  target.reset();
  document.getElementById("issued-name").textContent = detail.name;
  document.getElementById("issued-token").textContent = detail.token;
  const card = document.getElementById("issued");
  card.hidden = false;
  card.focus();
  htmx.ajax("GET", location.href, { target: "#users", select: "#users", swap: "outerHTML" });
});
