"""The poker core beside other Python libraries that do the same work."""
