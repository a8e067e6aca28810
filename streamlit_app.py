"""The app's entry point: `streamlit run streamlit_app.py`."""

import streamlit as st

from pages import CHAPTERS
from ui.host.frame import run_app
from ui.host.hosting import hosting
from ui.host.routes import routes


def main() -> None:
    run_app(CHAPTERS)


# A callable, because with a plain script a deep link on a cold server would skip this file.
app = st.App(main, routes=routes(CHAPTERS), lifespan=hosting)

if __name__ == "__main__":
    main()
