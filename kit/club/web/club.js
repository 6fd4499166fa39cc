// A club page: its screens, when it is ready, and what it says when its kernel has gone. The block keeps these names to itself.
{
  const PULSE_MS = 2000, ANSWER_MS = 8000, MISSES = 3, LOOK_MS = 100, SLOW_MS = 45_000, LEAVING_MS = 30_000;
  const LOST = {
    gone: ["This page has stopped", "It was left alone for a while, or the kit stopped. Your game was saved after its last action."],
    apart: ["This page has lost touch with the kit", "Your game was saved after its last action."],
    silent: ["The kit is not answering", "Check that kit club is still running on the laptop, and that this device is on its network. Your game was saved after its last action."],
  };
  const has = (name) => document.body.classList.contains(name);
  const kernel = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent || "{}").kernelId;
  const notice = document.getElementById("club-lost"), back = notice.querySelector("button");

  // Voila calls these.
  window.voila_heartbeat = window.voila_finish = () => {};

  // The last widget on the page sets "club-answered" when the kernel has answered it.
  const failed = () => document.documentElement.classList.contains("kit-failed");
  const broken = () => document.querySelector(".jupyter-widgets-error-widget") ||
    [...document.querySelectorAll(".club-output .jupyter-widgets")].some((el) => el.firstChild?.nodeValue?.startsWith("Error displaying widget"));
  const undrawn = () => [...document.querySelectorAll(".kit-undrawn")].some((el) => el.offsetParent);
  const slow = document.querySelector("#club-waiting p");
  function awaitPanels() {
    if (broken()) window.kitFailed();
    if (failed()) return;
    if (has("club-answered") && !undrawn()) return document.body.classList.add("club-ready");
    slow.hidden = performance.now() < SLOW_MS;
    setTimeout(awaitPanels, LOOK_MS);
  }
  awaitPanels();
  slow.querySelector("button").onclick = () => location.reload();
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && !has("club-ready") && window.kitFailed(), true);

  // If the line to the kernel drops while an answer is due, the page may be out of step when the line comes back.
  let unanswered = false, missed = false;
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", () => { unanswered = false; });
      this.addEventListener("close", () => { missed ||= unanswered; });
    }
    send(data) {
      unanswered = true;
      super.send(data);
    }
  };

  // Voila stops the kernel as soon as a link is tapped. A reload then would cancel the page that is on its way.
  let leftAt = -Infinity;
  addEventListener("beforeunload", () => { leftAt = performance.now(); });

  let misses = 0;
  async function takePulse() {
    if (!kernel()) return setTimeout(takePulse, PULSE_MS); // the page is still arriving
    const state = await fetch(`/pulse/${kernel()}`, { signal: AbortSignal.timeout(ANSWER_MS) })
      .then((answer) => answer.text(), () => "silent");
    if (performance.now() - leftAt < LEAVING_MS) return setTimeout(takePulse, PULSE_MS);
    const well = !(state in LOST) || (state === "apart" && !has("club-answered"));
    misses = well ? 0 : misses + 1;
    // Nobody is beside a projector. A seat keeps nothing in its page, and may have missed messages, so it comes back by itself.
    const seated = document.querySelector(".kit-seated");
    if (well && (notice.open || missed) && seated) return location.reload();
    if (well) notice.close();
    else if (state === "gone" || misses >= MISSES) {
      if ((has("club-projector") || ((seated || has("club-desk") || has("club-designer")) && !document.hidden)) && state !== "silent") return location.reload();
      [notice.querySelector("h1").textContent, notice.querySelector("p").textContent] = LOST[state];
      back.hidden = state === "silent";
      if (!notice.open) notice.showModal();
    }
    setTimeout(takePulse, PULSE_MS);
  }
  takePulse();
  back.onclick = () => location.reload();
  notice.oncancel = (event) => event.preventDefault();
  // Voila does this on "beforeunload", which a tablet may never send.
  const xsrf = () => new URLSearchParams({ _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] });
  addEventListener("pagehide", () => kernel() && navigator.sendBeacon(`/voila/api/shutdown/${kernel()}`, xsrf()));
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // One screen at a time, named by the address. A rule is used, so that it holds for cells that are still arriving.
  const FORMER = { "#after-the-game": "#after", "#rules-and-rulings": "#rules" }; // addresses that people have kept
  const links = [...document.querySelectorAll(".club-bar a[href^='#']")];
  const hiding = document.head.appendChild(document.createElement("style"));
  function showScreen() {
    const here = links.find((link) => link.hash === (FORMER[location.hash] ?? location.hash)) ?? links[0];
    const screen = decodeURIComponent(here.hash.slice(1));
    if (location.hash !== here.hash) history.replaceState(null, "", here.hash);
    hiding.textContent = `[data-screen]:not([data-screen="${CSS.escape(screen)}"]) { display: none; }`;
    document.body.dataset.at = screen;
    for (const link of links) link.classList.toggle("club-here", link === here);
    scrollTo(0, 0);
  }
  // Play's sheet was opened to reach the bar, and would hide the next step on the way back.
  const closeSheet = () => document.querySelector("[data-at=play] .kit-part-play .kit-sheet-open .kit-menu")?.click();
  for (const link of links) link.addEventListener("click", closeSheet);
  if (links.length) {
    addEventListener("hashchange", showScreen);
    showScreen();
  }

  // Safari before 16.4 has only the webkit names, and an iPhone has neither.
  const root = document.documentElement, full = document.getElementById("club-full");
  const enter = root.requestFullscreen ?? root.webkitRequestFullscreen, leave = document.exitFullscreen ?? document.webkitExitFullscreen;
  if (!enter) full?.remove();
  full?.addEventListener("click", () =>
    (document.fullscreenElement ?? document.webkitFullscreenElement) ? leave.call(document) : enter.call(root));
  // A projector's laptop is not touched all evening, and would dim.
  const stayAwake = () => has("club-projector") && !document.hidden && navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);

  addEventListener("DOMContentLoaded", stayAwake);
}
