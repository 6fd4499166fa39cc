// Gives widgets time to load, and says so when one fails. It must run before the first widget is made.
if (!window.kitNotice) {
  // anywidget blanks a widget whose script has not loaded within 2 s, which a slow device misses.
  const ANYWIDGET_MS = 2000, PATIENT_MS = 180_000;
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === ANYWIDGET_MS ? PATIENT_MS : ms);

  // A strip along the foot of the window. It is styled here because the kit's style sheet comes with a widget.
  window.kitNotice = (text, buttons) => {
    if (!document.body) return addEventListener("DOMContentLoaded", () => window.kitNotice(text, buttons));
    const add = (parent, tag, textContent, style) =>
      parent.appendChild(Object.assign(document.createElement(tag), { textContent, style }));
    const strip = add(document.body, "div", "", `position: fixed; inset: auto 0 0; z-index: 10000; display: flex;
      flex-wrap: wrap; align-items: center; gap: 10px; padding: 12px 16px; color: #f4f1e6; background: #1d2422;
      border-top: 4px solid #e6c200; font: 16px/1.4 system-ui, sans-serif`);
    strip.setAttribute("role", "alert");
    add(strip, "span", text, "flex: 1 0 260px; overflow-wrap: anywhere");
    Object.entries(buttons).forEach(([label, act], place) => {
      const button = add(strip, "button", label, `min-height: 44px; padding: 0 22px; font: inherit; font-weight: 600;
        color: #fff; background: ${place ? "#34403c" : "#2c6e49"}; border: 0; border-radius: 10px; cursor: pointer`);
      button.onclick = () => { strip.remove(); act(); };
    });
  };

  window.kitFailed = () => {
    const page = document.documentElement.classList;
    if (page.contains("kit-failed")) return;
    page.add("kit-failed");
    const then = document.body?.classList.contains("club") ? "" : ", then press Run All";
    window.kitNotice(`Part of this page could not be drawn. Reload it${then}. Your game was saved after its last action.`, {
      Reload: () => location.reload(),
      "Not now": () => {},
    });
  };

  // A widget's script is a blob. While one has not loaded, anywidget holds up every message and says nothing.
  // A second import of an address shares the first's outcome, and runs nothing.
  const addressOf = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (blob) => {
    const address = addressOf(blob);
    if (blob.type === "text/javascript" && /anywidget/.test(new Error().stack)) import(address).catch(window.kitFailed);
    return address;
  };

  // Nor does it show anything when a widget fails to draw.
  const IN_A_WIDGET = /anywidget|blob:/, ONLY_CLOSED = /Cannot send|(Runtime|WidgetBinding) not found/;
  addEventListener("unhandledrejection", ({ reason }) => {
    if (!(reason instanceof Error) || ONLY_CLOSED.test(reason.message)) return;
    if (IN_A_WIDGET.test(reason.message + reason.stack)) window.kitFailed();
  });
}
