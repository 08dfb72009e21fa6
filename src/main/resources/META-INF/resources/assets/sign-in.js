// A link signs in without a click, unless that would replace someone who is signed in already.
document.querySelector("form[data-at-once]")?.requestSubmit();
