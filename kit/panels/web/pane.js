export default {
  render: ({ model, el }) => connect(model, el, (message) => { el.innerHTML = message.html; }),
};
