"""Arranging a talk of one's own."""

from streamlit.testing.v1 import AppTest


def talks_page():
    from pages import CHAPTERS
    from ui.host.connections import session_exchange
    from ui.host.talks_page import show_talks

    show_talks(session_exchange(CHAPTERS), print)


def test_words_typed_just_before_a_move_go_with_their_step(monkeypatch):
    monkeypatch.setattr("ui.host.talks_page.keep_the_tab", lambda *_: None)
    app = AppTest.from_function(talks_page, default_timeout=60).run()
    next(button for button in app.button if button.label == "Add to mine").click().run()
    second = f"talk-{app.session_state['talk-edition']}-1"
    app.text_input(f"{second}-claim").set_value("Typed last")
    app.button(f"{second}-Up").click().run()
    assert app.session_state["exchange"].tab.own_talk.steps[0].claim == "Typed last"
