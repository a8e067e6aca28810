"""Mail, Slack exports and rows of messages."""
