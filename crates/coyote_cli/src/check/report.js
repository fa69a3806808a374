// Pans and zooms each map, and shows the place that a row is about.
for (const section of document.querySelectorAll("section")) {
  const map = section.querySelector("figure > svg");
  const numbers = (text) => text.split(" ").map(Number);
  const whole = numbers(map.getAttribute("viewBox"));
  const tile = Number(map.dataset.tile);
  // The point in the middle of the view, and the size of a pixel.
  let x, y, unit;

  const draw = () => {
    const [width, height] = [map.clientWidth * unit, map.clientHeight * unit];
    map.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    map.style.setProperty("--unit", unit);
    map.classList.toggle("far", tile / unit < 12);
  };
  const unitFor = (width, height) => Math.max(width / map.clientWidth, height / map.clientHeight);
  const show = ([left, top, width, height], margin) => {
    [x, y, unit] = [left + width / 2, top + height / 2, unitFor(width + margin, height + margin)];
    draw();
  };
  const zoom = (factor, right = 0, down = 0) => {
    const next = Math.min(Math.max(unit * factor, tile / 400), 4 * unitFor(whole[2], whole[3]));
    [x, y, unit] = [x + right * (unit - next), y + down * (unit - next), next];
    draw();
  };

  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    const box = map.getBoundingClientRect();
    const [right, down] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    zoom(1.25 ** Math.sign(event.deltaY), right, down);
  }, { passive: false });
  let last;
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    last = event;
  });
  map.addEventListener("pointermove", (event) => {
    if (!map.hasPointerCapture(event.pointerId) || event.pointerId !== last.pointerId) return;
    [x, y] = [x - (event.clientX - last.clientX) * unit, y - (event.clientY - last.clientY) * unit];
    last = event;
    draw();
  });
  const actions = { in: () => zoom(0.7), out: () => zoom(1 / 0.7), all: () => show(whole, 4 * tile) };
  for (const button of section.querySelectorAll("button")) button.onclick = actions[button.name];

  for (const link of section.querySelectorAll("a[data-area]")) {
    link.onclick = (event) => {
      event.preventDefault();
      section.querySelector(".chosen")?.classList.remove("chosen");
      link.classList.add("chosen");
      const area = numbers(link.dataset.area);
      const [left, top, width, height] = area;
      const frame = `M${left - tile / 2} ${top - tile / 2}h${width + tile}v${height + tile}h${-width - tile}z`;
      map.querySelector(".focus").setAttribute("d", frame);
      map.querySelector(".way-there").setAttribute("d", link.dataset.path);
      show(area, 24 * tile);
    };
  }
  actions.all();
  new ResizeObserver(draw).observe(map);
}
