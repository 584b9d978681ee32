"""Games that were played on paper: reading what was typed of them, and checking that it adds up."""
