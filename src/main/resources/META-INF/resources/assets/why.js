// Shows a message's explanation over the transcript, so that a draft and the place on the page both stay.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-why]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  try {
    const response = await fetch(link.href, { headers: { Accept: "text/html" } });
    const why = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("why");
    // The page says what went wrong: a deleted message, say, or a sign-in that has ended.
    if (!why) return location.assign(link.href);
    document.getElementById("why").replaceWith(why);
    const dialog = document.getElementById("why-dialog");
    dialog.showModal();
    dialog.scrollTop = 0;
  } catch {
    plenum.toast("Plenum could not be reached. Try again.");
  }
});
