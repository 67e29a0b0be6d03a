"""Reading a corpus, and running kernels over it in threads. Shared by every model."""
