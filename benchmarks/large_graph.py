"""Frame rate on a graph of 200 nodes, pasted into "A real web"."""

from urllib.parse import urlencode

import networkx

from pages.pages.real import SCENE
from tools.driving import chromium, serving
from ui.session.links import link_to

from .stage import frame_rate, new_page

NODES = 200


def report() -> None:
    friendships = networkx.barabasi_albert_graph(NODES, 2, seed=0).to_directed().edges
    links = [f"{a} -> {b}" for a, b in friendships if a > b or (a + b) % 2]
    print(f"Frames a second on {NODES} nodes and {len(links)} links (target: 55)")
    with chromium() as browser, serving() as server:
        page = new_page(browser)
        for view, whole in (("one page’s givers", False), ("every node and link", True)):
            settings = SCENE.defaults.changed({"pasted": "\n".join(links), "whole": whole})
            query = urlencode(link_to(SCENE.id, settings, SCENE.defaults).query)
            page.goto(f"{server.url}/pages?{query}")
            print(f"  {view:22}{frame_rate(page):5.1f}")
