// At each repaint Bokeh rewrites its style sheets, and asks the page for CSS variables that the kit never sets.
// Each time, the browser must work out styles again, which takes longer than the painting.
function loadBokeh(source) {
  element("script", "", document.head).textContent = new TextDecoder().decode(source);
  Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";
  const sheet = Bokeh.require("core/dom").InlineStyleSheet?.prototype, write = sheet?._update;
  if (write) sheet._update = function (css) { if (css !== this.css) write.call(this, css); };
}

// Draw the kernel's Bokeh document in `canvas`, inside the widget's `el`, and keep it up to date. Returns the clean-up.
function mirror(model, el, canvas, onUpdate = () => {}) {
  const view = randomId();
  let doc, drawn;
  canvas.classList.add("kit-undrawn"); // a club page is not ready while it has one
  const disconnect = connect(model, el, (message, buffers) => {
    if (message.kind === "document" && message.view === view) {
      if (!window.Bokeh) loadBokeh(buffers[0]);
      doc = Bokeh.require("document").Document.from_json(JSON.parse(message.json));
      drawn = Bokeh.embed.add_document_standalone(doc, canvas);
      drawn.then(() => canvas.classList.remove("kit-undrawn"), fail);
    } else if (message.kind === "patch") {
      doc?.apply_json_patch(JSON.parse(message.json));
    }
    if (doc) onUpdate(doc, message.kind);
  }, { view, needs_bokeh: !window.Bokeh });
  return () => {
    disconnect();
    drawn?.then((views) => {
      views.clear();
      const at = Bokeh.documents.indexOf(doc);
      if (at >= 0) Bokeh.documents.splice(at, 1);
    });
  };
}
