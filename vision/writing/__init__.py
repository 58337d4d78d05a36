"""Letters and words wherever they stand: finding glyphs, and reading them with the nets and Tesseract."""
