"""What can be wrong with a screen that should fit its window."""

from tests.browser.lab import SIZES

PROJECTOR = (1280, 720)
LABEL_FAULTS = """board => {
    const { width, height } = board.getBoundingClientRect(), written = board.labels.filter(({ box }) => box);
    const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    return [
        ...board.labels.filter(({ needed, box }) => needed && !box).map(({ full }) => `${full} is left out`),
        ...written.flatMap(({ text, box }, n) => [
            ...(Math.min(...box) < 0 || box[2] > width || box[3] > height ? [`${text} is cut off`] : []),
            ...written.slice(0, n).filter((other) => meet(box, other.box))
                .map((other) => `${text} covers ${other.text}`),
        ]),
    ];
}"""
# A set of dice faces or a manoeuvre dial is one control.
_FAULTS = """(panel, most) => {
    const faults = [], { scrollWidth, scrollHeight } = document.scrollingElement;
    const shown = (which, within = panel) => [...within.querySelectorAll(which)].filter((each) => each.offsetHeight);
    const name = (each) => each.matches("button, a") ? each.ariaLabel ?? each.textContent
        : each.className.match(/kit-\\S+/g) ?? each.tagName;
    function clipped(each) {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let up = each.parentElement; up !== panel && up; up = up.parentElement) {
            if (getComputedStyle(up).overflowY !== "visible") frames.push(up.getBoundingClientRect());
        }
        return frames.some((f) => Math.max(f.left - left, f.top - top, right - f.right, bottom - f.bottom) > 1);
    }
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
    const controls = shown("button, a, select, input:not([type=checkbox]), .kit-tick", document.body);
    for (const each of [...controls, ...shown(".kit-board, .kit-now, .kit-last, .kit-status, .kit-score")]) {
        if (clipped(each)) faults.push(`${name(each)} is out of view`);
    }
    for (const each of shown(".kit-now, .kit-button")) {
        const over = Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth);
        if (over > 1) faults.push(`${name(each)} overflows by ${over} px`);
    }
    for (const each of controls) {
        if (Math.min(each.offsetWidth, each.offsetHeight) < 44) faults.push(`${name(each)} is under 44 px`);
    }
    if (most && new Set(controls.map((each) => each.closest(".kit-faces, .kit-dials") ?? each)).size > most) {
        faults.push(`too many controls: ${controls.map(name)}`);
    }
    const [board] = shown(".kit-board");
    if (!board?.labels || board.offsetHeight < innerHeight / 4) return [...faults, "the table is not in view"];
    return [...faults, ...(LABEL_FAULTS)(board)];
}""".replace("LABEL_FAULTS", LABEL_FAULTS)
_LASTING_FAULTS = f"""async (panel, [most, patience]) => {{
    for (const deadline = Date.now() + patience; ; await new Promise(requestAnimationFrame)) {{
        const faults = ({_FAULTS})(panel, most);
        if (!faults.length || Date.now() > deadline) return faults;
    }}
}}"""
PATIENCE_MS = 15_000


def check_fit(player, panel, most_controls=None):
    """The table and all that is beside it are whole and in view, and every control is large enough to touch."""
    faults = panel.evaluate(_LASTING_FAULTS, [most_controls, PATIENCE_MS])
    assert faults == [], (player.page.viewport_size, panel.inner_text())


def check_every_size(player, panel, most_controls=None):
    """It ends as a phone."""
    for size in (PROJECTOR, *SIZES):
        player.resize(*size)
        check_fit(player, panel, most_controls)
