// Ends the kernels of notebooks that were left behind. Running a cell there starts a new one.
const KEPT = { seen: 2, run: 3 };

export default function ({ notebooks, lab }) {
  const recent = { seen: [], run: [] };

  function note(kind, panel) {
    const others = recent[kind].filter(other => other !== panel && !other.isDisposed);
    recent[kind] = [panel, ...others].slice(0, KEPT[kind]);
    notebooks.forEach(endIfLeft);
  }

  function endIfLeft(panel) {
    const { sessionContext } = panel;
    const inUse = panel.isVisible || [...recent.seen, ...recent.run].includes(panel);
    if (!inUse && sessionContext.session?.kernel?.status === "idle" && !sessionContext.isTerminating)
      sessionContext.shutdown();
  }

  notebooks.currentChanged.connect((_, panel) => panel && note("seen", panel));
  lab.NotebookActions.executionScheduled.connect((_, { notebook }) => note("run", notebook.parent));
  notebooks.widgetAdded.connect((_, panel) =>
    panel.sessionContext.statusChanged.connect(() => endIfLeft(panel)),
  );
}
