"""The question is the query, so a person wears a different mask for each job."""
