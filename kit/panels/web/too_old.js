// Tells a browser that is too old so, and stops the page. Written in ES5, so that such a browser can read it.
(function () {
  var inLab = document.currentScript && document.currentScript.hasAttribute("data-lab");
  function recent() {
    try {
      if (inLab) new RegExp("(?<=a)b"); // JupyterLab's own scripts use look-behind
      return CSS.supports("container-type", "inline-size") && CSS.supports("selector(:has(*))") &&
        AbortSignal.timeout && window.structuredClone && window.HTMLDialogElement && [].findLast && [].at;
    } catch (error) {
      return false;
    }
  }
  if (recent()) return;
  document.write(
    '<body style="margin: 0; color: #f4f1e6; background: #111614; font: 18px/1.4 sans-serif">' +
    '<div role="alert" style="max-width: 520px; margin: 60px auto; padding: 24px"><h1>This browser is too old</h1>' +
    "<p>The kit needs Safari " + (inLab ? "16.4" : "16 (iOS or iPadOS 16)") + ", Chrome or Edge 111, Firefox 121, or a later one.</p>" +
    "<p>Update this device, or use another.</p></div>"
  );
  window.stop();
})();
