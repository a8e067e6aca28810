"""What every scene shares: the frame, settings, marks, pictures and charts."""
