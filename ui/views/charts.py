"""Plotly charts for closer study. Every name is escaped, since Plotly reads HTML."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.arrays import Floats

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

LINE_COLOR = "#4f8fdb"  # readable on both themes


def curve(title: str, xs: Any, ys: Any, x_name: str, y_name: str, *, log: str = "") -> "Figure":
    """`log` holds the axes that are logarithmic: "x", "y" or "xy"."""
    import plotly.graph_objects as go

    figure = go.Figure(go.Scatter(x=xs, y=ys, mode="lines", line_color=LINE_COLOR))
    figure.update_xaxes(title_text=x_name, type="log" if "x" in log else "linear")
    figure.update_yaxes(
        title_text=y_name, type="log" if "y" in log else "linear", exponentformat="power"
    )
    return _titled(figure, title, 300)


def heatmap(
    title: str, cells: Floats, rows: Sequence[str], columns: Sequence[str], names: tuple[str, str]
) -> "Figure":
    """`names` says in words what the rows and the columns are."""
    import plotly.graph_objects as go

    figure = go.Figure(
        go.Heatmap(
            z=cells,
            colorscale=[(0, "rgba(79,143,219,0.06)"), (1, LINE_COLOR)],
            zmin=0,
            texttemplate="%{z:.2f}" if cells.size <= 300 else "",
            hovertemplate="%{z:.4f}<extra></extra>",
            showscale=False,
            xgap=2,
            ygap=2,
        )
    )
    figure.update_yaxes(title_text=names[0], autorange="reversed", **_ticks(rows))
    figure.update_xaxes(title_text=names[1], **_ticks(columns))
    return _titled(figure, title, min(900, 160 + 30 * len(rows)))


def word_map(title: str, places: Floats, words: Sequence[str]) -> "Figure":
    """A map to zoom into."""
    import plotly.graph_objects as go

    names = [escape(word) for word in words]
    figure = go.Figure(
        go.Scatter(
            x=places[:, 0],
            y=places[:, 1],
            mode="markers+text",
            text=names,
            textposition="top center",
            hovertext=names,
            hoverinfo="text",
            marker_color=LINE_COLOR,
        )
    )
    figure.update_yaxes(scaleanchor="x")
    return _titled(figure, title, 520)


def _ticks(names: Sequence[str]) -> dict[str, Any]:
    # By position, or repeated and numeric names would collapse into one.
    labels = [escape(name) for name in names]
    return dict(tickvals=np.arange(len(names)), ticktext=labels, showgrid=False, zeroline=False)


def _titled(figure: "Figure", title: str, height: int) -> "Figure":
    figure.update_layout(title_text=escape(title), height=height, margin=dict(t=44, b=10, l=10))
    return figure
