"""What works in any group: searches, the order of a class, the structure, random classes."""
