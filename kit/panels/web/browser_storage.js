function render({ model, el }) {
  el.style.display = "none";
  const key = `scenario-kit/${model.get("key")}`;
  return connect(model, el, ({ text }) => localStorage.setItem(key, text), { text: localStorage.getItem(key) });
}

export default { render };
