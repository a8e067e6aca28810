"""A browser tab’s state, and what it asks for: jobs, links and exports."""
