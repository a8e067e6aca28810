"""Songs: write the table, then let the question pick the tool."""

from ui.scene.contract import Chapter

from . import next_song, party, pick, sounds_like

CHAPTER = Chapter(
    "songs", "Songs", core=[pick.SCENE], deeper=[party.SCENE, sounds_like.SCENE, next_song.SCENE]
)
