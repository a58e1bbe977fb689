"""The application: rules, referee, journal and the loop that joins vision, hardware and web."""
