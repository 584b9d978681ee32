"""All that `validate` reports: the file's examples, its proof, and warnings of likely slips."""
