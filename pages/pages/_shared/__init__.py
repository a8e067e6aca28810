"""What the scenes of this chapter share."""
