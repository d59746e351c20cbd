// What a bundler would generate: a module federation container, which JupyterLab loads and lends
// its own packages to. Each file named below exports one function, which becomes one plugin.
{
  const here = document.currentScript.src;
  let shared;
  const borrow = async name => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();

  async function plugins() {
    const packages = ["notebook", "apputils", "coreutils"].map(borrow);
    const lab = Object.assign({}, ...(await Promise.all(packages)));
    const { words, projector } = JSON.parse(lab.PageConfig.getOption("scalelab"));
    const names = ["home", "worksheet", "kernels", ...(projector ? ["projector"] : [])];
    const modules = await Promise.all(names.map(name => import(new URL(`${name}.js`, here))));
    return modules.map((module, index) => ({
      id: `scalelab:${names[index]}`,
      autoStart: true,
      requires: [lab.INotebookTracker],
      activate: (app, notebooks) => module.default({ app, notebooks, lab, words }),
    }));
  }

  (window._JUPYTERLAB ??= {}).scalelab = {
    init: scope => void (shared = scope),
    get: () => plugins().then(list => () => ({ __esModule: true, default: list })),
  };
}
