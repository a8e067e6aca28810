"""The papers that several scenes cite."""

from ui.scene import Source

BAHDANAU = Source(
    "Bahdanau, Cho and Bengio, *Neural Machine Translation by Jointly Learning to Align and"
    " Translate* (2014)"
)
VASWANI = Source("Ashish Vaswani and others, *Attention Is All You Need* (2017)")
