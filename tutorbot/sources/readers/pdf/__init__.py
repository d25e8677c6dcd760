"""PDF files, which hold only placed characters: lines, reading order and paragraphs are rebuilt here."""
