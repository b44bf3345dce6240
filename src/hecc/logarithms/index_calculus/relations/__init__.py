"""Finding the classes that split over a factor base."""
