export default { render: ({ model, el }) => mirror(model, el, element("div", "kit-chart", el)) };
