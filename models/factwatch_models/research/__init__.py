"""The methods of the two papers, kept to compare with. The daily job does not import them."""
