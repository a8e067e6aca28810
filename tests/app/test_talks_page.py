"""Arranging a talk of one's own."""

from streamlit.testing.v1 import AppTest


def talks_page():
    import streamlit as st

    from pages import CHAPTERS
    from ui.host.talks_page import show_talks
    from ui.session.tab_state import TabState

    show_talks(CHAPTERS, st.session_state.setdefault("visitor", TabState()), print)


def test_words_typed_just_before_a_move_go_with_their_step(monkeypatch):
    monkeypatch.setattr("ui.host.talks_page.mount", lambda *_: None)
    app = AppTest.from_function(talks_page, default_timeout=60).run()
    next(button for button in app.button if button.label == "Add to mine").click().run()
    app.text_input("talk-1-1-claim").set_value("Typed last")
    app.button("talk-1-1-Up").click().run()
    assert app.session_state["visitor"].own_talk.steps[0].claim == "Typed last"
