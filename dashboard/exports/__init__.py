"""Files that a user takes away. Pictures are painted in the browser; the rest is written here."""
