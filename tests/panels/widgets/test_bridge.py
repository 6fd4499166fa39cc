from kit.panels.widgets.bridge import bokeh_js, without_static_blocks


def test_bokeh_is_sent_with_no_static_block_which_safari_16_could_not_read():
    assert without_static_blocks(b'class A{static{this.a=".bk-static{}"}static b(){}}') == (
        b'class A{static #ran8=this.#run8();static #run8(){this.a=".bk-static{}"}static b(){}}'
    )
    assert b"Bokeh Contributors" in bokeh_js() and b"static{" not in bokeh_js()
