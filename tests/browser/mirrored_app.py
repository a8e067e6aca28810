"""The app, with every data set's address on the loopback server that MIRROR names."""

import os
import sys
from dataclasses import replace

from streamlit.web.cli import main

from sources import CATALOGUE
from tools.driving import ROOT
from tools.mirror import pointed_at

if __name__ == "__main__":
    for name, data in pointed_at(os.environ["MIRROR"]).items():
        CATALOGUE[name] = replace(data, files=tuple(replace(f, sha256=None) for f in data.files))
    main(["run", str(ROOT / "streamlit_app.py"), *sys.argv[1:]])
