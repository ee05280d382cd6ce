"""One file for each page, with a Flask blueprint called `pages`."""
