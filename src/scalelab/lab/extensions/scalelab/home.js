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

  frame.addEventListener("load", () =>
    frame.contentDocument.addEventListener("click", async event => {
      const link = event.target.closest("[data-open], [data-saves]");
      if (!link) return;
      event.preventDefault();
      if (link.dataset.open) return app.commands.execute("docmanager:open", { path: link.dataset.open });
      await saveAll();
      Object.assign(document.createElement("a"), { href: link.href, download: "" }).click();
    }),
  );

  app.shell.currentChanged.connect((_, { newValue }) => {
    if (newValue === home) saveAll().finally(() => (frame.src = address));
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
