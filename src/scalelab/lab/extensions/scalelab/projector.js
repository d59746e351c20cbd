// Shift + Enter at the projector: it runs a cell and moves on, but never past something that the
// class has not seen whole.
const MARGIN = 6;
const box = node => node.getBoundingClientRect();

export default function ({ app, notebooks, lab }) {
  let following = new AbortController();

  /** Scroll as little as shows the first of these spans that fits, else the top of the last. */
  function bringIntoView(notebook, spans) {
    const screen = box(notebook.outerNode);
    const edges = spans.map(([from, to]) => [box(from).top - MARGIN, box(to).bottom + MARGIN]);
    const [top, bottom] = edges.find(([top, bottom]) => bottom - top <= screen.height) ?? edges.at(-1);
    const shift = Math.min(top - screen.top, Math.max(0, bottom - screen.bottom));
    if (Math.abs(shift) >= 1) notebook.outerNode.scrollTop += shift;
  }

  /** Pictures and explorers arrive late, so go on until the teacher does something else. */
  function keepInView(notebook, spans) {
    following.abort();
    const { signal } = (following = new AbortController());
    const align = () => notebook.isVisible && bringIntoView(notebook, spans());
    const sizes = new ResizeObserver(align);
    for (const cell of notebook.widgets) sizes.observe(cell.node);
    signal.addEventListener("abort", () => sizes.disconnect());
    notebook.outerNode.addEventListener("scroll", align, { signal });
    for (const kind of ["keydown", "wheel", "pointerdown"])
      window.addEventListener(kind, () => following.abort(), { signal, capture: true });
    align();
  }

  /** The first paragraph, picture or table of a cell that runs off the bottom of the screen. */
  function cutOff(notebook, cell) {
    const screen = box(notebook.outerNode);
    const parts = [...cell.node.querySelectorAll(".jp-MarkdownOutput > *")];
    return parts.find(part => box(part).bottom > screen.bottom + 1 && box(part).top > screen.top + 2 * MARGIN);
  }

  function step() {
    const { content: notebook, sessionContext } = notebooks.currentWidget;
    const cell = notebook.activeCell;
    const rest = cutOff(notebook, cell);
    if (rest) return keepInView(notebook, () => [[cell.node, cell.node], [rest, cell.node]]);
    if (cell.headingCollapsed) {
      cell.headingCollapsed = false;
      return;
    }
    notebook.mode = "command";
    lab.NotebookActions.runCells(notebook, [cell], sessionContext);
    notebook.activeCellIndex++;
    const next = notebook.activeCell.node;
    keepInView(notebook, () => {
      const outputs = [...cell.node.querySelectorAll(".jp-OutputArea-child")];
      // What a cell has just shown matters more than the cell after it.
      if (!outputs.length) return [[next, next]];
      const picture = outputs.findLast(output => output.querySelector("img")) ?? outputs[0];
      return [[cell.node, next], [cell.node, cell.node], [outputs[0], cell.node], [picture, picture]];
    });
  }

  app.commands.addCommand("scalelab:step", { execute: step });
  for (const selector of [".jp-Notebook.jp-mod-editMode", ".jp-Notebook.jp-mod-commandMode"])
    app.commands.addKeyBinding({ command: "scalelab:step", keys: ["Shift Enter"], selector: `body ${selector}` });

  notebooks.activeCellChanged.connect(() => following.abort());

  // However an answer is unfolded, the next Shift + Enter takes its first cell.
  notebooks.widgetAdded.connect((_, { content: notebook }) =>
    notebook.cellCollapsed.connect((_, heading) => {
      if (heading.headingCollapsed) return;
      notebook.deselectAll();
      notebook.activeCellIndex = notebook.widgets.indexOf(heading) + 1;
      notebook.activate();
      const first = notebook.activeCell.node;
      keepInView(notebook, () => [[heading.node, first], [first, first]]);
    }),
  );
}
