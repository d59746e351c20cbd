// The home page, as a tab that is always there and always shows the latest work.
export default function ({ app, notebooks, lab, words }) {
  const address = `${lab.PageConfig.getBaseUrl()}scalelab`;
  const content = new lab.IFrame();
  const frame = content.node.querySelector("iframe");
  frame.removeAttribute("sandbox");
  frame.title = words.home;
  const home = new lab.MainAreaWidget({ content });
  home.id = "scalelab-home";
  home.title.label = words.home;
  home.title.closable = false;

  const unsaved = () => notebooks.filter(panel => panel.context.model.dirty);
  // JupyterLab reports a failed save itself.
  const saveAll = () => Promise.all(unsaved().map(panel => panel.context.save()));

  async function follow(event) {
    const link = event.target.closest("[data-open], [data-saves]");
    if (!link) return;
    event.preventDefault();
    const path = link.dataset.open;
    if (path) return app.commands.execute("docmanager:open", { path });
    await saveAll();
    Object.assign(document.createElement("a"), { href: link.href, download: "" }).click();
  }

  frame.addEventListener("load", () => {
    frame.hidden = false;
    frame.contentDocument?.addEventListener("click", follow);
  });

  app.shell.currentChanged.connect((_, { newValue }) => {
    if (newValue !== home) return;
    frame.hidden = true; // Until it is up to date.
    saveAll().finally(() => (frame.src = address));
  });
  app.restored.then(() => {
    const first = app.shell.widgets("main").next().value;
    const isLauncher = first?.id.startsWith("launcher");
    const activate = !first || isLauncher;
    app.shell.add(home, "main", { activate, mode: "tab-before", ref: first?.id });
    if (isLauncher) first.dispose();
    if (activate) app.shell.activateById(home.id);
  });
}
