"""One module for each country whose numbers have a type of their own."""
