// Shows any explorer from the frames that scalelab.explorers.frames recorded.
(() => {
  const words = document.currentScript.dataset;
  const PLAY_MS = 6000, SLOWEST_STEP_MS = 700, PULL_PX = 14;
  const icon = paths => `<svg viewBox="0 0 10 10">${paths}</svg>`;
  const PLAY = icon('<path class="start" d="M2 1l7 4-7 4z"/><path class="stop" d="M2 1h2v8H2zM6 1h2v8H6z"/>');
  const RESET = icon('<path d="M1 1h1.5v8H1zM9 1v8L3 5z"/>');

  function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  async function unpack(name) {
    const packed = atob(document.getElementById(`frames-${name}`).textContent);
    const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  // Returns the function that shows a frame. Only the layers that differ are replaced.
  function addPicture(box, data, description) {
    const [width, height] = data.size;
    const host = add(box, "div", {className: "picture", role: "img", ariaLabel: description});
    // A root of its own keeps the ids of two explorers apart.
    const root = host.attachShadow({mode: "open"});
    const ring = `<g class="handle"><title>${words.drag}</title><circle r="34" fill="transparent"/>
      <circle r="21" fill="#e69f0033" stroke="#e69f00" stroke-width="3"/></g>`;
    root.innerHTML = `<style>:host > svg {display: block; width: 100%; height: 100%} text {white-space: pre}
      .handle {cursor: grab} @media print {.handle {display: none}}</style>
      <svg viewBox="0 0 ${width} ${height}"><g>${data.still}</g>
      ${'<g class="layer"></g>'.repeat(data.frames[0].length)}${ring.repeat(data.handles.length)}</svg>`;
    const layers = root.querySelectorAll(".layer"), rings = root.querySelectorAll(".handle");
    const report = box.parentNode.querySelector(".report");
    let shown = [];
    function show(frame) {
      data.frames[frame].forEach((piece, layer) => {
        if (piece !== shown[layer]) layers[layer].innerHTML = data.pieces[piece];
      });
      shown = data.frames[frame];
      data.handles.forEach(({places}, index) =>
        rings[index].setAttribute("transform", `translate(${places[frame] || [-9999, 0]})`));
      if (report && data.reports.length) report.innerHTML = data.reports[frame];
      box.dataset.frame = frame;
    }
    function pointAt({clientX, clientY}) {
      const area = host.getBoundingClientRect(), scale = Math.min(area.width / width, area.height / height);
      return [
        (clientX - area.left - area.width / 2) / scale + width / 2,
        (clientY - area.top - area.height / 2) / scale + height / 2,
      ];
    }
    return {show, rings, pointAt};
  }

  // Returns the function that shows a position, counted from 0.
  function addControl(row, control, group, choose, play) {
    const part = add(row, control.kind === "checkbox" ? "label" : "div", {className: control.kind});
    const input = (parent, more) => add(parent, "input", {type: control.kind, name: group, ...more});
    part.dataset.control = control.name;
    if (control.kind === "checkbox") {
      const box = input(part, {oninput: () => choose(+box.checked)});
      part.append(control.label);
      return position => box.checked = position;
    }
    add(part, "span", {textContent: control.label});
    if (control.kind === "radio") {
      Object.assign(part, {role: "radiogroup", ariaLabel: control.label});
      const buttons = control.words.map((textContent, position) => {
        const label = add(part, "label"), button = input(label, {oninput: () => choose(position)});
        add(label, "span", {textContent});
        return button;
      });
      return position => buttons[position].checked = true;
    }
    const slider = input(part, {max: control.words.length - 1, ariaLabel: control.label});
    slider.oninput = () => choose(+slider.value);
    const readout = add(part, "output");
    readout.style.minWidth = `${Math.max(...control.words.map(each => each.length))}ch`;
    const button = add(part, "button", {className: "play", title: words.play, innerHTML: PLAY});
    button.setAttribute("aria-pressed", false);
    button.onclick = () => play(button);
    return position => {
      slider.value = position;
      slider.ariaValueText = readout.value = control.words[position];
    };
  }

  async function start(box, number) {
    const data = await unpack(box.dataset.explorer);
    const sizes = data.controls.map(control => control.words.length);
    const frameOf = setting => setting.reduce((frame, position, index) => frame * sizes[index] + position, 0);
    const first = data.controls.map(control => control.start), description = box.firstChild.alt;
    let setting = first, playing = null;
    const changed = (from, index, position) => from.map((each, at) => at === index ? position : each);

    box.replaceChildren();
    const row = add(box, "div", {className: "inputs"});
    row.dataset.preventSwipe = "";
    const picture = addPicture(box, data, description);
    const controls = data.controls.map((control, index) => addControl(
      row, control, `${number}-${control.name}`,
      position => choose(changed(setting, index, position)), button => play(index, button)));
    add(row, "button", {className: "reset", title: words.reset, innerHTML: RESET, onclick: () => choose(first)});

    function show(next) {
      setting = next;
      controls.forEach((showPosition, index) => showPosition(setting[index]));
      picture.show(frameOf(setting));
    }
    function stop() {
      clearInterval(playing?.timer);
      playing?.button.setAttribute("aria-pressed", false);
      playing = null;
    }
    function choose(next) {
      stop();
      show(next);
    }
    function play(index, button) {
      const again = playing?.button === button, last = sizes[index] - 1;
      stop();
      if (again) return;
      if (setting[index] === last) show(changed(setting, index, 0));
      button.setAttribute("aria-pressed", true);
      const timer = setInterval(() => {
        show(changed(setting, index, setting[index] + 1));
        if (setting[index] === last) stop();
      }, Math.min(SLOWEST_STEP_MS, PLAY_MS / last));
      playing = {button, timer};
    }

    // A dragged point takes the setting that puts it nearest to the pointer.
    data.handles.forEach(({controls, places}, index) => {
      const ring = picture.rings[index];
      let grabbed;
      ring.addEventListener("touchstart", event => event.preventDefault(), {passive: false});
      ring.onpointerdown = event => {
        event.stopPropagation();  // It is no swipe.
        grabbed = setting;
        ring.setPointerCapture(event.pointerId);
      };
      ring.onpointermove = event => {
        if (!ring.hasPointerCapture(event.pointerId)) return;
        event.stopPropagation();
        const [x, y] = picture.pointAt(event);
        const distance = each => {
          const place = places[frameOf(each)];
          if (!place) return Infinity;
          // One that cannot move, such as a maximum scaled to 1, is pulled on by going sideways.
          const pinned = `${place}` === `${places[frameOf(grabbed)]}`;
          const pull = pinned ? PULL_PX * (each[controls[0]] - grabbed[controls[0]]) : 0;
          return Math.hypot(place[0] + pull - x, place[1] - y);
        };
        const reachable = controls.reduce((settings, control) => settings.flatMap(each =>
          data.controls[control].words.map((_, position) => changed(each, control, position))), [setting]);
        choose(reachable.reduce((best, each) => distance(each) < distance(best) ? each : best, setting));
      };
    });
    show(first);
  }

  document.querySelectorAll(".explorer").forEach(start);
})();
