// Draws an arrow in the transcript's margin from each challenge to what it challenges.
(() => {
  const thread = document.getElementById("thread");
  const links = document.getElementById("links");
  const EDGE = 44;
  const LANES = 4;

  function arrow(link, place) {
    const top = links.getBoundingClientRect().top;
    const level = (message) => message.querySelector(".avatar").getBoundingClientRect().top - top;
    const from = level(link.closest(".said")) + 8;
    const to = level(thread.querySelector(link.hash)) + 18;
    const lane = EDGE - 14 - 7 * (place % LANES);
    const path = document.createElementNS(links.namespaceURI, "path");
    path.setAttribute("d", `M${EDGE} ${from}H${lane + 6}q-6 0-6-6V${to + 6}q0-6 6-6H${EDGE}m-4-4 4 4-4 4`);
    return path;
  }

  const draw = () => links.replaceChildren(...[...thread.querySelectorAll("[data-challenge]")].map(arrow));
  new ResizeObserver(draw).observe(thread);
  new MutationObserver(draw).observe(thread, { childList: true });

  document.getElementById("whisper").addEventListener("plenum:done", ({ target }) => target.reset());
})();
