"""word2vec with playlists as its sentences: a map of songs, and each one’s neighbours."""
