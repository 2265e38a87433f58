"""The process on a laptop or server: listening, sockets and signals."""
