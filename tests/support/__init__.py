"""What the system tests drive and observe the executables with."""
