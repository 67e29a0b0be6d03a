"""What the two reproduce_ scripts share."""
