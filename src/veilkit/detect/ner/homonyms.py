from veilkit.text.word_lists import ordinary_words as ordinary_words
