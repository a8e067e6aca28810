"""What this chapter’s scenes share."""
