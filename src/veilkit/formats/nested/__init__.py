"""JSON, XML and serialised PHP, in files or in cells. Each path in a document is a column."""
