"""The fold under the stage: the terms, the formula, the code that ran, and the numbers."""

from collections.abc import Sequence

import streamlit as st

from ..scene.contract import Source
from ..session.exports import as_script
from ..session.scene_state import SceneState
from .fragments import NAMES

MOST_ROWS = 5_000


@st.fragment(key=NAMES)
def show_names(visit: SceneState, prefix: str) -> None:
    fold = st.expander(
        "**Now the names:** the formula, the code that ran, the numbers",
        key=f"{prefix}-names",
        on_change="rerun",
    )
    if not fold.open:  # charts and tables would slow every gesture
        return
    scene = visit.scene
    with fold:
        st.markdown(scene.names.text)
        st.latex(scene.names.formula)
        st.markdown("##### The code that ran")
        st.code(scene.names.listing())
        if visit.shown:
            _show_numbers(visit, prefix)
        if scene.names.sources:
            st.markdown("##### Where it comes from\n" + source_list(scene.names.sources))


def source_list(sources: Sequence[Source]) -> str:
    return "\n".join(f"- [{s.credit}]({s.url})" if s.url else f"- {s.credit}" for s in sources)


def _show_numbers(visit: SceneState, prefix: str) -> None:
    assert visit.shown
    scene = visit.scene
    st.markdown("##### The numbers")
    for index, figure in enumerate(scene.charts(*visit.shown)):
        st.plotly_chart(figure, key=f"{prefix}-chart-{index}", config={"displaylogo": False})
    table = scene.table(*visit.shown)
    st.dataframe({column: values[:MOST_ROWS] for column, values in table.items()}, hide_index=True)
    if (rows := len(next(iter(table.values())))) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} of {rows:,} rows.")
    st.markdown("##### The last column, from Python")
    recipe = as_script(scene, *visit.shown)
    st.code(recipe, wrap_lines=True, height=320 if len(recipe) > 1200 else "content")
