// Signing a worksheet, restoring one exercise, and telling progress() what the page holds.
const tagsOf = cell => cell.metadata.tags ?? [];
const exerciseOf = cell => tagsOf(cell).find(tag => /^(exercise|answer):/.test(tag))?.split(":")[1];

export default function ({ app, notebooks, lab, words }) {
  const ask = async place => (await fetch(`${lab.PageConfig.getBaseUrl()}scalelab/${place}`)).json();

  notebooks.currentChanged.connect(async (_, panel) => {
    if (!panel) return;
    const [{ blank, signed }] = await Promise.all([ask("signature"), panel.context.ready]);
    const code = panel.model?.sharedModel.cells.filter(cell => cell.cell_type === "code") ?? [];
    if (code[0]?.getSource() === blank && signed !== blank) code[0].setSource(signed);
    // Worksheets of release 0.1.0 do not say so themselves.
    for (const cell of code.filter(exerciseOf)) cell.setMetadata("deletable", false);
  });

  app.commands.addCommand("scalelab:restore", {
    label: words.restore,
    caption: words.restoreCaption,
    async execute() {
      const { content: notebook, context } = notebooks.currentWidget;
      const chosen = notebook.activeCell.model.sharedModel;
      const exercise = exerciseOf(chosen);
      const belongs = cell => (exercise ? exerciseOf(cell) === exercise : cell.id === chosen.id);
      const original = await ask(`original?path=${encodeURIComponent(context.path)}`);
      const fresh = original.cells.filter(belongs);
      if (!fresh.length) return void lab.Notification.info(words.nothingToRestore, { autoClose: 8000 });
      await context.save(); // So that what is replaced is among the earlier saves.
      const page = notebook.model.sharedModel;
      const places = page.cells.flatMap((cell, place) =>
        belongs(cell) || fresh.some(({ id }) => id === cell.id) ? [place] : [],
      );
      page.transact(() => {
        for (const place of [...places].reverse()) page.deleteCell(place);
        page.insertCells(places[0], fresh);
      });
      const answer = fresh.findIndex(cell => tagsOf(cell).includes(`answer:${exercise}`));
      notebook.activeCellIndex = places[0] + Math.max(0, answer);
    },
  });

  app.commands.addCommand("scalelab:earlier", {
    label: words.earlier,
    async execute() {
      await notebooks.currentWidget.context.save(); // So that going back can itself be undone.
      await app.commands.execute("docmanager:restore-checkpoint");
    },
  });

  lab.NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
    if (!cell.model.sharedModel.getSource().includes("progress(")) return;
    const page = notebook.model.sharedModel.cells
      .filter(each => each.cell_type === "code")
      .map(each => [each.id, each.getSource(), tagsOf(each)]);
    const kernel = notebook.parent.sessionContext.session?.kernel;
    kernel?.requestExecute({ code: "", silent: true }, true, { page });
  });
}
