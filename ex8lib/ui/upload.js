// Jupyter drops any message over 10 MB without a word, so a file is sent in pieces.
const PIECE = 4_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button",
    textContent: "Upload a file",
    onclick: () => input.click(),
  });
  el.append(button, input);

  let file;
  async function send(start) {
    const piece = await file.slice(start, start + PIECE).arrayBuffer();
    model.send({ name: file.name, size: file.size, start }, undefined, [piece]);
  }
  input.onchange = () => {
    file = input.files[0];
    input.value = ""; // so that choosing the same file again is a change too
    if (file) send(0);
  };
  model.on("msg:custom", ({ next }) => file && send(next));
}

export default { render };
