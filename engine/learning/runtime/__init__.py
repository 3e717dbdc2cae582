"""What plays a method: dealing, batching and compiling."""
