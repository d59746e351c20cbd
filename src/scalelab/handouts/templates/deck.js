// A slide is always 768 high, and as wide as the screen's shape allows.
const width = () => Math.round(Math.max(1024, Math.min(1366, 768 * innerWidth / innerHeight)));

// The largest type that fits, in whatever font this computer has. Above 30 px it must leave air.
function fit() {
  const content = Reveal.getCurrentSlide().querySelector(".content");
  const height = () => [...content.children].reduce((sum, step) => sum + step.offsetHeight + 16, -16);
  const tooWide = each => each.scrollWidth > each.clientWidth + 1;
  for (let size = content.querySelector(".shrinks") ? 30 : 38; size >= 14; size--) {
    content.style.fontSize = `${size}px`;
    const room = content.clientHeight * (size > 30 ? 0.8 : 1) + 2;
    if (height() <= room && ![content, ...content.querySelectorAll("pre")].some(tooWide)) return;
  }
}

Reveal.initialize({
  width: width(), height: 768, margin: 0, minScale: 0.1, maxScale: 10, display: "flex", center: false,
  hash: true, slideNumber: "c/t", transition: "none", navigationMode: "linear", controlsTutorial: false,
  scrollActivationWidth: null, plugins: window.RevealNotes ? [RevealNotes] : [],
}).then(() => {
  fit();
  Reveal.on("slidechanged", fit);
  document.fonts.addEventListener("loadingdone", fit);
  addEventListener("resize", () => {
    Reveal.configure({width: width()});
    fit();
  });
});

// A control that keeps the focus would take the clicker's keys, and the arrows after a click.
addEventListener("keydown", event => {
  if (!event.key.startsWith("Page") || !event.target.closest(".inputs")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.blur();
  if (event.key === "PageDown") Reveal.next(); else Reveal.prev();
}, true);
addEventListener("click", event => event.detail && setTimeout(() => document.activeElement.blur()));
addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));
