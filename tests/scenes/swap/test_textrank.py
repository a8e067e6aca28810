"""The summary follows the text, however long."""

from ui.scene import Upload


def test_the_summary_follows_the_text(shown):
    assert "keeps sentences 3 and 6" in shown("swap/textrank")[1].captions[-1]
    assert "keeps flood and river" in shown("swap/textrank", unit="word")[1].captions[-1]
    for document, why in [("One line.", "only one sentence"), ("Cats purr. Dogs bark.", "No two")]:
        picture = shown("swap/textrank", document=document)[1]
        assert why in picture.captions[-1] and "no ranking" in picture.captions[-1]


def test_a_long_document_is_lit_in_full(shown, data):
    speech = (data / "documents" / "inaugural-1961-Kennedy.txt").read_bytes()
    ranked, picture = shown("swap/textrank", file=Upload.of("speech.txt", speech), keep=3)
    assert [part.words for part in picture.passage] == ranked.text.sentences
    assert [part.words for part in picture.passage if part.lit] == ranked.text.summary(3)
