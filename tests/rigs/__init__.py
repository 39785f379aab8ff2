"""Servers, cameras and seeded inputs that tests and benchmarks both drive."""
