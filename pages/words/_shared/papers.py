"""The paper that several scenes cite."""

from ui.scene import Source

MIKOLOV = Source(
    "Mikolov, Sutskever, Chen, Corrado and Dean, *Distributed Representations of Words and "
    "Phrases and their Compositionality* (2013)"
)
